package enforce

import (
	"path/filepath"
	"slices"
	"strconv"

	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
)

// A Step is a command that a rule wants to see pass after a change, such as the
// value of before_commit.
type Step struct {
	// ID is the same for as long as the rule has this value.
	ID string
	keys.Value
	Rule *rule.Rule
	// Root is that of the project in which it must run.
	Root string
}

// StepOf returns the step that a rule's value stands for in a project.
func StepOf(root string, r *rule.Rule, value keys.Value) Step {
	id := strconv.FormatUint(hash(root, r.Dir, r.Real, value.Key.Name, value.Text+r.Terms()), 36)
	return Step{ID: id, Value: value, Rule: r, Root: root}
}

// Steps returns the steps that a change to a file calls for, if it meets their conditions. A rule's own file
// calls for none, so that a lesson can be recorded after the tests.
func (p *Policy) Steps(path, via string) (steps []Step) {
	add := func(rules []*rule.Rule, spelling string) {
		for _, r := range rules {
			if !r.Enforced.HasSteps() || !r.Reaches(spelling, false) {
				continue
			}
			for _, value := range r.Enforced {
				if value.Key.IsStep {
					steps = append(steps, StepOf(p.Root, r, value))
				}
			}
		}
	}
	add(p.Over(filepath.Dir(path)), path)
	if via != "" {
		add(enforcingParts(p.finder.Chain(via).Along), via)
	}
	if steps == nil || p.isExempt(path) {
		return nil
	}
	return slices.Clip(steps)
}
