package enforce

import (
	"path/filepath"
	"slices"

	"aireadme/internal/rule"
)

// userRules returns the user's own rules that enforce something. They lie outside
// the project that the agent works in (c.home), but apply as if they stood at its root.
func (c *Call) userRules() []*rule.Rule {
	all := c.policy(c.home).Over(c.home.Root)
	return slices.DeleteFunc(slices.Clone(all), func(r *rule.Rule) bool { return !r.Personal })
}

// sourcesOf returns the files that a rule comes from, links and importers included.
func (c *Call) sourcesOf(r *rule.Rule) []string {
	sources := []string{r.Real}
	for _, file := range append([]string{r.File}, r.Importers...) {
		asLink := filepath.Join(c.finder.Resolve(filepath.Dir(file)), filepath.Base(file))
		sources = append(sources, asLink, c.finder.Resolve(file))
	}
	return sources
}

// ownFiles returns the user's personal configuration file and the files of their enforcing rules.
func (c *Call) ownFiles() []string {
	own := userFiles(c.finder)
	for _, r := range c.userRules() {
		own = append(own, c.sourcesOf(r)...)
	}
	slices.Sort(own)
	return slices.Compact(own)
}

// weakenedUserRules returns a finding for each file through which the call makes
// the user's own rules enforce less.
func (c *Call) weakenedUserRules() (found []Finding) {
	isMarkdown := func(t *Target) bool { return rule.IsMarkdown(t.Path) }
	if !slices.ContainsFunc(c.targets, isMarkdown) || len(c.userRules()) == 0 {
		return nil
	}
	changes := c.Changes(isMarkdown)
	j := Judge{Before: c.policy(c.home), After: c.policy(c.home).With(changes), Gone: c.removes}
	for _, change := range changes {
		for _, r := range c.userRules() {
			if !slices.Contains(c.sourcesOf(r), change.Path) {
				continue
			}
			lost := j.lossOf(r)
			if lost != "" {
				found = append(found, weakening(change, lost))
				break
			}
		}
	}
	return found
}
