package check

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/rule/glob"
	"aireadme/internal/rule/keys"
	"aireadme/internal/walk/scan"
)

// globs reports the globs that match nothing.
func (l *linter) globs(r *rule.Rule) {
	for _, f := range r.Fields() {
		switch strings.ToLower(f.Key) {
		case "paths", "globs", "applyto", "filematchpattern":
			if r.Importers == nil && !r.Manual {
				l.samples[r] = cmp.Or(l.globsOf(r, f, r.Paths), l.samples[r])
			}
		default:
			key := keys.Named(f.Key)
			if mustMatch(key) {
				l.globsOf(r, f, r.Enforced.Of(key).Globs())
			}
		}
	}
}

// globsOf judges one field, whose globs are in force as set, and returns a file
// that they match. Lists often name more kinds of file than exist yet, so beside
// a live glob only a dead path counts, and in another tool's file nothing does.
func (l *linter) globsOf(r *rule.Rule, f rule.Field, set glob.Set) (sample string) {
	var dead []rule.Value
	for _, g := range f.Globs() {
		i := slices.IndexFunc(set, func(s string) bool { return s == g.Text || s == "/"+g.Text })
		if i < 0 || g.Text[0] == '!' || (sample != "" && (!isOurs(r) || isKindOfFile(g.Text))) {
			continue
		}
		match := l.firstMatch(r.Dir, set[i])
		if match != "" {
			sample = match
		} else {
			dead = append(dead, g)
		}
	}
	for _, g := range dead {
		if sample == "" || (isOurs(r) && !isKindOfFile(g.Text)) {
			l.warn(r.Real, g.Line, DeadGlob,
				fmt.Sprintf("%s has %q, which matches no file", f.Key, g.Text), l.globCure(r, g.Text))
		}
	}
	return sample
}

func isKindOfFile(g string) bool { return strings.HasPrefix(strings.TrimPrefix(g, "**/"), "*.") }

func (l *linter) globCure(r *rule.Rule, g string) string {
	dir := l.project.Rel(r.Dir)
	rest, ok := strings.CutPrefix(g, dir+"/")
	if ok && dir != "." {
		return fmt.Sprintf("globs start at %s/, so write %q", dir, rest)
	}
	if r.Imported && !strings.Contains(g, "/") && l.firstMatch(r.Dir, g) != "" {
		return fmt.Sprintf("in this folder a glob starts at the top, so write %q", "**/"+g)
	}
	return "correct it or remove it"
}

// firstMatch returns a path below dir that a glob matches, or "". A glob that
// points into a directory which was not scanned gets the benefit of the doubt.
func (l *linter) firstMatch(dir, g string) string {
	set, top := glob.Set{g}, dir
	base, _ := doublestar.SplitPattern(strings.TrimLeft(g, "/"))
	if !strings.Contains(g, `\`) {
		top = filepath.Join(dir, base)
	}
	if !files.Within(dir, top) {
		return ""
	}
	if l.dirs[top] == nil && (files.Exists(top) || l.tree.Ignored(top, true)) {
		return top
	}
	if l.project.InDependency(filepath.Join(top, "x")) {
		return top // as vendor/ is: all the directories in it are left out
	}
	rest, anywhere := strings.CutPrefix(g, "**/")
	if anywhere {
		base, _ := doublestar.SplitPattern(rest)
		if base != "." && l.tree.Ignored(filepath.Join(dir, base), true) {
			return filepath.Join(dir, base)
		}
	}
	literal := glob.Literal(strings.ReplaceAll(g, `\`, "/"))
	for _, d := range l.below(top) {
		onPath := strings.Contains(d.Rel, literal)
		for _, e := range d.Entries {
			if !onPath && !strings.Contains(e.Name(), literal) {
				continue
			}
			file := filepath.Join(d.Path, e.Name())
			rel, _ := files.Rel(dir, file)
			if set.Match(rel) || (e.IsDir() && l.dirs[file] == nil && set.Match(rel+"/x")) {
				return file
			}
		}
	}
	return ""
}

// below returns a scanned directory and those below it.
func (l *linter) below(dir string) []*scan.Dir {
	from, scanned := l.positions[dir]
	if !scanned {
		return nil
	}
	dirs := l.tree.Dirs[from:]
	n := slices.IndexFunc(dirs, func(d *scan.Dir) bool { return !files.Within(dir, d.Path) })
	if n >= 0 {
		return dirs[:n]
	}
	return dirs
}
