package deliver

import (
	"slices"

	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/rule"
	"aireadme/internal/store"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

// A sender puts rules in one reply, and records each that fits.
type sender struct {
	ctx     *hook.Context
	reply   *hook.Reply
	builder *replyBuilder
	// needs has all the rules of the event.
	needs []*neededRule
	// shorts keeps the short forms that have been made.
	shorts map[*rule.Rule]rule.Short
}

func newSender(ctx *hook.Context, reply *hook.Reply, needs []*neededRule, builder *replyBuilder) sender {
	return sender{
		ctx: ctx, reply: reply, builder: builder, needs: needs,
		shorts: map[*rule.Rule]rule.Short{},
	}
}

// factsOf returns the facts about a rule, corrected for a reply that is a hold.
func (s sender) factsOf(n *neededRule) facts {
	f := factsOf(s.ctx, n)
	if s.builder.isRefusal {
		f.resultFollows = false
		f.loadedAgain = n.readAs != ""
	}
	return f
}

// sendDue puts in the reply whatever is due of one rule.
func (s sender) sendDue(n *neededRule) {
	f := s.factsOf(n)
	switch whatIsDue(f) {
	case nothing:
	case repeat:
		s.sendRepeat(n)
	case reminder:
		if s.builder.addSummary(reminderWords, n.rule) {
			s.recordReminder(n, f.faded, "it is unread")
		}
	case nameOnly:
		if s.builder.add(longRulesWords, "- "+s.builder.nameOf(n.rule), 0) {
			s.recordReminder(n, f.faded, "it is long, and no file was read")
			n.entry.Text.OnlyListed = true
		}
	case sameAs:
		if !s.sendSameAs(n) {
			s.sendWholeOrName(n, f)
		}
	case whole, request: // a hold has made the requests that it has room for
		s.sendWholeOrName(n, f)
	}
}

// claimWithoutLedger reports whether to send a rule although the ledger cannot be stored.
// Every write gets it. So that not every read does, the first leaves a mark by [store.Once].
func (s sender) claimWithoutLedger(n *neededRule) bool {
	ev := s.ctx.Event()
	if n.readsRule && ev.Kind == hookio.BeforeTool {
		return false // the result may hold the rule
	}
	first := store.Once(ev.Session, ev.Agent, n.rule.Real)
	startsWrite := n.op.Changes() && (ev.Kind == hookio.BeforeTool || !ev.Can.Refuses())
	return first || startsWrite
}

// sendWholeOrName sends a rule's text, or its next part. If there is room for neither, it
// only names the rule, which stays undelivered.
func (s sender) sendWholeOrName(n *neededRule, f facts) {
	inRefusal := s.builder.isRefusal
	isNews := inRefusal || n.entry.Text.OnlyListed || reminderIsDue(f)
	// A rule that did not fit the last time, and cannot now, is not searched for shared passages again, which is slow.
	wasTooLarge := !isNews && !f.fitsContext && !fits(s.ctx.Host(), n.rule, s.builder.room-namingRoom)
	if !wasTooLarge && n.entry.Text.ReadUpTo == 0 && s.sendText(n, reasonForWhole(n.entry)) {
		return
	}
	// Parts go in refusals where the host has them, since those have the most room.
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
	if isNews && s.builder.addSummary(heading, n.rule) {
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
func (s sender) sendText(n *neededRule, why string) bool {
	rest, isNearCopy := s.remainderOf(n)
	if isNearCopy {
		return s.sendRemainder(n, rest, journal.Delivered, "what it adds to "+rest.Originals[0].Path)
	}
	return s.sendWhole(n, why)
}

func (s sender) sendWhole(n *neededRule, why string) bool {
	if !s.builder.addRule(n.rule, wholeNote(n.entry), n.rule.Whole()) {
		return false
	}
	n.entry.SendWhole(deliveryOf(s.ctx, s.builder.isRefusal))
	s.log(journal.Delivered, n, why)
	return true
}

func (s sender) sendPart(n *neededRule) bool {
	end, ok := s.builder.addPart(n.rule, n.entry.Text.ReadUpTo)
	if !ok {
		return false
	}
	how := deliveryOf(s.ctx, s.builder.isRefusal)
	if end < len(n.rule.Whole()) {
		n.entry.SendPart(end, how)
		s.log(journal.Delivered, n, "a part of it")
	} else {
		n.entry.SendWhole(how)
		s.log(journal.Delivered, n, "its last part")
	}
	return true
}

func (s sender) sendRepeat(n *neededRule) {
	if n.entry.IsRemainder() && !n.rule.Long() {
		rest, isNearCopy := s.remainderOf(n)
		if isNearCopy && s.sendRemainder(n, rest, journal.Repeated, "it had faded") {
			return
		}
	}
	short := s.shortFormOf(n)
	if !s.builder.addRule(n.rule, repeatNote(short.Form), short.Text) {
		return
	}
	how := deliveryOf(s.ctx, s.builder.isRefusal)
	if short.Form == rule.InFull {
		n.entry.SendWhole(how)
	} else {
		n.entry.SendRepeat(how)
	}
	s.log(journal.Repeated, n, "it had faded")
}

// shortFormOf returns what is repeated of a faded rule. The long rules of one chain are
// shortened together.
func (s sender) shortFormOf(n *neededRule) rule.Short {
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

func (s sender) sendSameAs(n *neededRule) bool {
	duplicate := s.ctx.Rules().SameText(n.entry)
	if !s.builder.addRule(n.rule, "", copyWords(n.rule.Path, duplicate.Path)) {
		return false
	}
	n.entry.SendSameAs(duplicate)
	s.log(journal.Delivered, n, "a copy of a rule already sent")
	return true
}

func (s sender) recordReminder(n *neededRule, afresh bool, why string) {
	if afresh {
		n.entry.Reminders = ledger.MessageCount{}
	}
	n.entry.Remind(s.ctx.Message().Number, deliveryOf(s.ctx, false))
	s.log(journal.Reminded, n, why)
}

// log notes the text that was last put in the reply.
func (s sender) log(verb journal.Verb, n *neededRule, why string) {
	s.reply.Log(journal.Act{Verb: verb, Rule: n.rule.Path, File: n.file, Why: why, Tokens: s.builder.lastTokens})
}

// deliveryOf says how a text travels that goes out with this event.
func deliveryOf(ctx *hook.Context, inRefusal bool) ledger.Delivery {
	return ledger.Delivery{
		At:           ctx.Size().Now,
		Call:         ctx.Call().ID,
		InRefusal:    inRefusal,
		BeforePrompt: ctx.Kind() == hookio.Start && ctx.Event().Origin != hookio.Resumed,
	}
}
