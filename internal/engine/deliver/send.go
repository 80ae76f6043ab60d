package deliver

import (
	"slices"

	"aireadme/internal/engine/step"
	"aireadme/internal/hookio"
	"aireadme/internal/rule"
	"aireadme/internal/store"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

// A sender puts rules in one parcel, and records each that fits.
type sender struct {
	ctx    *step.Context
	reply  *step.Reply
	parcel *parcel
	// needs has all the rules of the event.
	needs []*need
	// shorts keeps the short forms that have been made.
	shorts map[*rule.Rule]rule.Short
}

func newSender(ctx *step.Context, reply *step.Reply, needs []*need, parcel *parcel) sender {
	return sender{
		ctx: ctx, reply: reply, parcel: parcel, needs: needs,
		shorts: map[*rule.Rule]rule.Short{},
	}
}

// factsOf adds what depends on the kind of the reply.
func (s sender) factsOf(n *need) facts {
	f := factsOf(s.ctx, n)
	if s.parcel.isRefusal {
		f.resultFollows = false
		f.loadedAgain = n.readAs != ""
	}
	return f
}

// sendDue puts in the parcel whatever is due of one rule.
func (s sender) sendDue(n *need) {
	f := s.factsOf(n)
	switch whatIsDue(f) {
	case nothing:
	case repeat:
		s.sendRepeat(n)
	case reminder:
		if s.parcel.addSummary(reminderWords, n.rule) {
			s.recordReminder(n, f.faded, "it is unread")
		}
	case mention:
		if s.parcel.add(mentionWords, "- "+s.parcel.nameOf(n.rule), 0) {
			s.recordReminder(n, f.faded, "it is long, and no file was read")
		}
	case pointer:
		if !s.sendPointer(n) {
			s.sendWholeOrName(n, f)
		}
	case whole, request: // a hold has made the requests that it has room for
		s.sendWholeOrName(n, f)
	}
}

// claimWithoutLedger reports whether to offer a rule when nothing is remembered.
// A write always gets it. Reads would get it without end, so only the first does.
func (s sender) claimWithoutLedger(n *need) bool {
	ev := s.ctx.Event()
	if n.readsRule && ev.Kind == hookio.BeforeTool {
		return false // the result may hold the rule
	}
	first := store.Once(ev.Session, ev.Agent, n.rule.Real)
	startsWrite := n.op.Changes() && (ev.Kind == hookio.BeforeTool || !ev.Can.Refuses())
	return first || startsWrite
}

// sendWholeOrName only names a rule that does not fit, which stays undelivered.
func (s sender) sendWholeOrName(n *need, f facts) {
	inRefusal := s.parcel.isRefusal
	// Comparing is slow, so a rule that was too large for the last result waits for the hold.
	wasTooLarge := !inRefusal && !f.fitsContext && !reminderIsDue(f)
	if !wasTooLarge && n.entry.Text.ReadUpTo == 0 && s.sendText(n, reasonForWhole(n.entry)) {
		return
	}
	// Parts go by the host's largest channel, so that they are few.
	if f.inParts && (inRefusal || !s.ctx.Host().Refuses()) && s.sendPart(n) {
		return
	}
	if n.entry.Text.ReadUpTo > 0 && s.sendWhole(n, reasonForWhole(n.entry)) {
		return
	}
	if f.resultFollows && !s.reply.Refused() {
		return // the event after the call adds to the same result, and may have room for it
	}
	heading := waitingWords
	if inRefusal {
		heading = heldAgainWords
	}
	if (inRefusal || reminderIsDue(f)) && s.parcel.addSummary(heading, n.rule) {
		s.recordReminder(n, f.faded && !inRefusal, "it did not fit in the reply")
	}
}

func reasonForWhole(entry *ledger.Entry) string {
	switch {
	case entry.Text.Outdated:
		return "the rule changed"
	case entry.State != ledger.Unseen:
		return "it had left the context"
	}
	return "first touch"
}

// sendText sends all that a rule says and the model does not get from another.
func (s sender) sendText(n *need, why string) bool {
	rest, isNearCopy := s.remainderOf(n)
	if !isNearCopy {
		return s.sendWhole(n, why)
	}
	if !s.sendRemainder(n, rest) {
		return false
	}
	s.log(journal.Delivered, n, "what it adds to "+rest.Originals[0].Path)
	return true
}

func (s sender) sendWhole(n *need, why string) bool {
	if !s.parcel.addRule(n.rule, wholeNote(n.entry), n.rule.Whole()) {
		return false
	}
	n.entry.SendWhole(deliveryOf(s.ctx, s.parcel.isRefusal))
	s.log(journal.Delivered, n, why)
	return true
}

func (s sender) sendPart(n *need) bool {
	end, ok := s.parcel.addPart(n.rule, n.entry.Text.ReadUpTo)
	if !ok {
		return false
	}
	how := deliveryOf(s.ctx, s.parcel.isRefusal)
	if end < len(n.rule.Whole()) {
		n.entry.SendPart(end, how)
		s.log(journal.Delivered, n, "a part of it")
	} else {
		n.entry.SendWhole(how)
		s.log(journal.Delivered, n, "its last part")
	}
	return true
}

func (s sender) sendRepeat(n *need) {
	if n.entry.IsRemainder() && !n.rule.Long() {
		rest, isNearCopy := s.remainderOf(n)
		if isNearCopy && s.sendRemainder(n, rest) {
			s.log(journal.Repeated, n, "it had faded")
			return
		}
	}
	short := s.shortFormOf(n)
	if !s.parcel.addRule(n.rule, repeatNote(short.Form), short.Text) {
		return
	}
	how := deliveryOf(s.ctx, s.parcel.isRefusal)
	if short.Form == rule.InFull {
		n.entry.SendWhole(how)
	} else {
		n.entry.SendRepeat(how)
	}
	s.log(journal.Repeated, n, "it had faded")
}

// shortFormOf returns the short form that a rule has in its chain.
func (s sender) shortFormOf(n *need) rule.Short {
	short, known := s.shorts[n.rule]
	if known {
		return short
	}
	chain := n.chain
	if !n.rule.Long() || !slices.Contains(chain, n.rule) {
		chain = []*rule.Rule{n.rule}
	}
	for i, short := range rule.ShortForms(chain) {
		s.shorts[chain[i]] = short
	}
	return s.shorts[n.rule]
}

func (s sender) sendPointer(n *need) bool {
	twin := s.ctx.Rules().SameText(n.entry)
	if !s.parcel.addRule(n.rule, "", copyWords(n.rule.Path, twin.Path)) {
		return false
	}
	n.entry.SendPointer(twin)
	s.log(journal.Delivered, n, "a copy of a rule already sent")
	return true
}

func (s sender) recordReminder(n *need, afresh bool, why string) {
	if afresh {
		n.entry.Reminders = ledger.Tally{}
	}
	n.entry.Remind(s.ctx.Message().Number, deliveryOf(s.ctx, false))
	s.log(journal.Reminded, n, why)
}

// log notes the text that was last put in the parcel.
func (s sender) log(verb journal.Verb, n *need, why string) {
	s.reply.Log(journal.Act{Verb: verb, Rule: n.rule.Path, File: n.file, Why: why, Tokens: s.parcel.lastTokens})
}

// deliveryOf says how a text travels that goes out with this event.
func deliveryOf(ctx *step.Context, inRefusal bool) ledger.Delivery {
	return ledger.Delivery{
		At:           ctx.Size().Now,
		Call:         ctx.Call().ID,
		InRefusal:    inRefusal,
		BeforePrompt: ctx.Kind() == hookio.Start && ctx.Event().Origin != hookio.Resumed,
	}
}
