package wire

import (
	"cmp"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aireadme/internal/hookio"
)

// A PastConversation rebuilds a conversation from a transcript. It writes the payloads that the
// host would have sent, and has the host's adapter decode them as it does for the hook.
type PastConversation struct {
	Adapter hookio.Adapter
	// Loader returns the Loads of an event, whose workspace is where the host started.
	Loader func(hookio.Event) func(hookio.NativeRule) hookio.Loading

	// The reader of the transcript keeps these up to date.
	Session, Agent, AgentType string
	StartDir, Cwd             string
	Time                      time.Time
	Tokens                    int
	// Answer is the last text of the model.
	Answer string

	open   []PastCall
	events []hookio.PastEvent
}

// A PastCall is a call as the hook would have had it. Input is a JSON object.
type PastCall struct {
	ID, Tool, Input, Cwd string
	Time                 time.Time
}

// A Fields holds more of a payload, as raw JSON by key.
type Fields map[string]string

// Events hands each line to read, calls end after the last, and yields what they add.
func (c *PastConversation) Events(lines iter.Seq[string], read func(string), end func()) iter.Seq[hookio.PastEvent] {
	return func(yield func(hookio.PastEvent) bool) {
		flush := func() bool {
			events := c.events
			c.events = nil
			return !slices.ContainsFunc(events, func(m hookio.PastEvent) bool { return !yield(m) })
		}
		for line := range lines {
			read(line)
			if !flush() {
				return
			}
		}
		end()
		flush()
	}
}

// SetTime takes the time from a line's timestamp, if it has one.
func (c *PastConversation) SetTime(timestamp string) {
	t, err := time.Parse(time.RFC3339, timestamp)
	if err == nil {
		c.Time = t
	}
}

func (c *PastConversation) event(name, cwd string, fields Fields) hookio.Event {
	payload := fmt.Appendf(nil, `{"prompt_id":"past","hook_event_name":%s,"session_id":%s,"agent_id":%s,`+
		`"agent_type":%s,"cwd":%s`, Quote(name), Quote(c.Session), Quote(c.Agent), Quote(c.AgentType), Quote(cwd))
	for key, value := range fields {
		if value != "" {
			payload = fmt.Appendf(payload, `,%q:%s`, key, value)
		}
	}
	ev := c.Adapter.Decode(string(append(payload, '}')))
	detach(&ev)
	tokens := c.Tokens
	ev.Tokens = func() int { return tokens }
	// Today's rules are in no old record, so the host is trusted to load what it usually does.
	ev.Workspaces, ev.Proves = []string{c.StartDir}, nil
	ev.Loads = c.Loader(ev)
	return ev
}

// detach copies the names that the engine may remember. Each is a part of the payload,
// and would keep all of that in memory.
func detach(ev *hookio.Event) {
	names := []*string{&ev.Session, &ev.Agent, &ev.Cwd, &ev.Call.ID, &ev.Call.Tool}
	for i := range ev.Call.Files {
		names = append(names, &ev.Call.Files[i].Path, &ev.Call.Files[i].From)
	}
	for i := range ev.Call.Commands {
		names = append(names, &ev.Call.Commands[i].Text)
	}
	for _, name := range names {
		*name = strings.Clone(*name)
	}
}

// Add adds an event that is no call, by the host's name for it.
func (c *PastConversation) Add(name string, fields Fields) {
	c.AddEvent(hookio.PastEvent{Event: c.event(name, c.Cwd, fields), Time: c.Time})
}

// AddEvent adds a past event, unless the hook would ignore it.
func (c *PastConversation) AddEvent(m hookio.PastEvent) {
	if m.Kind != hookio.Ignored {
		c.events = append(c.events, m)
	}
}

// Start adds the start of the conversation or of the subagent.
func (c *PastConversation) Start() {
	c.StartDir = c.Cwd
	if c.Agent == "" {
		c.Add("SessionStart", nil)
	} else {
		c.Add("SubagentStart", nil)
	}
}

// Compact adds the start that follows a compaction.
func (c *PastConversation) Compact() {
	c.Tokens = 0
	c.Add("SessionStart", Fields{"source": `"compact"`})
}

// Stop adds the end of a turn.
func (c *PastConversation) Stop() {
	fields := Fields{"last_assistant_message": Quote(c.Answer)}
	if c.Agent == "" {
		c.Add("Stop", fields)
	} else {
		c.Add("SubagentStop", fields)
	}
}

// Attempt returns a call that has no result.
func (c *PastConversation) Attempt(call PastCall) hookio.PastEvent {
	return hookio.PastEvent{Event: c.event("PreToolUse", call.Cwd, call.fields()), Time: call.Time}
}

// Ran returns a call with its result. name is the host's name for the event after the
// call, whose payload has the result, as raw JSON, under key.
func (c *PastConversation) Ran(call PastCall, name, key, result string) hookio.PastEvent {
	fields := call.fields()
	fields[key] = result
	m, after := c.Attempt(call), c.event(name, call.Cwd, fields)
	m.Result = &after
	return m
}

func (call PastCall) fields() Fields {
	return Fields{"tool_use_id": Quote(call.ID), "tool_name": Quote(call.Tool), "tool_input": call.Input}
}

// Await keeps a call until its result comes.
func (c *PastConversation) Await(id, tool, input string) {
	// These bound the memory for a transcript that has lost its results.
	const mostCalls, mostBytes = 256, 8 << 20
	size := 0
	for _, call := range c.open {
		size += len(call.Input)
	}
	if len(c.open) >= mostCalls || size > mostBytes {
		c.GiveUp()
	}
	id, tool, input = strings.Clone(id), strings.Clone(tool), strings.Clone(input) // so that their line can go
	c.open = append(c.open, PastCall{ID: id, Tool: tool, Input: input, Cwd: c.Cwd, Time: c.Time})
}

// Take returns the call that a result answers.
func (c *PastConversation) Take(id string) (PastCall, bool) {
	i := slices.IndexFunc(c.open, func(call PastCall) bool { return call.ID == id })
	if i < 0 {
		return PastCall{}, false
	}
	call := c.open[i]
	c.open = slices.Delete(c.open, i, i+1)
	return call, true
}

// GiveUp adds the calls that still wait, as unanswered.
func (c *PastConversation) GiveUp() {
	for _, call := range c.open {
		m := c.Attempt(call)
		m.Unanswered = true
		c.AddEvent(m)
	}
	c.open = nil
}

// HomeOf returns a host's own folder: what the variable names, or else the folder of
// that name in the home directory.
func HomeOf(variable, name string) string {
	home, _ := os.UserHomeDir()
	return cmp.Or(os.Getenv(variable), filepath.Join(home, name))
}
