package install

import (
	"os"
	"path/filepath"
	"slices"

	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
)

// An Entry is one handler or script of aireadme's.
type Entry struct {
	File    string
	Event   string
	Program string // ByName, Packaged or an absolute path
	// Current says that it reads as init would write it for Program.
	Current bool
	// Older says that it reads as an earlier release wrote it, and still works.
	Older bool

	// Of a handler: its positions in the event's list and in its group, the
	// group's matcher, and the handler itself.
	Group, Index  int
	Matcher, JSON string
	// Command is what a host compares to tell that two handlers are the same.
	Command string

	// Of a script.
	OtherSystem, NotExecutable bool
}

// A Registration is aireadme's entries for one host in one scope.
type Registration struct {
	Scope   Scope
	Entries []Entry
	// Path is the first place that has entries.
	Path string
	// Missing names the events that lack an entry for this system.
	Missing []string
	// Repeated says that an event has several entries in one file.
	Repeated bool
	// Err tells why a place could not be read.
	Err error
}

// Find returns the host's registrations, and those scopes that are unreadable.
func Find(h Host, s Site) []Registration {
	var found []Registration
	for _, scope := range []Scope{Project, Local, Global} {
		if scope != Global && h.rootIsHome(s) {
			continue
		}
		r := find(h, s, scope)
		if (len(r.Entries) > 0 || r.Err != nil) && h.owns(s, r) {
			found = append(found, r)
		}
	}
	return found
}

func find(h Host, s Site, scope Scope) Registration {
	r := Registration{Scope: scope, Err: h.checkLinks(s, scope)}
	if r.Err != nil {
		return r
	}
	for _, place := range h.Places(s, scope) {
		entries, err := h.Format.read(h.in(scope), place.Path())
		if err != nil {
			r.Err = err
		}
		if r.Path == "" && len(entries) > 0 {
			r.Path = place.Path()
		}
		for _, entry := range entries {
			entry.Current = entry.Current && !place.Spare
			entry.Older = entry.Older && !place.Spare
			r.Entries = append(r.Entries, entry)
		}
		for _, e := range h.Events {
			n := 0
			for _, entry := range entries {
				if entry.Event == e.Name && !entry.OtherSystem {
					n++
				}
			}
			r.Repeated = r.Repeated || n > 1
			if n == 0 && !place.Spare && !e.Optional && !slices.Contains(r.Missing, e.Name) {
				r.Missing = append(r.Missing, e.Name)
			}
		}
	}
	return r
}

func (r Registration) files() []string {
	var files []string
	for _, e := range r.Entries {
		files = append(files, e.File)
	}
	return slices.Compact(files)
}

// HiddenFromTeam returns the files of a registration for the team that git ignores,
// so that they will not be committed.
func (r Registration) HiddenFromTeam(s Site) []string {
	if r.Scope != Project || !inGit(s.Root) {
		return nil
	}
	var targets []string
	needed := r.files()
	if r.UsesLauncher() {
		needed = append(needed, find(s.Launcher(), s, Project).files()...)
	}
	for _, file := range needed {
		target, out := s.leadsOut(file)
		if !out {
			targets = append(targets, target)
		}
	}
	ignored, _ := git.Repo{Root: s.Root}.Ignored(targets) // without git, nothing is committed anyway
	return ignored
}

// ForceAdd returns the command that makes git track ignored files, to be run in
// the working directory.
func ForceAdd(paths []string) string {
	command := "git add --force"
	cwd, _ := os.Getwd()
	cwd, _ = filepath.EvalSymlinks(cwd)
	for _, path := range paths {
		if rel, err := filepath.Rel(cwd, path); err == nil {
			path = filepath.ToSlash(rel)
		}
		command += " " + Quote(path)
	}
	return command
}

// DiffersFrom reports whether two registrations run different commands on some event.
func (r Registration) DiffersFrom(other Registration) bool {
	return slices.ContainsFunc(r.Entries, func(a Entry) bool {
		differs := func(b Entry) bool { return a.Event == b.Event && a.Command != b.Command }
		return slices.ContainsFunc(other.Entries, differs)
	})
}

func (r Registration) has(place Place) bool { return slices.ContainsFunc(r.files(), place.holds) }

// sharesFiles reports whether the host has no files of its own for Local.
func (h Host) sharesFiles(s Site) bool {
	return slices.Equal(h.Places(s, Project), h.Places(s, Local))
}

// otherScopeIsRegistered reports whether the other of Project and Local is
// registered. If so, its init has made the directories or marked them as existing.
func (h Host) otherScopeIsRegistered(s Site, scope Scope) bool {
	return scope == Project && find(h, s, Local).Path != "" || scope == Local && find(h, s, Project).Path != ""
}

func (h Host) rootIsHome(s Site) bool { return files.Same(s.Root, s.Home) }

// owns reports whether the entries found for a scope belong to it. Some hosts have the same
// files for Project and Local. Their entries are Local if init has kept them out of git.
func (h Host) owns(s Site, r Registration) bool {
	if r.Scope == Global || !h.sharesFiles(s) {
		return true
	}
	var local bool
	x, ok := excludesOf(s.Root, hostLabel(h.Name))
	if ok {
		local = x.has() && tracked(s.Root, r.files()) == ""
	} else {
		hasPath := func(e Entry) bool { return e.Program != ByName && e.Program != Packaged }
		local = slices.ContainsFunc(r.Entries, hasPath)
	}
	return local == (r.Scope == Local)
}
