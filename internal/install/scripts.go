package install

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"aireadme/internal/platform/files"
)

// Scripts is the format of a directory with one script for each event: EVENT
// for Unix and EVENT.ps1 for Windows.
//
// A user's own script of that name moves aside, to EVENT-own. Ours then runs it
// and pipes its exit status, the event and its output to "aireadme join".
type Scripts struct {
	// Idle is the extension for a user's own script that is not executable. The
	// host must treat it there as before, whether it runs such scripts or not.
	Idle string
	// Join returns the host's reply to an event that the user's own hook has
	// answered. It calls ours if the task goes on.
	Join func(payload string, own Output, ours func() []byte) Output
	// WithoutProgram returns the commands that take the event and answer it on
	// a machine that lacks aireadme.
	WithoutProgram func(Shell) string
}

// ScriptVariable is the environment variable in which a script tells the hook its
// own path. Where a project's script lies shows which project the event is about.
const ScriptVariable = "AIREADME_SCRIPT"

// An Output is what a hook printed, and its exit status.
type Output struct {
	Text   string
	Status int
}

// SplitJoinInput takes apart what a script pipes to "aireadme join".
func SplitJoinInput(input string) (payload string, own Output) {
	status, rest, _ := strings.Cut(strings.TrimPrefix(input, byteOrderMark), "\n")
	own.Status, _ = strconv.Atoi(strings.TrimSpace(status))
	rest = strings.TrimPrefix(rest, byteOrderMark)
	payload, _, _ = strings.Cut(rest, "\n")
	var event json.RawMessage
	if strings.HasPrefix(rest, "{") && json.NewDecoder(strings.NewReader(rest)).Decode(&event) == nil {
		payload = string(event)
	}
	own.Text = strings.Trim(rest[len(payload):], space)
	return payload, own
}

// These lines are in users' repositories: later releases must recognise them.
const (
	signature = `# Written by "aireadme init", removed by "aireadme uninstall".`
	movedNote = "# Your own hook of this name is now "
)

// A script is one file of a registration.
type script struct {
	dir, event string
	shell      Shell
	// withoutProgram is the result of Scripts.WithoutProgram.
	withoutProgram string
	// present is the file's text if it is aireadme's, and otherwise empty.
	present string
}

func (s script) name(suffix string) string {
	if s.shell == PowerShell {
		return s.event + suffix + ".ps1"
	}
	return s.event + suffix
}

func (s script) path() string { return filepath.Join(s.dir, s.name("")) }

// These start a command that runs aireadme.
const (
	posixTellPath      = "export " + ScriptVariable + `="$0"; `
	powerShellTellPath = "$env:" + ScriptVariable + " = $PSCommandPath; "
)

// commandNote explains the command to a reviewer. The command itself is one line,
// since the first release takes any line that does not name aireadme for the user's.
const commandNote = "# Passes the event to aireadme. Without aireadme, it reads the event and lets the task go on."

// command returns the line that runs the hook. It always exits 0.
func (s script) command(host, program string) string {
	if s.shell == PowerShell {
		return fmt.Sprintf("if (%s) { %s%s hook %s } else { %s }; exit 0",
			powerShellHas(program), powerShellTellPath, powerShellCall(program), host, s.withoutProgram)
	}
	return fmt.Sprintf("%s || { %s; exit 0; }; %s%s hook %s; exit 0",
		posixHas(program), s.withoutProgram, posixTellPath, posixCall(program), host)
}

// text returns the script. own is the present name of the user's hook, or "".
func (s script) text(host, program, own string) string {
	lines := []string{signature}
	if own != "" {
		lines = append(lines, movedNote+own)
	}
	if program == Packaged {
		lines = append(lines, s.askLauncher()...)
	}
	switch {
	case own != s.name("-own"):
		lines = append(lines, commandNote, s.command(host, program))
	case s.shell == POSIX:
		lines = append(lines,
			posixHas(program)+` || exec "$0-own"`,
			`event=$(cat)`,
			`reply=$(printf '%s\n' "$event" | "$0-own")`,
			`printf '%s\n' "$?" "$event" "$reply" | `+ScriptVariable+`="$0" `+posixCall(program)+" join "+host)
	default:
		// Only a process of its own gives the user's script the event on stdin.
		lines = append(lines,
			`$own = Join-Path $PSScriptRoot '`+own+`'`,
			`$OutputEncoding = New-Object Text.UTF8Encoding $false`,
			`try { [Console]::OutputEncoding = $OutputEncoding } catch {}`,
			`$payload = (New-Object IO.StreamReader ([Console]::OpenStandardInput())).ReadToEnd()`,
			`$reply = $payload | & (Get-Process -Id $PID).Path `+
				`-NoProfile -NonInteractive -ExecutionPolicy Bypass -File $own`,
			`$status = $LASTEXITCODE`,
			`if (-not (`+powerShellHas(program)+`)) { $reply; exit $status }`,
			powerShellTellPath+`@("$status", $payload) + $reply | `+powerShellCall(program)+" join "+host,
			`exit $LASTEXITCODE`)
	}
	text := strings.Join(lines, "\n") + "\n"
	if s.shell == POSIX {
		return "#!/bin/sh\n" + text
	}
	return withMarkIfNeeded(s.shell, text)
}

// oldText returns the script as the first release wrote it.
func (s script) oldText(host, program, own string) string {
	return strings.NewReplacer(
		commandNote+"\n"+s.command(host, program), oldScriptCommand(s.shell, program, host),
		ScriptVariable+`="$0" `, "",
		powerShellTellPath, "",
	).Replace(s.text(host, program, own))
}

// askLauncher returns the lines that set $aireadme. A project's scripts lie two
// directories below its root.
func (s script) askLauncher() []string {
	if s.shell == PowerShell {
		return []string{
			`$launcher = "$PSScriptRoot/../../` + Packaged + `.ps1"`,
			`if (Test-Path -LiteralPath $launcher) { . $launcher }`,
		}
	}
	return []string{
		`root=${0%/*}/../.. aireadme=`,
		`set -- find '' "$root"`,
		`test -f "$root/` + Packaged + `.sh" && . "$root/` + Packaged + `.sh"`,
	}
}

// withMarkIfNeeded keeps Windows PowerShell from reading a script as ANSI.
func withMarkIfNeeded(shell Shell, text string) string {
	if shell == PowerShell && strings.ContainsFunc(text, func(r rune) bool { return r > 127 }) {
		return byteOrderMark + text
	}
	return text
}

// reads reports whether got is the script want. Git may have changed the line
// ends, which only sh on Unix minds.
func (s script) reads(got, want string) bool {
	if s.shell == PowerShell || runtime.GOOS == "windows" {
		got = strings.ReplaceAll(got, "\r\n", "\n")
	}
	return got == want
}

// ours returns the script's text if it is aireadme's, or else "". One that the user has
// added to can be neither replaced nor removed without loss.
func (s script) ours(h Host) (string, error) {
	host := h.Name
	c, err := h.edit(s.path())
	if err != nil || c.Action == Create {
		return "", nil
	}
	program := programIn(c.Old)
	signed := strings.Contains(c.Old, signature)
	longestScript := s.text(host, program, s.name("-own"))
	var code []string
	for i, line := range strings.Split(c.Old, "\n") {
		line = strings.Trim(line, space+byteOrderMark)
		if line == "" || line[0] == '#' {
			continue
		}
		callsUs := strings.Contains(line, "aireadme") ||
			strings.Contains(line, " hook "+host) || strings.HasSuffix(line, " join "+host)
		if signed && !callsUs && !strings.Contains(longestScript, "\n"+line+"\n") {
			return "", &Error{
				Path:    s.path(),
				Line:    i + 1,
				Problem: "this script of aireadme's has lines of your own",
				Cure:    "delete all but yours and the #! line; init will then run your hook beside its own",
			}
		}
		code = append(code, line)
	}
	command := strings.Join(code, "; ")
	if !signed && command != s.command(host, program) && !h.isOurs(command) {
		return "", nil
	}
	return c.Old, nil
}

// own returns the name of the user's hook that our script displaced.
func (f Scripts) own(s script) string {
	for _, name := range []string{s.name("-own"), s.name(f.Idle)} {
		if strings.Contains(s.present, movedNote+name) && files.Exists(filepath.Join(s.dir, name)) {
			return name
		}
	}
	return ""
}

func executable(s script) bool {
	info, err := os.Stat(s.path())
	return s.shell == PowerShell || runtime.GOOS == "windows" || err == nil && info.Mode()&0o100 != 0
}

// NativeShell returns the shell of this system's scripts.
func NativeShell() Shell {
	if runtime.GOOS == "windows" {
		return PowerShell
	}
	return POSIX
}

// scriptsIn returns each script that the host needs, as a directory has it now.
func (f Scripts) scriptsIn(h Host, dir string) (all []script, err error) {
	for _, e := range h.Events {
		for _, shell := range []Shell{POSIX, PowerShell} {
			s := script{dir: dir, event: e.Name, shell: shell, withoutProgram: f.WithoutProgram(shell)}
			if s.present, err = s.ours(h); err != nil {
				return nil, err
			}
			all = append(all, s)
		}
	}
	return all, nil
}

func (f Scripts) read(h Host, dir string) ([]Entry, error) {
	var entries []Entry
	scripts, err := f.scriptsIn(h, dir)
	for _, s := range scripts {
		if s.present == "" {
			continue
		}
		program, own := programIn(s.present), f.own(s)
		entries = append(entries, Entry{
			File:          s.path(),
			Event:         s.event,
			Program:       program,
			Current:       s.reads(s.present, s.text(h.Name, program, own)),
			Older:         s.reads(s.present, s.oldText(h.Name, program, own)),
			OtherSystem:   s.shell != NativeShell(),
			NotExecutable: !executable(s),
		})
	}
	return entries, err
}

func (f Scripts) register(h Host, dir, program string, scope Scope) ([]Change, error) {
	var changes []Change
	scripts, err := f.scriptsIn(h, dir)
	for _, s := range scripts {
		// Only a team needs both kinds, and a host that can run both does.
		if scope != Project && s.shell != NativeShell() && s.present == "" {
			continue
		}
		c := Change{Action: Create, Path: s.path(), executable: s.shell == POSIX}
		own := f.own(s)
		switch {
		case s.present != "":
			c.Action, c.Old = Update, s.present
		case files.Exists(s.path()):
			move, err := f.moveAside(s)
			if err != nil {
				return nil, err
			}
			changes, own = append(changes, move), filepath.Base(move.To)
		}
		c.New = s.text(h.Name, program, own)
		if s.reads(c.Old, c.New) {
			if executable(s) {
				continue
			}
			c.Action, c.New = MakeExecutable, c.Old
		}
		changes = append(changes, c)
	}
	return changes, err
}

func (f Scripts) moveAside(s script) (Change, error) {
	name := s.name("-own")
	if !executable(s) {
		name = s.name(f.Idle)
	}
	to := filepath.Join(s.dir, name)
	if files.Exists(to) {
		return Change{}, &Error{
			Path:    to,
			Problem: "your own " + s.name("") + " would move here, but the name is taken",
			Cure:    "rename one of the two, then try again",
		}
	}
	return Change{Action: Move, Path: s.path(), To: to}, nil
}

func (f Scripts) remove(h Host, dir string) ([]Change, error) {
	var changes []Change
	scripts, err := f.scriptsIn(h, dir)
	for _, s := range scripts {
		if s.present == "" {
			continue
		}
		changes = append(changes, Change{Action: Delete, Path: s.path(), Old: s.present})
		own := f.own(s)
		if own != "" {
			changes = append(changes, Change{Action: Move, Path: filepath.Join(dir, own), To: s.path()})
		}
	}
	return changes, err
}
