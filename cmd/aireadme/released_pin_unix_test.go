//go:build unix

package main

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"aireadme/internal/hooktest"
)

var pinFlag = flag.String("pin", "", "NAME=PROGRAM: record what a released program does in testdata/released/NAME")

// hosts returns the hosts that the release knew, as --host takes them.
func (s *stage) hosts() string {
	const first = "claude,cline,codex,gemini,copilot"
	if filepath.Base(s.release) == "d2b80be" {
		return first
	}
	return first + ",opencode,cursor"
}

// jsonCommands are the command lines whose output is pinned.
var jsonCommands = []string{
	"show --json db/1.sql db/notes.txt web/a.js .env node_modules/a.js",
	"tree --json",
	"log --json",
	"stats --json",
	"replay --json",
	"doctor --json --host claude",
	"check --format json",
	"check --format sarif",
}

// An initSetup is one way to run init.
type initSetup struct {
	name, scopeFlag string
	// byPath says that the program is not on the PATH, so that entries hold its path.
	byPath bool
}

var initSetups = []initSetup{
	{name: "init-project"},
	{name: "init-local", scopeFlag: "--local"},
	{name: "init-global", scopeFlag: "--global"},
	{name: "init-global-by-path", scopeFlag: "--global", byPath: true},
}

// run runs init or uninstall for all the pinned hosts.
func (setup initSetup) run(s *stage, command string) {
	s.onPath = !setup.byPath
	s.aireadme(strings.Fields(command + " --host " + s.hosts() + " " + setup.scopeFlag)...)
}

// pinRelease records what program writes and prints in the folder release.
func pinRelease(t *testing.T, release, program string) {
	s := newStage(t, release, program)
	s.pin("commands.txt", []byte(strings.Join(s.commandsAndFlags(), "\n")+"\n"))

	s.converse()
	var printed, records txtar.Archive
	for _, line := range jsonCommands {
		out := s.aireadme(strings.Fields(line)...)
		printed.Files = append(printed.Files, txtar.File{Name: line, Data: []byte(out)})
	}
	s.pin("json.txtar", txtar.Format(&printed))
	for _, folder := range []string{"trust", "checkpoints"} {
		records.Files = append(records.Files, txtar.File{Name: folder, Data: []byte(readText(t, s.recordPath(folder)))})
	}
	s.pin("records.txtar", txtar.Format(&records))

	for _, setup := range initSetups {
		s := newStage(t, release, program)
		setup.run(s, "init")
		s.pin(setup.name+".txtar", txtar.Format(&txtar.Archive{Files: s.files()}))
	}
}

// A stage is a scratch project and home with the input of a pinned release, and
// the program that runs there.
type stage struct {
	*testing.T
	release, program string
	scratch, project string
	onPath           bool
	calls            int
}

func newStage(t *testing.T, release, program string) *stage {
	s := &stage{T: t, release: release, program: program, onPath: true}
	scratch, err := filepath.EvalSymlinks(t.TempDir())
	s.must(err)
	s.scratch, s.project = scratch, filepath.Join(scratch, "project")
	for _, file := range s.pinnedArchive("input.txtar") {
		s.put(file)
	}
	// The place of Cline's global hooks must not depend on this machine's desktop.
	s.put(txtar.File{Name: "755 bin/xdg-user-dir", Data: []byte("#!/bin/sh\necho \"$HOME/Documents\"\n")})
	git, err := exec.LookPath("git")
	s.must(err)
	s.must(os.Symlink(git, filepath.Join(scratch, "bin", "git")))
	s.run(exec.Command(git, "init", "-q", "--template="), nil)
	return s
}

func (s *stage) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// pin writes a file of the release's folder, with no path of this machine in it.
func (s *stage) pin(name string, data []byte) {
	text := strings.NewReplacer(s.scratch, "$SCRATCH", s.program, "$PROGRAM").Replace(string(data))
	s.must(os.WriteFile(filepath.Join(s.release, name), []byte(text), 0o666))
}

// pinned reads a file of the release's folder, as if it had been made on this stage.
func (s *stage) pinned(name string) string {
	text := readText(s.T, filepath.Join(s.release, name))
	return strings.NewReplacer("$SCRATCH", s.scratch, "$PROGRAM", s.program).Replace(text)
}

func (s *stage) pinnedArchive(name string) []txtar.File {
	return txtar.Parse([]byte(s.pinned(name))).Files
}

// put writes a file whose name is like "644 project/a.txt".
func (s *stage) put(file txtar.File) {
	octal, name, _ := strings.Cut(file.Name, " ")
	mode, err := strconv.ParseUint(octal, 8, 32)
	s.must(err)
	path := filepath.Join(s.scratch, name)
	s.must(os.MkdirAll(filepath.Dir(path), 0o777))
	s.must(os.WriteFile(path, file.Data, 0o666))
	s.must(os.Chmod(path, fs.FileMode(mode)))
}

// files returns the files of the project and the home, named as put takes them.
// Of git's own files, only the list of excludes is among them.
func (s *stage) files() []txtar.File {
	var found []txtar.File
	visit := func(name string, entry fs.DirEntry, err error) error {
		s.must(err)
		if entry.IsDir() || strings.Contains(name, "/.git/") && entry.Name() != "exclude" {
			return nil
		}
		info, err := entry.Info()
		s.must(err)
		mode := "644 "
		if info.Mode()&0o100 != 0 {
			mode = "755 "
		}
		text := readText(s.T, filepath.Join(s.scratch, name))
		found = append(found, txtar.File{Name: mode + name, Data: []byte(text)})
		return nil
	}
	s.must(fs.WalkDir(os.DirFS(s.scratch), "home", visit))
	s.must(fs.WalkDir(os.DirFS(s.scratch), "project", visit))
	return found
}

// recordPath returns where the first release keeps the project's record. It does
// not ask package store, so that a change of the names there is noticed.
func (s *stage) recordPath(folder string) string {
	key := s.project
	if folder == "trust" {
		key = filepath.Join(s.project, ".git")
	}
	digest := fnv.New64a()
	fmt.Fprint(digest, key+"\x00")
	return filepath.Join(s.scratch, "state", folder, strconv.FormatUint(digest.Sum64(), 36)+".json")
}

// run returns what a command prints. It may exit 1, as check and doctor do when they find something.
func (s *stage) run(cmd *exec.Cmd, stdin []byte) string {
	s.Helper()
	path := filepath.Join(s.scratch, "bin") + ":/usr/bin:/bin"
	if s.onPath {
		path = filepath.Dir(s.program) + ":" + path
	}
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stdin, cmd.Stderr = s.project, bytes.NewReader(stdin), &stderr
	cmd.Env = append(scratchEnv(s.scratch), "PATH="+path, "CLAUDE_PROJECT_DIR="+s.project)
	out, err := cmd.Output()
	if err != nil && (cmd.ProcessState.ExitCode() != 1 || stderr.Len() > 0) {
		s.Fatalf("%s: %v\n%s%s", cmd, err, out, &stderr)
	}
	return string(out)
}

func (s *stage) aireadme(args ...string) string {
	s.Helper()
	return s.run(exec.Command(s.program, args...), nil)
}

func (s *stage) payload(frontEnd string, step hooktest.Step) []byte {
	s.calls++
	step.Session = cmp.Or(step.Session, "s1")
	step.ID, step.Serial = fmt.Sprint("call", s.calls), s.calls
	step.Cwd, step.Workspaces = s.project, []string{s.project}
	step.Transcript = filepath.Join(s.scratch, step.Session+".jsonl")
	_, payload, err := hooktest.Payload(frontEnd, step)
	s.must(err)
	return payload
}

// hook sends one event of Claude Code's, and returns the reply.
func (s *stage) hook(step hooktest.Step) string {
	return s.run(exec.Command(s.program, "hook", "claude"), s.payload("claude", step))
}

// converse trusts the project, and plays a conversation that fills the log and
// every field of the checkpoint.
func (s *stage) converse() {
	s.aireadme("trust", "--yes")
	for _, step := range []hooktest.Step{
		{Action: "prompt", Args: []string{"Add refunds."}},
		{Action: "write", Args: []string{"db/2.sql"}},
		{Action: "boundary"},
		{Action: "write", Args: []string{"db/2.sql"}, After: true},
		{Action: "read", Args: []string{".env"}, Agent: "a1"},
		{Action: "stop", Args: []string{"Refunds are in."}},
		{Action: "prompt", Args: []string{"Now test them."}},
		{Action: "shell", Args: []string{"make test"}, After: true, Failed: true},
		{Action: "stop", Args: []string{"One test fails."}},
	} {
		s.hook(step)
	}
	notes := fmt.Appendf(nil, `{"session":"s1","cwd":%[1]q,"root":%[1]q,"event":"review",`+
		`"answer":{"text":"Goal: refunds.","memo":""}}`, s.project)
	s.run(exec.Command(s.program, "hook", "claude-mod"), notes)
}

// commandsAndFlags returns what the help pages offer, as lines such as "check",
// "check --since VALUE" and "trust -y".
func (s *stage) commandsAndFlags(command ...string) []string {
	help := s.aireadme(append(command, "--help")...)
	prefix := strings.Join(append(command, ""), " ")
	var lines []string
	for _, m := range regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)( \S)?`).FindAllStringSubmatch(help, -1) {
		short, long, takesValue := m[1], m[2], m[3] != ""
		if short != "" {
			lines = append(lines, prefix+short)
		}
		if takesValue {
			long += " VALUE"
		}
		lines = append(lines, prefix+long)
	}
	_, list, _ := strings.Cut(help, "Available Commands:\n")
	list, _, _ = strings.Cut(list, "\n\n")
	for line := range strings.Lines(list) {
		name := prefix + strings.Fields(line)[0]
		lines = append(lines, name)
		lines = append(lines, s.commandsAndFlags(strings.Fields(name)...)...)
	}
	return lines
}
