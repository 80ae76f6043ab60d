package wire

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"aireadme/internal/hookio"
)

// An Output holds the fields of Claude Code's reply that other hosts use too.
// Each adapter fills only the fields that its host knows.
type Output struct {
	Continue   *bool    `json:"continue,omitempty"`
	StopReason string   `json:"stopReason,omitempty"`
	Decision   string   `json:"decision,omitempty"`
	Reason     string   `json:"reason,omitempty"`
	Notice     string   `json:"systemMessage,omitempty"`
	Specific   Specific `json:"hookSpecificOutput,omitzero"`
}

// Specific is the part of an [Output] that depends on the event.
type Specific struct {
	Event        string          `json:"hookEventName"`
	Permission   string          `json:"permissionDecision,omitempty"`
	Reason       string          `json:"permissionDecisionReason,omitempty"`
	Context      string          `json:"additionalContext,omitempty"`
	UpdatedInput json.RawMessage `json:"updatedInput,omitempty"`
	ToolInput    json.RawMessage `json:"tool_input,omitempty"`
}

// NewOutput translates all of a reply but its commands, as Claude Code wants it.
func NewOutput(ev hookio.Event, r hookio.Reply) Output {
	out := Output{Notice: r.Notice, Specific: Specific{Context: r.Context}}
	if r.Abort != "" {
		out.Continue, out.StopReason = new(false), r.Abort
	}
	switch reason := Refusal(r); {
	case reason != "" && ev.Kind == hookio.BeforeTool:
		out.Specific.Permission, out.Specific.Reason = "deny", reason
	case r.Question != "" && ev.Can.Asks:
		out.Specific.Permission, out.Specific.Reason = "ask", r.Question
	case r.Refusal != "" && ev.Kind == hookio.Prompt:
		out.Decision, out.Reason = "block", r.Refusal
	}
	return out
}

// Refusal returns why a call must not run. Ending the task does not by itself
// stop the call that is under way.
func Refusal(r hookio.Reply) string { return cmp.Or(r.Refusal, r.Abort) }

// BlockStop moves the context of a Stop event to where most hosts read it: the
// reason for not stopping.
func (o *Output) BlockStop(ev hookio.Event) {
	if ev.Kind == hookio.Stop && o.Specific.Context != "" {
		o.Decision, o.Reason, o.Specific.Context = "block", o.Specific.Context, ""
	}
}

// Marshal returns the output for the named event.
func (o Output) Marshal(event string) []byte {
	if !reflect.ValueOf(o.Specific).IsZero() {
		o.Specific.Event = event
	}
	return Marshal(o)
}

// Marshal returns v as one line of JSON, or nothing if none of its fields is set. The
// line is all ASCII: it passes through PowerShell's code pages, and through
// hosts that decode each chunk of a pipe by itself.
func Marshal(v any) []byte {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	if reflect.ValueOf(v).IsZero() || enc.Encode(v) != nil {
		return nil
	}
	out := make([]byte, 0, buf.Len())
	for _, r := range buf.String() {
		if r < utf8.RuneSelf {
			out = append(out, byte(r))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return out
}

// Quote returns s as a JSON string.
func Quote(s string) string { return cmp.Or(string(bytes.TrimSpace(Marshal(s))), `""`) }

// WithField returns a JSON object with one field set to a raw value, and all
// the others as they were.
func WithField(object, name, value string) json.RawMessage {
	out := []byte("{" + Quote(name) + ":" + value)
	fields := gjson.Parse(object)
	if fields.IsObject() {
		for key, v := range fields.All() {
			if key.Str != name {
				out = append(out, ","+key.Raw+":"+v.Raw...)
			}
		}
	}
	return append(out, '}')
}

// WithCommand returns the event's input with the reply's command in it, or nil
// if there is nothing to rewrite.
func WithCommand(ev hookio.Event, r hookio.Reply) json.RawMessage {
	if !ev.Can.Rewrite || len(r.Commands) != 1 || Refusal(r) != "" {
		return nil
	}
	return WithField(ev.Input, "command", Quote(r.Commands[0]))
}
