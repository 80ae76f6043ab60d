package ledger

// RegistrationCheck is what kept the host from calling the hook, when that was last checked.
type RegistrationCheck struct {
	// Stamp changes with the files that the faults were read from. It is empty before the first check.
	Stamp  string
	Faults []string
}

// RegistrationCheck returns the result of the last check.
func (l *Ledger) RegistrationCheck() RegistrationCheck { return l.shared.RegistrationCheck }

// SetRegistrationCheck records a check.
func (l *Ledger) SetRegistrationCheck(w RegistrationCheck) { l.shared.RegistrationCheck = w }
