package install

import (
	"os"
	"regexp"
	"strings"

	"aireadme/internal/platform/files"
)

// notFound is a reply that shows the user what a shell would say, and the model nothing.
const notFound = `'{"systemMessage":"aireadme: not found"}'`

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
		// A compaction causes the start event too, and by then the user has been told.
		return call + ` || grep -q '"compact"' || echo ` + notFound
	case e.Start && program == ByName && shell == PowerShell:
		return "try { " + call + " } catch { " + notFound + " }"
	case !e.Start && program == ByName && h.ShowsStderr:
		// The first command hides PowerShell's complaint of a missing program, and the redirection
		// hides that of sh. Neither has an effect in the other shell.
		return "set ErrorActionPreference SilentlyContinue; " + call + " 2>${0+/dev/null}; exit 0"
	}
	return call + "; exit 0"
}

// launcherCommand returns the line that starts the launcher. The top of launcher/hook.sh
// explains how one line serves both sh and PowerShell.
func (h Host) launcherCommand(shell Shell) string {
	var toStart string
	if h.FollowsAgent {
		toStart = `cd "${` + h.ProjectVariable + `}"; `
	}
	switch {
	case h.NeedsOneCommand:
		return "./" + LauncherDir + "/run " + h.Name
	case !h.StartsAnywhere:
		// The host's shell reads the script itself, since starting another would add a fifth to
		// the hook's time. Without the parentheses, dash would exit 2 if the file were missing.
		return toStart + "set -- hook " + h.Name + `; (. "./` + Packaged + `${0+.sh}"); exit 0`
	case shell == PowerShell:
		return "set -- hook " + h.Name + `; . "./$(git rev-parse --show-cdup)` + Packaged + `.ps1"; exit 0`
	}
	// Git names the way up to the root. The line does not change to it, since the hook learns from
	// its working directory where the host was started.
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
	case regexp.MustCompile(`\.aireadme/(?:hook[.$]|run )`).MatchString(text):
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
		// What earlier releases wrote around the call: a half for PowerShell, a notice, a search for the root.
		wrapping = `^echo "[^"]*" \| Out-Null <#" >/dev/null; | #>; if \(.*\}; exit 0$|` +
			`^if command -v aireadme >/dev/null; then |; else [^;]*; fi|cd -P \.; root=.*?; done; | "\$\{root:=\.\}"`
		// What may stand before the mark: a test for the program, a runner, the way to the launcher.
		test   = `(?:command -v|test -x) (?:'[^']*'|[^;|&])*(?:&1)? (?:\|\| exit 0;|&&) `
		before = `(?:` + test + `|set ErrorActionPreference \w+; )?` +
			`(?:(?:exec|npx|pnpm exec|uv run|go tool) |cd "\$\{\w+\}"; )?(?:set |sh \$\([^;]*--show-cdup)?`
		// What may follow it: flags, the launcher, and what to do without the program.
		after = `(?: --?[\w=-]+| 2>\S+)*(?:; \(\. "[^" ]*\.aireadme/hook[.$]\S+\))?` +
			`(?: \|\| (?:true|exit 0|grep -q \S+|echo '[^']*'))*(?: ?; exit 0)?`
	)
	command = strings.Join(strings.Fields(command), " ")
	for wrapped := regexp.MustCompile(wrapping); wrapped.MatchString(command); {
		command = wrapped.ReplaceAllString(command, "")
	}
	found := regexp.MustCompile(`^` + before + h.mark() + after + `$`).FindStringSubmatch(command)
	return found != nil && (h.programIn(command) == Packaged || isOurBinary(unquote(found[1])))
}

// isOurBinary reports whether a program is aireadme itself, and not a script of the user's that
// is named after it. In a full path the name may have a suffix, as in /opt/aireadme-0.2.0.
func isOurBinary(program string) bool {
	const (
		plain      = `(?:^|[/\\])aireadme(?:@\S+)?`
		withSuffix = `^(?:/|\w:).*\baireadme[-_](?:[\w-]|\.\d)+`
	)
	self, _ := os.Executable() // the user may have given it any name
	return regexp.MustCompile(`(?:`+plain+`|`+withSuffix+`)(?:\.exe)?$`).MatchString(program) ||
		files.Same(program, self)
}
