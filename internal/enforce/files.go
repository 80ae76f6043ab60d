package enforce

import (
	"path/filepath"
	"slices"

	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
)

// fileDemands returns the globs that match a file, of the keys that are about
// changes to files. There is one for each rule and key, the nearest rule first.
func (p *Policy) fileDemands(path, via string) []demand {
	var demands []demand
	for r, spelling := range p.governing(path, via) {
		if !r.Enforced.AboutChanges() {
			continue
		}
		rel, _ := files.Rel(r.Dir, spelling)
		for _, key := range keys.All() {
			if key.BrokenByChange == nil {
				continue
			}
			globs, selected := r.Enforced.Of(key).Selecting(rel)
			if selected {
				demands = append(demands, demand{new(globs), r})
			}
		}
	}
	return demands
}

// Limits reports whether the globs of a key match a file, in a rule that always holds and does not only warn.
func (p *Policy) Limits(key *keys.Key, path string) bool {
	limits := func(d demand) bool { return d.Key == key && d.rule.Terms() == "" }
	return slices.ContainsFunc(p.fileDemands(path, ""), limits)
}

// Follows reports whether anything that is enforced, or run, depends on what becomes of a file.
func (p *Policy) Follows(path, via string) bool {
	return p.CallsForMore(path, via) || p.Protects(path, via) || !p.Lines(path, via).Empty()
}

// CallsForMore reports whether a change to a file may leave something to be done or run.
// Any file under a rule with obligations may be another's companion.
func (p *Policy) CallsForMore(path, via string) bool {
	dir := filepath.Dir(path)
	hasRuns := len(p.Config.User.Run)+len(p.Config.Project.Run) > 0
	obliges := func(r *rule.Rule) bool { return r.Enforced.Obliges() }
	if !p.inDependency(dir) && (hasRuns || slices.ContainsFunc(p.Over(dir), obliges)) {
		return true
	}
	return len(p.Steps(path, via)) > 0
}

// Protects reports whether a key limits how a file may change.
func (p *Policy) Protects(path, via string) bool { return len(p.fileDemands(path, via)) > 0 }

// Protected returns how a change breaks the keys that are about whole files.
// Each key is cited once. What only needs consent is left to [Call.Questions].
func (j Judge) Protected(c Change) []Finding {
	demands := j.After.fileDemands(c.Path, c.Via)
	if j.Before != j.After {
		demands = append(demands, j.Before.fileDemands(c.Path, c.Via)...)
	}
	if len(demands) == 0 || !c.alters() {
		return nil
	}
	change := j.forKeys(c)
	var found []Finding
	var asked []*keys.Key
	for _, d := range errorsFirst(demands) {
		if d.Key.Asks || slices.Contains(asked, d.Key) || !j.Meets(d.rule, c) {
			continue
		}
		asked = append(asked, d.Key)
		if !d.Key.BrokenByChange(change) || j.takesBack(c) {
			continue
		}
		f := d.brokenBy(c.Path, !c.New.Exists)
		if c.Old.Exists && c.New.Exists && !c.Old.Unknown && c.Old.Summary == nil {
			f.Line = firstDifference(c.Old.Text, c.New.Text)
		}
		found = append(found, f)
	}
	return found
}

// forKeys returns a change as the verdicts of keys see it, as yet without its path.
func (j Judge) forKeys(c Change) keys.Change {
	return keys.Change{
		Existed: c.Old.Exists,
		Exists:  c.New.Exists,
		IsText:  c.New.isText() && !c.New.Unknown,
		NewText: c.New.Text,
		Lacked:  c.Old.lacked,
		IsRule:  j.After.isRuleFile(c.Path) || j.After.isConfig(c.Path),
		ByHand:  c.ByHand,

		IsCommitted: func() bool { return j.isCommitted(c) },
		Restores:    func() bool { return j.History != nil && j.History.restores(j.Before, c) },
	}
}

func (j Judge) isCommitted(c Change) bool {
	if j.History == nil {
		return c.Old.Exists
	}
	return j.History.has(j.Before, c.Path)
}
