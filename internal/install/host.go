// Package install registers aireadme's hook with a host, and takes it back.
//
// It knows no host by name: each adapter describes its own as a [Host]. All
// edits only insert bytes into the user's files, so that removing them gives
// back the original, on any machine.
package install

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/platform/files"
)

// A Host describes how one host is told to call the hook.
type Host struct {
	Name  string // as in "aireadme hook NAME"
	Title string // as its makers spell it

	// Signs are paths or globs from a project's root that show that it uses the host.
	Signs []string
	// Default says to register the host in a project that shows no host's signs.
	Default bool
	// Untried says that the adapter has never been run in the real host. Only the
	// events that arrive on the user's machine can show that it works.
	Untried bool

	Events []Event
	Format Format
	// Path leads from a project's root to the place of its entries, with forward slashes.
	// LocalPath is set if the host has another for Local.
	Path, LocalPath string
	// GlobalPlaces returns the places of the user's entries for all projects.
	GlobalPlaces func(Site) []Place
	// Note, if set, goes with a registration in a project.
	Note Note

	// RootOnly lists the scopes that the host ignores when it is started in a
	// subdirectory of the project. RootOnlyTitle is set if only one of its front ends does.
	RootOnly      []Scope
	RootOnlyTitle string
	// StartsAnywhere says that a command may start in a subdirectory, if the user started the host there.
	StartsAnywhere bool
	// FollowsAgent says that a command starts in the directory that the agent last changed to.
	// ProjectVariable then names the one where the host was started.
	FollowsAgent bool
	// NeedsOneCommand says that the host may hand the event to only one command of a line.
	// Such a host must let a call through whose hook is not found.
	NeedsOneCommand bool
	// ShowsStderr says that the user would see a shell complain of a missing program.
	ShowsStderr bool
	// InEditor says that the host may run in an editor, whose PATH is not the terminal's.
	InEditor bool
	// TrustStep says what the user must allow in the host before the hook runs.
	TrustStep string
	// Version is the oldest release of the host that works in full.
	Version Version

	// Switches returns the host's settings that now turn the hook off. It reads through the Site.
	Switches func(Site) []Switch
	// OffCommands are the host's own commands that turn the hook off, each as the
	// program and some of its arguments.
	OffCommands []string
	// Obstacles returns what else keeps the host from running a registration,
	// such as a trust step that the user has not taken.
	Obstacles func(Site, Registration) []Obstacle
	// MissingRecords says what is lost if the host's own files of a conversation, given by
	// its ID, cannot be read. It returns "" if they can.
	MissingRecords func(session string) string
	// Plugin returns the name of an enabled plugin that registers the hook, or "".
	Plugin func(Site) string
	// Probe returns the payload of a finished read of file, in the project dir.
	Probe func(dir, file string) string
	// ProbeWrite returns that of a write of file that is about to be made. Only a host
	// that loads rules after a write needs it.
	ProbeWrite func(dir, file string) string
	// ProjectVariable is where the host names the project to a hook, if anywhere.
	ProjectVariable string
}

// places returns where the registration lives in one scope.
func (h Host) places(s Site, scope Scope) []Place {
	switch scope {
	case Global:
		return h.GlobalPlaces(s)
	case Local:
		return []Place{s.InRoot(cmp.Or(h.LocalPath, h.Path))}
	}
	return []Place{s.InRoot(h.Path)}
}

// An Event is one of the host's events that the hook needs.
type Event struct {
	Name string
	// Start says that the event opens a conversation, and that the host shows the user
	// a failure of its hook, or a reply's "systemMessage".
	Start bool
	// Setting is one more field of the event's handler, as JSON: "key":value. A timeout
	// belongs here if the project's own commands may run within the event.
	Setting string
	// Optional says that a registration without the event still delivers rules and guards the model's calls.
	Optional bool
	// Since is the first release of the host whose settings may name the event.
	Since string
}

// A Format is the way that a host stores hooks: [Settings], [Scripts] or [Module].
type Format interface {
	// read returns aireadme's entries.
	read(t target) ([]Entry, error)
	// write returns the changes that have the host call program on its events.
	// Without a program, they take aireadme's entries out.
	write(t target, program string) ([]Change, error)
}

// A target is the path of one of a host's places.
type target struct {
	Host
	site  Site
	scope Scope
	path  string
}

// A Place is a settings file or a directory of scripts.
type Place struct {
	// Base is a directory that uninstalling never removes.
	Base string
	// Rel leads from Base to the place, with forward slashes.
	Rel string
	// Spare marks a place that the host also reads, and where entries would run the hook
	// twice. Init writes none there, and removes those that it finds.
	Spare bool
}

// Path returns the place's full path.
func (p Place) Path() string { return filepath.Join(p.Base, filepath.FromSlash(p.Rel)) }

// An Obstacle is something in the host's own setup that stops the hook.
type Obstacle struct {
	Code    string // as doctor reports it
	Problem string
	Fix     string // a command
}

// Untrusted returns the obstacle of a trust step, which the user takes in the host's own program.
func Untrusted(program, problem string) []Obstacle {
	return []Obstacle{{Code: "host-trust", Problem: problem, Fix: program}}
}

// A Scope says for whom the hook is registered.
type Scope string

// The scopes, each with its own files.
const (
	Project Scope = "project" // for the team: the files are committed
	Local   Scope = "local"   // for this checkout: the files stay out of git
	Global  Scope = "global"  // for this user, in every project
)

// Flag returns the flag that selects the scope, with a space before it.
func (s Scope) Flag() string {
	if s == Project {
		return ""
	}
	return " --" + string(s)
}

// A Site is the project and the user that a command works for.
type Site struct {
	Root    string // the project's root
	Home    string // the user's home directory
	Program string // the absolute path of the running binary
	Package Package
	// InHook says that there is no time to start a program.
	InHook bool
	// pretend, if set, supplies the text of some files in place of the disk.
	pretend func(path string) (string, bool)
}

// InRoot returns a place in the project.
func (s Site) InRoot(rel string) Place { return Place{Base: s.Root, Rel: rel} }

// InHome returns the place rel in a host's own directory, which is named by
// the environment variable env, or else is dir in the user's home.
func (s Site) InHome(env, dir, rel string) Place {
	base := os.Getenv(env)
	if base != "" {
		return Place{Base: base, Rel: rel}
	}
	return Place{Base: s.Home, Rel: dir + "/" + rel}
}

// Short returns path as a user would write it: from the root, or from "~".
func (s Site) Short(path string) string {
	rel, ok := files.Rel(s.Root, path)
	if ok && rel != "." {
		return rel
	}
	rel, ok = files.Rel(s.Home, path)
	if ok && rel != "." {
		return "~/" + rel
	}
	return path
}

// UsedIn reports whether the project is set up for the host.
func (h Host) UsedIn(s Site) bool {
	return slices.ContainsFunc(h.Signs, func(sign string) bool {
		matches, _ := fs.Glob(os.DirFS(s.Root), sign) // the signs are well formed
		return matches != nil
	})
}

// Payload returns a [Host.Probe] for a made-up event. In its strings $dir stands for the
// project, $file for the path of the file, and $name for its name.
func Payload(event string) func(dir, file string) string {
	return func(dir, file string) string {
		return strings.NewReplacer(`"$dir"`, jsonString(dir), `"$file"`, jsonString(file),
			`$name"`, jsonString(filepath.Base(file))[1:]).Replace(event)
	}
}

// LiesIn reports whether the project is dir or lies below it.
func (s Site) LiesIn(dir string) bool {
	dir, err := filepath.EvalSymlinks(dir)
	return err == nil && files.Within(dir, s.Root)
}
