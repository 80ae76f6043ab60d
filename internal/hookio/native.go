package hookio

import "slices"

// A NativeRule is a rule file that a host may load by itself.
type NativeRule struct {
	Path   string // absolute, by the name under which it was found
	Root   string // the project's root
	Scoped bool   // its front matter limits it to some paths
	// Imports says that the rule is not this file, but one that it pulls in
	// with an @file line.
	Imports bool
	// Within reports whether a text holds all of the rule's.
	Within func(text string) bool

	// Op is what the current call does to a file under the rule, and None on
	// events without a call.
	Op Op
}

// Loading is when a host puts a rule file in the context by itself.
type Loading int

// The moments of loading, from the latest to the earliest.
const (
	NotLoaded Loading = iota
	// Later is expected after the write that is about to run, and so too late for it.
	// The host leaves the rule out if the model has read its file by then.
	Later
	WithCall // expected with the result of this call, once until a compaction
	InResult // the event shows it in the result of this call
	AtStart  // expected from the start, and again after a compaction
)

// Evidence is what a host's transcript says of a rule.
type Evidence int

// The kinds of evidence.
const (
	Absent  Evidence = iota
	Pending          // not there, but the transcript may be up to Abilities.RecordLag behind
	Present
)

// EvidenceIn returns Present if one of the texts holds the rule, and else Absent.
func (r NativeRule) EvidenceIn(texts ...string) Evidence {
	if slices.ContainsFunc(texts, r.Within) {
		return Present
	}
	return Absent
}
