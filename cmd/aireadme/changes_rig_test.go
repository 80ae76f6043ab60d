//go:build unix

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"aireadme/internal/hooktest"
)

// A workshop is a real repository in which a user and some agents work.
type workshop struct {
	*testing.T
	scratch, dir string
	env          []string
	events       int
	// peakBytes is the most memory that any call of the hook has taken.
	peakBytes int64
}

// newWorkshop commits a.ts, b.ts, 1.sql and a rule with this front matter, and
// then the further files, which come as pairs of a name and a text.
func newWorkshop(t *testing.T, frontMatter string, more ...string) *workshop {
	t.Parallel()
	scratch, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	w := &workshop{T: t, scratch: scratch, dir: filepath.Join(scratch, "project"), env: scratchEnv(scratch)}
	files := append([]string{
		"_ai_readme.md", "---\n" + frontMatter + "\n---\n", "README.md", "A project.\n", "Makefile", "test:\n\t@true\n",
		"a.ts", "const a = 1\n", "b.ts", "const b = 2\n", "1.sql", "create table one;\n",
	}, more...)
	for pair := range slices.Chunk(files, 2) {
		w.put(pair[0], pair[1])
	}
	w.sh("git init -q -b main --template= && git add -A && git commit -qm first")
	return w
}

func (w *workshop) put(name, text string) {
	path := filepath.Join(w.dir, name)
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o777)); err != nil {
		w.Fatal(err)
	}
}

func (w *workshop) text(name string) string {
	data, _ := os.ReadFile(filepath.Join(w.dir, name))
	return string(data)
}

func (w *workshop) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = w.dir, append(slices.Clip(w.env), "CLAUDE_PROJECT_DIR="+w.dir)
	return cmd
}

// sh runs a command that must succeed, with no hook around it.
func (w *workshop) sh(line string) string {
	w.Helper()
	out, err := w.command("sh", "-c", line).CombinedOutput()
	if err != nil {
		w.Fatalf("%s: %v\n%s", line, err, out)
	}
	return string(out)
}

// user runs a command as the user, who never acts within a tick of the clock that dates files.
func (w *workshop) user(line string) {
	const reactionTime = 25 * time.Millisecond
	time.Sleep(reactionTime)
	w.sh(line)
	time.Sleep(reactionTime)
}

// stateHolding returns the files of the state directory that hold a text.
func (w *workshop) stateHolding(text string) (paths []string) {
	_ = filepath.WalkDir(filepath.Join(w.scratch, "state"), func(path string, _ fs.DirEntry, _ error) error {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte(text)) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}

// An agent plays one agent of one conversation.
type agent struct {
	*workshop
	host, session, name string
	message, logged     int
}

func (w *workshop) agent(host, session string) *agent {
	a := &agent{workshop: w, host: host, session: session}
	a.prompt()
	return a
}

// A response is what the hook has made of some events.
type response struct {
	// refusal and context went to the model, and notice to the user.
	refusal, context, notice string
	agent                    *agent
}

func (o response) and(more response) response {
	return response{o.refusal + more.refusal, o.context + more.context, o.notice + more.notice, more.agent}
}

func (o response) refused() bool { return o.refusal != "" }

// orders reports whether the model is told to undo, delete or overwrite something, or where to copy from.
func (o response) orders() bool {
	return slices.ContainsFunc([]string{"Undo ", "Put it back", "delete it", "Take the line out", "/kept/"},
		func(order string) bool { return strings.Contains(o.refusal+o.context, order) })
}

// send runs the hook on one event.
func (a *agent) send(s hooktest.Step) response {
	a.Helper()
	a.events++
	s.Session, s.Agent, s.Serial, s.Message = a.session, a.name, a.events, a.message
	s.Cwd, s.Workspaces, s.Transcript = a.dir, []string{a.dir}, filepath.Join(a.scratch, a.session+".jsonl")
	hook, payload, err := hooktest.Payload(a.host, s)
	if err != nil {
		a.Fatal(err)
	}
	if payload == nil {
		return response{agent: a}
	}
	cmd := a.command(binary, "hook", hook)
	cmd.Stdin = bytes.NewReader(payload)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		a.Fatalf("the hook failed: %v\n%s", err, &stderr)
	}
	a.peakBytes = max(a.peakBytes, peakBytes(cmd.ProcessState.SysUsage().(*syscall.Rusage)))
	o := response{notice: gjson.GetBytes(out, "systemMessage").Str, agent: a}
	o.refusal, o.context = hooktest.Heard(string(out))
	a.Logf("%s%s %s %q after=%v: %s", a.session, a.name, s.Action, s.Args, s.After, out)
	return o
}

func (a *agent) prompt() response {
	a.events++
	return a.send(hooktest.Step{Action: "prompt", Args: []string{fmt.Sprint("Task ", a.events)}})
}

func (a *agent) stop() response {
	a.events++
	return a.send(hooktest.Step{Action: "stop", Args: []string{fmt.Sprint("Answer ", a.events)}})
}

// begin announces a call. It returns the function that gives its result and ends the message.
func (a *agent) begin(action string, args ...string) (before response, finish func(failed bool) response) {
	a.events++
	s := hooktest.Step{Action: action, Args: args, ID: fmt.Sprint("call", a.events)}
	before = a.send(s)
	return before, func(failed bool) response {
		all := before
		if !before.refused() {
			s.After, s.Failed = true, failed
			all = all.and(a.send(s))
		}
		all = all.and(
			a.send(hooktest.Step{Action: "boundary", Results: []hooktest.Result{{ID: s.ID, Text: all.refusal}}}),
		)
		a.message++
		return all
	}
}

// call plays a message of one call, and does the work unless the hook refuses it.
func (a *agent) call(work func() error, action string, args ...string) response {
	before, finish := a.begin(action, args...)
	return finish(!before.refused() && work() != nil)
}

// run has the agent run a command, and the user some others meanwhile.
func (a *agent) run(line string, meanwhile ...string) response {
	return a.call(func() error {
		for _, users := range meanwhile {
			a.user(users)
		}
		return a.command("sh", "-c", line).Run()
	}, "shell", line)
}

func (a *agent) write(name, text string) response {
	return a.call(func() error { a.put(name, text); return nil }, "write", name, text)
}

// acts returns what the conversation's log has gained since it was last asked, as "verb why".
func (a *agent) acts() (acts []string) {
	log := a.sh("aireadme log --json " + a.session)
	for _, act := range gjson.Get(log, "conversations.#.events.#.acts|@flatten:{\"deep\":true}").Array() {
		acts = append(acts, act.Get("verb").Str+" "+act.Get("why").Str)
	}
	acts, a.logged = acts[a.logged:], len(acts)
	return acts
}

// verdicts returns the sorted acts, since they were last asked for, that have to do with enforcement.
func (a *agent) verdicts() string {
	acts := slices.DeleteFunc(a.acts(), func(act string) bool {
		verb, _, _ := strings.Cut(act, " ")
		return slices.Contains([]string{"delivered", "repeated", "reminded", "credited"}, verb)
	})
	slices.Sort(acts)
	return strings.Join(slices.Compact(acts), ", ")
}

// expect checks the verdicts since they were last checked.
func (o response) expect(want string) response {
	o.agent.Helper()
	if got := o.agent.verdicts(); got != want {
		o.agent.Errorf("the verdicts are %q, want %q", got, want)
	}
	return o
}

// must checks one more thing about a response.
func (w *workshop) must(holds bool, what string) {
	w.Helper()
	if !holds {
		w.Errorf("it is not so that %s", what)
	}
}

// peakBytes returns the most memory that a process has taken. Only macOS counts that in bytes.
func peakBytes(usage *syscall.Rusage) int64 {
	if runtime.GOOS == "darwin" {
		return usage.Maxrss
	}
	return usage.Maxrss << 10
}
