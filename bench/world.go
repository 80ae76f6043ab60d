//go:build unix

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"aireadme/internal/hooktest"
)

const (
	deepFile       = "src/order/domain/order.go"
	readingCommand = "cd src/order && grep -n Total domain/order.go | head -20 && " +
		"sed -n 1,40p domain/order.go && ls domain 2>&1"
	opaqueCommand = "cd src/order && grep -n Total domain/order.go | head -20 && " +
		"sed -i 's/Total/Sum/' domain/order.go && go test ./... 2>&1"
)

// A world is a project and a conversation in it.
type world struct{ dir, root, binary string }

func (s *site) emptyWorld(name string) world {
	w := world{filepath.Join(s.dir, name), filepath.Join(s.dir, name, "project"), s.binary}
	must(output("git", "init", "-q", w.root))
	return w.withTranscript(100 << 10)
}

// newWorld returns one with a chain of eight rules, which the conversation has seen.
func (s *site) newWorld(name string) world {
	w := s.emptyWorld(name)
	for i, dir := range []string{".", "src", "src/order", "src/order/domain"} {
		points := strings.Repeat("- Keep money in cents, and name things as the business does.\n", 20)
		text := fmt.Sprintf("# Level %d\n\n", i) + points
		w.put(dir+"/_ai_readme_hard.md", text)
		w.put(dir+"/_ai_readme.md", "---\ndescription: Notes on "+dir+"\n---\n"+text)
	}
	w.put(deepFile, source(2<<10))
	w.settle(step("write", deepFile))
	w.expect(step("shell", opaqueCommand), "Level 3")
	return w
}

func step(action string, args ...string) hooktest.Step {
	return hooktest.Step{Action: action, Args: args}
}

// settle repeats a call until its holds and reminders are over.
func (w world) settle(call hooktest.Step) {
	const maxMessages = 20
	reply := ""
	for i := range maxMessages {
		call.ID = fmt.Sprint("settling", i)
		reply = w.send(call)
		w.send(hooktest.Step{Action: "boundary", Session: call.Session})
		if reply == "" {
			return
		}
	}
	check(fmt.Errorf("the conversation in %s does not settle: %.200s", w.root, reply))
}

// expect makes sure that a row measures what it says, by a call in another conversation.
func (w world) expect(call hooktest.Step, text string) {
	call.Session = "other " + text
	reply := w.send(call)
	if !strings.Contains(reply, text) {
		check(fmt.Errorf("in %s, the reply lacks %q: %.200s", w.root, text, reply))
	}
}

func (w world) put(name, text string) { put(filepath.Join(w.root, name), text) }

func put(path, text string) {
	check(os.MkdirAll(filepath.Dir(path), 0o700))
	check(os.WriteFile(path, []byte(text), 0o600))
}

// sourceLine has the quotes and line end that JSON has to escape.
const sourceLine = "\tfmt.Println(\"the total of the order is\", order.Total())\n"

// source returns about size bytes of code.
func source(size int) string { return strings.Repeat(sourceLine, size/len(sourceLine)) }

func (w world) transcript() string { return filepath.Join(w.dir, "transcript.jsonl") }

func (w world) withTranscript(size int) world {
	line := fmt.Sprintf(`{"type":"user","message":{"content":%q}}`+"\n", source(4<<10))
	put(w.transcript(), strings.Repeat(line, size/len(line)))
	check(hooktest.CountTokens(hooktest.Step{Transcript: w.transcript()}, 20000))
	return w
}

func (w world) withFiles(n int) world {
	for i := range n {
		put(filepath.Join(w.root, fmt.Sprintf("src/p%d/m%d/f%d.go", i/1000, i/20%50, i%20)), "package m\n")
	}
	w.commit()
	return w
}

func (w world) commit() {
	must(output("git", "-C", w.root, "add", "-A"))
	must(output("git", "-C", w.root, "-c", "user.name=bench", "-c", "user.email=bench@example.com",
		"-c", "commit.gpgsign=false", "-c", "gc.auto=0", "commit", "-qm", "Add the files"))
}

// afterEvents plays a conversation of n events.
func (w world) afterEvents(n int) world {
	for i := range n / 3 {
		call := hooktest.Step{Action: "read", Args: []string{fmt.Sprintf("src/order/f%d.go", i)}, ID: fmt.Sprint(i)}
		w.send(call)
		call.After, call.Output = true, "package order"
		w.send(call)
		w.send(hooktest.Step{Action: "boundary"})
	}
	return w
}

func (w world) env() []string { return w.envWithPath(os.Getenv("PATH")) }

func (w world) envWithPath(path string) []string {
	return []string{
		"PATH=" + path,
		"HOME=" + w.dir,
		"AIREADME_STATE_DIR=" + filepath.Join(w.dir, "state"),
		"CLAUDE_PROJECT_DIR=" + w.root,
	}
}

func (w world) event(s hooktest.Step) []byte {
	s.Session, s.ID = cmp.Or(s.Session, "bench"), cmp.Or(s.ID, "call")
	s.Cwd, s.Transcript = w.root, w.transcript()
	_, payload, err := hooktest.Payload("claude", s)
	check(err)
	return payload
}

var fileEdit = step("edit", deepFile, "order.Total()", "order.Sum()")

func (w world) fileEvent() *subject { return w.hook(fileEdit) }

func (w world) send(s hooktest.Step) string {
	cmd := exec.Command(w.binary, "hook", "claude")
	cmd.Dir, cmd.Env, cmd.Stdin = w.root, w.env(), bytes.NewReader(w.event(s))
	return string(must(cmd.Output()))
}

func (w world) subject(event hooktest.Step, argv ...string) *subject {
	argv[0] = must(exec.LookPath(argv[0]))
	stdin := must(os.CreateTemp(w.dir, event.Action+"-*.json"))
	must(stdin.Write(w.event(event)))
	check(stdin.Close())
	return &subject{dir: w.root, argv: argv, env: w.env(), stdin: stdin.Name()}
}

// hook times an event. Each run has a new ID, or the hook would take it for one that it has answered.
func (w world) hook(event hooktest.Step) *subject {
	s := w.subject(event, w.binary, "hook", "claude")
	s.prepare = func() {
		event.ID = fmt.Sprint("run", rand.Uint64())
		put(s.stdin, string(w.event(event)))
	}
	return s
}

func (w world) command(name string) *subject { return w.program(w.binary, name) }

// program times any program, which gets the file event.
func (w world) program(argv ...string) *subject { return w.subject(fileEdit, argv...) }

// newEachRun times a step that must be new each time: a result gets a new ID, and a
// call a new conversation.
func (w world) newEachRun(step hooktest.Step) *subject {
	s, serial := w.hook(step), 0
	s.prepare = func() {
		serial++
		step.ID = fmt.Sprint("fresh", serial)
		if step.After {
			w.send(hooktest.Step{Action: "boundary"})
		} else {
			step.Session = step.ID
		}
		put(s.stdin, string(w.event(step)))
	}
	return s
}

// withGuards switches the guards and memory on, and has a rule forbid something.
func (w world) withGuards() world {
	w.put(".aireadme.toml",
		"[guard]\nsecrets = [\".env\", \".env.*\", \"!.env.example\"]\nstubs = true\n"+
			"[memory]\ncheckpoint = true\nask_lessons = true\n")
	w.put("src/_ai_readme_hard.md", "---\nforbid: 'float(32|64)'\n---\nKeep money in cents.\n")
	w.settle(step("write", deepFile))
	return w
}
