package oblige

import (
	"cmp"
	"slices"
	"strconv"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/hook"
	"aireadme/internal/engine/record"
	"aireadme/internal/platform/git"
	"aireadme/internal/rule/keys"
	"aireadme/internal/store"
	"aireadme/internal/store/journal"
)

// This file reads from the record what some changes leave open.

// An obligation is a step that is due, or what one changed file still needs.
type obligation struct {
	id  string
	key *keys.Key
	// warns says that the model is told of it, and that it stops nothing.
	warns bool
	// step is set for a step, and need is the mark of anything else.
	step enforce.Step
	need uint64
	// changes are those that call for it.
	changes []*record.Change
	words   keys.Words
	// act is its entry in the log, without a verb.
	act journal.Act
}

func (o obligation) stopsCommit() bool {
	return !o.warns && o.key != &keys.BeforePush && o.key != &keys.BeforeFinish
}

func (o obligation) stopsPush() bool { return !o.warns && o.key == &keys.BeforePush }

func (o obligation) stopsFinish() bool {
	return !o.warns && o.key != &keys.BeforeCommit && o.key != &keys.BeforePush
}

// only returns those of some obligations that stop something.
func only(stops func(obligation) bool, open []obligation) []obligation {
	return slices.DeleteFunc(open, func(o obligation) bool { return !stops(o) })
}

func (o obligation) log(verb journal.Verb, reply *hook.Reply) {
	o.act.Verb = verb
	reply.Log(o.act)
}

// openIn returns what some changes leave open. more are files that count as changed beside
// those that the record knows, and present gives the content of a file.
func (k keeper) openIn(changes []*record.Change, more []string, present func(string) enforce.Version) []obligation {
	open := slices.DeleteFunc(k.dueSteps(changes), k.isAboutIgnored)
	var companions []string
	for _, c := range changes {
		if len(c.Needs) == 0 {
			continue
		}
		if companions == nil {
			companions = append(k.changes.Companions(changes), more...)
		}
		for _, f := range k.owed(c.Path, c.Via, nil, present(c.Path), companions) {
			if slices.Contains(c.Needs, f.Mark.Line) {
				open = append(open, k.needOf(f, c))
			}
		}
	}
	return open
}

// owed returns what a file needs that was one version and is another. Without an
// earlier version, nothing excuses it and every condition counts as met.
func (k keeper) owed(
	path, via string,
	was *enforce.Version,
	is enforce.Version,
	companions []string,
) []enforce.Finding {
	policy := k.changes.Files.Policy(path)
	if policy == nil {
		return nil
	}
	judge := enforce.Judge{Before: policy, After: policy, Unconditional: was == nil}
	change := enforce.Change{Path: path, Via: via, New: is}
	if was != nil {
		change.Old = *was
	}
	change.Old.Exists = change.Old.Exists || !is.Exists
	return judge.Owed([]enforce.Change{change}, companions)
}

func (k keeper) needOf(f enforce.Finding, changes ...*record.Change) obligation {
	name := k.ctx.Project().Rel(f.File)
	return obligation{
		id: store.Digest(f.File, strconv.FormatUint(f.Mark.Line, 36)), key: f.Key, need: f.Mark.Line, changes: changes,
		warns: f.OnlyWarns(), words: f.Words(enforce.Telling{File: name}),
		act: journal.Act{Rule: f.RuleFile, File: name, Why: journal.Value(f.Key.Name, f.Detail)},
	}
}

// dueSteps returns the steps that have yet to see some changes. Each is cited by the latest.
// A step that the user has since taken out of its rule is not among them.
func (k keeper) dueSteps(changes []*record.Change) (due []obligation) {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c *record.Change) bool { return !c.OwesAnyStep() })
	slices.SortStableFunc(changes, func(a, b *record.Change) int { return cmp.Compare(b.At, a.At) })
	for _, c := range changes {
		for _, s := range k.stepsOf(c.Path, c.Via) {
			if !c.Owes(s.ID) {
				continue
			}
			i := slices.IndexFunc(due, func(o obligation) bool { return o.id == s.ID })
			if i < 0 {
				i, due = len(due), append(due, k.stepFor(s, c.Path))
			}
			due[i].changes = append(due[i].changes, c)
		}
	}
	return due
}

func (k keeper) stepsOf(path, via string) []enforce.Step {
	if policy := k.changes.Files.Policy(path); policy != nil {
		return policy.Steps(path, via)
	}
	return nil
}

// stepFor returns a step as the obligation of a changed file.
func (k keeper) stepFor(s enforce.Step, path string) obligation {
	facts := s.Rule.Cite(s.Value)
	facts.File = k.ctx.Project().Rel(path)
	return obligation{
		id: s.ID, key: s.Key, step: s, warns: s.Rule.Warns, words: s.Key.Tell(facts),
		act: journal.Act{Rule: s.Rule.Path, File: facts.File, Why: journal.Value(s.Key.Name, s.Text)},
	}
}

// isAboutIgnored reports whether git ignores every file that calls for a step, as it does
// build output. That does not hold for a rule in an ignored directory, which can be about
// no other files.
func (k keeper) isAboutIgnored(o obligation) bool {
	counts := func(c *record.Change) bool { return c.Ignored != nil && !c.IsIgnored() }
	if slices.ContainsFunc(o.changes, counts) {
		return false
	}
	k.changes.Files.AskIgnored(o.changes)
	if slices.ContainsFunc(o.changes, counts) {
		return false
	}
	repo, _ := git.Around(o.step.Rule.Dir)
	repo.Timeout = enforce.GitTimeout
	ignoredDirs, _ := repo.Ignored([]string{o.step.Rule.Dir})
	return len(ignoredDirs) == 0
}
