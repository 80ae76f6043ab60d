package keys

import "slices"

// Conditions returns the keys that say when a rule holds, in the order in which they are
// tried. Those that may run git come last.
func Conditions() []*Key { return []*Key{&IfContains, &IfAdded, &IfRemoved, &IfNew, &IfBranch} }

// A Situation is what a rule's conditions are tried on. Its answers may take time, so
// they are worked out on demand. For a command only Branch is set.
type Situation struct {
	// IsNew reports whether the file is being added.
	IsNew func() bool
	// Adds and Removes report whether the change adds, or removes, a line that matches an
	// expression, and Contains whether the file has one.
	Adds, Removes, Contains func(Value) bool
	// Branch returns the branch that is checked out, or "" if none is known to be.
	Branch func() string
}

// Hold reports whether the conditions of a rule all hold. Of one key's values, any will do.
func (values Values) Hold(s Situation) bool {
	for _, key := range Conditions() {
		own := values.Of(key)
		if len(own) > 0 && !key.Holds(own, s) {
			return false
		}
	}
	return true
}

// anyPasses reports whether a test, which the situation may lack, is true of any value.
func (values Values) anyPasses(test func(Value) bool) bool {
	return test != nil && slices.ContainsFunc(values, test)
}

// CanHoldFor reports whether a condition can be met by anything that another key is about.
func (key *Key) CanHoldFor(other *Key) bool {
	switch {
	case other.StopsCommand || other.Delivers:
		return key == &IfBranch // a command or a prompt has no file
	case other == &Protect:
		return key != &IfNew
	case other == &NoNew:
		return key != &IfRemoved
	}
	return true
}

// idleOnLines is Idle for an expression that picks some lines.
func idleOnLines(v Value, all Values) (why, cure string) {
	if why, cure := spansLines(v, all); why != "" {
		return why, cure
	}
	return matchesAnything(v, all)
}
