package followup

import (
	"fmt"

	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/store/checkpoint"
	"aireadme/internal/store/journal"
)

// keepsCheckpoint is also true with a secretary, who writes into the checkpoint.
func keepsCheckpoint(ctx *hook.Context, reply *hook.Reply) bool {
	if ctx.Replayed() {
		return false
	}
	c := &ctx.Project().Config
	if c.Memory.Checkpoint || c.User.Mod.Secretary {
		return true
	}
	return c.Project.Mod.Secretary && hook.TrustedExtras(ctx.Project(), reply).Mod.Secretary
}

func rememberPrompt(ctx *hook.Context, reply *hook.Reply) {
	text := ctx.Event().Text
	if ctx.FromUser() && keepsCheckpoint(ctx, reply) && text != "" {
		ctx.Ledger().Memory.AddPrompt(checkpoint.Scrub(text))
	}
}

func rememberFiles(ctx *hook.Context, changed []hook.Touch, reply *hook.Reply) {
	if !keepsCheckpoint(ctx, reply) {
		return
	}
	for _, touch := range changed {
		ctx.Ledger().Memory.Pending.Files.Add(ctx.Project().Rel(touch.Chain.Path))
	}
}

func rememberCommands(ctx *hook.Context, reply *hook.Reply) {
	if !keepsCheckpoint(ctx, reply) {
		return
	}
	call, memory := ctx.Call(), &ctx.Ledger().Memory
	if len(call.Commands) > 1 && !call.Failed {
		return // only some of them may have passed
	}
	for _, command := range call.Commands {
		brief := checkpoint.Brief(command.Text, ctx.Abs(command.Dir))
		if brief != "" {
			memory.AddCommand(brief, call.Failed)
		}
	}
}

// saveCheckpoint adds what has happened since the last time.
func saveCheckpoint(ctx *hook.Context, answer string, reply *hook.Reply) {
	news := ctx.Ledger().Memory.Pending
	isEmpty := answer == "" && len(news.Prompts)+len(news.Files)+len(news.Failed)+len(news.Passed) == 0
	if !keepsCheckpoint(ctx, reply) || isEmpty {
		return
	}
	news.Answer = checkpoint.Scrub(answer)
	if AddToCheckpoint(ctx, news, reply) {
		ctx.Ledger().Memory.Pending = checkpoint.News{}
	}
}

// AddToCheckpoint saves news of this conversation, or tells the user why not.
func AddToCheckpoint(ctx *hook.Context, news checkpoint.News, reply *hook.Reply) bool {
	news.Session = ctx.Event().Session
	err := checkpoint.Save(ctx.Project().Root, news, ctx.Arrived())
	ReportCheckpointError(err, reply)
	return err == nil
}

// ReportCheckpointError tells the user of an error, if there is one.
func ReportCheckpointError(err error, reply *hook.Reply) {
	if err != nil {
		reply.Notify(fmt.Sprintf(`keeps no checkpoint here: %v. Run "aireadme checkpoint".`, err))
	}
}

// giveCheckpoint hands the checkpoint to a context that is new, cleared or
// compacted, with the first event that can carry it.
func giveCheckpoint(ctx *hook.Context, reply *hook.Reply) {
	if ctx.InSubagent() || !keepsCheckpoint(ctx, reply) {
		return
	}
	noteNewContext(ctx, reply)
	memory := &ctx.Ledger().Memory
	// Without a ledger, every event would look like the first.
	wouldRepeat := ctx.Kind() != hookio.Start && !ctx.Ledger().Stored()
	if memory.IsGiven || wouldRepeat || reply.Room() < checkpoint.MaxBytes {
		return
	}
	memory.IsGiven = true
	saved, err := checkpoint.Load(ctx.Project().Root)
	if err != nil {
		ReportCheckpointError(err, reply)
		return
	}
	text := saved.Background(ctx.Event().Session, ctx.Arrived())
	if text != "" && reply.Tell(text) {
		reply.Log(journal.Act{Verb: journal.Delivered, Why: "the checkpoint"})
	}
}

// noteNewContext records whether the event opens a context that lacks the checkpoint.
func noteNewContext(ctx *hook.Context, reply *hook.Reply) {
	memory, epoch := &ctx.Ledger().Memory, ctx.Agent().Epoch
	starts, origin := ctx.Kind() == hookio.Start, ctx.Event().Origin
	switch {
	case starts && origin == hookio.Resumed:
		memory.IsGiven = true
	case starts && origin == hookio.Compacted, memory.GivenEpoch != epoch:
		saveCheckpoint(ctx, "", reply) // the turn may be under way
		memory.IsGiven, memory.GivenEpoch = false, epoch
	case starts && len(memory.Pending.Prompts) == 0:
		// With a prompt on record, the host has sent that before its start, and
		// the checkpoint went with it.
		memory.IsGiven, memory.GivenEpoch = false, epoch
	}
}
