package walk

import (
	"path/filepath"
	"slices"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
)

// A Chain is the rules that apply to one path: those of its directory, and of each
// directory above it up to the root. The path need not exist.
type Chain struct {
	// Project is nil, and the chain empty, for a path outside the working tree of any project.
	Project *Project
	// Path is absolute, with links resolved.
	Path  string
	IsDir bool
	// Dependency marks a path under the `exclude` setting. Reading such a path delivers no rules.
	Dependency bool

	// Rules apply to the path, nearest first, each text once.
	Rules []*rule.Rule
	// Along has every rule of the directories from the path up to the root, whether or
	// not its front matter makes it apply to this path.
	Along []*rule.Rule
	// Problems are those of the rule files on the way, ignored ones included.
	Problems []diag.Problem
}

// Chain returns the chain of an absolute path. A path that leads through a
// link gets the rules above the link's target and those above the link itself.
func (f *Finder) Chain(path string) Chain {
	whole := f.Spell(files.Clean(path))
	path = Shortened(whole)
	c := chainBuilder{
		Chain:  Chain{Path: f.Resolve(path)},
		byFile: map[string]int{}, byHash: map[uint64]int{}, added: map[*rule.Rule]bool{},
	}
	c.IsDir = files.IsDir(c.Path)
	c.climb(f, c.Path)
	spelled := f.spelled(path)
	if spelled != c.Path {
		c.climb(f, spelled)
	}
	if path != whole && c.Project != nil {
		c.Problems = append(c.Problems, pathTooLong(c.Project))
	}
	return c.Chain
}

// A chainBuilder is a chain while its rules are collected.
type chainBuilder struct {
	Chain
	// byFile and byHash give a rule's position in Rules by its real file and by its text.
	byFile map[string]int
	byHash map[uint64]int
	added  map[*rule.Rule]bool
	// visited has the directories whose rules are in Along already.
	visited []*dirRules
}

// spelled returns the path as the caller wrote it, but with the links that lead
// to its workspace resolved.
func (f *Finder) spelled(path string) string {
	for _, w := range f.workspaces {
		rel, ok := files.Rel(w, path)
		if ok {
			return filepath.Join(f.Resolve(w), rel)
		}
	}
	return path
}

// climb adds the rules of each directory from the path up to the project's root, or that of a project around it.
func (c *chainBuilder) climb(f *Finder, path string) {
	p := f.projectOf(path)
	if p == nil || !files.InWorkingTree(p.top, path) {
		return
	}
	innermost, start := p, path
	if !c.IsDir && path != p.top {
		start = filepath.Dir(path)
	}
	dependency := p.dependencyAround(start)
	if c.Project == nil {
		c.Project, c.Dependency = p, dependency != ""
	}
	if dependency != "" {
		start = filepath.Dir(dependency)
	}
	for dir := range files.Upwards(start) {
		here := p.rulesIn(dir)
		c.addFrom(here, path, p == innermost)
		c.addProblems(here)
		if dir == p.top {
			break
		}
		if dir == p.Root {
			// The project around this one says which of its own files are rules.
			p = f.projectOf(filepath.Dir(dir))
			if p == nil {
				break
			}
		}
	}
}

// addFrom adds the rules of one directory. The user's personal rules count only in the
// innermost project, since their globs start at the path's own root.
func (c *chainBuilder) addFrom(here *dirRules, path string, isInnermost bool) {
	rules := here.nonEmpty
	isLeftOut := func(r *rule.Rule) bool { return r.Personal && !isInnermost }
	for _, i := range here.index.Applying(path, c.IsDir) {
		r := rules[i]
		if !isLeftOut(r) && !c.added[r] {
			c.added[r] = true
			c.add(r)
		}
	}
	if slices.Contains(c.visited, here) {
		return // the way through the link has reached a directory of the real path
	}
	c.visited = append(c.visited, here)
	if !isInnermost {
		rules = slices.DeleteFunc(slices.Clone(rules), isLeftOut)
	}
	c.Along = append(c.Along, rules...)
}

// addProblems adds the problems of one directory. A fault in the text of an imported rule
// is left out where the rule does not apply, since a folder may hold hundreds.
func (c *chainBuilder) addProblems(here *dirRules) {
	for _, problem := range here.problems {
		isInUnusedText := func(r *rule.Rule) bool {
			return r.File == problem.File && r.Imported && !c.added[r] && !r.Enforces() &&
				problem.Warning && problem.Line >= r.Content().BodyLine && r.Content().BodyLine > 1
		}
		if !slices.ContainsFunc(here.rules, isInUnusedText) {
			c.Problems = append(c.Problems, problem)
		}
	}
}

// add appends a rule. If the chain has the same file or the same text already, the two
// become one rule, which is hard if either is, and else is the one with checks.
func (c *chainBuilder) add(r *rule.Rule) {
	i, isKnown := c.byFile[r.Real]
	if !isKnown {
		i, isKnown = c.byHash[r.Hash()]
		isKnown = isKnown && c.Rules[i].SaysSameAs(r)
	}
	if !isKnown {
		c.byFile[r.Real] = len(c.Rules)
		c.byHash[r.Hash()] = len(c.Rules)
		c.Rules = append(c.Rules, r)
		return
	}
	kept, other := *c.Rules[i], r
	if other.Kind > kept.Kind || (other.Kind == kept.Kind && other.Enforces() && !kept.Enforces()) {
		kept, other = *r, c.Rules[i]
	}
	kept.Copies = slices.Concat(kept.Copies, other.Copies)
	if other.Importers == nil {
		kept.Copies = append(kept.Copies, other.File)
	}
	kept.Importers = slices.Concat(kept.Importers, other.Importers)
	c.Rules[i] = &kept
}
