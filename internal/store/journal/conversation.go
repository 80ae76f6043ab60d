package journal

import (
	"math"
	"slices"
	"time"
)

// A Conversation is the records of one session, its subagents' included. With its records and
// totals it is the shape of "aireadme log --json", which later releases may only add to.
type Conversation struct {
	ID      string    `json:"id"`
	Host    string    `json:"host"`
	Started time.Time `json:"started"`
	Ended   time.Time `json:"ended"`
	// Events has the records that are not silent, oldest first.
	Events []Record `json:"events"`
	Totals Totals   `json:"totals"`
}

// Conversations groups records. The one that was active last comes last.
func Conversations(records []Record) []Conversation {
	all := []Conversation{}
	index := map[string]int{}
	for _, r := range records {
		if r.Session == "" && r.Silent() {
			continue // an event that the hook did not know
		}
		_, known := index[r.Session]
		if !known {
			index[r.Session] = len(all)
			all = append(all, Conversation{ID: r.Session, Host: r.Host, Started: r.Time, Events: []Record{}})
		}
		c := &all[index[r.Session]]
		c.Ended = r.Time
		c.Totals.Add(r.Totals())
		if !r.Silent() {
			r.Acts = append([]Act{}, r.Acts...) // in JSON, a list even if it is empty
			c.Events = append(c.Events, r)
		}
	}
	slices.SortStableFunc(all, func(a, b Conversation) int { return a.Ended.Compare(b.Ended) })
	return all
}

// Totals is what the hook cost. Holds and Refusals count calls, not rules.
type Totals struct {
	Calls        int     `json:"calls"`
	Silent       int     `json:"silent"`
	Tokens       int     `json:"tokens"`
	Holds        int     `json:"holds"`
	Refusals     int     `json:"refusals"`
	Milliseconds float64 `json:"milliseconds"`
}

// Totals returns the cost of one record.
func (r Record) Totals() Totals {
	t := Totals{Calls: 1, Tokens: r.Tokens, Milliseconds: float64(r.Took.Microseconds()) / 1000}
	switch {
	case r.Silent():
		t.Silent = 1
	case r.Did(Refused):
		t.Refusals = 1
	case r.Did(Held):
		t.Holds = 1
	}
	return t
}

// Add adds other totals.
func (t *Totals) Add(more Totals) {
	t.Calls += more.Calls
	t.Silent += more.Silent
	t.Tokens += more.Tokens
	t.Holds += more.Holds
	t.Refusals += more.Refusals
	t.Milliseconds = math.Round((t.Milliseconds+more.Milliseconds)*1000) / 1000
}

// Did reports whether one of the record's acts has one of the verbs.
func (r Record) Did(verbs ...Verb) bool {
	return slices.ContainsFunc(r.Acts, func(a Act) bool { return slices.Contains(verbs, a.Verb) })
}
