package install

import (
	_ "embed" // for the launcher's scripts
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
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
func Launcher(hosts ...Host) Host {
	scripts := []Event{{Name: "hook.sh"}, {Name: "hook.ps1"}}
	if slices.ContainsFunc(hosts, func(h Host) bool { return h.NeedsOneCommand }) {
		scripts = append(scripts, Event{Name: "run"}, Event{Name: "run.ps1"})
	}
	return Host{
		Name:   "launcher",
		Title:  "The launcher",
		Events: scripts,
		Format: launcher{},
		Path:   LauncherDir,
		// A repository's files must not run in every project.
		GlobalPlaces: func(Site) []Place { return nil },
	}
}

// launcher is the [Format] of the launcher's folder.
type launcher struct{}

// scripts returns the launcher's files for the package.
func (p Package) scripts(dir, program string) []ownFile {
	fill := func(text string, quote func(string) string) string {
		return strings.NewReplacer("{{dir}}", quote(p.Dir), "{{venv}}", quote(p.Venv),
			"{{tool}}", quote(p.GoTool), "{{notice}}", quote(p.notice)).Replace(text)
	}
	script := func(name, text string) ownFile { return ownFile{filepath.Join(dir, name), name, program, text} }
	return []ownFile{
		script("hook.sh", fill(posixLauncher, quotePOSIX)),
		script("hook.ps1", powerShellFile(fill(powerShellLauncher, QuotePowerShell))),
		script("run", posixRun),
		script("run.ps1", powerShellRun),
	}
}

// packageInLauncher returns what the project's launcher on the disk was written for, or nothing.
func packageInLauncher(root string) Package {
	text, settings := Site{}.Read(filepath.Join(root, Packaged+".sh")), map[string]string{}
	for _, line := range regexp.MustCompile(`(?m)^(\w+)=('.*')`).FindAllStringSubmatch(text, -1) {
		settings[line[1]] = unquote(line[2])
	}
	return Package{
		Dir: settings["packages_in"], Venv: settings["venv"], GoTool: settings["go_tool"], notice: settings["notice"],
	}
}

func (launcher) read(t target) (entries []Entry, err error) {
	for _, script := range packageInLauncher(filepath.Dir(t.path)).scripts(t.path, Packaged) {
		c, err := t.site.edit(script.path)
		if err != nil {
			return nil, err
		}
		if isSigned(c.Old) {
			entries = append(entries, script.entry(c.Old))
		}
	}
	return entries, nil
}

func (launcher) write(t target, program string) (changes []Change, err error) {
	for _, script := range t.site.Package.scripts(t.path, program) {
		if _, needed := t.event(script.event); !needed && !isSigned(t.site.Read(script.path)) {
			continue
		}
		written, err := script.write(t.site, "launcher")
		if err != nil {
			return nil, err
		}
		changes = append(changes, written...)
	}
	// This keeps git on Windows from giving the scripts other line ends. The user's own file stays.
	attributes := ownFile{path: filepath.Join(t.path, ".gitattributes"), program: program,
		text: signature + "\n/hook.sh eol=lf\n/run eol=lf\n"}
	if written, err := attributes.write(t.site, "launcher"); err == nil && (t.scope == Project || program == "") {
		changes = append(changes, written...)
	}
	return changes, nil
}

// UsesLauncher reports whether one of the entries needs the launcher.
func (r Registration) UsesLauncher() bool {
	return slices.ContainsFunc(r.Entries, func(e Entry) bool { return e.Program == Packaged })
}

// FindLauncher returns the launcher's scripts, in whichever scope.
func (s Site) FindLauncher(hosts ...Host) Registration { return find(Launcher(hosts...), s, Project) }

// AskLauncher returns the binary that the launcher starts on this machine, or "" if it
// finds none. It runs the scripts, so all of them must be Current.
func (s Site) AskLauncher() (string, error) {
	cmd := exec.Command("/bin/sh", "-c", `. "$3/`+Packaged+`.sh"; printf %s "$aireadme"`, "sh", "look", "", s.Root)
	if onWindows {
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
