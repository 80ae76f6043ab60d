// Package enforce is the one account of what breaks a rule. The hook asks it
// about a call that is yet to run, and check about a working tree, so the two
// give the same verdict on the same change.
//
// Start with a [Judge], which holds the [Policy] before a change and the one
// after it. Both count, so that a change cannot excuse itself. What each key of
// the front matter means is in package keys.
package enforce

import (
	"io"
	"os"
	"slices"
	"strings"

	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/walk"
)

// MaxBytes is the size above which a file's content is not judged.
const MaxBytes = 64 << 20

// A Version is a file at one moment. The zero Version is no file.
type Version struct {
	Exists bool
	// Text is decoded, unless the file is binary. A link's is its target.
	Text string
	// Unknown says that Text is at best a part of the content.
	Unknown bool
	Link    bool
	// Summary, if set, stands in for Text.
	Summary *Summary
}

// VersionOf returns the file with this content.
func VersionOf(data []byte) Version {
	text := files.Decode(data)
	if !isBinary(text) {
		return Version{Exists: true, Text: text}
	}
	return Version{Exists: true, Text: string(data)}
}

func (v Version) isText() bool { return v.Exists && !v.Link && v.Summary == nil && !isBinary(v.Text) }

// isBinary tests for a NUL byte near the start, as git does.
func isBinary(text string) bool { return strings.Contains(text[:min(len(text), 8000)], "\x00") }

// IsTextFile reports whether the file at a path starts like text, however large it is.
func IsTextFile(path string) bool {
	f, _, err := files.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, 8000)) // what cannot be read is no sign of a binary
	return !isBinary(string(start))
}

// OnDisk returns the file at an absolute path. It does not follow a link.
func OnDisk(path string) Version { return OnDiskUpTo(path, MaxBytes) }

// OnDiskUpTo is OnDisk, and leaves the content of a larger file unknown.
func OnDiskUpTo(path string, maxBytes int64) Version {
	info, err := os.Lstat(path)
	if err != nil || info.IsDir() {
		return Version{}
	}
	if !info.Mode().IsRegular() {
		target, err := os.Readlink(path)
		return Version{Exists: true, Text: target, Link: err == nil, Unknown: err != nil}
	}
	data, err := files.ReadBytes(path, maxBytes)
	if err != nil {
		return Version{Exists: true, Unknown: true}
	}
	return VersionOf(data)
}

// Read returns a file as the agent finds it: on the disk, or in the finder's past.
func Read(finder *walk.Finder, path string) Version {
	if finder.Past == nil {
		return OnDisk(path)
	}
	past, whole := finder.Past.File(path)
	return Version{Exists: past.Exists, Text: past.Text, Link: past.IsLink, Unknown: !whole}
}

// A Change is what becomes of one file. A move is two changes.
type Change struct {
	Path     string // absolute, with the links above it resolved
	Old, New Version
	// Via is the path as the call spelled it, if that leads through a link.
	Via string
	// ByHand says that the agent itself wrote the content, and no program made it.
	ByHand bool
}

// alters reports whether the file is, or may be, different afterwards.
func (c Change) alters() bool { return !c.Old.sameAs(c.New) }

// A Judge judges changes within one project.
type Judge struct {
	Before, After *Policy
	// History says which files are committed. If it is nil, the earlier version of
	// each change is the committed one.
	History *History
	// Gone reports whether the change does away with a directory.
	Gone func(dir string) bool

	// Unconditional takes every condition as met.
	Unconditional bool

	arrived []*rule.Rule // the enforcing rules in new files
}

// Concerns reports whether a change to a file could breach either policy.
func (j Judge) Concerns(path, via string) bool {
	return j.Before.Concerns(path, via) || (j.After != j.Before && j.After.Concerns(path, via))
}

// Changes returns the prohibitions that the changes, taken together, break. For
// obligations, see [Judge.Owed].
func (j Judge) Changes(changes []Change) []Finding {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c Change) bool { return !c.alters() })
	found := j.Weakened(changes)
	var added []Finding
	for _, c := range changes {
		found = append(found, j.Protected(c)...)
		// A rule quotes what it forbids, also under a name that makes it none.
		isRenamedRule := func(from Change) bool {
			return !from.New.Exists && from.Old == c.New && j.Before.isRuleFile(from.Path)
		}
		if lines := j.AddedLines(c); lines != nil && !slices.ContainsFunc(changes, isRenamedRule) {
			added = append(added, lines...)
		}
	}
	// The lines of a deleted file may turn up elsewhere: that is a move.
	var moved []Mark
	for _, c := range changes {
		if added != nil && !c.New.Exists {
			moved = append(moved, j.Lines(c.Path, c.Via).Marks(c.Path, c.Old)...)
		}
	}
	return append(found, withoutMoved(moved, added)...)
}

// AddedLines returns the offending lines that a change adds to a file.
func (j Judge) AddedLines(c Change) []Finding {
	lines := j.Lines(c.Path, c.Via).atStake(c).metBy(j, c)
	if len(lines.Added(c.Path, nil, c.New)) == 0 {
		return nil // and the old version is not worth a search
	}
	added := lines.Added(c.Path, lines.Marks(c.Path, c.Old), c.New)
	added = slices.DeleteFunc(added, func(f Finding) bool { return !c.Old.knows(f.Mark.Check) })
	if len(added) == 0 {
		return nil
	}
	for _, earlier := range j.earlier(c.Path) {
		if earlier.Unknown {
			return nil // it may have had any of them
		}
		alsoAdded := map[uint64]int{}
		for _, f := range lines.Added(c.Path, lines.Marks(c.Path, earlier), c.New) {
			alsoAdded[f.Mark.Line]++
		}
		added = slices.DeleteFunc(added, func(f Finding) bool {
			alsoAdded[f.Mark.Line]--
			return alsoAdded[f.Mark.Line] < 0
		})
	}
	return added
}

func (j Judge) earlier(path string) []Version {
	if j.History == nil || j.History.Earlier == nil {
		return nil
	}
	return j.History.Earlier(path)
}

// takesBack reports whether a change gives a file a version that it has lately had.
func (j Judge) takesBack(c Change) bool {
	return slices.ContainsFunc(j.earlier(c.Path), func(v Version) bool { return v.sameAs(c.New) })
}

// firstDifference returns the first line of after that is not as in before.
func firstDifference(before, after string) int {
	atStart, _ := sharedLines(before, after[:max(0, len(after)-1)]) // a last line end starts no line
	return atStart + 1
}
