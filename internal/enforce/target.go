package enforce

import (
	"slices"

	"aireadme/internal/hookio"
	"aireadme/internal/hookio/patch"
	"aireadme/internal/walk"
)

// A Target is one file that a call changes.
type Target struct {
	Path, Via string  // as in Change
	Policy    *Policy // nil where rules have no say

	accesses  []hookio.Access
	workedOut *Change
}

// change returns the file's two versions, which are worked out once.
func (t *Target) change(finder *walk.Finder) Change {
	if t.workedOut == nil {
		c := t.workOut(finder)
		t.workedOut = &c
	}
	return *t.workedOut
}

func (t *Target) workOut(finder *walk.Finder) Change {
	c := Change{Path: t.Path, Via: t.Via, Old: Read(finder, t.Path)}
	c.New = c.Old
	c.ByHand = t.ByHand()
	for _, a := range t.accesses {
		switch {
		case a.Op == hookio.Delete:
			c.New = Version{}
		case a.From != "":
			source := Read(finder, finder.Resolve(a.From))
			if !source.Exists {
				// An earlier part of the call may make it.
				source = Version{Exists: true, Unknown: true}
			}
			c.New = edited(source, a.Edits)
		case a.Edits == nil:
			c.New = Version{Exists: true, Unknown: true}
		default:
			c.New = edited(c.New, a.Edits)
		}
	}
	return c
}

// TooLarge reports whether the file's content cannot be foreseen for the size of an edit.
func (t *Target) TooLarge() bool { return slices.ContainsFunc(t.Edits(), hookio.Edit.TooLarge) }

func edited(v Version, edits []hookio.Edit) Version {
	if slices.ContainsFunc(edits, hookio.Edit.TooLarge) {
		return Version{Exists: true, Unknown: true}
	}
	text, exact := patch.Apply(v.Text, edits)
	result := VersionOf([]byte(text))
	overwritten := slices.ContainsFunc(edits, func(e hookio.Edit) bool { return e.Kind == hookio.Overwrite })
	result.Unknown = !exact || (v.Unknown && !overwritten)
	return result
}

// Deleted reports whether the file is gone after the call.
func (t *Target) Deleted() bool { return t.accesses[len(t.accesses)-1].Op == hookio.Delete }

// ByHand reports whether the agent itself writes the content, and no program makes it.
func (t *Target) ByHand() bool {
	return slices.ContainsFunc(t.accesses, func(a hookio.Access) bool { return a.Op == hookio.Write && !a.ByProgram })
}

// From returns the file that this one is moved or copied from, or "".
func (t *Target) From() string { return t.accesses[0].From }

// Foreseen reports whether the call itself shows what becomes of the file.
func (t *Target) Foreseen() bool {
	return !slices.ContainsFunc(t.accesses, func(a hookio.Access) bool {
		return a.Op == hookio.Write && a.Edits == nil && a.From == ""
	})
}

// Edits returns all the call's edits of the file.
func (t *Target) Edits() (edits []hookio.Edit) {
	for _, a := range t.accesses {
		edits = append(edits, a.Edits...)
	}
	return edits
}
