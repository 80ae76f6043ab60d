package install

import "strings"

// A Note is a fixed text for the model, in a file of the project that the host loads
// by itself. It is written once, so that the user may reword it.
type Note struct {
	// Rel leads from the project's root to the file, with forward slashes.
	Rel  string
	Text string
}

// noteSignature is a note's first line. A file without it is the user's.
var noteSignature = "<!--" + strings.TrimPrefix(signature, "#") + " -->"

// noteIn returns the host's note in a scope as the start of a change, which is a
// Create if there is no file yet. It returns false if the host has
// no note, or if the file is not for this scope to write or remove.
func (h Host) noteIn(s Site, scope Scope) (Change, bool) {
	if h.Note.Rel == "" || scope == Global {
		return Change{}, false
	}
	c, err := s.edit(s.InRoot(h.Note.Rel).Path())
	if err != nil || scope == Local && tracked(s.Root, c.Path) != nil {
		return c, false // a note in git is the team's
	}
	return c, c.Action == Create || strings.HasPrefix(strings.TrimLeft(c.Old, space+byteOrderMark), noteSignature)
}

// LacksNote reports whether init would write the host's note in a scope.
func (h Host) LacksNote(s Site, scope Scope) bool {
	note, ours := h.noteIn(s, scope)
	return ours && note.Action == Create
}
