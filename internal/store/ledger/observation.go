package ledger

// Observation says what the conversation's snapshot of the working tree holds, so
// that an event which has nothing to do there need not open it.
type Observation struct {
	// Begun says that the snapshot has anything of this turn.
	Begun bool
	// Running says that a watched call has not ended.
	Running bool
	// Unsettled says that a watched call has ended, and no look has followed.
	Unsettled bool
	// News says that the next result has something to look at, or to tell.
	News bool
	// Breaches says that a breach of the agent's may still stand.
	Breaches bool
}

// Observation returns what the snapshot holds.
func (l *Ledger) Observation() Observation { return l.shared.Observation }

// SetObservation records what the snapshot holds.
func (l *Ledger) SetObservation(o Observation) { l.shared.Observation = o }
