package walk

import (
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/config"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/rule/foreign"
)

// A Project is one root with its configuration. A worktree is a project of its
// own, and so is a submodule that the user has opened. Any other submodule or
// clone inside a project is part of it.
type Project struct {
	Root   string // absolute, with links resolved
	Config config.Config
	// Repository is the git directory that the project shares with its
	// worktrees, and empty without git.
	Repository string

	top  string // where chains end: Root, its superproject, or a workspace without git above it
	disk *disk
	// userRulesDir is empty unless the user's own rules are wanted.
	userRulesDir string

	singles singleFiles
	dirs    map[string]*dirRules
	cached  *metadataCache          // nil until it is worth opening
	loaded  map[string][]loadedText // what a host gets from each file that InstructionFiles has asked about
}

// dirRules is what one directory holds.
type dirRules struct {
	rules    []*rule.Rule
	problems []diag.Problem
	nonEmpty []*rule.Rule
	index    *Index // of nonEmpty
}

// NewProject returns the project at root as it would be under a configuration.
func NewProject(root string, c config.Config) *Project {
	return newProject(root, root, c, newDisk(nil, root))
}

func newProject(root, top string, c config.Config, d *disk) *Project {
	p := &Project{
		Root:   root,
		Config: c,
		top:    top,
		disk:   d,
		dirs:   map[string]*dirRules{},
		loaded: map[string][]loadedText{},
	}
	p.singles = p.findSingleFiles()
	return p
}

// IsNested reports whether chains go on above the root, as they do from a submodule.
func (p *Project) IsNested() bool { return p.top != p.Root }

// Rel returns an absolute path from the root, with slashes. A path outside the
// root stays absolute.
func (p *Project) Rel(path string) string {
	rel, ok := files.Rel(p.Root, path)
	if ok {
		return rel
	}
	return filepath.ToSlash(path)
}

// InDependency reports whether an absolute directory is, or lies in, one that
// `exclude` names.
func (p *Project) InDependency(dir string) bool { return p.dependencyAround(dir) != "" }

// dependencyAround returns the outermost excluded directory at or above dir.
func (p *Project) dependencyAround(dir string) string {
	rel, ok := files.Rel(p.Root, dir)
	if !ok || rel == "." {
		return ""
	}
	for end := 1; end <= len(rel); end++ {
		if (end == len(rel) || rel[end] == '/') && p.Config.Rules.Exclude.Match(rel[:end]) {
			return filepath.Join(p.Root, rel[:end])
		}
	}
	return ""
}

// A Place is what a rule file's path says of it, whatever the file holds.
type Place struct {
	Dir    string // the directory that it governs
	Kind   rule.Kind
	Folder string // the folder of rules that it lies in, if any
}

// PlaceOf reports whether a file at this absolute path would be a rule, and of
// which directory. It does not look at the disk.
func (p *Project) PlaceOf(file string) (Place, bool) {
	place, ok := p.placeByName(filepath.ToSlash(file))
	single, isSingle := p.singles.places[file]
	if isSingle && !ok {
		place, ok = single, true
	}
	place.Dir, place.Kind = filepath.Clean(place.Dir), p.kindAt(file, place.Kind)
	return place, ok && files.Within(p.top, place.Dir) && files.InWorkingTree(p.top, file) && !p.InDependency(place.Dir)
}

func (p *Project) placeByName(file string) (Place, bool) {
	ownFolder := filepath.ToSlash(filepath.Join(p.Root, config.RulesFolder)) + "/"
	if strings.HasPrefix(file, ownFolder) && rule.IsMarkdown(file) {
		return Place{Dir: p.Root, Kind: rule.Hard, Folder: config.RulesFolder}, true
	}
	for _, folder := range p.Config.Rules.Import {
		at := strings.LastIndex(file, "/"+folder+"/")
		if at >= 0 && foreign.FormatOf(folder).IsRule(file[at+len(folder)+2:]) {
			return Place{Dir: file[:at+1], Kind: rule.Hard, Folder: folder}, true
		}
	}
	var best Place
	for _, name := range p.ruleNames() {
		dir, ok := strings.CutSuffix(file, name)
		if !ok || !strings.HasSuffix(dir, "/") {
			continue
		}
		// If both "notes/RULES.md" and "RULES.md" fit, the longer name wins.
		if best.Dir == "" || len(dir) < len(best.Dir) {
			best = Place{Dir: dir, Kind: p.kindOf(name)}
		}
	}
	return best, best.Dir != ""
}

// ruleNames returns every name that makes a file the rule of its directory.
func (p *Project) ruleNames() []string {
	names := slices.Concat(p.Config.Rules.Hard, p.Config.Rules.Soft)
	for _, name := range names {
		override := p.overrideOf(name)
		if override != "" {
			names = append(names, override)
		}
	}
	return names
}

// overrideOf returns the name that takes the place of a configured one, or "".
// An override that the configuration names itself is a rule like any other.
func (p *Project) overrideOf(name string) string {
	override := foreign.OverrideOf(name)
	if slices.Contains(p.Config.Rules.Hard, override) || slices.Contains(p.Config.Rules.Soft, override) {
		return ""
	}
	return override
}

// RuleStarts returns the first name of each path at which a directory can keep rules, such
// as "AGENTS.md" or ".cursor". A directory with none of these entries has no rules.
func (p *Project) RuleStarts() []string {
	starts := slices.Concat(p.ruleNames(), p.Config.Rules.Import, []string{config.RulesFolder})
	for _, names := range p.singles.names {
		starts = append(starts, names...)
	}
	for i, path := range starts {
		starts[i], _, _ = strings.Cut(path, "/")
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}

func (p *Project) kindOf(name string) rule.Kind {
	for _, hard := range p.Config.Rules.Hard {
		if name == hard || name == p.overrideOf(hard) {
			return rule.Hard
		}
	}
	return rule.Soft
}

// RuleFrom returns the rule that a file at this absolute path would be with
// this decoded text, or nil if it would be none. It does not look at the disk,
// and so serves for a file's past and future content.
func (p *Project) RuleFrom(file, text string) *rule.Rule {
	place, ok := p.PlaceOf(file)
	if !ok {
		return nil
	}
	return p.parse(file, file, text, place)
}

func (p *Project) parse(file, resolved, text string, place Place) *rule.Rule {
	r := rule.Parse(file, text)
	p.put(r, resolved, place)
	if place.Folder != "" {
		foreign.FormatOf(place.Folder).SetScope(r)
		return r
	}
	_, said := r.Content().Field("inherit")
	if !said && r.Kind == rule.Hard {
		r.Inherit = p.Config.Rules.InheritHard
	}
	return r
}

// put sets the fields of a rule that depend on where its file lies.
func (p *Project) put(r *rule.Rule, resolved string, place Place) {
	r.Real, r.Dir, r.Root = resolved, place.Dir, p.Root
	r.Kind = p.kindAt(r.File, p.kindAt(resolved, place.Kind))
	var inRoot bool
	r.Path, inRoot = files.Rel(p.Root, resolved)
	if !inRoot {
		r.Root = p.top
		r.Path, _ = files.Rel(p.top, resolved)
	}
	r.Imported = place.Folder != "" && place.Folder != config.RulesFolder
}
