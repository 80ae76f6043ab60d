package hookio

// A Mod is an extension inside a host that can put a question to a lighter model
// and edit the system prompt. Its requests come on top of the host's ordinary
// events, and have a protocol of our own, for which the tags below give the names.

// ModKind is what a Mod asks about, by its name in the protocol.
type ModKind string

// The kinds of request.
const (
	ModSurvey  ModKind = "survey"  // which of the other requests are wanted
	ModCompose ModKind = "compose" // the system prompt is being put together
	ModCall    ModKind = "call"    // a call is about to run
	ModResult  ModKind = "result"  // a write has succeeded
	ModReview  ModKind = "review"  // the turn is over, and its messages can be looked at
)

// A ModRequest is one call of the hook by a Mod.
type ModRequest struct {
	Kind ModKind
	// Event has the conversation, its folders and, on ModCall and ModResult, the call.
	Event Event

	// Sections are the parts of the system prompt, on ModCompose.
	Sections []string
	// Messages are those since the last ModReview that had an Answer.
	Messages []Message
	// Answer is set when the request comes again, after a Question.
	Answer *Answer
}

// A ModReply is the engine's answer to a ModRequest. The zero ModReply is silence.
type ModReply struct {
	// Wants answers a ModSurvey.
	Wants Wants `json:"wants,omitzero"`
	// Sections, when set, replaces ModRequest.Sections, index by index.
	Sections []string  `json:"sections,omitempty"`
	Question *Question `json:"question,omitempty"`
	// Command, when set, replaces the call's shell command.
	Command string `json:"command,omitempty"`
	// Context is text for the model, and Notice is text for the user.
	Context string `json:"context,omitempty"`
	Notice  string `json:"notice,omitempty"`
}

// Silent reports whether the reply says nothing.
func (r ModReply) Silent() bool {
	return r.Wants == Wants{} && r.Sections == nil && r.Question == nil &&
		r.Command == "" && r.Context == "" && r.Notice == ""
}

// Wants tells a Mod which requests to send, so that it need not start a process
// for the others.
type Wants struct {
	Compose  bool `json:"compose,omitempty"`
	Commands bool `json:"commands,omitempty"` // ModCall, for shell tools
	Writes   bool `json:"writes,omitempty"`   // ModCall, for tools that write a file
	Review   bool `json:"review,omitempty"`
}

// A Question is for a lighter model. If the model answers in time, the request
// comes again with an Answer: as ModResult for a write, once that has succeeded.
type Question struct {
	Model     string `json:"model"`
	System    string `json:"system"`
	Prompt    string `json:"prompt"`
	MaxTokens int    `json:"maxTokens"`
	TimeoutMs int    `json:"timeoutMs"`
	// Memo is the engine's own, and comes back with the answer.
	Memo string `json:"memo"`
}

// An Answer is what the model said to a Question.
type Answer struct {
	Text, Memo string
}

// A Message is one message of a conversation, without the results of its calls.
type Message struct {
	FromUser bool
	Text     string
	Calls    []Call
}
