package record

import (
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/enforce"
)

// A departure is a deleted file, with what was wrong with it before any agent touched it.
type departure struct {
	path, digest string
	marks        []enforce.Mark
}

// carryMovedLines notes that what was wrong with a deleted file is not new in the file
// that it may have been moved to.
func (r *recorder) carryMovedLines(agentChanges []agentChange) {
	var deleted []*Change
	var arrivals []agentChange
	for _, a := range agentChanges {
		switch c, exists := a.change, r.Files.exists(a.change.Path); {
		case c.Is.Exists && !exists:
			deleted = append(deleted, c)
		case exists && (!c.Is.Exists || a.From != ""):
			arrivals = append(arrivals, a)
		}
	}
	var departures []departure
	for _, c := range deleted {
		if policy := r.Files.Policy(c.Path); arrivals != nil && policy.Checks(c.Path, c.Via) != nil {
			was := c.Was.Summary
			if c.Was.Blob != "" {
				was = policy.Summarize(c.Path, c.Via, r.Files.versionOf(c.Path, c.Was))
			}
			// A stub of the agent's own is no breach, and has been told once.
			marks := slices.Concat(was.Marks, slices.DeleteFunc(slices.Clone(c.Is.Marks), enforce.Mark.IsNoStub))
			if len(marks) > 0 {
				departures = append(departures, departure{c.Path, was.Digest, marks})
			}
		}
	}
	for i := 0; departures != nil && i < len(arrivals); i++ {
		c := arrivals[i].change
		for _, d := range originsOf(c.Path, arrivals[i].From, r.Files.Read(c.Path).Digest(), departures) {
			c.Was.Marks = slices.Concat(c.Was.Marks, d.marks)
		}
	}
}

// originsOf returns the deleted files that a new one may have come from, by the best sign
// that there is: the call says so, the content is the same, or the name is. If only a few
// were deleted, it may be any of them.
func originsOf(path, from, digest string, departures []departure) []departure {
	const few = 8
	stem := func(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
	isOrigin := func(d departure) bool { return d.path == from || (d.digest != "" && d.digest == digest) }
	if i := slices.IndexFunc(departures, isOrigin); i >= 0 {
		return departures[i : i+1]
	}
	if len(departures) > few {
		hasOtherName := func(d departure) bool { return stem(d.path) != stem(path) }
		departures = slices.DeleteFunc(slices.Clone(departures), hasOtherName)
	}
	return departures[:min(len(departures), few)]
}
