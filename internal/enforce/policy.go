package enforce

import (
	"iter"
	"path/filepath"
	"slices"

	"aireadme/internal/config"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/walk"
)

// A Policy is a project's configuration and rules at one moment: those on disk,
// or those before or after some changes. It is not safe for concurrent use.
type Policy struct {
	*walk.Project
	finder  *walk.Finder
	overlay walk.Overlay // nil for the policy on disk
	dirs    map[string]dirPolicy

	// Branch returns the branch that is checked out. It asks git when that is first needed.
	Branch func() string

	// lastRules are those that apply to lastPath. One file is asked about many times in a row.
	lastPath  string
	lastRules []*rule.Rule

	only      map[string]bool // if set, the paths of the only rule files that count
	everyRule []*rule.Rule    // caches the result of the method all
}

// A dirPolicy is the part of a policy that applies in one directory.
type dirPolicy struct {
	rules      []*rule.Rule // those that enforce something, nearest first
	dependency bool         // the directory is excluded, outside the project, or in .git
}

// Current returns the policy on disk.
func Current(f *walk.Finder, p *walk.Project) *Policy {
	return &Policy{Project: p, finder: f, dirs: map[string]dirPolicy{}, Branch: BranchAt(p.Root)}
}

// Only returns the policy on disk with no other rule files than those of some rules.
func (p *Policy) Only(rules []*rule.Rule) *Policy {
	narrowed := Current(p.finder, p.Project)
	narrowed.only = map[string]bool{}
	for _, r := range rules {
		narrowed.only[r.Real] = true
	}
	return narrowed
}

// Without returns the policy as it was before changes that have been made.
func (p *Policy) Without(changes []Change) *Policy {
	return p.withOverlay(changes, func(c Change) Version { return c.Old })
}

// With returns the policy as it would be after changes that are yet to be made.
func (p *Policy) With(changes []Change) *Policy {
	return p.withOverlay(changes, func(c Change) Version { return c.New })
}

// withOverlay returns the policy under one side of the changes. It returns p
// itself if no change is to a file that may hold policy.
func (p *Policy) withOverlay(changes []Change, side func(Change) Version) *Policy {
	overlay := walk.Overlay{}
	for _, c := range changes {
		if !p.MayHoldPolicy(c.Path) || !c.alters() {
			continue
		}
		version := side(c)
		if version.Unknown {
			// It may say anything, so nothing that it says can be counted on.
			version = Version{Exists: true}
		}
		overlay[c.Path] = walk.Version{Exists: version.Exists, Text: version.Text, IsLink: version.Link}
	}
	if len(overlay) == 0 {
		return p
	}
	changed := Current(p.finder, p.finder.WithOverlay(p.Project, overlay))
	changed.overlay, changed.Branch = overlay, p.Branch
	return changed
}

func (p *Policy) configFile() string { return filepath.Join(p.Root, config.Name) }

func (p *Policy) isConfig(path string) bool {
	return path == p.configFile() || (filepath.Ext(path) == ".toml" && path == p.finder.Resolve(p.configFile()))
}

func (p *Policy) isRuleFile(path string) bool {
	if !rule.IsMarkdown(path) {
		return false
	}
	_, ok := p.PlaceOf(path)
	return ok
}

// MayHoldPolicy reports whether a file is the configuration or could be a rule.
// Any Markdown file could, as the target of a link or an import.
func (p *Policy) MayHoldPolicy(path string) bool { return rule.IsMarkdown(path) || p.isConfig(path) }

// Concerns reports whether a change to a file could breach the policy. If not,
// nobody needs to read it. via is the path as the call spelled it, if that leads through a link.
func (p *Policy) Concerns(path, via string) bool {
	return p.MayHoldPolicy(path) || p.Protects(path, via) || !p.Lines(path, via).Empty()
}

// Over returns the enforcing rules of a directory and of those above it, each block as a rule of its own.
func (p *Policy) Over(dir string) []*rule.Rule { return p.policyIn(dir).rules }

func (p *Policy) inDependency(dir string) bool { return p.policyIn(dir).dependency }

// isExempt reports whether a file's content is not checked. Rule files quote what they
// forbid, and dependencies are other people's code.
func (p *Policy) isExempt(path string) bool {
	return p.isRuleFile(path) || p.inDependency(filepath.Dir(path))
}

// governing yields the enforcing rules that apply to a file, each with the
// spelling of the path that it applies to.
func (p *Policy) governing(path, via string) iter.Seq2[*rule.Rule, string] {
	if p.lastPath != path {
		p.lastPath, p.lastRules = path, applyingTo(path, p.Over(filepath.Dir(path)))
	}
	rules := p.lastRules
	return func(yield func(*rule.Rule, string) bool) {
		for _, r := range rules {
			if !yield(r, path) {
				return
			}
		}
		if via == "" {
			return
		}
		for _, r := range applyingTo(via, enforcingParts(p.finder.Chain(via).Along)) {
			if !yield(r, via) {
				return
			}
		}
	}
}

func applyingTo(path string, rules []*rule.Rule) []*rule.Rule {
	return slices.DeleteFunc(slices.Clone(rules), func(r *rule.Rule) bool { return !r.Applies(path, false) })
}

func enforces(r *rule.Rule) bool { return !r.Manual && r.Enforces() }

func (p *Policy) policyIn(dir string) dirPolicy {
	here, known := p.dirs[dir]
	if known {
		return here
	}
	rel, inside := files.Rel(p.Root, dir)
	switch {
	case !inside || filepath.Base(dir) == ".git":
		here.dependency = true
	case rel == ".":
		here.rules = slices.Concat(p.enforcingIn(dir), p.enforcingAboveRoot())
	default:
		here = p.policyIn(filepath.Dir(dir))
		here.dependency = here.dependency || p.Config.Rules.Exclude.Match(rel)
		if !here.dependency {
			here.rules = slices.Concat(p.enforcingIn(dir), here.rules)
		}
	}
	p.dirs[dir] = here
	return here
}

// enforcingIn returns the enforcing rules of one directory.
func (p *Policy) enforcingIn(dir string) []*rule.Rule {
	all, _ := p.RulesIn(dir)
	return slices.DeleteFunc(enforcingParts(all), func(r *rule.Rule) bool { return p.only != nil && !p.only[r.Real] })
}

// enforcingParts returns the front matter and the blocks of some rules that enforce something.
func enforcingParts(rules []*rule.Rule) []*rule.Rule {
	return slices.DeleteFunc(rule.PartsOf(rules), func(r *rule.Rule) bool { return len(r.Enforced) == 0 })
}

// enforcingAboveRoot returns the enforcing rules of a superproject, or of a
// plain folder of repositories, that holds the project.
func (p *Policy) enforcingAboveRoot() (rules []*rule.Rule) {
	if !p.IsNested() {
		return nil
	}
	for _, r := range enforcingParts(p.finder.Chain(p.Root).Along) {
		if r.Dir != p.Root {
			rules = append(rules, r)
		}
	}
	return rules
}

// has reports whether the overlay has a file, so that the policy sees that version and not the disk's.
func (p *Policy) has(file string) bool {
	_, overlaid := p.overlay[file]
	return overlaid
}
