package deliver

import (
	"slices"

	"aireadme/internal/config"
	"aireadme/internal/engine/hook"
	"aireadme/internal/rule"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

// awaitedNeeds returns the rules that the call's writes must wait for. A rule that has
// left the context, and that only a refusal has room for, counts as unseen again.
func awaitedNeeds(ctx *hook.Context, needs []*neededRule) (awaited []*neededRule) {
	governing := governingNeeds(needs)
	size := 0
	for _, n := range governing {
		size += n.rule.Bytes() + headingRoom
	}
	maxHolds := holdsAllowed(size, ctx.Host().RefusalMax-wordsAroundRule)
	for _, n := range governing {
		f := factsOf(ctx, n)
		if f.inFull && needsHoldAgain(f) {
			n.entry.State = ledger.Unseen
			f = factsOf(ctx, n)
		}
		if mustWait(f, maxHolds) {
			awaited = append(awaited, n)
		}
	}
	return awaited
}

// governingNeeds returns the rules that may hold one of the call's writes.
func governingNeeds(needs []*neededRule) (governing []*neededRule) {
	for _, n := range needs {
		holds := n.settings.Hold == config.HoldAll || (n.settings.Hold != config.HoldOff && n.rule.Kind == rule.Hard)
		if holds && n.op.Changes() {
			governing = append(governing, n)
		}
	}
	return governing
}

// letWritesPass records that the call is not held, and tells the user if a write
// goes ahead although the model has not read its rules.
func letWritesPass(ctx *hook.Context, needs []*neededRule, reply *hook.Reply) {
	var unread []*neededRule
	for _, n := range governingNeeds(needs) {
		f := factsOf(ctx, n)
		switch {
		case knowsRule(f):
			n.entry.Holds = ledger.Holds{}
		case n.isCued: // it is meant to come with the write
		case n.rule.TooLarge():
			if reply.Notify(tooLargeNotice(n.rule)) {
				logRule(reply, journal.Warned, n, "the rule is too large to deliver")
			}
		case f.inFull && ctx.Ledger().Stored(): // a ledger that cannot be stored has its own notice
			n.entry.Holds.GaveUp = true
			unread = append(unread, n)
		}
	}
	if len(unread) > 0 && reply.Notify(unreadNotice(unread)) {
		logRule(reply, journal.Warned, unread[0], "a write passed before the rule")
	}
}

// hold stops the call with a refusal that carries whatever is due. Without
// awaited rules, the call is held because it follows a held one.
func hold(ctx *hook.Context, needs, awaited []*neededRule, reply *hook.Reply) {
	for _, n := range awaited {
		n.entry.Holds.Own.Add(ctx.Message().Number)
	}
	for _, n := range governingNeeds(needs) {
		n.entry.Holds.Any.Add(ctx.Message().Number)
	}
	opening, closing := holdWords(ctx, awaited)
	s := newSender(ctx, reply, needs, newReplyBuilder(ctx, opening, closing, ctx.Host().RefusalMax-headlineRoom))
	s.builder.isRefusal = true
	keepWorthwhileRequests(needs)
	// The requests go first, so that a near copy can count on them.
	for _, n := range needs {
		if whatIsDue(s.factsOf(n)) == request {
			s.sendRequest(n)
		}
	}
	for _, n := range needs {
		s.sendDue(n)
	}
	holdsAgain := slices.ContainsFunc(awaited, func(n *neededRule) bool { return leftForNextHold(factsOf(ctx, n)) })
	reply.Hold(holdHeadline(awaited, holdsAgain) + "\n" + s.builder.String())
	if len(awaited) == 0 {
		reply.Log(journal.Act{Verb: journal.Held, Why: "it follows a held call"})
	}
	for _, n := range awaited {
		logRule(reply, journal.Held, n, "the rule had not been seen")
	}
}

// leastRequested is the size in bytes below which a second copy of a text costs
// about as much as a call that reads it.
const leastRequested = 500

// keepWorthwhileRequests chooses the rules that a hold asks the model to read, in place of
// carrying them, and clears readAs of the others. The host would load such a file again after
// the write. Reading costs one more model message, so it pays only if the texts are long.
func keepWorthwhileRequests(needs []*neededRule) {
	size := 0
	for _, n := range needs {
		if n.readAs != "" && len(n.rule.Text()) >= leastRequested && n.rule.Kind == rule.Hard {
			size += len(n.rule.Text())
		} else {
			n.readAs = ""
		}
	}
	if size > rule.RepeatMax {
		return
	}
	for _, n := range needs {
		n.readAs = ""
	}
}

// sendRequest asks the model to read a rule's file.
func (s sender) sendRequest(n *neededRule) {
	if s.builder.addRequest(n.rule, n.readAs) {
		n.entry.Host.Requests.Add(s.ctx.Message().Number)
		n.entry.Sending.Call = s.ctx.Call().ID
		s.log(journal.Reminded, n, "the agent is to read it")
	}
}
