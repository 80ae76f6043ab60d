// Package deliver hands the model the rules of what it touches, again when they
// have faded, and holds a write until the model has read them.
//
// It never cuts a rule: all of a text goes out, in parts if no reply has room for
// it, or the rule is named and stays undelivered. What is due and when a write
// must wait is decided in decide.go.
package deliver

import (
	"slices"

	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

// restoreMax bounds, in characters, the rules that return after a compaction.
const restoreMax = 8000

// Before holds a call that must wait for rules, and sends what is due with any other.
func Before(ctx *hook.Context, effects hook.Effects, reply *hook.Reply) {
	needs := creditedNeeds(ctx, effects, reply)
	if reply.CanRefuse() {
		awaited := awaitedNeeds(ctx, needs)
		mustHold := len(awaited) > 0 || hook.FollowsHold(ctx, effects)
		// With no record of the hold, the retry would look like a first attempt.
		if mustHold && ctx.ReserveLedger(reply, len(needs)+1) {
			hold(ctx, needs, awaited, reply)
			return
		}
		letWritesPass(ctx, needs, reply)
	}
	sendAsContext(ctx, needs, reply)
}

// Prompt sends the rules of the files that a prompt mentions, and those that it matches. Where its reply
// cannot carry them, they wait for the next result.
func Prompt(ctx *hook.Context, effects hook.Effects, reply *hook.Reply) {
	if ctx.Host().ContextMax == 0 {
		ctx.Outbox().Mentions = ctx.Event().Mentions
	}
	cueByPrompt(ctx)
	Send(ctx, effects, reply)
}

// After sends what is due with a call's result, except the rules that the result itself has shown.
func After(ctx *hook.Context, effects hook.Effects, reply *hook.Reply) {
	creditCall(ctx, effects, reply)
	if ctx.Host().ContextMax > 0 {
		mentioned := hook.EffectsOfPaths(ctx, hookio.Read, ctx.Outbox().Mentions...)
		ctx.Outbox().Mentions = nil
		effects.Touches = append(slices.Clip(effects.Touches), mentioned.Touches...)
	}
	Send(ctx, effects, reply)
}

// Stop keeps the turn going for a hard rule that the model has never had, where
// it has only now come to light that a file under it was changed.
func Stop(ctx *hook.Context, effects hook.Effects, reply *hook.Reply) {
	canWait := func(n *neededRule) bool { return n.isCued || whatIsDue(factsOf(ctx, n)) != whole }
	if needs := slices.DeleteFunc(creditedNeeds(ctx, effects, reply), canWait); len(needs) > 0 {
		sendAsContext(ctx, needs, reply)
	}
}

// Send sends what is due of the rules of all that an event touches.
func Send(ctx *hook.Context, effects hook.Effects, reply *hook.Reply) {
	sendAsContext(ctx, creditedNeeds(ctx, effects, reply), reply)
}

func sendAsContext(ctx *hook.Context, needs []*neededRule, reply *hook.Reply) {
	if ctx.Host().ContextMax == 0 {
		return
	}
	if ctx.Kind() != hookio.Stop {
		needs = takeCuedNeeds(ctx, needs)
	}
	room := reply.Room()
	if ctx.Kind() == hookio.Start && ctx.Event().Origin == hookio.Compacted {
		room = min(room, restoreMax)
	}
	opening, closing := contextWords(ctx, needs, reply)
	s := newSender(ctx, reply, needs, newReplyBuilder(ctx, opening, closing, room))
	for _, n := range needs {
		if ctx.Ledger().Stored() || s.claimWithoutLedger(n) {
			s.sendDue(n)
		}
	}

	s.builder.room = min(s.builder.room, restoreMax)
	s.needs = takeCompactedNeeds(ctx, needs)
	for _, n := range s.needs[len(needs):] {
		n.host = creditHost(ctx, n, reply)
		if n.host == notComing && n.entry.State == ledger.Unseen && factsOf(ctx, n).inFull {
			s.sendText(n, "after a compaction")
		}
	}
	if len(s.builder.sections) > 0 {
		reply.Tell(s.builder.String())
	}
}

func logRule(reply *hook.Reply, verb journal.Verb, n *neededRule, why string) {
	reply.Log(journal.Act{Verb: verb, Rule: n.rule.Path, File: n.file, Why: why, Value: n.command})
}
