package explain

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strconv"

	"aireadme/internal/rule"
	"aireadme/internal/walk"
	"aireadme/internal/walk/scan"
)

// HeavyTokens is the cost above which a chain is heavy: about the 10,000
// characters that the strictest host takes in one reply.
const HeavyTokens = 2500

// A Map is all the rules of a project.
type Map struct {
	Root string `json:"root"`
	// Dirs are those that hold rules, each before those below it.
	Dirs []*Dir `json:"dirs"`
	// MedianTokens and MaxTokens are the cost of a first touch over the files
	// that have rules.
	MedianTokens int       `json:"median_tokens"`
	MaxTokens    int       `json:"max_tokens"`
	Problems     []Problem `json:"problems"`
	// Host is the host that the costs are for, if any, and HostTitle its name in full.
	Host      string `json:"host,omitempty"`
	HostTitle string `json:"-"`
	// UnreadTokens is the most that a write costs without a read before it, where
	// that read would have made the host load rules.
	UnreadTokens int `json:"unread_tokens,omitempty"`
	// Cut is nil unless a chain is heavy.
	Cut       *Cut       `json:"cut,omitempty"`
	Overloads []Overload `json:"-"`
}

// A Dir is a directory that holds rules.
type Dir struct {
	Path  string `json:"path"`
	Rules []Rule `json:"rules"`
	// MinTokens and MaxTokens are the cost of a first touch over the files for
	// which no nearer directory has rules. Heaviest costs the most.
	MinTokens int    `json:"min_tokens"`
	MaxTokens int    `json:"max_tokens"`
	Heaviest  string `json:"heaviest"`
	Heavy     bool   `json:"heavy"`

	above  *Dir              // the nearest with rules, or nil
	scoped *walk.Index       // its own rules that apply to some of its files only
	groups map[string]*group // by which scoped rules apply, here and above
	listed map[listing]int   // positions in Rules
}

type listing struct{ path, scope string }

// A group is the files that get the same rules. The cost is worked out for one example.
type group struct {
	example string
	name    string // of example, from the root
	files   int
	writeCost
}

// Survey maps the tree's project, which must be one of the finder's.
func Survey(finder *walk.Finder, tree *scan.Tree, host Host) Map {
	p := tree.Project
	rules, problems := tree.Rules()
	m := Map{Root: filepath.ToSlash(p.Root), Dirs: []*Dir{}, Problems: problemsOf(p, problems)}
	own := map[string][]*rule.Rule{}
	for _, r := range rules {
		if !r.Empty() {
			own[r.Dir] = append(own[r.Dir], r)
		}
	}
	nearest := map[string]*Dir{}
	for _, d := range tree.Dirs {
		dir := nearest[filepath.Dir(d.Path)]
		if own[d.Path] != nil {
			dir = newDir(p, own[d.Path], dir)
			m.Dirs = append(m.Dirs, dir)
		}
		nearest[d.Path] = dir
		if dir == nil {
			continue
		}
		for _, e := range d.Entries {
			if !e.IsDir() && !d.Ignores(e) {
				dir.count(filepath.Join(d.Path, e.Name()))
			}
		}
	}
	m.Host, m.HostTitle = host.Name, host.Title
	m.price(finder, p, host)
	return m
}

// JudgeTexts counts the orders, and marks the long rules whose authors should choose what is repeated of them.
func (m *Map) JudgeTexts() {
	for _, d := range m.Dirs {
		for i := range d.Rules {
			d.Rules[i].judgeText()
		}
	}
}

func newDir(p *walk.Project, rules []*rule.Rule, above *Dir) *Dir {
	d := &Dir{Path: p.Rel(rules[0].Dir), above: above, groups: map[string]*group{}, listed: map[listing]int{}}
	var scoped []*rule.Rule
	for _, r := range rules {
		if !r.Manual && (len(r.Paths) > 0 || !r.Inherit || r.OnlyOnCue()) {
			scoped = append(scoped, r)
		}
		d.add(describe(p, r, false))
	}
	d.scoped = walk.NewIndex(scoped)
	return d
}

// add lists a file that is reached by several routes once.
func (d *Dir) add(r Rule) {
	key := listing{r.Path, r.Scope()}
	i, isListed := d.listed[key]
	if !isListed {
		d.listed[key] = len(d.Rules)
		d.Rules = append(d.Rules, r)
		return
	}
	d.Rules[i].Copies = append(d.Rules[i].Copies, r.Copies...)
	d.Rules[i].ImportedBy = append(d.Rules[i].ImportedBy, r.ImportedBy...)
}

func (d *Dir) count(file string) {
	var key []byte
	for level := d; level != nil; level = level.above {
		for _, i := range level.scoped.Applying(file, false) {
			key = strconv.AppendInt(append(key, ' '), int64(i), 10)
		}
		key = append(key, '/')
	}
	g := d.groups[string(key)]
	if g == nil {
		g = &group{example: file}
		d.groups[string(key)] = g
	}
	g.files++
	// The reply names the file. The shortest name is the same on every system.
	if cmp.Or(cmp.Compare(len(file), len(g.example)), cmp.Compare(file, g.example)) < 0 {
		g.example = file
	}
}

func (m *Map) price(finder *walk.Finder, p *walk.Project, host Host) {
	var all []*group
	for _, d := range m.Dirs {
		groups := slices.Collect(maps.Values(d.groups))
		if len(groups) == 0 {
			groups = append(groups, &group{example: filepath.Join(p.Root, d.Path)})
		}
		for _, g := range groups {
			g.name, g.writeCost = p.Rel(g.example), host.costAt(finder, p.Root, g.example)
			g.Text = "" // there can be thousands of groups
			m.UnreadTokens = max(m.UnreadTokens, g.unreadTokens)
		}
		most := slices.MaxFunc(groups, byCost)
		d.MinTokens, d.MaxTokens = slices.MinFunc(groups, byCost).tokens, most.tokens
		d.Heaviest, d.Heavy = most.name, most.tokens > HeavyTokens
		m.MaxTokens = max(m.MaxTokens, most.tokens)
		all = append(all, groups...)
	}
	m.account(all)
	m.MedianTokens = median(all)
}

func byCost(a, b *group) int {
	return cmp.Or(cmp.Compare(a.tokens, b.tokens), cmp.Compare(b.example, a.example))
}

func median(groups []*group) int {
	groups = slices.DeleteFunc(groups, func(g *group) bool { return g.tokens == 0 && len(g.Loaded) == 0 })
	slices.SortFunc(groups, byCost)
	files := 0
	for _, g := range groups {
		files += g.files
	}
	passed := 0
	for _, g := range groups {
		passed += g.files
		if 2*passed >= files {
			return g.tokens
		}
	}
	return 0
}
