package step

import (
	"aireadme/internal/hookio"
	"aireadme/internal/store/journal"
)

// A Verdict is what a step has against an event. The step says how grave that is and
// words it, and [Reply.Apply] alone decides what comes of it on this host.
type Verdict struct {
	Force Force
	// Refusal is what the model reads if the call is stopped or the turn is kept going.
	Refusal string
	// Cause completes "because" for the user, if the task must end. Advice is what the
	// model should do then, and UsersAdvice what the user can do.
	Cause, Advice, UsersAdvice string
	// Question is put to the user by a host that has a prompt for that.
	Question string
	// Report is what the model reads with the result of a call that could not be stopped.
	Report string
	// Acts go to the log, with the verb that fits the outcome.
	Acts []journal.Act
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
		r.out.Question, r.asked = v.Question, withVerb(journal.Asked, v.Acts)
		return false
	case r.CanRefuse() || (kind == hookio.Prompt && host.RefusesPrompts):
		r.out.Refusal, r.mayPassLater = r.spoken(v.Refusal, true), v.Force == Delay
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
	return r.ctx.Call().Finishes && r.CanRefuse() && len(r.ctx.Message().HeldInputs()) == 0 && r.mayContinue()
}

// mayContinue is the one budget for all that keeps a turn going. Without a ledger
// nothing could be counted, so that a turn might never end.
func (r *Reply) mayContinue() bool {
	return r.ctx.ledger.Turn().Continued < maxContinued && r.ctx.ledger.Stored()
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
		r.out.Refusal, r.mayPassLater = r.spoken(v.Refusal, true), true
	} else if !r.Tell(v.Refusal) {
		return false
	}
	r.logAll(journal.Prolonged, v.Acts)
	return true
}

// endTask ends the whole task to stop one call or prompt. A host may show the reason to
// nobody, so it also goes to the log, and the model gets it with the next event of this
// conversation that can carry text.
func (r *Reply) endTask(v *Verdict) {
	opening, news := "aireadme ended the task, since this host cannot refuse a single call: ", " ended the task earlier, because "
	if r.ctx.Kind() == hookio.Prompt {
		opening, news = "aireadme did not send this message: ", " stopped an earlier message of the user's, because "
	}
	r.out.Abort = joined(opening+v.Cause, v.UsersAdvice, r.ctx.Host().AfterAbort)
	if r.ctx.Host().AfterAbort == "" {
		return // the host will not really end the task
	}
	r.Log(journal.Act{Verb: journal.Ended, Why: r.out.Abort})
	r.ctx.Outbox().Postponed = joined(Speaker+news+v.Cause, v.Advice, "The user may not have seen why, so tell them.")
}

// joined puts a blank between those of the sentences that are not empty.
func joined(text string, sentences ...string) string {
	for _, sentence := range sentences {
		if sentence != "" {
			text += " " + sentence
		}
	}
	return text
}

func (r *Reply) logAll(verb journal.Verb, acts []journal.Act) {
	r.acts = append(r.acts, withVerb(verb, acts)...)
}

// withVerb returns the first few of some acts, each with a verb.
func withVerb(verb journal.Verb, acts []journal.Act) (first []journal.Act) {
	for _, act := range acts[:min(len(acts), MaxListed)] {
		act.Verb = verb
		first = append(first, act)
	}
	return first
}
