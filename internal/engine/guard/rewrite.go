package guard

import (
	"slices"
	"strings"

	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/rule/keys"
	"aireadme/internal/store/journal"
)

// maxQuotedCommand is the length up to which a corrected command is shown whole.
const maxQuotedCommand = 500

// Rewrite corrects a shell command before it runs. It returns the call as it will
// really run, and the correction if there was one. Where the command cannot be
// replaced, the model gets the advice.
func Rewrite(ctx *hook.Context, reply *hook.Reply) (hookio.Call, Correction) {
	call := ctx.Call()
	if len(call.Commands) == 0 {
		return call, Correction{}
	}
	correction := Correct(call.Commands, hook.TrustedExtras(ctx.Project(), reply).Rewrite)
	if correction.Empty() {
		return call, Correction{}
	}
	if correction.Hinted != nil || !ctx.Host().Rewrite {
		point := keys.Words{Problem: "this command needs a correction", Place: "`" + call.Commands[0].Text + "`"}
		reply.Apply(&hook.Verdict{
			Force: hook.Refuse, Acts: []journal.Act{{Why: "a [[rewrite]] has advice on the command"}},
			Points: []keys.Words{point}, Next: correction.Advice() + "\nCorrect the command, and run it again.",
			Report: hook.Speaker + " has advice for your next commands.\n" + correction.Advice(),
		})
		return call, Correction{}
	}
	reply.ReplaceCommands(correction.Commands)
	call.Commands = slices.Clone(call.Commands)
	for i, text := range correction.Commands {
		call.Commands[i].Text = text
	}
	return call, correction
}

// AdviseOnCommands gives the advice with the result, on a host that can neither rewrite
// a command nor refuse it.
func AdviseOnCommands(ctx *hook.Context, reply *hook.Reply) {
	if !ctx.Host().Refuses() {
		Rewrite(ctx, reply)
	}
}

// AnnounceRewrite tells the model what really ran. It comes after every handler that
// may stop the call.
func AnnounceRewrite(ctx *hook.Context, correction Correction, reply *hook.Reply) {
	if correction.Empty() || reply.Refused() {
		return
	}
	report := hook.Speaker + " corrected your command before it ran.\n" + correction.Advice()
	ran := strings.Join(correction.Commands, "\n")
	if len(ran) > maxQuotedCommand || !reply.Tell(report+"\nThe command became: "+ran) {
		ctx.Outbox().Postponed = report // the ledger keeps no command, which may hold a password
	}
	reply.Log(journal.Act{Verb: journal.Rewrote, Why: "a [[rewrite]] matched"})
}
