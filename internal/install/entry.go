package install

import (
	"os"
	"regexp"
	"slices"
	"strings"

	"aireadme/internal/platform/files"
)

// notOnPath is a reply that shows the user one line, and the model nothing.
const notOnPath = `'{"systemMessage":"aireadme is not on your PATH."}'`

// Command returns the line that runs program's hook on one of the host's events.
//
// Some hosts refuse a call whose hook fails, as it does without the program or if the Go
// runtime gives up. So the line ends in "exit 0", except at the start of a conversation,
// where the failure is what tells a teammate that the program is missing.
func (h Host) Command(shell Shell, program string, e Event) string {
	call := CommandName(program) + " hook " + h.Name
	switch {
	case program == Packaged:
		return h.launcherCommand(shell)
	case h.NeedsOneCommand, e.Start && shell == AnyShell && !h.ShowsStderr:
		return call
	case e.Start && program == ByName && shell == POSIX:
		return call + " || echo " + notOnPath
	case e.Start && program == ByName && shell == PowerShell:
		return "try { " + call + " } catch { " + notOnPath + " }"
	case !e.Start && program == ByName && h.ShowsStderr:
		// The first command hushes PowerShell and the redirection sh. Each is idle in the other shell.
		return "set ErrorActionPreference SilentlyContinue; " + call + " 2>${0+/dev/null}; exit 0"
	}
	return call + "; exit 0"
}

// launcherCommand returns the line that starts the launcher, whose first lines explain it.
func (h Host) launcherCommand(shell Shell) string {
	var toStart string
	if h.FollowsAgent {
		toStart = `cd "${` + h.ProjectVariable + `}"; `
	}
	switch {
	case h.NeedsOneCommand:
		return "./" + packagedCommand + " " + h.Name
	case !h.StartsAnywhere || slices.Contains(h.RootOnly, h.scope):
		// A second shell would cost a fifth of the hook's time. Without the
		// parentheses, dash would exit 2 if the file were missing.
		return toStart + "set -- hook " + h.Name + `; (. "./` + Packaged + `${0+.sh}"); exit 0`
	case shell == PowerShell:
		return "set -- hook " + h.Name + `; . "./$(git rev-parse --show-cdup)` + Packaged + `.ps1"; exit 0`
	}
	// The hook learns from its working directory where the host was started, so this stays there.
	return toStart + "sh $(test -e .git || git rev-parse --show-cdup)" + Packaged + ".sh hook " + h.Name + "; exit 0"
}

// mark returns the expression that every entry for the host matches, of any release: a program
// with the arguments "hook HOST" or "join HOST", or the launcher's "run HOST". Its group
// is the word that names the program.
func (h Host) mark() string {
	const word = `((?:'[^']*'|"[^"]*"|\\'|[^\s'";|&])+?)`
	return word + `(?: hook| join|/run) ` + regexp.QuoteMeta(h.Name)
}

// programIn returns the program that a command or script starts for the host's hook,
// or "" if it lacks the mark.
func (h Host) programIn(text string) string {
	found := regexp.MustCompile(`(?:^|\s)` + h.mark() + `(?:[\s;]|$)`).FindStringSubmatch(text)
	if found == nil {
		return ""
	}
	program := unquote(found[1])
	switch {
	case strings.Contains(text, Packaged), strings.Contains(text, packagedCommand):
		return Packaged
	case regexp.MustCompile(`^(/|\w:)`).MatchString(program):
		return program
	}
	return ByName
}

// isOurs reports whether command runs the host's hook and does nothing else, as init
// writes it or as a person would. With a command of the user's beside it, it is the user's own.
func (h Host) isOurs(command string) bool {
	const (
		// What may stand before the mark: a test for the program, a runner, the way to the launcher.
		before = `(?:command -v [^;|&]*(?:&1)? (?:\|\| exit 0;|&&) |set ErrorActionPreference \w+; )?` +
			`(?:(?:exec|npx|pnpm exec|uv run|go tool) |cd "\$\{\w+\}"; )?(?:set |sh \$\(.*--show-cdup)?`
		after = `(?: --?[\w=-]+| 2>\S+)*(?:; \(\. \S+\))?(?: \|\| (?:true|exit 0|echo '[^']*')| ?; exit 0)?`
		// Earlier releases wrote longer lines, which begin and end like this.
		longer = `(?:cd "\$\{\w+\}"; )?(?:echo "[^"]*" \| Out-Null <#|(?:if )?command -v aireadme |test -x '|` +
			`if \((?:Get-Command aireadme|Test-Path) |cd -P \.; root=).*; exit 0`
	)
	command = strings.Join(strings.Fields(command), " ")
	program := h.programIn(command)
	self, _ := os.Executable() // the user may have renamed it
	namesUs := regexp.MustCompile(`(?:^|[^\w-])aireadme\b`).MatchString(command) || files.Same(program, self)
	standsAlone := regexp.MustCompile(`^(?:` + before + h.mark() + after + `|` + longer + `)$`).MatchString(command)
	return program != "" && namesUs && standsAlone
}
