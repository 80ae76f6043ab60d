// Package ledger remembers, between one run of the hook and the next, what each
// agent of a conversation has been told.
//
// A ledger is a cache. One that is missing or damaged starts empty, which
// costs a repeated delivery and never a lost one.
package ledger

import (
	"slices"

	"aireadme/internal/platform/codec"
)

// Bounds that keep the cost of an event apart from the conversation's length.
const (
	maxAgents  = 64
	maxEntries = 512
)

// A Ledger is the record of one conversation. Open it, change it, Save it and
// Close it; other hooks of the conversation wait meanwhile.
type Ledger struct {
	shared

	file      *file // nil if the ledger lives in memory only
	imaginary bool
	// opened has the records of the agents that this event has asked for, by ID.
	opened map[string]*Agent
}

// A storedAgent is one agent's record, which is decoded only if an event concerns it.
type storedAgent struct{ ID, Record string }

// Imaginary returns an empty ledger for a conversation that is only played
// through. It lives in memory, and yet counts as Stored.
func Imaginary() *Ledger { return &Ledger{imaginary: true, opened: map[string]*Agent{}} }

// IsImaginary reports whether the ledger came from [Imaginary].
func (l *Ledger) IsImaginary() bool { return l.imaginary }

// Stored reports whether the conversation's next event will see the changes.
func (l *Ledger) Stored() bool { return l.file != nil || l.imaginary }

// OpenAgent returns the record of a subagent, or with "" of the main agent. It
// starts one if need be, in place of the idlest when there are too many.
func (l *Ledger) OpenAgent(id string) *Agent {
	stored := storedAgent{ID: id}
	if i := slices.IndexFunc(l.Agents, func(a storedAgent) bool { return a.ID == id }); i >= 0 {
		stored = l.Agents[i]
		l.Agents = slices.Delete(l.Agents, i, i+1)
	} else if len(l.Agents) >= maxAgents {
		idlest := slices.IndexFunc(l.Agents, func(a storedAgent) bool { return a.ID != "" })
		delete(l.opened, l.Agents[idlest].ID)
		l.Agents = slices.Delete(l.Agents, idlest, idlest+1)
	}
	l.Agents = append(l.Agents, stored)
	return l.decodeAgent(stored)
}

// Subagents returns the record of every agent but the main one.
func (l *Ledger) Subagents() (agents []*Agent) {
	for _, stored := range l.Agents {
		if stored.ID != "" {
			agents = append(agents, l.decodeAgent(stored))
		}
	}
	return agents
}

func (l *Ledger) decodeAgent(stored storedAgent) *Agent {
	if l.opened[stored.ID] == nil {
		l.opened[stored.ID] = codec.Unmarshal[Agent](stored.Record)
	}
	return l.opened[stored.ID]
}

func (l *Ledger) encode() string {
	for i, stored := range l.Agents {
		if agent := l.opened[stored.ID]; agent != nil {
			l.Agents[i].Record = codec.Marshal(agent)
		}
	}
	return codec.Marshal(&l.shared)
}

// appendBounded adds an item to a list, and drops the oldest so that no more than most remain.
func appendBounded[T any](list []T, item T, most int) []T {
	return append(list[max(0, len(list)-most+1):], item)
}
