package claude

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
)

const (
	// A result above its limit is saved to a file, and the model gets a preview.
	shellOutputMax = 30_000
	otherOutputMax = 50_000
	previewSize    = 2_000

	// These estimate the size of an edit's confirmation and of a picture, in bytes of text.
	confirmationSize = 200
	pictureSize      = 4_000
)

func (p *payload) call() hookio.Call {
	c := Call(p.Tool, p.Input)
	c.ID, c.Took = p.CallID, time.Duration(p.Fields["duration_ms"].Int())*time.Millisecond
	return c
}

// Call describes a use of one of Claude Code's tools, which its Mod sees too.
func Call(tool string, in gjson.Result) hookio.Call {
	c := hookio.Call{Tool: tool}
	switch tool {
	case "Read":
		c.Files = wire.Touch(hookio.Read, in.Get("file_path").Str)
	case "Write":
		c.Files = wire.Touch(hookio.Write, in.Get("file_path").Str, wire.Overwrite(in, "content"))
	case "Edit":
		c.Files = wire.Touch(hookio.Write, in.Get("file_path").Str, replacement(in))
	case "MultiEdit":
		var edits []hookio.Edit
		for _, edit := range in.Get("edits").Array() {
			edits = append(edits, replacement(edit))
		}
		c.Files = wire.Touch(hookio.Write, in.Get("file_path").Str, edits...)
	case "NotebookEdit":
		cell := hookio.Edit{Kind: hookio.Fragment}
		if in.Get("edit_mode").Str != "delete" {
			cell.New = wire.Field(in, "new_source")
		}
		c.Files = wire.Touch(hookio.Write, in.Get("notebook_path").Str, cell)
	case "Grep":
		c.Files = wire.Search(in.Get("path").Str, in.Get("glob").Str, wire.GrepQuery(in))
	case "Glob", "LS":
		c.Files = wire.Touch(hookio.List, in.Get("path").Str)
	case "Bash", "Monitor", "PowerShell":
		c.Commands = wire.Shell(in.Get("command").Str, "", c.Tool == "PowerShell")
	default:
		wire.OtherTool(&c, in, strings.HasPrefix(tool, "mcp__"))
	}
	return c
}

func replacement(in gjson.Result) hookio.Edit {
	return wire.Replace(in, "old_string", "new_string", in.Get("replace_all").Bool())
}

// output returns what the model is shown. The hook is told much more, such as
// the whole file before an edit.
func (p *payload) output() hookio.Text {
	switch p.Tool {
	case "Write", "Edit", "MultiEdit", "NotebookEdit":
		return hookio.Text{Size: confirmationSize}
	case "Read":
		switch p.Response.Get("type").Str {
		case "text":
			return wire.Field(p.Response, "file.content")
		case "notebook":
			return wire.Field(p.Response, "file.cells.#.source")
		case "file_unchanged":
			return hookio.Text{Size: confirmationSize}
		}
		return hookio.Text{Size: pictureSize}
	case "Bash", "PowerShell":
		return shellOutput(p.Response)
	case "Grep":
		content := wire.Field(p.Response, "content")
		if content.Size > 0 {
			return previewed(content, otherOutputMax)
		}
	case "Agent", "Task":
		return wire.Field(p.Response, "content")
	}
	return previewed(wire.Text(p.Response), otherOutputMax)
}

func shellOutput(response gjson.Result) hookio.Text {
	stdout := wire.Field(response, "stdout")
	if response.Get("persistedOutputPath").Exists() {
		return wire.Head(stdout, previewSize)
	}
	return previewed(hookio.TextOf(stdout.String()+response.Get("stderr").Str), shellOutputMax)
}

// previewed returns t, or only its start if the host would save it to a file.
func previewed(t hookio.Text, limit int) hookio.Text {
	if t.Size > limit {
		return wire.Head(t, previewSize)
	}
	return t
}

func results(calls gjson.Result) []hookio.Result {
	var all []hookio.Result
	for _, call := range calls.Array() {
		id := call.Get("tool_use_id").Str
		if id != "" {
			all = append(all, hookio.Result{ID: id, Text: wire.Field(call, "tool_response")})
		}
	}
	return all
}
