package hook

import (
	"cmp"
	"strings"

	"aireadme/internal/hookio"
	"aireadme/internal/rule/keys"
	"aireadme/internal/store/journal"
)

// A Verdict is what a handler has against an event. The handler says how grave that is and
// what is wrong, and [Reply.Apply] alone decides what comes of it on this host.
type Verdict struct {
	Force Force
	// Points say what is wrong. The first of them gives the headline.
	Points []keys.Words
	// Outcome is the word for what became of the event, if that is not "Refused".
	Outcome string
	// Next is what the model should do. Without Points, it is all that is said.
	Next string
	// UsersAdvice is what the user can do, if the task must end.
	UsersAdvice string
	// Report is what the model reads with the result of a call that could not be stopped.
	Report string
	// Acts go to the log, with the verb that fits the outcome.
	Acts []journal.Act
}

// NoWayRound is the Next of most refusals.
const NoWayRound = "Do not repeat this call or work around the rule. " +
	"If the task cannot be done otherwise, tell the user."

// The outcomes of the stops that a retry may pass.
const (
	CommitStopped = "Commit stopped"
	PushStopped   = "Push stopped"
	FinishStopped = "Finish put off"
)

// words returns what the model reads if the event is stopped or the turn is kept going.
func (v *Verdict) words(ctx *Context) string {
	if len(v.Points) == 0 {
		return v.Next
	}
	return strings.TrimSpace(explain(Outcome(ctx, cmp.Or(v.Outcome, "Refused")), v.Points) + "\n" + v.Next)
}

// Force is how grave a verdict is.
type Force int

// The forces of a verdict.
const (
	// Refuse is for a call that can be put right afterwards, if it cannot be stopped.
	Refuse Force = iota
	// Delay is Refuse for a call whose retry may pass.
	Delay
	// Prevent is for a call that cannot be undone. Where it cannot be refused, the task ends.
	Prevent
	// Ask is Prevent, unless the user agrees.
	Ask
	// Continue keeps a turn going that is about to end.
	Continue
)

// maxContinued is how often one turn is kept going, for all reasons together.
const maxContinued = 3

// Apply adds a verdict to the reply, as far as the host allows, and reports whether the
// event is stopped by it. A nil verdict has nothing against the event.
func (r *Reply) Apply(v *Verdict) (stopped bool) {
	if v == nil || r.Refused() || r.Aborted() {
		return false
	}
	host, kind := r.ctx.Host(), r.ctx.Kind()
	switch {
	case v.Force == Continue:
		return r.keepGoing(v)
	case kind == hookio.AfterTool:
		if !host.Refuses() && v.Report != "" && r.Tell(v.Report) {
			r.logAll(journal.Reported, v.Acts)
		}
		return false
	case v.Force == Ask && host.Asks:
		r.out.Question = explain("", v.Points)
		r.logAll(journal.Asked, v.Acts)
		return false
	case r.CanRefuse() || (kind == hookio.Prompt && host.RefusesPrompts):
		r.out.Refusal, r.mayPassLater = r.spoken(v.words(r.ctx), true), v.Force == Delay
		r.logAll(journal.Refused, v.Acts)
		return true
	case v.Force == Prevent || v.Force == Ask:
		r.logAll(journal.Refused, v.Acts)
		r.endTask(v)
		return true
	}
	return false
}

// CanContinue reports whether the turn is about to end and can be kept going: by text
// on Stop, or by refusing the tool with which the model finishes.
func (r *Reply) CanContinue() bool {
	const leastRoom = 5000 // ample for a list of findings with the words around it
	if r.ctx.Kind() == hookio.Stop {
		return r.Room() >= leastRoom
	}
	return r.ctx.Call().Finishes && r.CanRefuse() && len(r.ctx.Message().HeldInputs) == 0 && r.mayContinue()
}

// mayContinue is the one budget for all that keeps a turn going. Without a ledger
// nothing could be counted, so that a turn might never end.
func (r *Reply) mayContinue() bool {
	return r.ctx.ledger.Turn.Continued < maxContinued && r.ctx.ledger.Stored()
}

// Continues reports whether the reply keeps a turn going.
func (r *Reply) Continues() bool {
	return (r.ctx.Kind() == hookio.Stop && r.out.Context != "") || (r.ctx.Call().Finishes && r.Refused() && !r.held)
}

func (r *Reply) keepGoing(v *Verdict) bool {
	if !r.CanContinue() || !r.ctx.ReserveLedger(r, 1) {
		return false
	}
	if r.ctx.Kind() != hookio.Stop {
		r.out.Refusal, r.mayPassLater = r.spoken(v.words(r.ctx), true), true
	} else if !r.Tell(v.words(r.ctx)) {
		return false
	}
	r.logAll(journal.Prolonged, v.Acts)
	return true
}

// endTask ends the whole task to stop one call or prompt. A host may show the reason to
// nobody, so it also goes to the log, and the model gets it with the next event of this
// conversation that can carry text. Only the headline can name a command, so neither has it.
func (r *Reply) endTask(v *Verdict) {
	outcome := "aireadme ended the task, since this host cannot refuse a single call."
	news, next := " ended the task earlier, to stop a call.", "Another such call would end it again."
	if r.ctx.Kind() == hookio.Prompt {
		outcome = "aireadme did not send this message."
		news, next = " stopped an earlier message of the user's.", "Do without that file."
	}
	afterwards := joined(v.UsersAdvice, r.ctx.Host().AfterAbort)
	r.out.Abort = strings.TrimSpace(explain(outcome, v.Points) + "\n" + afterwards)
	if r.ctx.Host().AfterAbort == "" {
		return // the host will not really end the task
	}
	facts := strings.Join(sentencesOf(v.Points, ""), " ")
	r.Log(journal.Act{Verb: journal.Ended, Why: joined(outcome, facts, afterwards)})
	r.ctx.Outbox().Postponed = Speaker + news + "\n" + Facts(v.Points) + "\n" + next +
		" The user may not have seen why, so tell them."
}

// logAll logs the first few of some acts, each with a verb.
func (r *Reply) logAll(verb journal.Verb, acts []journal.Act) {
	for _, act := range acts[:min(len(acts), MaxListed)] {
		act.Verb = verb
		r.Log(act)
	}
}
