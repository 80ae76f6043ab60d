// Package adopt finds the rules that a project keeps for other tools, and
// proposes the configuration that puts them to use without paying for copies.
// [Proposal.Plan] has package install write it.
package adopt

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/command/explain"
	"aireadme/internal/config"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/rule/foreign"
	"aireadme/internal/walk"
	"aireadme/internal/walk/scan"
)

// A Source is a file name or a folder in which another tool keeps rules.
type Source struct {
	Name   string
	Folder bool
	// Rules are those that apply by path.
	Rules []*rule.Rule

	// Repeats names what says all the same, for a source that is left out.
	Repeats string

	dirs int // how many directories have it
	size int // the bytes of its rules
}

// A Proposal is what to add to the configuration.
type Proposal struct {
	Taken, Left []*Source
	// Hard, Soft and Import are the new values of those keys, or nil for no change.
	Hard, Soft, Import []string
	// Softened are the rules that are taken as soft, since they would not fit in a reply.
	Softened []Softened
	// Maps has the project as it would then be, for each host.
	Maps []explain.Map
}

// Softened is a rule that is made soft, with what it would have added to a first write.
type Softened struct {
	Path   string
	Tokens int
}

// A List is one key of [rules] with its names.
type List struct {
	Key   string
	Names []string
}

// Lists returns the keys that change.
func (p *Proposal) Lists() []List {
	all := []List{{"hard", p.Hard}, {"soft", p.Soft}, {"import", p.Import}}
	return slices.DeleteFunc(all, func(l List) bool { return l.Names == nil })
}

// Propose returns nil if the tree holds nothing new to put to use. The costs are
// those in each of the hosts.
func Propose(tree *scan.Tree, hosts []explain.Host) *Proposal {
	known := known{}
	inUse, _ := tree.Rules()
	known.add("the rules in use", inUse)
	settings := settingsToShare(tree.Project, inUse)

	p := &Proposal{}
	for _, s := range sources(tree) {
		own := slices.DeleteFunc(slices.Clone(s.Rules), func(r *rule.Rule) bool { return known.originalOf(r) != "" })
		switch {
		case s.Folder:
			// Even a folder of copies is taken: where a host loads it, the other need not be sent.
			settings.Import = append(slices.Clip(settings.Import), s.Name)
			p.Import = settings.Import
		case len(own) == 0:
			s.Repeats = known.originalOf(s.Rules[0])
			p.Left = append(p.Left, s)
			continue
		default:
			settings.Hard = append(slices.Clip(settings.Hard), s.Name)
			p.Hard = settings.Hard
			s.Rules = own
		}
		known.add(s.Name, s.Rules)
		p.Taken = append(p.Taken, s)
	}
	if p.Taken == nil {
		return nil
	}
	p.fit(tree.Project, settings, hosts)
	return p
}

// fit makes new rules soft until every first write in the first host fits in one reply.
// To suit every host would weaken the rules for all.
func (p *Proposal) fit(project *walk.Project, settings config.Rules, hosts []explain.Host) {
	// isHard has the new rules that are still hard, and that the configuration could name.
	isHard := map[string]bool{}
	for _, s := range p.Taken {
		for _, r := range s.Rules {
			isHard[r.Path] = config.CanName(r.Path)
		}
	}
	// A rule that turns soft no longer shortens its near copies, so the costs are counted anew.
	for {
		finder := walk.NewWithRules(project, settings)
		tree := scan.Project(finder.Project(project.Root))
		first := explain.Survey(finder, tree, hosts[0])
		softened := soften(first.Overloads, isHard)
		if softened == nil {
			p.Maps = []explain.Map{first}
			for _, host := range hosts[1:] {
				p.Maps = append(p.Maps, explain.Survey(finder, tree, host))
			}
			return
		}
		for _, r := range softened {
			settings.Single = append(slices.Clip(settings.Single), config.SingleFile{Path: r.Path, Kind: rule.Soft})
			p.Soft, p.Softened = append(p.Soft, "/"+r.Path), append(p.Softened, r)
		}
	}
}

// soften takes the costliest rules out of each overloaded path until the rest fit. It starts
// with the costliest of all, since that may be all that weighs on the other paths too.
func soften(overloads []explain.Overload, isHard map[string]bool) (softened []Softened) {
	byCost := func(a, b explain.Overload) int { return b.RuleTokens - a.RuleTokens }
	isGone := map[string]bool{}
	for _, o := range slices.SortedStableFunc(slices.Values(overloads), byCost) {
		paths := slices.SortedFunc(maps.Keys(o.Shares), func(a, b string) int {
			return cmp.Or(o.Shares[b]-o.Shares[a], cmp.Compare(a, b))
		})
		for _, path := range paths {
			if isGone[path] {
				o.Tokens -= o.Shares[path]
			}
		}
		for _, path := range slices.DeleteFunc(paths, func(path string) bool { return isGone[path] }) {
			if o.Tokens <= explain.ReplyTokens || !isHard[path] {
				break
			}
			o.Tokens -= o.Shares[path]
			isHard[path], isGone[path] = false, true
			softened = append(softened, Softened{path, o.Shares[path]})
		}
	}
	return softened
}

// settingsToShare returns the project's settings with lists that suit its own file.
// Of the names that the user's configuration gives for all projects, they keep
// only those that find a rule in this one.
func settingsToShare(p *walk.Project, inUse []*rule.Rule) config.Rules {
	withUsed := func(shared, own []string) []string {
		for _, name := range own {
			finds := func(r *rule.Rule) bool {
				return slices.ContainsFunc(append([]string{r.File}, r.Importers...), func(file string) bool {
					return files.Within(filepath.Join(r.Dir, name), file)
				})
			}
			if !slices.Contains(shared, name) && slices.ContainsFunc(inUse, finds) {
				shared = append(slices.Clip(shared), name)
			}
		}
		return shared
	}
	settings, shared := p.Config.Rules, config.Default().WithProject(p.Root).Rules
	settings.Hard = withUsed(shared.Hard, settings.Hard)
	settings.Import = withUsed(shared.Import, settings.Import)
	return settings
}

// sources returns those that the configuration does not name: the one in the
// most directories first, and then the one that says the most.
func sources(tree *scan.Tree) (found []*Source) {
	now := tree.Project.Config.Rules
	for i, name := range slices.Concat(foreign.FilePaths(), foreign.Folders()) {
		s := &Source{Name: name, Folder: i >= len(foreign.FilePaths())}
		if slices.Contains(slices.Concat(now.Hard, now.Soft, now.Import), name) {
			continue
		}
		s.read(tree)
		if s.Rules == nil {
			continue
		}
		if i == 0 {
			s.size += s.size / 4 // most hosts read this name, so it wins a near tie
		}
		found = append(found, s)
	}
	slices.SortStableFunc(found, func(a, b *Source) int {
		return cmp.Or(cmp.Compare(b.dirs, a.dirs), cmp.Compare(b.size, a.size))
	})
	return found
}

// read loads the source as if it alone were configured.
func (s *Source) read(tree *scan.Tree) {
	alone := tree.Project.Config
	alone.Rules = config.Rules{Hard: []string{s.Name}, InheritHard: true, Exclude: alone.Rules.Exclude}
	if s.Folder {
		alone.Rules.Hard, alone.Rules.Import = nil, []string{s.Name}
	}
	project := walk.NewProject(tree.Project.Root, alone)
	first, _, _ := strings.Cut(s.Name, "/")
	for _, d := range tree.Dirs {
		if !d.Has(first) || foreign.BelongsAbove(filepath.Join(d.Path, s.Name), d.Path) {
			continue
		}
		rules, _ := project.RulesIn(d.Path)
		s.dirs += min(len(rules), 1)
		for _, r := range rules {
			if !r.Empty() && !r.Manual && !isRule(tree.Project, r) {
				s.Rules = append(s.Rules, r)
				s.size += len(r.Text())
			}
		}
	}
}

// isRule reports whether the project reads a file already, as a single file or one of its own folder.
func isRule(p *walk.Project, r *rule.Rule) bool {
	origin := r.File
	if r.Importers != nil {
		origin = r.Importers[0]
	}
	place, ok := p.PlaceOf(origin)
	return ok && place.Dir == r.Dir
}
