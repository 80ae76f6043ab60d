package store

import "slices"

// A Set holds names in the order in which they were added. It keeps only the latest, so
// that the cost of an event stays apart from the conversation's length.
type Set []string

// Has reports whether a name is in the set.
func (s *Set) Has(name string) bool { return slices.Contains(*s, name) }

// Add adds a name, and reports whether it is new.
func (s *Set) Add(name string) bool {
	const most = 512
	if s.Has(name) {
		return false
	}
	*s = append((*s)[max(0, len(*s)-most+1):], name)
	return true
}

// Remove takes a name out. It does not disturb a loop over the set.
func (s *Set) Remove(name string) {
	*s = slices.DeleteFunc(slices.Clone(*s), func(other string) bool { return other == name })
}
