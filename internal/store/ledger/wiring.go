package ledger

// Wiring is what kept the host from calling the hook, when that was last looked at.
type Wiring struct {
	// Stamp changes with the files that the faults were read from. It is empty before the first look.
	Stamp  string
	Faults []string
}

// Wiring returns the result of the last look.
func (l *Ledger) Wiring() Wiring { return l.shared.Wiring }

// SetWiring records a look.
func (l *Ledger) SetWiring(w Wiring) { l.shared.Wiring = w }
