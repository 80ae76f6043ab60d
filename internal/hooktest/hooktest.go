// Package hooktest plays a host's part for tests: it builds the binary, makes
// payloads in each host's shape, and reads the replies. It shows what the hook
// answers. What a host then does is tested against the real one, in e2e.
package hooktest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// Build compiles aireadme into dir as a release is compiled, and returns its path. With
// AIREADME_TEST_RACE set, the program has the race detector.
func Build(dir string) (string, error) {
	if err := DependOnSources(); err != nil {
		return "", err
	}
	binary := filepath.Join(dir, "aireadme")
	if runtime.GOOS == "windows" {
		binary += ".exe"
	}
	cmd := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", binary, "aireadme/cmd/aireadme")
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if os.Getenv("AIREADME_TEST_RACE") != "" {
		cmd.Env = append(cmd.Env, "CGO_ENABLED=1", "GOFLAGS=-race "+os.Getenv("GOFLAGS"))
	}
	out, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("building aireadme: %w\n%s", err, out)
	}
	return binary, nil
}

// DependOnSources makes the running test's cached result depend on the program's
// sources. Go's cache knows which directories a test has listed, but not what a
// compiler that it started has read. It does not watch TestMain either, so tests
// of a program that was built there must call this themselves.
func DependOnSources() error {
	const format = `{{if and .Module .Module.Main}}{{.Dir}}{{"\n"}}{{.Module.GoMod}}{{"\n"}}` +
		`{{range .EmbedFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`
	out, err := exec.Command("go", "list", "-deps", "-f", format, "aireadme/cmd/aireadme").Output()
	if err != nil {
		return fmt.Errorf("listing aireadme's packages: %w", err)
	}
	for line := range strings.Lines(string(out)) {
		// For a directory that was opened, the cache notes the size and time of each file in it.
		source, err := os.Open(strings.TrimSpace(line))
		if err != nil {
			return err
		}
		source.Close()
	}
	return nil
}

// Main is a TestMain for tests of the built program. It puts the program's path
// in *binary, runs the tests and exits.
func Main(m interface{ Run() int }, binary *string) {
	dir, err := os.MkdirTemp("", "aireadme-test")
	if err == nil {
		*binary, err = Build(dir)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	code := m.Run()
	os.RemoveAll(dir)
	os.Exit(code)
}

// A Step is one event of a conversation, in no host's terms.
type Step struct {
	// Action and Args are one of:
	//
	//	start [SOURCE]   prompt TEXT   boundary   stop [ANSWER [prolonged]]
	//	read PATH   search PATH   write PATH [CONTENT]   edit PATH OLD NEW
	//	shell COMMAND   skill COMMAND   patch TEXT   tool NAME JSON
	Action string
	Args   []string

	// After makes it the event that follows the call, with this result.
	After, Failed bool
	Output        string
	// Job names work in the background that a command has become, or that still runs at a
	// stop, in Claude Code. JobType is its kind there.
	Job, JobType string

	Session, Agent, AgentType, ID string
	// Message counts the model's messages, and Serial the events.
	Message, Serial int
	Cwd, Transcript string
	Workspaces      []string
	// Results holds, for a boundary, the calls of the message.
	Results []Result
}

// A Result is what the model is shown for one call.
type Result struct {
	ID   string `json:"tool_use_id"`
	Text string `json:"tool_response"`
}

// IsCall reports whether the step uses a tool.
func (s Step) IsCall() bool {
	return !slices.Contains([]string{"start", "prompt", "boundary", "stop"}, s.Action)
}

func (s Step) arg(i int, otherwise string) string {
	if i < len(s.Args) {
		return s.Args[i]
	}
	return otherwise
}

// moments returns the names that the step's event may have in a [frontEnd], the most specific first.
func (s Step) moments() []string {
	switch {
	case s.IsCall() && s.Failed:
		return []string{"failed", "after"}
	case s.IsCall() && s.After:
		return []string{"after"}
	case s.IsCall():
		return []string{s.Action, "before"}
	case s.Action == "start" && s.arg(0, "") == "compact":
		return []string{"compact", "start"}
	case s.Action == "start" && s.Agent != "" && len(s.Args) == 0:
		return []string{"subagent", "start"}
	}
	return []string{s.Action}
}

// values are what a payload's $NAME may stand for.
type values map[string]any

func (s Step) values() values {
	first, second, third := s.arg(0, ""), s.arg(1, "x\n"), s.arg(2, "")
	stamp := 1798194162976 + int64(s.Serial)
	jobs := []values{}
	if s.Job != "" {
		jobs = append(jobs, values{"id": s.Job, "type": s.JobType, "status": "running"})
	}
	return values{
		"session": s.Session, "task": "conv_" + s.Session + s.Agent,
		"agent": s.Agent, "agentType": cmp.Or(s.AgentType, "general-purpose"),
		"cwd": s.Cwd, "workspaces": s.Workspaces, "transcript": s.Transcript,
		"time": stamp, "timeText": time.UnixMilli(stamp).UTC(),
		"id": s.ID, "iteration": s.Message + 1, "messageID": fmt.Sprint("msg_", s.Message),
		"source": s.arg(0, "startup"), "results": s.Results, "job": s.Job, "jobs": jobs,
		"answer": s.arg(0, "done"), "prolonged": second == "prolonged", "loops": max(len(s.Args)-1, 0),

		"args": s.Args, "first": first, "second": second, "third": third, "path": s.path(),
		"cat": "cat " + first, "rg": "rg x " + first,
		"addPatch":      patchText("Add File: "+first, prefixLines("+", second)),
		"updatePatch":   patchText("Update File: "+first, "@@\n"+prefixLines("-", second)+prefixLines("+", third)),
		"searchReplace": "------- SEARCH\n" + second + "\n=======\n" + third + "\n+++++++ REPLACE",

		"output": s.Output, "outputBytes": len(s.Output), "outputOrOK": cmp.Or(s.Output, "ok"),
		"failed": s.Failed, "passed": !s.Failed, "error": cmp.Or(s.Output, "Exit code 1"),
	}
}

func (s Step) path() string {
	if filepath.IsAbs(s.arg(0, "")) {
		return s.Args[0]
	}
	return filepath.Join(s.Cwd, s.arg(0, ""))
}

func patchText(header, body string) string {
	return "*** Begin Patch\n*** " + header + "\n" + body + "*** End Patch\n"
}

func prefixLines(prefix, text string) string {
	return prefix + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+prefix) + "\n"
}

// fill puts the values, as JSON, in the place of their names.
func (v values) fill(template string) json.RawMessage {
	return json.RawMessage(os.Expand(template, func(name string) string {
		text, _ := json.Marshal(v[name]) // if it fails, so does the whole payload
		return string(text)
	}))
}

// addCall adds the values of the step's call, which uses a tool.
func (v values) addCall(s Step, use tool) {
	name, input := use.name, v.fill(use.input)
	if s.Action == "tool" {
		name, input = s.Args[0], json.RawMessage(s.Args[1])
	}
	parameters := map[string]string{} // Cline's editor makes a string of each
	for key, value := range gjson.ParseBytes(input).Get("@ugly").Map() {
		parameters[key] = value.String()
	}
	result := v.fill(cmp.Or(use.result, "$output"))
	maps.Copy(v, values{
		"tool": name, "input": input, "parameters": parameters, "result": result, "resultAsText": string(result),
	})
}

// Payload returns the name under which to call the hook, and what the front end
// sends for a step. The payload is nil if it sends nothing.
func Payload(name string, s Step) (hook string, payload []byte, err error) {
	host, known := frontEnds[name]
	if !known {
		return "", nil, fmt.Errorf("unknown front end %q", name)
	}
	i := slices.IndexFunc(s.moments(), func(moment string) bool { return host.events[moment] != "" })
	if i < 0 {
		return host.hook, nil, nil
	}
	template := host.common
	if s.Agent != "" && host.subagent != "" {
		template += ", " + host.subagent
	}
	v := s.values()
	v.addCall(s, host.tools[s.Action])
	var fields map[string]json.RawMessage // of two with one name, the later stays
	if err := json.Unmarshal(v.fill("{"+template+", "+host.events[s.moments()[i]]+"}"), &fields); err != nil {
		return "", nil, fmt.Errorf("the payload of %s for %s: %w", name, s.Action, err)
	}
	payload, err = json.Marshal(fields)
	return host.hook, payload, err
}

// Heard returns what a reply, in any host's shape, has for the model.
func Heard(reply string) (refusal, context string) {
	first := func(paths ...string) string {
		for _, path := range paths {
			text := gjson.Get(reply, path).Str
			if text != "" {
				return text
			}
		}
		return ""
	}
	refusal = first("hookSpecificOutput.permissionDecisionReason", "permissionDecisionReason",
		"reason", "refusal", "user_message")
	context = first("hookSpecificOutput.additionalContext", "additionalContext", "contextModification", "context",
		"additional_context", "followup_message")
	return refusal, context
}
