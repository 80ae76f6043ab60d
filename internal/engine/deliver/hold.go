package deliver

import (
	"slices"

	"aireadme/internal/config"
	"aireadme/internal/engine/step"
	"aireadme/internal/rule"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

// awaitedNeeds returns the rules that the call's writes must wait for. It also
// notes in the ledger those that must hold again.
func awaitedNeeds(ctx *step.Context, needs []*need) (awaited []*need) {
	governing := governingNeeds(needs)
	size := 0
	for _, n := range governing {
		size += n.rule.Bytes() + headingRoom
	}
	maxHolds := holdsAllowed(size, ctx.Host().RefusalMax-framing)
	for _, n := range governing {
		f := factsOf(ctx, n)
		if f.inFull && needsRefusalAgain(f) {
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
func governingNeeds(needs []*need) (governing []*need) {
	for _, n := range needs {
		holds := n.settings.Hold == config.HoldAll || (n.settings.Hold != config.HoldOff && n.rule.Kind == rule.Hard)
		if holds && n.op.Changes() {
			governing = append(governing, n)
		}
	}
	return governing
}

// letWritesPass records that the call is not held, and tells the user of the
// rules that its writes precede.
func letWritesPass(ctx *step.Context, needs []*need, reply *step.Reply) {
	var unread []*need
	for _, n := range governingNeeds(needs) {
		f := factsOf(ctx, n)
		switch {
		case knowsRule(f):
			n.entry.Holds = ledger.Holds{}
		case n.rule.TooLarge():
			if reply.Notify(tooLargeNotice(n.rule)) {
				logRule(reply, journal.Warned, n, "the rule is too large to deliver")
			}
		case f.inFull && ctx.Ledger().Stored(): // the user has been told of a ledger that is not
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
func hold(ctx *step.Context, needs, awaited []*need, reply *step.Reply) {
	for _, n := range awaited {
		n.entry.Holds.Own.Add(ctx.Message().Number)
	}
	for _, n := range governingNeeds(needs) {
		n.entry.Holds.Any.Add(ctx.Message().Number)
	}
	if ctx.WasRefused() {
		// The hook is registered twice. The host shows only one of the two
		// refusals, so both must be whole.
		ctx.Rules().UnsendCall(ctx.Message().Number, ctx.Call().ID)
	}
	opening, closing := holdWords(ctx, awaited)
	s := newSender(ctx, reply, needs, newParcel(ctx, opening, closing, ctx.Host().RefusalMax-headlineRoom))
	s.parcel.isRefusal = true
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
	holdsAgain := slices.ContainsFunc(awaited, func(n *need) bool { return leftForNextHold(factsOf(ctx, n)) })
	reply.Hold(holdHeadline(awaited, holdsAgain) + s.parcel.String())
	if len(awaited) == 0 {
		reply.Log(journal.Act{Verb: journal.Held, Why: "it follows a held call"})
	}
	for _, n := range awaited {
		logRule(reply, journal.Held, n, "the rule had not been seen")
	}
}
