package install

import (
	"cmp"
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
	// Current says that init would leave it as it is, if it registered Program.
	Current bool
	// Broken says that it would not pass every event on. One that is neither
	// Current nor Broken was written by another release or by hand, and works.
	Broken bool
	// HasOwnKeys says that a handler has settings of the user's, such as "env", whose effect is unknown.
	HasOwnKeys bool
	// Text is the handler as JSON, or the file's content.
	Text string

	// Of a handler: its positions in the event's list and in its group, if it has one.
	Group, Index int
	// Of a script.
	OtherSystem, NotExecutable bool
}

// HasPath reports whether the entry names the binary by its absolute path.
func (e Entry) HasPath() bool { return e.Program != ByName && e.Program != Packaged }

// A Registration is aireadme's entries for one host in one scope.
type Registration struct {
	Scope   Scope
	Entries []Entry
	// Path is the first place that has entries.
	Path string
	// Missing names the events that lack an entry for this system.
	Missing []string
	// Err tells why a place could not be read.
	Err error
}

// Find returns the host's registrations, and those scopes that are unreadable.
func Find(h Host, s Site) []Registration {
	var found []Registration
	for _, scope := range []Scope{Project, Local, Global} {
		if scope != Global && s.rootIsHome() {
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
	r := Registration{Scope: scope}
	for _, place := range h.places(s, scope) {
		entries, err := h.Format.read(target{h, s, scope, place.Path()})
		// Only our own scripts count here. The user's may lead anywhere, since it is only renamed.
		paths := append([]string{place.Path()}, Registration{Entries: entries}.files()...)
		if err := s.checkLinks(slices.Compact(paths)...); err != nil && scope != Global {
			return Registration{Scope: scope, Err: err}
		}
		r.Err = cmp.Or(err, r.Err)
		if r.Path == "" && len(entries) > 0 {
			r.Path = place.Path()
		}
		for _, entry := range entries {
			entry.Current = entry.Current && !place.Spare
			r.Entries = append(r.Entries, entry)
		}
		for _, e := range h.Events {
			serves := func(entry Entry) bool { return entry.Event == e.Name && !entry.OtherSystem }
			isNeeded := !place.Spare && !e.Optional
			if isNeeded && !slices.ContainsFunc(entries, serves) && !slices.Contains(r.Missing, e.Name) {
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
		needed = append(needed, s.FindLauncher().files()...)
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

func (s Site) rootIsHome() bool { return files.Same(s.Root, s.Home) }

// owns reports whether the entries found for a scope belong to it. Some hosts have the same
// files for Project and Local. Their entries are Local if init has kept them out of git.
func (h Host) owns(s Site, r Registration) bool {
	if r.Scope == Global || h.LocalPath != "" {
		return true
	}
	local := slices.ContainsFunc(r.Entries, Entry.HasPath)
	if Repository(s.Root) != "" {
		local = s.excludes(hostLabel(h.Name)) && tracked(s.Root, r.files()...) == nil
	}
	return local == (r.Scope == Local)
}
