package install

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"regexp"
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

// movedNote is in users' repositories: later releases must recognise it.
const movedNote = "# Your own hook of this name is now "

// A script is one file of a registration, as its directory has it now.
type script struct {
	target
	event string
	shell Shell
	// present is the file's text if it is aireadme's, and otherwise empty.
	present string
	// own is the name of the user's hook that it has displaced, or "".
	own string
}

func (s script) name(suffix string) string {
	if s.shell == PowerShell {
		return s.event + suffix + ".ps1"
	}
	return s.event + suffix
}

func (s script) isForOtherSystem() bool { return s.name("") != ForShell(s.event, s.event+".ps1") }

// beside returns the path of a file in the script's directory.
func (s script) beside(name string) string { return filepath.Join(s.path, name) }

// file returns the script as init writes it. own is the present name of the user's hook, or "".
func (s script) file(program, own string) ownFile {
	lines := []string{signature}
	if own != "" {
		lines = append(lines, movedNote+own)
	}
	withoutProgram, runsOwn := s.Format.(Scripts).WithoutProgram(s.shell), own == s.name("-own")
	text := shebang + strings.Join(append(lines, s.posixLines(program, runsOwn, withoutProgram)...), "\n")
	if s.shell == PowerShell {
		text = strings.Join(append(lines, s.powerShellLines(program, runsOwn, withoutProgram)...), "\n")
		text = powerShellFile(text)
	}
	return ownFile{s.beside(s.name("")), s.event, program, text + "\n"}
}

const scriptNote = "# Passes the event to aireadme. Without aireadme, it reads the event and lets the task go on."

func (s script) posixLines(program string, runsOwn bool, withoutProgram string) (lines []string) {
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
		return append(lines, scriptNote, "if "+isThere+"; then", "\t"+call+" hook "+s.Name, "\texit 0", "fi",
			withoutProgram)
	}
	return append(lines,
		isThere+` || exec "$0-own"`,
		`event=$(cat)`,
		`reply=$(printf '%s\n' "$event" | "$0-own")`,
		`printf '%s\n' "$?" "$event" "$reply" | `+call+" join "+s.Name)
}

func (s script) powerShellLines(program string, runsOwn bool, withoutProgram string) (lines []string) {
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
		return append(lines, scriptNote, "if ("+isThere+") {", "    "+name+" hook "+s.Name, "    exit 0", "}",
			withoutProgram)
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
		`@("$status", $payload) + $reply | `+name+" join "+s.Name,
		`exit $LASTEXITCODE`)
}

// ours returns the script's text if it is aireadme's, or else "". One that the user has
// added to can be neither replaced nor removed without loss.
func (s script) ours() (string, error) {
	c, err := s.site.edit(s.beside(s.name("")))
	if err != nil {
		return "", nil
	}
	program := cmp.Or(s.programIn(c.Old), ByName)
	known := s.file(ByName, "").text + s.file(program, "").text + s.file(program, s.name("-own")).text
	// Each release has tested for the program in its own way before it leaves the event to the user's hook.
	fallsBack := regexp.MustCompile(`\|\| exec "\$0-own"$|\{ \$reply; exit \$status \}$`)
	var code []string
	for i, line := range strings.Split(c.Old, "\n") {
		line = strings.Trim(line, space+byteOrderMark)
		if line == "" || line[0] == '#' {
			continue
		}
		isOurs := strings.Contains(known, line+"\n") || fallsBack.MatchString(line) || s.programIn(line) != ""
		if isSigned(c.Old) && !isOurs {
			return "", &Error{
				Path:    c.Path,
				Line:    i + 1,
				Problem: "this script of aireadme's has lines of your own",
				Cure:    "delete all but yours and the #! line; init will then run your hook beside its own",
			}
		}
		code = append(code, line)
	}
	if !isSigned(c.Old) && !s.isOurs(strings.Join(code, "; ")) {
		return "", nil
	}
	return c.Old, nil
}

// scriptsIn returns each script that the host needs.
func (f Scripts) scriptsIn(t target) (all []script, err error) {
	for _, e := range t.Events {
		for _, shell := range []Shell{POSIX, PowerShell} {
			s := script{target: t, event: e.Name, shell: shell}
			if s.present, err = s.ours(); err != nil {
				return nil, err
			}
			for _, name := range []string{s.name(f.Idle), s.name("-own")} {
				if strings.Contains(s.present, movedNote+name) && files.Exists(s.beside(name)) {
					s.own = name
				}
			}
			all = append(all, s)
		}
	}
	return all, nil
}

func (f Scripts) read(t target) (entries []Entry, err error) {
	scripts, err := f.scriptsIn(t)
	for _, s := range scripts {
		if s.present != "" {
			program := t.programIn(s.present)
			entry := s.file(cmp.Or(program, ByName), s.own).entry(s.present)
			entry.OtherSystem, entry.Broken = s.isForOtherSystem(), entry.Broken || program == ""
			entries = append(entries, entry)
		}
	}
	return entries, err
}

func (f Scripts) write(t target, program string) (changes []Change, err error) {
	scripts, err := f.scriptsIn(t)
	for _, s := range scripts {
		path := s.beside(s.name(""))
		c := Change{Action: Create, Path: path}
		// Only a team needs both kinds, and a host that can run both does.
		isNeeded := program != "" && (t.scope == Project || !s.isForOtherSystem())
		switch {
		case s.present == "" && !isNeeded:
			continue
		case program == "":
			changes = append(changes, Change{Action: Delete, Path: path, Old: s.present})
			if s.own != "" {
				changes = append(changes, Change{Action: Move, Path: s.beside(s.own), To: path})
			}
			continue
		case s.present != "":
			c.Action, c.Old = Update, s.present
		case files.Exists(path):
			s.own = s.name("-own")
			if s.shell == POSIX && !isExecutable(path) {
				s.own = s.name(f.Idle)
			}
			if files.Exists(s.beside(s.own)) {
				return nil, &Error{Path: s.beside(s.own), Cure: "rename one of the two, then try again",
					Problem: "your own " + s.name("") + " would move here, but the name is taken"}
			}
			changes = append(changes, Change{Action: Move, Path: path, To: s.beside(s.own)})
		}
		changes = append(changes, s.file(program, s.own).complete(c)...)
	}
	return changes, err
}
