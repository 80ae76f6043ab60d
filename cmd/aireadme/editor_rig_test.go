//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// An editor plays Cline's extension. It sends recorded events through the scripts
// that init has written, in the directories where the extension starts them.
type editor struct {
	*testing.T
	editorSetup
	scratch, home string
	// project is the open folder, and other is the one that stale roots name.
	project, other string
	task           string
	events         int
}

// An editorSetup is one way in which the extension meets the hook.
type editorSetup struct {
	engine string // "classic" or "sdk"
	scope  string // "project", "global", or "old" for a project script that does not tell its path
	roots  string // "right", "absent" or "stale"
}

const (
	editorHardRule = "Never edit a shipped migration."
	editorSecret   = "hunter2-FAKE-VALUE-9431"
	initSQL        = "CREATE TABLE orders (\n    status      TEXT NOT NULL\n);\n"
)

func newEditor(t *testing.T, setup editorSetup) *editor {
	t.Parallel()
	e := &editor{T: t, editorSetup: setup}
	scratch, err := filepath.EvalSymlinks(t.TempDir())
	e.must(err)
	e.scratch, e.home = scratch, filepath.Join(scratch, "home")
	e.project, e.other = filepath.Join(e.home, "project"), filepath.Join(e.home, "other")
	e.newTask()

	e.put(".aireadme.toml", "[guard]\nsecrets = [\".env\"]\n")
	e.put(".env", "DB_PASSWORD="+editorSecret+"\n")
	e.put("migration/_ai_readme_hard.md", "---\nprotect: \"*.sql\"\nforbid: DROP TABLE\n---\n"+editorHardRule+"\n")
	e.put("migration/001_init.sql", initSQL)
	e.put("src/order/_ai_readme.md", "How orders work.\n")
	e.put("src/order/Domain/Order.php", "<?php\n")
	e.put("../other/_ai_readme_hard.md", "The rule of another project.\n")
	e.commit(e.project)
	e.commit(e.other)
	if e.scope == "global" {
		e.run(e.project, nil, binary, "init", "--host", "cline", "--global")
		return e
	}
	for _, dir := range []string{e.project, e.other} {
		e.run(dir, nil, binary, "init", "--host", "cline")
	}
	return e
}

func (e *editor) must(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

// put writes a file, whose name is absolute or starts at the project.
func (e *editor) put(name, text string) {
	if !filepath.IsAbs(name) {
		name = filepath.Join(e.project, name)
	}
	e.must(os.MkdirAll(filepath.Dir(name), 0o777))
	e.must(os.WriteFile(name, []byte(text), 0o666))
}

func (e *editor) commit(dir string) {
	e.run(dir, nil, "sh", "-c", "git init -q && git add -A && git commit -q -m files")
}

func (e *editor) command(dir string, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = dir, scratchEnv(e.scratch)
	return cmd
}

func (e *editor) run(dir string, stdin []byte, program string, args ...string) string {
	e.Helper()
	cmd := e.command(dir, program, args...)
	cmd.Stdin = bytes.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	if err != nil {
		e.Fatalf("%s %s: %v\n%s", program, args, err, out)
	}
	return string(out)
}

// doctor returns the report as JSON, whether it has problems or not.
func (e *editor) doctor() gjson.Result {
	out, _ := e.command(e.project, binary, "doctor", "--json").Output()
	return gjson.ParseBytes(out)
}

func (e *editor) newTask() {
	e.events++
	e.task = "179821313" + strconv.Itoa(1000+e.events)
	if e.engine == "sdk" {
		e.task = "conv_" + e.task + "_a"
	}
}

// payload returns a recorded event of this engine, as it would be here. changes
// are pairs of texts to replace in it.
func (e *editor) payload(name string, changes ...string) []byte {
	path := filepath.Join("..", "..", "adapters", "cline", "testdata", "ext-"+e.engine+"-"+name+".json")
	recorded := strings.NewReplacer(changes...).Replace(readText(e.T, path))
	var fields map[string]any
	e.must(json.Unmarshal([]byte(strings.ReplaceAll(recorded, "/home/user", e.home)), &fields))
	e.events++
	fields["taskId"], fields["timestamp"] = e.task, strconv.Itoa(1798213135588+e.events)
	switch e.roots {
	case "right":
		fields["workspaceRoots"] = []string{e.project}
	case "stale":
		fields["workspaceRoots"] = []string{e.other}
	default:
		delete(fields, "workspaceRoots")
	}
	payload, err := json.Marshal(fields)
	e.must(err)
	return payload
}

// An answer is what all the scripts of one event have replied.
type answer struct {
	context, reason string
	cancelled       bool
}

// send runs every script that the extension would run for a recorded event.
func (e *editor) send(name string, changes ...string) answer {
	e.Helper()
	event, _, _ := strings.Cut(name, "-")
	payload := e.payload(name, changes...)
	var a answer
	for _, dir := range e.startDirs() {
		reply := gjson.Parse(e.runScript(dir, event, payload))
		context, message := reply.Get("contextModification").Str, reply.Get("errorMessage").Str
		if e.engine == "classic" && strings.TrimSpace(context+message) == "" {
			e.Fatalf("%s: the reply %q would leave the panel at Running", name, reply.Raw)
		}
		a.context += context
		if reply.Get("cancel").Bool() {
			a.cancelled, a.reason = true, message
		}
	}
	if strings.Contains(a.context+a.reason, editorSecret) || strings.Contains(a.context, "another project") {
		e.Fatalf("%s: the reply has what it must not: %+v", name, a)
	}
	return a
}

// startDirs returns the directory of each script that gets an event.
func (e *editor) startDirs() []string {
	switch {
	case e.roots != "stale":
		return []string{e.project}
	case e.scope != "global":
		return []string{e.other, e.project} // the scripts of the stale root run too
	case e.engine == "sdk":
		return []string{e.other}
	}
	// The classic engine works in the folder where it starts a global hook.
	return []string{e.project}
}

func (e *editor) runScript(dir, event string, payload []byte) string {
	e.Helper()
	script := filepath.Join(dir, ".clinerules", "hooks", event)
	switch e.scope {
	case "old":
		return e.run(dir, payload, binary, "hook", "cline")
	case "global":
		script = filepath.Join(e.home, "Documents", "Cline", "Hooks", event)
		if _, err := os.Stat(script); err != nil {
			script = filepath.Join(e.home, "Cline", "Hooks", event) // this system has no documents folder
		}
	}
	return e.run(dir, payload, script)
}

// call sends the two events of a call, with work between them, and returns what
// the model is told.
func (e *editor) call(pre, post string, work func(), changes ...string) string {
	e.Helper()
	if a := e.send("PreToolUse-"+pre, changes...); a.cancelled {
		e.Fatalf("%s ended the task: %s", pre, a.reason)
	}
	if work != nil {
		work()
	}
	return e.send("PostToolUse-"+post, changes...).context
}

// tool picks the name of a recording for this engine.
func (e *editor) tool(classic, sdk string) string {
	if e.engine == "sdk" {
		return sdk
	}
	return classic
}

// read plays the recorded read of src/order/Domain/Order.php.
func (e *editor) read(changes ...string) string {
	e.Helper()
	tool := e.tool("read_file", "read_files")
	return e.call(tool, tool, nil, changes...)
}

// earliestText sends a prompt, and returns the first text that can reach the model
// from then on. In the SDK engine that comes with the next result.
func (e *editor) earliestText(prompt string, changes ...string) string {
	e.Helper()
	a := e.send(prompt, changes...)
	if a.cancelled {
		e.Fatalf("%s ended the task: %s", prompt, a.reason)
	}
	if e.engine == "classic" {
		return a.context
	}
	return e.read()
}

// write plays the recorded write of migration/002_note.sql.
func (e *editor) write(work func(), changes ...string) string {
	e.Helper()
	tool := e.tool("write_to_file", "editor")
	return e.call(tool, tool, work, changes...)
}

// edit plays the recorded edit of migration/001_init.sql. The SDK engine reports
// one that found nothing like any other.
func (e *editor) edit(work func()) string {
	e.Helper()
	return e.call(e.tool("replace_in_file", "editor-replace"), e.tool("replace_in_file", "editor-failed"), work)
}

func (e *editor) has(text string, wanted ...string) {
	e.Helper()
	for _, want := range wanted {
		if !strings.Contains(text, want) {
			e.Errorf("%q is missing from:\n%s", want, text)
		}
	}
}

func (e *editor) lacks(text, unwanted string) {
	e.Helper()
	if strings.Contains(text, unwanted) {
		e.Errorf("%q is in:\n%s", unwanted, text)
	}
}
