package stats

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/enforce"
	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
	"aireadme/internal/walk"
	"aireadme/internal/walk/scan"
)

// A directory is busy from this many writes on, and the report has the busiest few.
const (
	busyWrites = 3
	maxBusy    = 10
)

// Report returns what has been counted, beside the rules that the project has today.
func (c *Counter) Report(finder *walk.Finder, project *walk.Project) Report {
	report := c.report
	report.Totals.Conversations = len(c.stopping)
	report.Guards = c.rule("").Values
	report.RefusedCalls = []Refusal{}
	rows := slices.SortedFunc(maps.Values(c.rules), func(a, b *Rule) int {
		return cmp.Or(cmp.Compare(b.Tokens, a.Tokens), cmp.Compare(a.Path, b.Path))
	})
	report.Rules = slices.DeleteFunc(rows, func(row *Rule) bool { return row.Path == "" })
	for _, row := range append(slices.Clip(report.Rules), c.rule("")) {
		slices.SortFunc(row.Values, func(a, b *Value) int {
			return cmp.Or(cmp.Compare(b.Refusals, a.Refusals), cmp.Compare(a.Text, b.Text))
		})
		for _, value := range row.Values {
			report.RefusedCalls = append(report.RefusedCalls, value.refused...)
			report.ContinuedTurns = append(report.ContinuedTurns, value.continued...)
		}
	}
	report.NeverFired = c.NeverFired(project)
	report.Busy = c.busyDirs(finder, project)
	return report
}

// NeverFired returns the paths of the project's rules that played no part in what has been
// counted. A copy of a rule fires with it.
func (c *Counter) NeverFired(project *walk.Project) []string {
	rules, _ := scan.Project(project).Rules()
	fired := map[uint64]bool{}
	for _, r := range rules {
		fired[r.Hash()] = fired[r.Hash()] || c.rules[r.Path] != nil
	}
	paths := []string{}
	for _, r := range rules {
		if !fired[r.Hash()] && !r.Empty() && !r.Manual && !slices.Contains(paths, r.Path) {
			paths = append(paths, r.Path)
		}
	}
	return paths
}

// busyDirs leaves out the directories that have been given a rule since.
func (c *Counter) busyDirs(finder *walk.Finder, project *walk.Project) []Dir {
	dirs := []Dir{}
	for path, writes := range c.unruled {
		dir := filepath.Join(project.Root, path)
		isOwn := func(r *rule.Rule) bool { return r.IsLocalTo(dir, project.Root) }
		if writes >= busyWrites && !slices.ContainsFunc(finder.Chain(dir).Rules, isOwn) {
			dirs = append(dirs, Dir{path, writes})
		}
	}
	slices.SortFunc(dirs, func(a, b Dir) int {
		return cmp.Or(cmp.Compare(b.Writes, a.Writes), cmp.Compare(a.Path, b.Path))
	})
	return dirs[:min(len(dirs), maxBusy)]
}

// Plain puts the code of a finding that has no key into words, and returns any other text as it is.
func Plain(why string) string {
	return cmp.Or(map[string]string{
		enforce.WeakenedRule: "less would be enforced",
		enforce.NewSilence:   "a comment silences a check",
		enforce.Stub:         "a placeholder stands for code",
	}[why], why)
}

// IsObligation reports whether a "key: value" is met or let go. What it refuses is a commit.
func IsObligation(value string) bool {
	name, _, _ := strings.Cut(value, ":")
	key := keys.Named(name)
	return key != nil && (key.IsStep || key.Unmet != nil)
}
