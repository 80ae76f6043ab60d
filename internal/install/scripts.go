package install

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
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
	// WithoutProgram returns the lines that take the event and answer it on
	// a machine that lacks aireadme.
	WithoutProgram func(Shell) []string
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

// movedNote is in users' repositories: later releases must recognise it.
const movedNote = "# Your own hook of this name is now "

// A script is one file of a registration.
type script struct {
	dir, event string
	shell      Shell
	// withoutProgram is the result of Scripts.WithoutProgram.
	withoutProgram []string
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

// text returns the script. own is the present name of the user's hook, or "".
func (s script) text(host, program, own string) string {
	lines := []string{signature}
	if own != "" {
		lines = append(lines, movedNote+own)
	}
	if s.shell == PowerShell {
		lines = append(lines, s.powerShellLines(host, program, own == s.name("-own"))...)
		return powerShellFile(strings.Join(lines, "\n") + "\n")
	}
	lines = append(lines, s.posixLines(host, program, own == s.name("-own"))...)
	return shebang + strings.Join(lines, "\n") + "\n"
}

const scriptNote = "# Passes the event to aireadme. Without aireadme, it reads the event and lets the task go on."

func (s script) posixLines(host, program string, runsOwn bool) (lines []string) {
	name := CommandName(program)
	if program == Packaged {
		// A project's scripts lie two directories below its root.
		name, lines = `"$aireadme"`, []string{
			`root=${0%/*}/../.. aireadme=`,
			`set -- find '' "$root"`,
			`test -f "$root/` + Packaged + `.sh" && . "$root/` + Packaged + `.sh"`,
		}
	}
	isThere := "test -x " + name
	if program == ByName {
		isThere = "command -v aireadme >/dev/null"
	}
	call := ScriptVariable + `="$0" ` + name
	if !runsOwn {
		return slices.Concat(lines, []string{scriptNote, "if " + isThere + "; then", "\t" + call + " hook " + host},
			[]string{"\texit 0", "fi"}, s.withoutProgram)
	}
	return append(lines,
		isThere+` || exec "$0-own"`,
		`event=$(cat)`,
		`reply=$(printf '%s\n' "$event" | "$0-own")`,
		`printf '%s\n' "$?" "$event" "$reply" | `+call+" join "+host)
}

func (s script) powerShellLines(host, program string, runsOwn bool) (lines []string) {
	name := CommandName(program)
	isThere := "Test-Path -LiteralPath " + name
	switch program {
	case ByName:
		isThere = "Get-Command aireadme -Type Application -ea 0"
	case Packaged:
		name, isThere, lines = "& $aireadme", "$aireadme", []string{
			`$launcher = "$PSScriptRoot/../../` + Packaged + `.ps1"`,
			`if (Test-Path -LiteralPath $launcher) { . $launcher }`,
		}
	}
	lines = append(lines, "$env:"+ScriptVariable+" = $PSCommandPath")
	if !runsOwn {
		return slices.Concat(lines, []string{scriptNote, "if (" + isThere + ") {", "    " + name + " hook " + host},
			[]string{"    exit 0", "}"}, s.withoutProgram)
	}
	// Only a process of its own gives the user's script the event on stdin.
	return append(lines,
		`$own = Join-Path $PSScriptRoot '`+s.name("-own")+`'`,
		`$OutputEncoding = New-Object Text.UTF8Encoding $false`,
		`try { [Console]::OutputEncoding = $OutputEncoding } catch {}`,
		`$payload = (New-Object IO.StreamReader ([Console]::OpenStandardInput())).ReadToEnd()`,
		`$reply = $payload | & (Get-Process -Id $PID).Path `+
			`-NoProfile -NonInteractive -ExecutionPolicy Bypass -File $own`,
		`$status = $LASTEXITCODE`,
		`if (-not (`+isThere+`)) { $reply; exit $status }`,
		`@("$status", $payload) + $reply | `+name+" join "+host,
		`exit $LASTEXITCODE`)
}

// ours returns the script's text if it is aireadme's, or else "". One that the user has
// added to can be neither replaced nor removed without loss.
func (s script) ours(h Host) (string, error) {
	c, err := h.edit(s.path())
	if err != nil {
		return "", nil
	}
	program := cmp.Or(h.programIn(c.Old), ByName)
	known := s.text(h.Name, ByName, "") + s.text(h.Name, program, "") + s.text(h.Name, program, s.name("-own"))
	// Each release has tested for the program in its own way before it leaves the event to the user's hook.
	fallsBack := regexp.MustCompile(`\|\| exec "\$0-own"$|\{ \$reply; exit \$status \}$`)
	var code []string
	for i, line := range strings.Split(c.Old, "\n") {
		line = strings.Trim(line, space+byteOrderMark)
		if line == "" || line[0] == '#' {
			continue
		}
		isOurs := strings.Contains(known, line+"\n") || fallsBack.MatchString(line) || h.programIn(line) != ""
		if isSigned(c.Old) && !isOurs {
			return "", &Error{
				Path:    s.path(),
				Line:    i + 1,
				Problem: "this script of aireadme's has lines of your own",
				Cure:    "delete all but yours and the #! line; init will then run your hook beside its own",
			}
		}
		code = append(code, line)
	}
	if !isSigned(c.Old) && !h.isOurs(strings.Join(code, "; ")) {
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
		program := cmp.Or(h.programIn(s.present), ByName)
		entry := ownFile{s.path(), s.text(h.Name, program, f.own(s))}.entry(s.present)
		entry.Event, entry.Program, entry.OtherSystem = s.event, program, s.shell != NativeShell()
		entry.Broken = entry.Broken || h.programIn(s.present) == ""
		entries = append(entries, entry)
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
		c := Change{Action: Create, Path: s.path()}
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
		changes = append(changes, ownFile{s.path(), s.text(h.Name, program, own)}.complete(c)...)
	}
	return changes, err
}

func (f Scripts) moveAside(s script) (Change, error) {
	name := s.name("-own")
	if s.shell == POSIX && !isExecutable(s.path()) {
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
