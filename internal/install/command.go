package install

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"aireadme/internal/platform/files"
)

// An entry's program is one of these, or else the absolute path of the binary.
const (
	// ByName finds the binary on the PATH.
	ByName = "aireadme"
	// Packaged finds the project's own copy. It is the launcher's path from the root.
	Packaged = LauncherDir + "/hook"
)

// LauncherDir leads from the root to the launcher's files.
const LauncherDir = ".aireadme"

// A Shell is the language of a registered command.
type Shell int

// The shells that hosts run commands in.
const (
	POSIX Shell = iota
	PowerShell
	// AnyShell is for a host with one command for all systems.
	AnyShell
)

// onWindows says that this system's scripts are for PowerShell.
const onWindows = runtime.GOOS == "windows"

// ForShell picks the text for this system's shell.
func ForShell(posix, powerShell string) string {
	if onWindows {
		return powerShell
	}
	return posix
}

// powerShellQuotes all end a single-quoted string, unless doubled.
const powerShellQuotes = "['\u2018-\u201b]"

// QuotePowerShell returns s as a PowerShell string.
func QuotePowerShell(s string) string {
	return "'" + regexp.MustCompile(powerShellQuotes).ReplaceAllString(s, "$0$0") + "'"
}

func quotePOSIX(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" }

func needsQuotes(s string) bool { return !regexp.MustCompile(`^[\w./][\w./@-]*$`).MatchString(s) }

// Quote returns s as one word of this system's shell.
func Quote(s string) string {
	if !needsQuotes(s) {
		return s
	}
	return ForShell(quotePOSIX(s), QuotePowerShell(s))
}

// CommandName returns the word that starts a program both in sh and in PowerShell. PowerShell
// takes a word that opens with a quote for a string, so the quotes open after the first slash.
func CommandName(program string) string {
	if !strings.HasPrefix(program, "/") {
		program = strings.ReplaceAll(program, `\`, "/") // Git Bash and PowerShell both accept this
	}
	drive, rest, isPath := strings.Cut(program, "/")
	if !isPath || !needsQuotes(rest) {
		return program
	}
	return drive + "/'" + regexp.MustCompile(powerShellQuotes+"+").ReplaceAllString(rest, `'"$0"'`) + "'"
}

// unquote returns what a word of sh stands for.
func unquote(word string) string {
	return regexp.MustCompile(`'([^']*)'|"([^"]*)"|\\(')`).ReplaceAllString(word, "$1$2$3")
}

// IsProgram reports whether an entry's program is the running binary.
func (s Site) IsProgram(program string) bool {
	path, err := exec.LookPath(program)
	return err == nil && files.Same(path, s.Program)
}

// ProgramFor returns what to register. The name is preferred to the path: it
// survives upgrades and shared dotfiles, and makes the scopes' entries equal.
// A global entry never uses the launcher, which any repository could supply.
func (s Site) ProgramFor(scope Scope) string {
	needsNoPath := scope == Project || s.Package.Running || s.IsProgram(ByName)
	switch {
	case !needsNoPath:
		return s.Program
	case scope != Global && s.Package.Dir != "":
		return Packaged
	}
	return ByName
}

// AllowScripts is the command that lets Windows PowerShell run a project's scripts.
// PowerShell 7 has a policy of its own, so it names the shell that hosts start.
const AllowScripts = `powershell -NoProfile -Command "Set-ExecutionPolicy -Scope CurrentUser RemoteSigned -Force"`

// AddToPath returns the command that puts program's directory on the PATH.
func AddToPath(program string) string {
	dir := filepath.Dir(program)
	return ForShell("export PATH="+Quote(dir)+`:"$PATH"`, "$env:Path = "+QuotePowerShell(dir+";")+" + $env:Path")
}

// Edit returns the command that opens a file in the user's editor.
func Edit(file string) string { return ForShell("${EDITOR:-vi} ", "notepad ") + Quote(file) }

// Unset returns the command that removes an environment variable.
func Unset(name string) string { return ForShell("unset "+name, "Remove-Item Env:"+name) }
