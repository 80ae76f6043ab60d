// Package ledger remembers, between one run of the hook and the next, what each
// agent of a conversation has been told.
//
// A ledger is a cache. One that is missing or damaged starts empty, which
// costs a repeated delivery and never a lost one.
package ledger

import (
	"slices"
	"strings"
)

// Bounds that keep the cost of an event apart from the conversation's length.
const (
	maxAgents   = 64
	maxEntries  = 512
	maxNotices  = 256
	maxClaims   = 64
	maxRefusals = 128
)

// A Ledger is the record of one conversation. Open it, change it, Save it and
// Close it; other hooks of the conversation wait meanwhile.
type Ledger struct {
	shared    conversation
	file      *file // nil if the ledger lives in memory only
	imaginary bool
	agents    []slot
}

// A slot is one agent's record, decoded only if an event concerns it.
type slot struct {
	key, encoded string
	agent        *Agent
}

// Imaginary returns an empty ledger for a conversation that is only played
// through. It lives in memory, and yet counts as Stored.
func Imaginary() *Ledger { return &Ledger{imaginary: true} }

// Stored reports whether the conversation's next event will see the changes.
func (l *Ledger) Stored() bool { return l.file != nil || l.imaginary }

// OpenAgent returns the record of a subagent, or with "" of the main agent. It
// starts one if need be, in place of the idlest when there are too many.
func (l *Ledger) OpenAgent(id string) *Agent {
	s := slot{key: slotKey(id)}
	i := slices.IndexFunc(l.agents, func(have slot) bool { return have.key == s.key })
	if i >= 0 {
		s = l.agents[i]
		l.agents = slices.Delete(l.agents, i, i+1)
	} else if len(l.agents) >= maxAgents {
		idlest := slices.IndexFunc(l.agents, func(have slot) bool { return have.key != slotKey("") })
		l.agents = slices.Delete(l.agents, idlest, idlest+1)
	}
	l.agents = append(l.agents, s)
	return l.agents[len(l.agents)-1].decoded()
}

// Subagents returns the record of every agent but the main one.
func (l *Ledger) Subagents() (agents []*Agent) {
	for i := range l.agents {
		if l.agents[i].key != slotKey("") {
			agents = append(agents, l.agents[i].decoded())
		}
	}
	return agents
}

func (s *slot) decoded() *Agent {
	if s.agent == nil {
		s.agent = unmarshal[Agent](s.encoded)
	}
	return s.agent
}

// encode writes a line for the conversation, and one for each agent: its key, a
// space and its record.
func (l *Ledger) encode() string {
	var b strings.Builder
	b.WriteString(marshal(&l.shared))
	for _, s := range l.agents {
		if s.agent != nil {
			s.encoded = marshal(s.agent)
		}
		b.WriteString("\n" + s.key + " " + s.encoded)
	}
	return b.String()
}

func (l *Ledger) decode(body string) {
	first, rest, _ := strings.Cut(body, "\n")
	l.shared = *unmarshal[conversation](first)
	l.agents = nil
	for line := range strings.SplitSeq(rest, "\n") {
		key, encoded, ok := strings.Cut(line, " ")
		if ok {
			l.agents = append(l.agents, slot{key: key, encoded: encoded})
		}
	}
}

// remember adds an item to a list of the latest few, and reports whether it is new.
func remember(list *[]string, item string, most int) bool {
	if slices.Contains(*list, item) {
		return false
	}
	*list = appendBounded(*list, item, most)
	return true
}

// appendBounded adds an item to a list, and drops the oldest so that no more than most remain.
func appendBounded[T any](list []T, item T, most int) []T {
	return append(list[max(0, len(list)-most+1):], item)
}
