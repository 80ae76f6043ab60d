package enforce

import (
	"iter"
	"path/filepath"
	"slices"

	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
)

// Obliges reports whether a change to a file could leave something owed.
func (j Judge) Obliges(path, via string) bool {
	for range j.obliging(path, via) {
		return true
	}
	return false
}

// obliging yields the rules of either policy that put obligations on a file, each
// with the spelling of the path that it applies to. Rule files, the configuration
// and dependencies owe nothing.
func (j Judge) obliging(path, via string) iter.Seq2[*rule.Rule, string] {
	return func(yield func(*rule.Rule, string) bool) {
		for _, p := range slices.Compact([]*Policy{j.After, j.Before}) {
			for r, spelling := range p.governing(path, via) {
				if !r.Enforced.Obliges() || r.Real == path || p.isExempt(path) || p.isConfig(path) {
					continue
				}
				if !yield(r, spelling) {
					return
				}
			}
		}
	}
}

// Owed returns the obligations that changes leave open: a required line that is
// missing, or a companion that has not changed. changed has the absolute paths of
// all the files that have changed, companions among them.
//
// A finding's Mark is the same whenever one file owes the same thing, so a caller
// can keep it and ask again later. A change from no file at all is excused nothing.
func (j Judge) Owed(changes []Change, changed []string) []Finding {
	var found []Finding
	seenFrom := map[string][]string{} // changed, from each rule's directory
	for _, c := range changes {
		if !c.alters() {
			continue
		}
		var owed []Finding
		for r, spelling := range j.obliging(c.Path, c.Via) {
			if seenFrom[r.Dir] == nil {
				seenFrom[r.Dir] = relativeTo(r.Dir, changed)
			}
			c := withOrigin(c, changes, r)
			change := j.forKeys(c)
			// A file is excused only if the rule held for it before.
			change.Lacked = func(v keys.Value) bool { return c.Old.lacked(v) && j.Meets(r, unchanged(c.Path, c.Old)) }
			change.Path, _ = files.Rel(r.Dir, spelling)
			change.Changed = seenFrom[r.Dir]
			change.Has = func(path string) bool { return files.Exists(filepath.Join(r.Dir, path)) }
			unmet := r.Enforced.Unmet(change)
			if len(unmet) == 0 || !j.Meets(r, c) {
				continue
			}
			for _, value := range unmet {
				f := demand{&value, r}.brokenBy(c.Path, !c.New.Exists)
				f.Mark = Mark{Check: checkOf(f.Code, f.Detail), Line: hash(f.Code, f.Detail, r.Dir+r.Terms())}
				if !slices.ContainsFunc(owed, func(have Finding) bool { return have.Mark == f.Mark }) {
					owed = append(owed, f)
				}
			}
		}
		found = append(found, owed...)
	}
	return found
}

// Requires reports whether a rule asks something of a file's content.
func (p *Policy) Requires(path string) bool {
	for r := range (Judge{Before: p, After: p}).obliging(path, "") {
		if r.Enforced.AboutContent() {
			return true
		}
	}
	return false
}

// Lacking returns what a file owes by its content alone, whenever it was written.
func (p *Policy) Lacking(path string, v Version) []Finding {
	owed := Judge{Before: p, After: p, Unconditional: true}.Owed([]Change{{Path: path, New: v}}, nil)
	return slices.DeleteFunc(owed, func(f Finding) bool {
		return !f.Key.AboutContent || !Judge{Before: p, After: p}.Meets(f.rule, unchanged(path, v))
	})
}

// withOrigin gives a file that was only moved, within a rule's reach, the past
// that it had under its old name.
func withOrigin(c Change, changes []Change, r *rule.Rule) Change {
	if c.Old.Exists {
		return c
	}
	for _, other := range changes {
		if !other.New.Exists && other.Old == c.New && r.Applies(other.Path, false) {
			c.Old = other.Old
		}
	}
	return c
}

// relativeTo spells absolute paths from a directory, with ".." for those outside it.
func relativeTo(dir string, paths []string) []string {
	relative := make([]string, 0, len(paths))
	for _, path := range paths {
		rel, err := filepath.Rel(dir, path)
		if err == nil {
			relative = append(relative, filepath.ToSlash(rel))
		}
	}
	return relative
}
