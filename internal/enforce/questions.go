package enforce

import "slices"

// Questions returns a finding for each file of the call that needs the user's
// consent before it changes. The nearest rule that asks is cited.
func (c *Call) Questions(history *History) []Finding {
	var found []Finding
	for _, t := range c.Targets() {
		if t.Policy == nil {
			continue
		}
		demands := errorsFirst(t.Policy.fileDemands(t.Path, t.Via))
		i := slices.IndexFunc(demands, func(d demand) bool { return d.Key.Asks && c.Meets(d.rule, t.Path, history) })
		if i >= 0 {
			found = append(found, demands[i].brokenBy(t.Path, t.Deleted()))
		}
	}
	return found
}

// Questions is [Call.Questions] for changes that have been made.
func (j Judge) Questions(changes []Change) (found []Finding) {
	for _, c := range changes {
		demands := errorsFirst(j.After.fileDemands(c.Path, c.Via))
		if i := slices.IndexFunc(demands, func(d demand) bool { return d.Key.Asks && j.Meets(d.rule, c) }); i >= 0 {
			found = append(found, demands[i].brokenBy(c.Path, !c.New.Exists))
		}
	}
	return found
}
