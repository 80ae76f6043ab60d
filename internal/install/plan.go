package install

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"aireadme/internal/platform/files"
)

// A Plan is all that init or uninstall would do for one host. Making one writes
// nothing.
type Plan struct {
	Changes []Change
	// IsOthers says that the files asked for hold another scope's registration,
	// which the plan leaves alone.
	IsOthers bool

	site   Site
	places []Place
}

// Init plans to register the host in a scope.
func Init(h Host, s Site, scope Scope) (Plan, error) {
	if scope != Global && s.rootIsHome() {
		return Plan{}, &Error{Path: s.Root, Problem: "this is your home directory, not a project",
			Cure: "run init in a project, or use --global"}
	}
	return plan(h, s, scope, s.ProgramFor(scope))
}

// Uninstall plans to take the host's registration in a scope back.
func Uninstall(h Host, s Site, scope Scope) (Plan, error) {
	if scope != Global && s.rootIsHome() {
		return Plan{}, nil // what is registered there is Global
	}
	return plan(h, s, scope, "")
}

// plan plans to have the host call program, or with "" to call none.
func plan(h Host, s Site, scope Scope, program string) (Plan, error) {
	p := Plan{site: s, places: h.places(s, scope)}
	before := find(h, s, scope)
	if e, ok := errors.AsType[*Error](before.Err); ok && e.LeadsOut {
		return p, e
	}
	// Only a registration for the team takes over the files of another scope.
	takesOver := scope == Project && program != ""
	if len(before.Entries) > 0 && !takesOver && !h.owns(s, before) && inGit(s.Root) {
		p.IsOthers, p.places = true, nil
	}
	written := before.files()
	for _, place := range p.places {
		wanted := program
		if place.Spare {
			wanted = ""
		}
		changes, err := h.Format.write(target{h, s, scope, place.Path()}, wanted)
		if err != nil {
			return p, err
		}
		p.Changes = append(p.Changes, changes...)
	}
	if note, ours := h.noteIn(s, scope); ours && !p.IsOthers {
		written = append(written, note.Path)
		switch exists := note.Action != Create; {
		case program != "" && !exists:
			note.New = noteSignature + "\n" + h.Note.Text
			p.Changes = append(p.Changes, note)
		case program == "" && exists:
			note.Action = Delete
			p.Changes = append(p.Changes, note)
		}
	}
	if scope != Local && (!takesOver || h.LocalPath != "") || p.IsOthers && program != "" {
		return p.checked()
	}
	for _, c := range p.Changes {
		written = append(written, c.Path)
	}
	return p.keepingLocal(scope == Local && program != "", hostLabel(h.Name), written,
		`register for the team with "aireadme init --host `+h.Name+`", or for yourself with --global`)
}

// keepingLocal completes a plan. It keeps these files out of git under a label if they are local, and
// otherwise lets git see them. A file that git tracks cannot be local, and cure says what to do then.
func (p Plan) keepingLocal(isLocal bool, label string, files []string, cure string) (Plan, error) {
	if !isLocal {
		files = nil
	}
	slices.Sort(files)
	if found := tracked(p.site.Root, files...); found != nil {
		const problem = "git tracks this file, so a change to it would not stay local"
		return p, &Error{Path: found[0], Problem: problem, Cure: cure}
	}
	c, err := p.site.excluding(label, slices.Compact(files)...)
	switch {
	case err != nil:
		return p, err
	case c.Old == c.New:
		return p.checked()
	case c.New == "" && !isLink(c.Path):
		c.Action, p.places = Delete, append(p.places, Place{Base: Repository(p.site.Root), Rel: excludeFile})
	}
	p.Changes = append(p.Changes, c)
	return p.checked()
}

// checked returns the plan with what would stop one of its changes.
func (p Plan) checked() (Plan, error) {
	for _, c := range p.Changes {
		if err := c.check(); err != nil {
			return p, err
		}
	}
	return p, nil
}

// pruneDirs removes the directories that the changes have emptied, as git would.
func (p Plan) pruneDirs(changes ...Change) {
	for _, place := range p.places {
		deletesThere := func(c Change) bool { return c.Action == Delete && files.Within(place.Path(), c.Path) }
		if !slices.ContainsFunc(changes, deletesThere) {
			continue
		}
		for path := place.Path(); path != filepath.Clean(place.Base); path = filepath.Dir(path) {
			if info, err := os.Lstat(path); err == nil && info.IsDir() {
				_ = os.Remove(path) // fails unless it is empty
			}
		}
	}
}
