package hook

import (
	"slices"

	"aireadme/internal/hookio"
	"aireadme/internal/rule"
	"aireadme/internal/store/journal"
)

// A Reply is the answer to one event while the handlers build it. It keeps within
// the host's limits, and adds a text whole or not at all.
type Reply struct {
	ctx *Context
	out hookio.Reply
	// held says that the refusal is a hold, which a retry will pass.
	held bool
	// mayPassLater says that the refusal is another one that a retry may pass.
	mayPassLater bool
	acts         []journal.Act
	notes        []journal.Act
}

// NewReply returns the silent reply to an event.
func NewReply(ctx *Context) *Reply { return &Reply{ctx: ctx} }

// Result returns what is to be sent. A call that does not run is neither rewritten
// nor put to the user.
func (r *Reply) Result() hookio.Reply {
	out := r.out
	if r.Refused() {
		out.Commands = nil
		out.Question = ""
	}
	return out
}

// Tokens returns what the reply adds to the model's context.
func (r *Reply) Tokens() int { return rule.Tokens(len(r.out.Context) + len(r.out.Refusal)) }

// Room returns how much more text for the model fits, in the host's unit.
// On Stop any text keeps the turn going, so there is none once that may not happen.
func (r *Reply) Room() int {
	if r.ctx.Kind() == hookio.Stop && !r.mayContinue() {
		return 0
	}
	host := r.ctx.Host()
	return host.ContextMax - host.Measure(r.out.Context) - len(Paragraph)
}

// Tell adds a paragraph for the model, and reports whether it fitted.
func (r *Reply) Tell(text string) bool {
	if !r.ctx.Host().Fits(text, r.Room()) {
		return false
	}
	text = r.spoken(text, false)
	if r.out.Context != "" {
		text = Paragraph + text
	}
	r.out.Context += text
	return true
}

// Hold stops the call until the model has read the text. A retry will pass.
func (r *Reply) Hold(text string) {
	r.out.Refusal = r.spoken(text, true)
	r.held = true
}

// Refused reports whether the call or prompt is refused or held.
func (r *Reply) Refused() bool { return r.out.Refusal != "" }

// Held reports whether the call is held.
func (r *Reply) Held() bool { return r.held }

// RefusedForGood reports whether the call is refused, and a retry would be too.
func (r *Reply) RefusedForGood() bool { return r.Refused() && !r.held && !r.mayPassLater }

// CanRefuse reports whether the event is a call that can still be stopped.
func (r *Reply) CanRefuse() bool {
	return r.ctx.Kind() == hookio.BeforeTool && r.ctx.Host().Refuses() && !r.Refused()
}

// Aborted reports whether the task is being ended.
func (r *Reply) Aborted() bool { return r.out.Abort != "" }

// ReplaceCommands has the host run these in place of the call's commands.
func (r *Reply) ReplaceCommands(commands []string) { r.out.Commands = commands }

// Log notes an act for `aireadme log`.
func (r *Reply) Log(act journal.Act) { r.acts = append(r.acts, act) }

// Note notes, for `aireadme stats`, something that the agent did.
func (r *Reply) Note(note journal.Act) {
	if !slices.Contains(r.notes, note) {
		r.notes = append(r.notes, note)
	}
}

// Acts returns the acts so far.
func (r *Reply) Acts() []journal.Act { return r.acts }

// loggedActs returns all that is to go to the log. A question that is not put is left out.
func (r *Reply) loggedActs() []journal.Act {
	isUnasked := func(act journal.Act) bool { return act.Verb == journal.Asked && r.out.Question != "" && r.Refused() }
	return slices.DeleteFunc(slices.Clone(r.acts), isUnasked)
}

// Logged reports whether any act so far has one of these verbs.
func (r *Reply) Logged(verbs ...journal.Verb) bool {
	return slices.ContainsFunc(r.acts, func(act journal.Act) bool { return slices.Contains(verbs, act.Verb) })
}

// MarkRepeated notes that the refusal has been given and logged before.
func (r *Reply) MarkRepeated() {
	r.acts = nil
	r.out.RefusedBefore = true
}
