// Package followup follows a turn from the user's message to its end. It runs
// the [[run]] commands, asks for lessons and keeps the checkpoint.
//
// Its handlers come after the guards, whose refusals count as friction, and before
// the holds, which do not.
package followup

import (
	"aireadme/internal/engine/hook"
	"aireadme/internal/engine/record"
	"aireadme/internal/hookio"
	"aireadme/internal/store/journal"
)

// Start tells the user what waits for trust, and gives a new context the checkpoint.
func Start(ctx *hook.Context, reply *hook.Reply) {
	hook.TrustedExtras(ctx.Project(), reply)
	giveCheckpoint(ctx, reply)
}

// Prompt begins a turn.
func Prompt(ctx *hook.Context, reply *hook.Reply) {
	rememberPrompt(ctx, reply)
	giveCheckpoint(ctx, reply)
}

// Before follows up on the changes that were found late, and has the last word before a
// tool that ends the turn.
func Before(ctx *hook.Context, effects hook.Effects, changes *record.Record, reply *hook.Reply) {
	followChanges(ctx, effects, changes, reply)
	switch {
	case ctx.Call().Finishes && !ctx.InSubagent() && reply.CanContinue():
		haveLastWord(ctx, ctx.Host().RefusalMax, reply)
		saveCheckpoint(ctx, "", reply)
	case !ctx.Call().Finishes && reply.Refused():
		ctx.Ledger().Turn.MetFriction = true
	}
	giveCheckpoint(ctx, reply)
}

// After notes what a call did, and runs the commands that follow a write.
func After(ctx *hook.Context, effects hook.Effects, changes *record.Record, reply *hook.Reply) {
	rememberCommands(ctx, reply)
	recordOutcome(ctx)
	followChanges(ctx, effects, changes, reply)
	if !ctx.Call().Finishes && reply.Logged(journal.Refused, journal.Reported) {
		ctx.Ledger().Turn.MetFriction = true
	}
	// A host that cannot refuse a call has no way to put off the end of a turn
	// either, and there may be no next one.
	if !ctx.Host().Refuses() && reply.Room() > len(lessonWordsEarly) && claimLessons(ctx, reply) {
		reply.Tell(lessonWordsEarly)
	}
	giveCheckpoint(ctx, reply)
}

// Stop keeps the turn going if there is something to say.
func Stop(ctx *hook.Context, effects hook.Effects, changes *record.Record, reply *hook.Reply) {
	if !ctx.InSubagent() {
		followChanges(ctx, effects, changes, reply)
		haveLastWord(ctx, reply.Room(), reply)
		saveCheckpoint(ctx, ctx.Event().Text, reply)
	}
}

func followChanges(ctx *hook.Context, effects hook.Effects, changes *record.Record, reply *hook.Reply) {
	if landed := effects.Landed(ctx); len(landed) > 0 {
		rememberFiles(ctx, landed, reply)
		ctx.Ledger().Turn.ChangedFiles = true
		runAfterWrite(ctx, landed, changes, reply)
	}
}

// haveLastWord runs the commands of the turn's end, and asks for lessons if those pass.
// On a host that cannot keep any turn going, what it has to say waits for the next.
func haveLastWord(ctx *hook.Context, room int, reply *hook.Reply) {
	waits := ctx.Kind() == hookio.Stop && ctx.Host().ContextMax == 0
	if !reply.CanContinue() {
		room = reportMax
	}
	words := runAtStop(ctx, room, waits || reply.CanContinue(), reply)
	if words == "" && (waits || reply.CanContinue()) && claimLessons(ctx, reply) {
		words = lessonWords
	}
	if words != "" && !reply.Apply(&hook.Verdict{Force: hook.Continue, Next: words}) {
		ctx.Outbox().Postpone("This came up at the end of your last turn. " + words)
		ctx.Ledger().AwaitingStop = nil
	}
}
