package followup

import (
	"slices"

	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/store/journal"
)

const (
	// The quotes are single, since between double ones the shell would run what a lesson has in backticks.
	lessonRequest = "If that taught you something lasting about this project, " +
		"which the code and its rules do not say, " +
		"record it with the shell command: aireadme learn PATH 'one sentence'. " +
		"PATH is the file concerned, or the nearest directory. If it taught you nothing, record nothing."
	// A headless run prints only the last message, which must not be "Noted".
	lessonWords = hook.Speaker + " saw the work meet a refusal or a failure. " + lessonRequest +
		" Then close with your full answer again, since the user may see only your last message."
	lessonWordsEarly = hook.Speaker + " saw the work meet a failure. Go on with your task. " + lessonRequest +
		" Do so before you finish."
)

func asksLessons(ctx *hook.Context) bool { return ctx.Project().Config.Memory.AskLessons }

func beginTurnForLessons(ctx *hook.Context) {
	if asksLessons(ctx) {
		ctx.Ledger().Lessons.Turn.Begun = true
	}
}

func recordChanges(ctx *hook.Context, changed []hook.Touch) {
	if asksLessons(ctx) && len(changed) > 0 {
		ctx.Ledger().Lessons.Turn.ChangedFiles = true
	}
}

// recordOutcome notes how the call ended. A read that finds nothing is no failure.
func recordOutcome(ctx *hook.Context) {
	if !asksLessons(ctx) {
		return
	}
	call, lessons := ctx.Call(), &ctx.Ledger().Lessons
	lessons.Turn.Begun = true
	if len(call.Commands) > 0 || slices.ContainsFunc(call.Files, func(a hookio.Access) bool { return a.Op.Changes() }) {
		lessons.RecordOutcome(call.Tool, call.Failed)
	}
}

// recordFriction notes that something was refused, or found fault with.
func recordFriction(ctx *hook.Context) {
	if asksLessons(ctx) {
		ctx.Ledger().Lessons.RecordFriction()
	}
}

// claimLessons reports whether to ask for lessons now, and if so records that
// they have been asked for.
func claimLessons(ctx *hook.Context, reply *hook.Reply) bool {
	lessons := &ctx.Ledger().Lessons
	if !asksLessons(ctx) || ctx.InSubagent() || !lessons.WorthAsking() || !ctx.ReserveLedger(reply, 1) {
		return false
	}
	lessons.RecordAsked()
	reply.Log(journal.Act{Verb: journal.Asked, Why: "for lessons"})
	return true
}
