package hook

import (
	"fmt"
	"strings"

	"aireadme/internal/hookio"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/term"
	"aireadme/internal/store"
	"aireadme/internal/store/journal"
	"aireadme/internal/walk"
)

// maxNoticeBytes bounds the notices of one reply. The rest come with later events.
const maxNoticeBytes = 2000

const relayWords = Speaker + " has a message for the user. Pass it on, and go on with your task: "

// Notify tells the user something, once in a conversation, and reports whether
// it did so now. Where the host shows no notices the model is asked to pass it
// on. Where that is not possible either, it waits until it comes up again.
func (r *Reply) Notify(text string) bool {
	text = term.Safe(text)
	if host := r.ctx.Host(); !host.Notifies {
		// On Stop, any text for the model would keep the turn going.
		canRelay := r.ctx.Kind() != hookio.Stop && host.Fits(relayWords+text, r.Room())
		return canRelay && r.claimNotice(text) && r.Tell(relayWords+text)
	}
	if len(r.out.Notice) >= maxNoticeBytes || !r.claimNotice(text) {
		return false
	}
	r.out.Notice = strings.TrimPrefix(r.out.Notice+"\naireadme: "+text, "\n")
	return true
}

// NotifySoon is Notify for what will not come up again. Where the user cannot be
// told now, the model is asked to pass it on with its next result.
func (r *Reply) NotifySoon(text string) bool {
	if r.Notify(text) {
		return true
	}
	text = term.Safe(text)
	if len(r.ctx.Outbox().Postponed) >= maxNoticeBytes || !r.claimNotice(text) {
		return false
	}
	r.ctx.Outbox().Postpone(relayWords + text)
	return true
}

// NotifyAlways is NotifySoon for what the user must learn each time that it happens.
func (r *Reply) NotifyAlways(text string) {
	r.ctx.ledger.Notices.Remove(store.Digest(term.Safe(text)))
	r.NotifySoon(text)
}

// claimNotice records a notice, and reports whether it is new in the conversation.
func (r *Reply) claimNotice(text string) bool {
	if r.ctx.ledger.Stored() {
		return r.ctx.ledger.Notices.Add(store.Digest(text))
	}
	return store.Once(r.ctx.event.Session, text)
}

// ReportLedgerError tells the user what follows from an error of the ledger, if
// there is one.
func (r *Reply) ReportLedgerError(err error) {
	if err != nil {
		r.Notify(fmt.Sprintf(
			`cannot keep its state (%v), so rules may repeat and no write is held. Run "aireadme doctor".`, err))
	}
}

// ReportProblems tells the user of the broken rule and configuration files that
// the event came upon.
func ReportProblems(ctx *Context, effects Effects, reply *Reply) {
	home := ctx.Project()
	reportEach(home, home.Config.Problems, reply)
	for _, touch := range effects.Touches {
		project := touch.Chain.Project
		if project == nil {
			continue
		}
		reportEach(project, touch.Chain.Problems, reply)
		if project != home {
			reportEach(project, project.Config.Problems, reply)
		}
	}
}

func reportEach(project *walk.Project, problems []diag.Problem, reply *Reply) {
	for _, problem := range problems {
		name := project.Rel(problem.File)
		if reply.Notify(fmt.Sprintf("%s: %s (%s)", problem.Place(name), problem.Message, problem.Cure)) {
			reply.Log(journal.Act{Verb: journal.Warned, File: name, Why: problem.Code})
		}
	}
}
