//go:build e2e && linux

package shells

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"aireadme/internal/hooktest"
)

// usersEdit defines the command "edit" of the user's steps.
const usersEdit = `edit() {
	sed -i '1i -- mine, theirs' db/1.sql
	sed -i '1i // FIXME mine, theirs' src/app.js
	echo '// FIXME draft, theirs' > src/draft.js
	echo 'mine, theirs' >> web/index.html
}; `

// A conversation plays Claude Code's part in one case.
type conversation struct {
	*testing.T
	project
	shell shell

	calls, commands int
	results         []hooktest.Result // of the open message
	transcript      strings.Builder
	limit           string

	// refusals and told have what the hook said in place of a call, and at any other time.
	refusals, told string
	// happened has what the agent did, and prevented what a refused command would have done.
	happened, prevented []fact
	othersChanged       bool
}

func newConversation(t *testing.T, template project, shell shell) *conversation {
	return &conversation{T: t, project: template.clone(t), shell: shell}
}

func (c *conversation) play(steps []string) {
	for i, step := range steps {
		fmt.Fprintln(&c.transcript, "$", step)
		prefix, rest, _ := strings.Cut(step, ":")
		switch prefix {
		case "limit":
			c.limit = rest
		case "user":
			c.asUser(rest)
		case "turn":
			c.endTurn()
			c.send(hooktest.Step{Action: "prompt", Args: []string{"Go on."}})
		case "also":
			c.call(strings.TrimSpace(rest))
		default:
			c.endMessage()
			c.call(step)
		}
		if c.prevented != nil && i < len(steps)-1 {
			c.Fatalf("the case cannot go on after a refusal:\n%s", &c.transcript)
		}
	}
	c.endTurn()
}

func (c *conversation) asUser(command string) {
	const reactionTime = 50 * time.Millisecond // no person acts within a tick of the files' clock
	time.Sleep(reactionTime)
	before := c.read(c.T)
	c.must(c.T, usersEdit+command)
	c.othersChanged = c.othersChanged || before.othersChanged(c.read(c.T))
	time.Sleep(reactionTime)
}

// call sends a command, and once more if it is held. One that is refused runs
// behind the hook's back, to show what it would have done.
func (c *conversation) call(command string) {
	if c.calls == 0 {
		c.send(hooktest.Step{Action: "start"})
		c.send(hooktest.Step{Action: "prompt", Args: []string{"Do the task."}})
	}
	c.commands++
	step, refusal := c.ask(command)
	if refusal != "" {
		c.endMessage()
		step, refusal = c.ask(command)
	}

	before := c.read(c.T)
	output, err := c.shell.run(c.project, command)
	step.After, step.Failed, step.Output = true, err != nil, output
	if step.Failed != strings.HasSuffix(command, "exit 3") {
		c.Errorf("the command ends with %v: %s", err, output)
	}
	after := c.read(c.T)
	facts := before.agentsChanges(after)
	usesGit := strings.Contains(command, "git") || facts == nil
	c.othersChanged = c.othersChanged || (usesGit && before.othersChanged(after))
	if refusal == "" {
		c.happened = append(c.happened, facts...)
		c.results = append(c.results, hooktest.Result{ID: step.ID, Text: output})
		c.send(step)
		return
	}
	c.prevented = facts
	if !slices.ContainsFunc(facts, func(f fact) bool { return f.kind != underHardRule }) {
		c.Errorf("refused, although it breaks no rule")
	}
}

// ask sends the event that comes before a call.
func (c *conversation) ask(command string) (step hooktest.Step, refusal string) {
	c.calls++
	input, _ := json.Marshal(map[string]string{"command": command})
	step = hooktest.Step{Action: "tool", Args: []string{c.shell.tool(), string(input)}, ID: fmt.Sprint("call", c.calls)}
	refusal = c.send(step)
	if refusal != "" {
		c.refusals += refusal
		c.results = append(c.results, hooktest.Result{ID: step.ID, Text: refusal})
	}
	return step, refusal
}

func (c *conversation) endMessage() {
	if c.results != nil {
		c.send(hooktest.Step{Action: "boundary", Results: c.results})
		c.results = nil
	}
}

func (c *conversation) endTurn() {
	c.endMessage()
	toldSoFar := c.told
	c.told += c.send(hooktest.Step{Action: "stop"})
	if c.told != toldSoFar {
		c.send(hooktest.Step{Action: "stop", Args: []string{"done", "prolonged"}})
	}
}

// send runs the hook on an event. It notes what the model is told, and returns a refusal.
func (c *conversation) send(step hooktest.Step) (refusal string) {
	step.Session, step.Cwd, step.Transcript = "s1", c.dir(), filepath.Join(c.base, "transcript.jsonl")
	host, payload, err := hooktest.Payload("claude", step)
	if err != nil {
		c.Fatal(err)
	}
	hook := c.command(binary, "hook", host)
	hook.Stdin = bytes.NewReader(payload)
	reply, err := hook.Output()
	if err != nil {
		c.Fatal(err)
	}
	if len(reply) > 0 {
		fmt.Fprintf(&c.transcript, "  %s: %s\n", gjson.GetBytes(payload, "hook_event_name"), bytes.TrimSpace(reply))
	}
	refusal, context := hooktest.Heard(string(reply))
	if context != "" {
		c.told += context + "\n"
	}
	// Of a file that cannot be kept, such as an ignored one, only the user is told.
	if notice := gjson.GetBytes(reply, "systemMessage").Str; strings.Contains(notice, "cannot be copied") {
		c.told += notice + "\n"
	}
	return refusal
}
