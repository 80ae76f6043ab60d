package deliver

import (
	"slices"

	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/rule"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

// To credit a rule is to count it as delivered because it came by another way.

// creditCall credits the rule files that a finished call showed whole, or wrote.
func creditCall(ctx *hook.Context, effects hook.Effects, reply *hook.Reply) {
	for _, touch := range effects.Touches {
		for _, r := range touch.Chain.Along {
			if r.Real != touch.Chain.Path || !teaches(ctx, touch, r) {
				continue
			}
			entry := track(ctx, r)
			entry.LastTouch = ledger.LastTouch{Path: touch.Path, Message: ctx.Message().Number}
			entry.SendWhole(deliveryOf(ctx, false))
			if touch.Op == hookio.Write {
				entry.Credit() // the author need not read it
			}
			logCredit(reply, r, "the agent read or wrote it")
		}
	}
}

// teaches reports whether an access to a rule's own file leaves the model with
// all of its text.
func teaches(ctx *hook.Context, touch hook.Touch, r *rule.Rule) bool {
	call := ctx.Call()
	if touch.Op != hookio.Write {
		return r.Within(call.Output.String())
	}
	if call.Failed || len(touch.Edits) == 0 {
		return false
	}
	if len(call.Commands) > 0 {
		// A host may report what a command changed, such as git pull, to hooks alone.
		return slices.ContainsFunc(call.Commands, func(c hookio.Command) bool { return r.Within(c.Text) })
	}
	// An edit teaches the whole rule only to a model that knew it before.
	knewOlderText := track(ctx, r).Text.Outdated
	holdsAllText := func(e hookio.Edit) bool { return r.Within(e.New.String()) }
	return knewOlderText || slices.ContainsFunc(touch.Edits, holdsAllText)
}

func logCredit(reply *hook.Reply, r *rule.Rule, why string) {
	reply.Log(journal.Act{Verb: journal.Credited, Rule: r.Path, Why: why})
}
