// Package hooktest plays a host's part for tests: it builds the binary, makes
// payloads in each host's shape, and reads the replies. It shows what the hook
// answers. What a host then does is tested against the real one, in e2e.
package hooktest

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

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
	//	start [SOURCE]   prompt TEXT   boundary   stop [ANSWER [prolonged]]   loaded PATH
	//	read PATH   search PATH   write PATH [CONTENT]   edit PATH OLD NEW
	//	shell COMMAND   patch TEXT   tool NAME JSON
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
	return !slices.Contains([]string{"start", "prompt", "boundary", "stop", "loaded"}, s.Action)
}

func (s Step) arg(i int, otherwise string) string {
	if i < len(s.Args) {
		return s.Args[i]
	}
	return otherwise
}

func (s Step) path() string {
	if filepath.IsAbs(s.Args[0]) {
		return s.Args[0]
	}
	return filepath.Join(s.Cwd, s.Args[0])
}

// stamp is the time of a step's event, in milliseconds.
func stamp(s Step) int64 { return 1798194162976 + int64(s.Serial) }

// object is a JSON object whose keys differ by host and event.
type object = map[string]any

// Payload returns the name under which to call the hook, and what the front end
// sends for a step. The payload is nil if it sends nothing.
func Payload(frontEnd string, s Step) (hook string, payload []byte, err error) {
	var o object
	hook = frontEnd
	switch frontEnd {
	case "claude":
		o = claude(s)
	case "claude-old":
		hook, o = "claude", oldClaude(s)
	case "cline":
		o = clineCLI(s)
	case "cline-classic":
		hook, o = "cline", clineClassic(s)
	case "cline-sdk":
		hook, o = "cline", clineSDK(s)
	case "codex":
		o = codex(s)
	case "gemini":
		o = gemini(s)
	case "copilot":
		o = copilot(s)
	case "cursor":
		o = cursor(s)
	case "opencode":
		o = openCode(s)
	default:
		return "", nil, fmt.Errorf("unknown front end %q", frontEnd)
	}
	if o == nil {
		return hook, nil, nil
	}
	payload, err = json.Marshal(o)
	return hook, payload, err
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
