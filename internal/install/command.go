package install

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"aireadme/internal/platform/files"
)

// An entry's program is one of these, or else the absolute path of the binary.
const (
	// ByName finds the binary on the PATH.
	ByName = "aireadme"
	// Packaged finds the project's own copy. It is the launcher's path from the root,
	// less the extension for each shell.
	Packaged = ".aireadme/hook"
)

// A Shell is the language of a registered command.
type Shell int

// The shells that hosts run commands in.
const (
	POSIX Shell = iota
	PowerShell
	// AnyShell is for a host with one command for all systems.
	AnyShell
)

func posixHas(program string) string {
	switch program {
	case ByName:
		return "command -v aireadme >/dev/null"
	case Packaged:
		return `test -n "$aireadme"`
	}
	return "test -x " + posixCall(program)
}

func posixCall(program string) string {
	switch program {
	case ByName:
		return program
	case Packaged:
		return `"$aireadme"`
	}
	return quotePOSIX(forwardSlashes(program))
}

func quotePOSIX(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" }

func powerShellHas(program string) string {
	switch program {
	case ByName:
		return "Get-Command aireadme -Type Application -ea 0"
	case Packaged:
		return "$aireadme"
	}
	return "Test-Path -LiteralPath " + QuotePowerShell(forwardSlashes(program))
}

func powerShellCall(program string) string {
	switch program {
	case ByName:
		return program
	case Packaged:
		return "& $aireadme"
	}
	return "& " + QuotePowerShell(forwardSlashes(program))
}

// powerShellQuotes all end a single-quoted string, unless doubled.
const powerShellQuotes = "'\u2018\u2019\u201a\u201b"

// QuotePowerShell returns s as a PowerShell string.
func QuotePowerShell(s string) string {
	for _, q := range strings.Split(powerShellQuotes, "") {
		s = strings.ReplaceAll(s, q, q+q)
	}
	return "'" + s + "'"
}

// forwardSlashes writes a Windows path in the form that Git Bash and
// PowerShell both accept. In a Unix path a backslash is part of a name.
func forwardSlashes(path string) string {
	if strings.HasPrefix(path, "/") {
		return path
	}
	return strings.ReplaceAll(path, `\`, "/")
}

// programIn returns the program that a command or script of ours starts.
func programIn(text string) string {
	if strings.Contains(text, "/"+Packaged) {
		return Packaged
	}
	program := posixStringAfter("test -x ", text)
	if program != "" {
		return program
	}
	m := regexp.MustCompile(`Test-Path -LiteralPath '((?:[^']|'')*)'`).FindStringSubmatch(text)
	if m != nil {
		for _, q := range strings.Split(powerShellQuotes, "") {
			m[1] = strings.ReplaceAll(m[1], q+q, q)
		}
		return m[1]
	}
	return ByName
}

// posixStringAfter returns the single-quoted string that follows a match of an expression, or "".
func posixStringAfter(expression, text string) string {
	m := regexp.MustCompile(expression + `'((?:[^']|'\\'')*)'(?:\s|$)`).FindStringSubmatch(text)
	if m == nil {
		return ""
	}
	return strings.ReplaceAll(m[1], `'\''`, "'")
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
	if NativeShell() == PowerShell {
		return "$env:Path = " + QuotePowerShell(dir+";") + " + $env:Path"
	}
	return "export PATH=" + Quote(dir) + `:"$PATH"`
}

// Quote returns s as one word of this system's shell.
func Quote(s string) string {
	switch {
	case regexp.MustCompile(`^[\w./][\w./@-]*$`).MatchString(s):
		return s
	case NativeShell() == PowerShell:
		return QuotePowerShell(s)
	}
	return quotePOSIX(s)
}
