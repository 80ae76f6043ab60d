// Package hookio is the language that adapters and the engine share. An
// adapter turns a host's payload into an [Event] and a [Reply] into what that
// host accepts. The engine sees what a host can do, in [Abilities], and never
// which host it is.
//
// The package imports nothing else of aireadme.
package hookio

// An Adapter translates for one host. It decides nothing.
type Adapter interface {
	// Decode reads one payload, which is a valid JSON object. It also fills
	// Event.Can, since one host's front ends and events differ. An event that
	// it does not know, or that another host sent, has the kind Ignored.
	Decode(payload string) Event

	// Encode returns what to print, or nothing. It gets the zero Reply for an event
	// with nothing to say, since some hosts need an answer even then. It must also
	// accept the zero Event, with a Reply that holds only a Notice.
	Encode(Event, Reply) []byte
}

// A Reply is the engine's answer to one event. It asks only for what the
// event's Abilities allow. The zero Reply is silence.
type Reply struct {
	// Context is text for the model. On Stop it keeps the turn going.
	Context string
	// Refusal, when set, stops this call (or this prompt) and tells the model
	// why. The task goes on.
	Refusal string
	// RefusedBefore says that another registration of the hook has given this Refusal.
	RefusedBefore bool
	// Question, when set, has the host's own prompt put this call to the user,
	// with this text. It comes with no Refusal and no Abort.
	Question string
	// Abort, when set, ends the task for this reason.
	Abort string
	// Commands, when set, replaces the text of Call.Commands, index by index.
	Commands []string
	// Notice is text for the user, not for the model.
	Notice string
}

// Silent reports whether the reply says nothing.
func (r Reply) Silent() bool {
	return r.Context+r.Refusal+r.Question+r.Abort+r.Notice == "" && r.Commands == nil
}
