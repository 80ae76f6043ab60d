package record

import (
	"slices"
	"strconv"

	"aireadme/internal/enforce"
	"aireadme/internal/platform/files"
	"aireadme/internal/store"
)

// A judge asks package enforce about some changes, by the rules as they were
// before those changes and as they are. It holds one file's text at a time.
type judge struct {
	*Breaches
	judges map[*enforce.Policy]enforce.Judge
	// weakened has the findings about rules that enforce less, by file.
	weakened map[string][]enforce.Finding
}

// newJudge prepares for the changes to be judged, each with its present version.
func (bs *Breaches) newJudge(changes []*Change, present func(*Change) enforce.Version) *judge {
	j := &judge{bs, map[*enforce.Policy]enforce.Judge{}, map[string][]enforce.Finding{}}
	settings := map[*enforce.Policy][]enforce.Change{}
	for _, c := range changes {
		if policy := bs.Files.Policy(c.Path); policy.MayHoldPolicy(c.Path) {
			was := policy.OnlySettings(c.Path, bs.Files.versionOf(c.Path, c.Was))
			is := policy.OnlySettings(c.Path, present(c))
			if was != is {
				if whole := present(c); whole.Summary == nil {
					is = whole // a block is cited by its line and its sentence
				}
				settings[policy] = append(settings[policy], enforce.Change{Path: c.Path, Old: was, New: is})
			}
		}
	}
	for policy, own := range settings {
		isGone := func(dir string) bool { return !files.Exists(dir) }
		j.judges[policy] = enforce.Judge{Before: policy.Without(own), After: policy.With(own), Gone: isGone}
		for _, f := range j.judges[policy].Weakened(own) {
			j.weakened[f.File] = append(j.weakened[f.File], f)
		}
	}
	return j
}

// of returns the judge for one file.
func (j *judge) of(path string) enforce.Judge {
	policy := j.Files.Policy(path)
	if changed, ok := j.judges[policy]; ok {
		return changed
	}
	return enforce.Judge{Before: policy, After: policy}
}

// findings returns what a file breaks that none of its earlier versions did. Those are
// fetched only if it breaks anything at all, since that may run git. head is the commit
// that the change was made on, or "" for HEAD.
func (j *judge) findings(change enforce.Change, head string, earlier func() []enforce.Version) []enforce.Finding {
	history := &j.Files.history
	history.Head, history.Earlier = head, func(string) []enforce.Version { return earlier() }
	defer func() { history.Head, history.Earlier = "", nil }()
	judge := j.of(change.Path)
	judge.History = history
	return slices.Concat(j.weakened[change.Path], judge.Protected(change), judge.AddedLines(change))
}

// added returns what the latest part of a change breaks.
func (j *judge) added(a agentChange, now enforce.Version) []enforce.Finding {
	r, c := j.Breaches, a.change
	previous := c.Is
	if previous.Exists && len(previous.Checks) == 0 && c.Was.Exists {
		previous = c.Was // the last write was judged before it landed, so no search of it was saved
	}
	change := enforce.Change{Path: c.Path, Via: c.Via, Old: blank(previous), New: now, ByHand: a.ByHand}
	if previous.Blob == "" {
		change.Old = r.Files.versionOf(c.Path, previous)
	}
	return j.findings(change, a.head, func() []enforce.Version {
		earlier := r.Earlier(c.Path, c)
		for _, commit := range a.sources {
			if v := r.Files.versionIn(commit, c.Path); v.Exists {
				earlier = append(earlier, v)
			}
		}
		return earlier
	})
}

// blank returns a version that says only whether the file was there.
func blank(s State) enforce.Version { return enforce.Version{Exists: s.Exists, Unknown: s.Exists} }

// needs returns a hash for each required line that a changed file lacks, and for each file
// that must change with it, whether that has changed or not.
func (j *judge) needs(c *Change, now enforce.Version) (marks []uint64) {
	judge := j.of(c.Path)
	change := enforce.Change{Path: c.Path, Via: c.Via, Old: enforce.Version{Exists: !now.Exists}, New: now}
	judge.Unconditional = true
	owed := judge.Owed([]enforce.Change{change}, nil)
	if slices.ContainsFunc(owed, func(f enforce.Finding) bool { return f.Key.AboutContent || f.IsConditional() }) {
		change.Old = j.Files.versionOf(c.Path, c.Was) // which may excuse it
		owed = j.of(c.Path).Owed([]enforce.Change{change}, nil)
	}
	for _, f := range owed {
		marks = append(marks, f.Mark.Line)
	}
	return marks
}

// steps returns the steps that a changed file calls for.
func (j *judge) steps(c *Change, now enforce.Version) []enforce.Step {
	return slices.DeleteFunc(j.Files.Policy(c.Path).Steps(c.Path, c.Via), func(s enforce.Step) bool {
		return s.Rule.IsConditional() &&
			!j.of(c.Path).Meets(s.Rule, enforce.Change{Path: c.Path, Old: j.Files.versionOf(c.Path, c.Was), New: now})
	})
}

// Earlier returns the versions that a file has lately had and that no agent is to blame
// for: what it was before an agent's change, and what git has taken out of the tree.
// c is the file's change, if the caller has it.
func (bs *Breaches) Earlier(path string, c *Change) (versions []enforce.Version) {
	if bs.Files.Policy(path) == nil {
		return nil
	}
	t := bs.trees.treeOf(path)
	if c == nil {
		c = t.Changes[path]
	}
	var states []State
	if c != nil {
		states = append(states, c.Was)
	} else if seen, ok := t.lastSeen()[path]; ok {
		states = append(states, seen)
	}
	for _, shelved := range t.Shelved[path] {
		states = append(states, shelved.Was)
	}
	for _, state := range states {
		versions = append(versions, bs.Files.versionOf(path, state))
		if state.Blob != "" && len(state.Marks) > 0 {
			state.Blob = "" // the same once more by its hashes, which also have the lines that were moved here
			versions = append(versions, bs.Files.versionOf(path, state))
		}
	}
	return versions
}

// IDOf recognises a finding in a later version of its file, formatted anew or not.
func IDOf(f enforce.Finding) string {
	line := f.Mark.Words
	if line == "" {
		line = strconv.FormatUint(f.Mark.Line, 36)
	}
	return store.Digest(f.File, f.Code, f.RuleFile, strconv.FormatUint(f.Mark.Check, 36), line)
}
