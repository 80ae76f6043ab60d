package stats

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/git"
	"aireadme/internal/store/journal"
	"aireadme/internal/walk"
)

// A Logged is the report of "aireadme stats".
type Logged struct {
	Report
	// Worktrees counts the working trees whose logs had something to count.
	Worktrees int `json:"worktrees"`
	// CompleteFrom is set if the logs do not reach back as far as was asked. Before
	// that time, events are missing.
	CompleteFrom time.Time `json:"complete_from,omitzero"`
}

// FromLogs counts what the logs of all the project's working trees hold from a time
// on, or with the zero time all of it.
func FromLogs(finder *walk.Finder, project *walk.Project, since time.Time) (Logged, error) {
	var logged Logged
	var all []journal.Record
	var earliest, dropped time.Time
	for _, root := range Worktrees(project) {
		records, err := journal.Read(root)
		if err != nil {
			return logged, diag.WithHint(fmt.Errorf("reading the log: %w", err), `run "aireadme doctor"`)
		}
		if len(records) == 0 {
			continue
		}
		begins := records[0].Time
		if earliest.IsZero() || begins.Before(earliest) {
			earliest = begins
		}
		if hasBeenFull := len(journal.Files(root)) > 1; hasBeenFull && begins.After(dropped) {
			dropped = begins
		}
		records = slices.DeleteFunc(records, func(r journal.Record) bool { return r.Time.Before(since) })
		if len(records) > 0 {
			logged.Worktrees++
			all = append(all, records...)
		}
	}
	switch {
	case dropped.After(since):
		logged.CompleteFrom = dropped
	case !since.IsZero() && earliest.After(since):
		logged.CompleteFrom = earliest
	}

	// A conversation may move from one worktree to another.
	slices.SortStableFunc(all, func(a, b journal.Record) int { return a.Time.Compare(b.Time) })
	counter := NewCounter()
	for _, r := range all {
		counter.Add(r)
	}
	logged.Report = counter.Report(finder, project)
	return logged, nil
}

// Worktrees returns the roots of the project's working trees: its own, those that git
// lists, and those that are gone but had a log.
func Worktrees(project *walk.Project) []string {
	roots := []string{project.Root}
	if project.Repository != "" {
		roots = slices.Concat(roots, git.Worktrees(project.Repository), journal.Worktrees(project.Repository))
	}
	slices.Sort(roots)
	return slices.Compact(roots)
}

// ParseSince reads the value of --since: an age such as 12h, 7d or 4w, or a date. The
// empty text gives the zero time.
func ParseSince(text string, now time.Time) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	date, err := time.ParseInLocation(time.DateOnly, text, now.Location())
	if err == nil {
		return date, nil
	}
	const day = 24 * time.Hour
	for suffix, unit := range map[string]time.Duration{"h": time.Hour, "d": day, "w": 7 * day} {
		number, found := strings.CutSuffix(text, suffix)
		// Thirteen bits of weeks are over a century, and still fit in a Duration.
		count, err := strconv.ParseUint(number, 10, 13)
		if found && err == nil {
			return now.Add(-time.Duration(count) * unit), nil
		}
	}
	return time.Time{}, diag.WithHint(fmt.Errorf("--since %q is no age and no date", text),
		"write it as 12h, 7d, 4w or "+now.Format(time.DateOnly))
}
