package install

import (
	_ "embed" // for the launcher's scripts
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// The launcher is a set of scripts that a project commits. They find the copy
// of aireadme that a package manager installed, so that no entry has to.
var (
	//go:embed launcher/hook.sh
	posixLauncher string
	//go:embed launcher/hook.ps1
	powerShellLauncher string
	//go:embed launcher/run
	posixRun string
	//go:embed launcher/run.ps1
	powerShellRun string
)

// Launcher describes the launcher's files that some hosts need as a registration, so that
// they are planned, kept out of git and taken back like those of a host.
func (s Site) Launcher(hosts ...Host) Host {
	scripts := []Event{{Name: "hook.sh"}, {Name: "hook.ps1"}}
	if slices.ContainsFunc(hosts, func(h Host) bool { return h.NeedsOneCommand }) {
		scripts = append(scripts, Event{Name: "run"}, Event{Name: "run.ps1"})
	}
	return Host{
		Name:   "launcher",
		Title:  "The launcher",
		Events: scripts,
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

func (l launcher) scripts(dir string) []ownFile {
	fill := func(text string, quote func(string) string) string {
		return strings.NewReplacer("{{dir}}", quote(l.pkg.Dir), "{{venv}}", quote(l.pkg.Venv),
			"{{tool}}", quote(l.pkg.GoTool), "{{notice}}", quote(l.pkg.notice)).Replace(text)
	}
	return []ownFile{
		{filepath.Join(dir, "hook.sh"), fill(posixLauncher, quotePOSIX)},
		{filepath.Join(dir, "hook.ps1"), powerShellFile(fill(powerShellLauncher, QuotePowerShell))},
		{filepath.Join(dir, "run"), posixRun},
		{filepath.Join(dir, "run.ps1"), powerShellRun},
	}
}

// packageInLauncher returns what the project's launcher was written for, or nothing.
func packageInLauncher(root string) Package {
	c, _ := edit(filepath.Join(root, Packaged+".sh")) // Find reports a file that cannot be read
	settings := map[string]string{}
	for _, line := range regexp.MustCompile(`(?m)^(\w+)=('.*')`).FindAllStringSubmatch(c.Old, -1) {
		settings[line[1]] = unquote(line[2])
	}
	return Package{
		Dir: settings["packages_in"], Venv: settings["venv"], GoTool: settings["go_tool"], notice: settings["notice"],
	}
}

func (launcher) read(h Host, dir string) (entries []Entry, err error) {
	for _, script := range (launcher{packageInLauncher(filepath.Dir(dir))}).scripts(dir) {
		c, err := h.edit(script.path)
		if err != nil {
			return nil, err
		}
		if isSigned(c.Old) {
			entry := script.entry(c.Old)
			entry.Event, entry.Program = filepath.Base(script.path), Packaged
			entries = append(entries, entry)
		}
	}
	return entries, nil
}

func (l launcher) register(h Host, dir, _ string, scope Scope) (changes []Change, err error) {
	for _, script := range l.scripts(dir) {
		if _, needed := h.event(filepath.Base(script.path)); !needed && !isSigned(Site{}.Read(script.path)) {
			continue
		}
		written, err := script.write("launcher")
		if err != nil {
			return nil, err
		}
		changes = append(changes, written...)
	}
	// This keeps git on Windows from giving the scripts other line ends. The user's own file stays.
	attributes := ownFile{filepath.Join(dir, ".gitattributes"), signature + "\n/hook.sh eol=lf\n/run eol=lf\n"}
	if written, err := attributes.write("launcher"); err == nil && scope == Project {
		changes = append(changes, written...)
	}
	return changes, nil
}

func (l launcher) remove(_ Host, dir string) ([]Change, error) {
	var paths []string
	for _, script := range l.scripts(dir) {
		paths = append(paths, script.path)
	}
	return removeSigned(append(paths, filepath.Join(dir, ".gitattributes"))...)
}

// UsesLauncher reports whether one of the entries needs the launcher.
func (r Registration) UsesLauncher() bool {
	return slices.ContainsFunc(r.Entries, func(e Entry) bool { return e.Program == Packaged })
}

// FindLauncher returns the launcher's scripts, in whichever scope.
func (s Site) FindLauncher(hosts ...Host) Registration { return find(s.Launcher(hosts...), s, Project) }

// AskLauncher returns the binary that the launcher starts on this machine, or "" if it
// finds none. It runs the scripts, so all of them must be Current.
func (s Site) AskLauncher() (string, error) {
	cmd := exec.Command("/bin/sh", "-c", `. "$3/`+Packaged+`.sh"; printf %s "$aireadme"`, "sh", "look", "", s.Root)
	if runtime.GOOS == "windows" {
		script := QuotePowerShell(filepath.Join(s.Root, Packaged+".ps1"))
		cmd = exec.Command("powershell", "-NoProfile", "-NonInteractive", "-Command",
			"$ErrorActionPreference = 'Stop'; [Console]::OutputEncoding = New-Object Text.UTF8Encoding $false; "+
				"$look = $true; . "+script+"; $aireadme")
	}
	cmd.Env = append(os.Environ(), "PATH="+s.pathWithoutProject())
	out, err := cmd.Output()
	found := strings.TrimSpace(string(out))
	if err != nil || found == "" {
		return "", err
	}
	return filepath.EvalSymlinks(found)
}
