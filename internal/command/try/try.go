// Package try holds a project's last commits to today's rules, to show how often each
// value would have spoken. What breaks a rule is decided by package enforce, as in the
// hook and in check. It reads git's objects, and changes nothing.
package try

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"aireadme/internal/enforce"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
	"aireadme/internal/store/checkpoint"
	"aireadme/internal/walk"
	"aireadme/internal/walk/scan"
)

const (
	// commitBytes is the most that is read of one commit.
	commitBytes = 32 << 20
	// A value keeps so many hits, and so many of one commit.
	maxHits, maxHitsOfCommit = 100, 5
)

// Options say what to try.
type Options struct {
	// Paths are absolute: rule files, or directories that hold some. The default is all rules.
	Paths   []string
	Commits int
	// Progress is told before each commit how many of how many have been judged.
	Progress func(done, total int)
}

// A Result is the JSON of "aireadme try", which later releases may only add to.
type Result struct {
	Commits int `json:"commits"`
	// Shallow says that there are fewer than were asked for, since the clone has no more.
	Shallow bool     `json:"shallow"`
	Values  []*Value `json:"values"`
	// OnlyInHook counts the values that no commit can show to be broken, such as those about commands.
	OnlyInHook int `json:"values_only_in_hook"`
	// Unread counts the changes to files whose content is too large, is a filter's, or is not in the clone.
	Unread int `json:"unread_changes"`
	// Faults counts the errors in the rule files, each of which may leave something untried.
	Faults int `json:"faults"`
}

// A Value is one expression or list of globs, and the commits that break it.
type Value struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Key  string `json:"key"`
	Text string `json:"value"`
	// Effect is what the hook does about a breach: "refuses", "stops" the commit, "asks" or "warns".
	Effect  string `json:"effect"`
	Commits int    `json:"commits"`
	// InScope counts the commits that changed any file under its rule.
	InScope int `json:"commits_in_scope"`
	// Hits has the latest of them, and HitCount counts all.
	Hits     []Hit `json:"hits"`
	HitCount int   `json:"hit_count"`

	rule *rule.Rule
	// meaning is the same for values that catch the same wherever both apply.
	meaning string
}

// A Hit is one breach in one commit.
type Hit struct {
	Commit  string `json:"commit"`
	Subject string `json:"subject"`
	File    string `json:"file"`
	Line    int    `json:"line,omitempty"`
	// Text is the offending line, unless the breach is of the whole file, or that is a secret.
	Text string `json:"text,omitempty"`
}

// A trial is one run over the commits.
type trial struct {
	Result
	policy  *enforce.Policy
	objects *git.Objects
	// unspent is how many more bytes may be read of the commit that is being judged.
	unspent int
}

// Run judges each commit against its first parent. So a merge counts as all that it brings, as in CI.
func Run(finder *walk.Finder, project *walk.Project, o Options) (Result, error) {
	if project.Repository == "" {
		return Result{}, diag.WithHint(errors.New("try needs a git repository"), `"aireadme check" judges the files`)
	}
	rules, problems := scan.Project(project).Rules()
	rules, err := chosen(rules, finder, project, o.Paths)
	if err != nil {
		return Result{}, err
	}
	repo := git.Repo{Root: project.Root}
	t := trial{policy: enforce.Current(finder, project).Only(rules), objects: repo.Objects()}
	defer t.objects.Close()
	t.listValues(rules, problems)

	commits, shallow, err := repo.Commits().Latest(o.Commits)
	t.Commits, t.Shallow = len(commits), shallow && len(commits) < o.Commits
	for i, commit := range commits {
		o.Progress(i, len(commits))
		t.judge(commit)
	}
	if err = cmp.Or(err, t.objects.Err); err != nil && diag.HintOf(err) == "" {
		const hint = `if this is a partial clone, "git log -p --first-parent -%d >/dev/null" fetches what is missing`
		err = diag.WithHint(err, fmt.Sprintf(hint, o.Commits))
	}
	return t.Result, err
}

// chosen returns the rules that are in the files or directories, or all if none is named.
func chosen(rules []*rule.Rule, finder *walk.Finder, project *walk.Project, paths []string) ([]*rule.Rule, error) {
	if paths == nil {
		return rules, nil
	}
	var found []*rule.Rule
	for _, path := range paths {
		isElsewhere := func(r *rule.Rule) bool { return !files.Within(finder.Resolve(path), r.Real) }
		own := slices.DeleteFunc(slices.Clone(rules), isElsewhere)
		if len(own) == 0 {
			return nil, diag.WithHint(fmt.Errorf("%s holds no rule of this project", project.Rel(path)),
				`"aireadme tree" lists the rules, and "aireadme init --adopt" makes rules of AGENTS.md and its like`)
		}
		found = append(found, own...)
	}
	return found, nil
}

func (t *trial) listValues(rules []*rule.Rule, problems []diag.Problem) {
	t.Values = []*Value{}
	faults := map[diag.Problem]bool{}
	for _, p := range slices.Concat(problems, t.policy.Config.Problems) {
		if !p.Warning {
			faults[p] = true
		}
	}
	t.Faults = len(faults)
	listed := map[string]bool{} // a file that another imports comes twice
	for _, r := range rule.PartsOf(rules) {
		if listed[r.Name()] {
			continue
		}
		listed[r.Name()] = true
		for _, f := range enforce.Demands(r) {
			if f.Key.Meaning == "" && f.Key != &keys.Ask {
				t.OnlyInHook++
				continue
			}
			terms := slices.Concat(r.AllConditions(), r.Enforced.Of(&keys.Unless)).Descriptions(false)
			if f.Key.Syntax == keys.Globs {
				terms = append(terms, r.Dir)
			}
			t.Values = append(t.Values, &Value{
				File: r.Path, Line: f.Line, Key: f.Key.Name, Text: f.Detail, Effect: effectOf(f), Hits: []Hit{},
				rule: r, meaning: fmt.Sprint(f.Key.Name, f.Detail, terms),
			})
		}
	}
	slices.SortStableFunc(t.Values, func(a, b *Value) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
}

func effectOf(f enforce.Finding) string {
	switch {
	case f.Warning:
		return "warns"
	case f.Key.Asks:
		return "asks"
	case f.Key.Unmet != nil:
		return "stops"
	}
	return "refuses"
}

// valuesOf returns the value that a finding cites, and those that say the same of its file, since
// the judge cites only one of them. Globs are known by their place, as a finding spells them out.
func (t *trial) valuesOf(f enforce.Finding) []*Value {
	i := slices.IndexFunc(t.Values, func(v *Value) bool {
		return f.Key != nil && f.Key.Name == v.Key && (f.Key.Syntax == keys.Globs || f.Detail == v.Text) &&
			f.Rule == diag.Problem{Line: v.Line}.Place(v.File)
	})
	if i < 0 {
		return nil
	}
	cited := t.Values[i]
	return slices.DeleteFunc(slices.Clone(t.Values), func(v *Value) bool {
		return v != cited && (v.meaning != cited.meaning || !v.rule.Applies(f.File, false))
	})
}

func (t *trial) judge(commit git.Commit) {
	judge := enforce.Judge{Before: t.policy, After: t.policy}
	var changes []enforce.Change
	var paths []string
	t.unspent = commitBytes
	for _, d := range commit.Differences {
		paths = append(paths, d.Path)
		if !t.policy.Protects(d.Path, "") && !t.policy.Lines(d.Path, "").Forbids() && !judge.Obliges(d.Path, "") {
			continue
		}
		change := enforce.Change{Path: d.Path, Old: t.read(d.Old), New: t.read(d.New)}
		if change.Old.Unknown || change.New.Unknown {
			t.Unread++
		}
		changes = append(changes, change)
	}

	hits := map[*Value]map[string]bool{} // the places of each value's breaches
	for _, f := range slices.Concat(judge.Changes(changes), judge.Owed(changes, paths), judge.Questions(changes)) {
		for _, v := range t.valuesOf(f) {
			if hits[v] == nil {
				hits[v] = map[string]bool{}
			}
			if !hits[v][f.Place(f.File)] && len(hits[v]) < maxHitsOfCommit && len(v.Hits) < maxHits {
				v.Hits = append(v.Hits, t.hitOf(commit, f))
			}
			hits[v][f.Place(f.File)] = true
		}
	}
	for _, v := range t.Values {
		v.HitCount += len(hits[v])
		v.Commits += min(len(hits[v]), 1)
		if slices.ContainsFunc(paths, func(path string) bool { return v.rule.Applies(path, false) }) {
			v.InScope++
		}
	}
}

func (t *trial) read(stored git.Version) enforce.Version {
	if stored.Blob == "" {
		return enforce.Version{}
	}
	data := t.objects.Read(stored.Blob, t.unspent).Data
	if data == nil || git.IsPointerOrCiphertext(data) {
		return enforce.UnknownVersion()
	}
	t.unspent -= len(data)
	version := enforce.VersionOf(data)
	version.Link = stored.Link
	return version
}

// hitOf leaves out a line that may be a secret's, and in any other hides what looks like a credential.
func (t *trial) hitOf(commit git.Commit, f enforce.Finding) Hit {
	return Hit{
		Commit: commit.Name, Subject: checkpoint.Scrub(commit.Subject), File: t.policy.Rel(f.File), Line: f.Line,
		Text: checkpoint.Scrub(t.policy.Quotable(f)),
	}
}
