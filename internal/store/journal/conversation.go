package journal

import (
	"slices"
	"time"

	"aireadme/internal/rule"
)

// A Conversation is the records of one session, its subagents' included.
type Conversation struct {
	ID, Host string
	Records  []Record // oldest first, and never empty
}

// Started returns the time of the first record.
func (c Conversation) Started() time.Time { return c.Records[0].Time }

// Ended returns the time of the last record.
func (c Conversation) Ended() time.Time { return c.Records[len(c.Records)-1].Time }

// Conversations groups records. The one that was active last comes last.
func Conversations(records []Record) []Conversation {
	var all []Conversation
	index := map[string]int{}
	for _, r := range records {
		if r.Session == "" && r.Silent() {
			continue // an event that the hook did not know
		}
		_, known := index[r.Session]
		if !known {
			index[r.Session] = len(all)
			all = append(all, Conversation{ID: r.Session, Host: r.Host})
		}
		c := &all[index[r.Session]]
		c.Records = append(c.Records, r)
	}
	slices.SortStableFunc(all, func(a, b Conversation) int { return a.Ended().Compare(b.Ended()) })
	return all
}

// Totals is what the hook cost. Holds and Refusals count calls, not rules.
type Totals struct {
	Calls, Silent, Tokens, Holds, Refusals int
	Took                                   time.Duration
}

// Total adds up conversations.
func Total(conversations ...Conversation) (t Totals) {
	for _, c := range conversations {
		for _, r := range c.Records {
			t.Calls++
			t.Tokens += r.Tokens
			t.Took += r.Took
			switch {
			case r.Silent():
				t.Silent++
			case r.Did(Refused):
				t.Refusals++
			case r.Did(Held):
				t.Holds++
			}
		}
	}
	return t
}

// Did reports whether one of the record's acts has one of the verbs.
func (r Record) Did(verbs ...Verb) bool {
	return slices.ContainsFunc(r.Acts, func(a Act) bool { return slices.Contains(verbs, a.Verb) })
}

// NeverFired returns the paths of the rules that played no part in the
// conversations. A copy of a rule fires with it.
func NeverFired(rules []*rule.Rule, conversations ...Conversation) []string {
	named := map[string]bool{}
	for _, c := range conversations {
		for _, r := range c.Records {
			for _, a := range r.Acts {
				named[a.Rule] = named[a.Rule] || a.Verb != Warned
			}
		}
	}
	return Unnamed(rules, named)
}

// Unnamed returns the paths of the rules that are not in named, and have no copy there.
func Unnamed(rules []*rule.Rule, named map[string]bool) []string {
	fired := map[uint64]bool{}
	for _, r := range rules {
		fired[r.Hash()] = fired[r.Hash()] || named[r.Path]
	}
	paths := []string{}
	for _, r := range rules {
		if !fired[r.Hash()] && !r.Empty() && !r.Manual && !slices.Contains(paths, r.Path) {
			paths = append(paths, r.Path)
		}
	}
	return paths
}
