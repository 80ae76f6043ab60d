package install

import (
	"os"
	"path/filepath"
	"slices"
)

// A Plan is all that init or uninstall would do for one host. Making one writes
// nothing.
type Plan struct {
	Changes []Change
	// Other is set when the files asked for hold another scope's registration,
	// which the plan leaves alone.
	Other Scope

	site   Site
	places []Place
}

// Init plans to register the host in a scope.
func Init(h Host, s Site, scope Scope) (Plan, error) {
	p := Plan{site: s, places: h.Places(s, scope)}
	if scope != Global && s.rootIsHome() {
		return p, &Error{Path: s.Root, Problem: "this is your home directory, not a project",
			Cure: "run init in a project, or use --global"}
	}
	if err := h.checkLinks(s, scope); err != nil {
		return p, err
	}
	before := find(h, s, scope)
	if scope == Local && len(before.Entries) > 0 && !h.owns(s, before) && inGit(s.Root) {
		p.Other = Project
		return p, nil
	}
	for _, place := range p.places {
		changes, err := h.Format.register(h.in(scope), place.Path(), s.ProgramFor(scope), scope)
		if place.Spare {
			changes, err = h.Format.remove(h, place.Path())
		}
		if err != nil {
			return p, err
		}
		p.Changes = append(p.Changes, changes...)
	}
	registered := before.files()
	if note, ours := h.noteIn(s, scope); ours {
		registered = append(registered, note.Path)
		if note.Action == Create {
			note.New = noteSignature + "\n" + h.Note.Text
			p.Changes = append(p.Changes, note)
		}
	}

	var err error
	switch {
	case scope == Local:
		for _, c := range p.Changes {
			registered = append(registered, c.Path)
		}
		slices.Sort(registered)
		err = p.exclude(hostLabel(h.Name), slices.Compact(registered),
			`register for the team with "aireadme init --host `+h.Name+`", or for yourself with --global`)
	case scope == Project && h.sharesFiles(s):
		err = p.exclude(hostLabel(h.Name), nil, "")
	}
	if err != nil {
		return p, err
	}
	return p, p.check()
}

// Uninstall plans to take the host's registration in a scope back.
func Uninstall(h Host, s Site, scope Scope) (Plan, error) {
	p := Plan{site: s, places: h.Places(s, scope)}
	if err := h.checkLinks(s, scope); err != nil {
		return p, err
	}
	r := find(h, s, scope)
	if len(r.Entries) > 0 && !h.owns(s, r) && inGit(s.Root) {
		p.places, p.Other = nil, Local
		if scope == Local {
			p.Other = Project
		}
	} else if scope != Global && s.rootIsHome() {
		p.places, p.Other = nil, Global
	}
	for _, place := range p.places {
		changes, err := h.Format.remove(h, place.Path())
		if err != nil {
			return p, err
		}
		p.Changes = append(p.Changes, changes...)
	}
	if note, ours := h.noteIn(s, scope); ours && note.Action != Create && p.Other == "" {
		note.Action = Delete
		p.Changes = append(p.Changes, note)
	}
	if scope == Local {
		if err := p.exclude(hostLabel(h.Name), nil, ""); err != nil {
			return p, err
		}
	}
	return p, p.check()
}

// exclude plans to keep these files, and no others, out of git under a label. That cannot
// be done for one that git tracks, and cure says what to do then.
func (p *Plan) exclude(label string, files []string, cure string) error {
	if file := tracked(p.site.Root, files); file != "" {
		return &Error{Path: file, Problem: "git tracks this file, so a change to it would not stay local", Cure: cure}
	}
	x, ok := excludesOf(p.site.Root, label)
	if !ok {
		return nil
	}
	c, err := x.set(files)
	if err != nil || c.Old == c.New {
		return err
	}
	if c.New == "" && !isLink(c.Path) {
		c.Action, p.places = Delete, append(p.places, x.file)
	}
	p.Changes = append(p.Changes, c)
	return nil
}

func (p *Plan) check() error {
	for _, c := range p.Changes {
		if err := c.check(); err != nil {
			return err
		}
	}
	return nil
}

// pruneDirs removes the directories that the changes have emptied, as git would.
func (p *Plan) pruneDirs(changes ...Change) {
	for _, place := range p.places {
		if !slices.ContainsFunc(changes, func(c Change) bool { return c.Action == Delete && place.holds(c.Path) }) {
			continue
		}
		for path := place.Path(); path != filepath.Clean(place.Base); path = filepath.Dir(path) {
			if info, err := os.Lstat(path); err == nil && info.IsDir() {
				_ = os.Remove(path) // fails unless it is empty
			}
		}
	}
}
