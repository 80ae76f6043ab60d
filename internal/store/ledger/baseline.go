package ledger

import "slices"

const (
	maxBaselines = 64
	// maxMarks bounds what is kept of one file's old offending lines.
	maxMarks = 500
)

// A Baseline is what was known of a file before a write, so that afterwards
// only what the write added is judged. It holds none of the file's text.
type Baseline struct {
	Path string
	// Marks recognises the lines that offended already.
	Marks [][2]uint64
	// TooManyMarks says that there were too many such lines to keep.
	TooManyMarks bool
	// OnlyStubs says that the write was judged in full beforehand, so that only
	// stubs are left to look for. Marks then has no other lines.
	OnlyStubs bool

	// Before is a digest of the file's content while a call that may change it is under way.
	Before string
	// Breach is what the model must be told if that call does change it.
	Breach string
}

// Baseline returns a copy of a file's baseline, if it has one.
func (a *Agent) Baseline(path string) (Baseline, bool) {
	i := a.baselineIndex(path)
	if i >= 0 {
		return a.Baselines[i], true
	}
	return Baseline{}, false
}

func (a *Agent) baselineIndex(path string) int {
	return slices.IndexFunc(a.Baselines, func(b Baseline) bool { return b.Path == path })
}

// SetBaseline starts a file's baseline afresh. The oldest gives way to it.
func (a *Agent) SetBaseline(path string, marks [][2]uint64, onlyStubs bool) {
	b := Baseline{Path: path, Marks: marks, OnlyStubs: onlyStubs}
	if len(marks) > maxMarks {
		b = Baseline{Path: path, TooManyMarks: true}
	}
	others := slices.DeleteFunc(a.Baselines, func(old Baseline) bool { return old.Path == path })
	a.Baselines = appendBounded(others, b, maxBaselines)
}

// ExpectChange notes, before a call that the host cannot refuse, the digest of a
// file's content, and the words for the breach that changing it would be, if any.
func (a *Agent) ExpectChange(path, before, breach string) {
	if a.baselineIndex(path) < 0 {
		a.SetBaseline(path, nil, false)
	}
	b := &a.Baselines[a.baselineIndex(path)]
	b.Before = before
	b.Breach = breach
}

// ExpectedChanges returns the files for which a change is expected.
func (a *Agent) ExpectedChanges() (paths []string) {
	for _, b := range a.Baselines {
		if b.Before != "" {
			paths = append(paths, b.Path)
		}
	}
	return paths
}

// TakeExpectedChange returns what ExpectChange noted of a file, and forgets it.
func (a *Agent) TakeExpectedChange(path string) (before, breach string) {
	i := a.baselineIndex(path)
	if i < 0 {
		return "", ""
	}
	before, breach = a.Baselines[i].Before, a.Baselines[i].Breach
	a.ExpectChange(path, "", "")
	return before, breach
}

// ClearBaselines forgets every baseline.
func (a *Agent) ClearBaselines() { a.Baselines = nil }
