package install

import (
	_ "embed" // for the launcher's scripts
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// The launcher is a pair of scripts that a project commits. They find the copy
// of aireadme that a package manager installed, so that no entry has to.
var (
	//go:embed launcher/hook.sh
	posixLauncher string
	//go:embed launcher/hook.ps1
	powerShellLauncher string
)

// launcherAttributes keeps git on Windows from giving the script for sh other line ends.
const launcherAttributes = signature + "\n/hook.sh eol=lf\n"

// Launcher describes the launcher's files as a registration, so that they are
// planned, kept out of git and taken back like those of a host.
func (s Site) Launcher() Host {
	return Host{
		Name:   "launcher",
		Title:  "The launcher",
		Format: launcher{s.Package},
		Places: func(s Site, scope Scope) []Place {
			if scope == Global {
				return nil // a repository's files must not run in every project
			}
			return []Place{s.InRoot(filepath.Dir(Packaged))}
		},
	}
}

// launcher is the [Format] of the launcher's folder.
type launcher struct{ pkg Package }

func launcherScripts(dir string) []script {
	name := filepath.Base(Packaged)
	return []script{{dir: dir, event: name + ".sh", shell: POSIX}, {dir: dir, event: name, shell: PowerShell}}
}

func (l launcher) text(shell Shell) string {
	text, quote := posixLauncher, quotePOSIX
	if shell == PowerShell {
		text, quote = powerShellLauncher, QuotePowerShell
	}
	text = strings.NewReplacer(
		"{{dir}}", quote(l.pkg.Dir),
		"{{venv}}", quote(l.pkg.Venv),
		"{{notice}}", quote(l.pkg.notice),
	).Replace(text)
	return withMarkIfNeeded(shell, text)
}

// packageInLauncher returns what the project's launcher was written for, or nothing.
func packageInLauncher(h Host, root string) Package {
	c, _ := h.edit(filepath.Join(root, Packaged+".sh")) // Find reports a file that cannot be read
	if !strings.Contains(c.Old, signature) {
		return Package{}
	}
	setting := func(name string) string { return posixStringAfter("(?m)^"+name+"=", c.Old) }
	return Package{Dir: setting("packages_in"), Venv: setting("venv"), notice: setting("notice")}
}

func (l launcher) read(h Host, dir string) ([]Entry, error) {
	var entries []Entry
	written := launcher{packageInLauncher(h, filepath.Dir(dir))}
	for _, s := range launcherScripts(dir) {
		c, err := h.edit(s.path())
		if err != nil {
			return nil, err
		}
		if strings.Contains(c.Old, signature) {
			current := s.reads(c.Old, written.text(s.shell))
			entries = append(entries, Entry{File: s.path(), Event: s.name(""), Program: Packaged, Current: current})
		}
	}
	return entries, nil
}

func (l launcher) register(_ Host, dir, _ string, scope Scope) ([]Change, error) {
	var changes []Change
	for _, s := range launcherScripts(dir) {
		c, err := edit(s.path())
		if err != nil {
			return nil, err
		}
		if c.Action == Update && !strings.Contains(c.Old, signature) {
			return nil, &Error{Path: c.Path, Problem: "aireadme's launcher needs this name",
				Cure: "rename the file, then try again"}
		}
		c.New = l.text(s.shell)
		if !s.reads(c.Old, c.New) {
			changes = append(changes, c)
		}
	}
	attributes, err := edit(filepath.Join(dir, ".gitattributes"))
	if err == nil && attributes.Action == Create && scope == Project {
		attributes.New = launcherAttributes
		changes = append(changes, attributes)
	}
	return changes, nil
}

func (l launcher) remove(h Host, dir string) ([]Change, error) {
	entries, err := l.read(h, dir)
	var changes []Change
	for _, entry := range entries {
		c, _ := edit(entry.File) // read has just succeeded
		c.Action = Delete
		changes = append(changes, c)
	}
	attributes, _ := edit(filepath.Join(dir, ".gitattributes")) // one that cannot be read is not ours
	if strings.ReplaceAll(attributes.Old, "\r\n", "\n") == launcherAttributes {
		attributes.Action = Delete
		changes = append(changes, attributes)
	}
	return changes, err
}

// UsesLauncher reports whether one of the entries needs the launcher.
func (r Registration) UsesLauncher() bool {
	return slices.ContainsFunc(r.Entries, func(e Entry) bool { return e.Program == Packaged })
}

// LauncherIsCurrent reports whether both scripts are there, and read as init writes them.
func (s Site) LauncherIsCurrent() bool {
	dir := launcherDir(s)
	entries, _ := launcher{}.read(Host{pretend: s.pretend}, dir)
	isStale := func(e Entry) bool { return !e.Current }
	return len(entries) == len(launcherScripts(dir)) && !slices.ContainsFunc(entries, isStale)
}

// AskLauncher returns the binary that the launcher starts on this machine, or ""
// if it finds none. It runs the scripts, so [Site.LauncherIsCurrent] must hold.
func (s Site) AskLauncher() (string, error) {
	cmd := exec.Command("/bin/sh", "-c", `. "$3/`+Packaged+`.sh"; printf %s "$aireadme"`, "sh", "find", "", s.Root)
	if runtime.GOOS == "windows" {
		script := QuotePowerShell(filepath.Join(s.Root, Packaged+".ps1"))
		cmd = exec.Command("powershell", "-NoProfile", "-NonInteractive", "-Command",
			"$ErrorActionPreference = 'Stop'; [Console]::OutputEncoding = New-Object Text.UTF8Encoding $false; "+
				". "+script+"; $aireadme")
	}
	cmd.Env = append(os.Environ(), "PATH="+s.pathWithoutProject())
	out, err := cmd.Output()
	found := strings.TrimSpace(string(out))
	if err != nil || found == "" {
		return "", err
	}
	return filepath.EvalSymlinks(found)
}
