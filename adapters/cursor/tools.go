package cursor

import (
	"cmp"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/hookio/patch"
	"aireadme/internal/platform/files"
	"aireadme/internal/store"
)

const (
	// searchSize estimates, in bytes, the result of a search, which a hook is not shown.
	searchSize = 2_000
	// readMax bounds the characters that are read again to learn what a read has shown.
	readMax = 1 << 20
)

// fileTools are the tools whose calls name a file.
var fileTools = []string{"Read", "Write", "StrReplace", "Edit", "MultiEdit", "EditNotebook", "ApplyPatch", "Delete"}

func (p *payload) call() hookio.Call {
	in := p.Input
	c := hookio.Call{Tool: p.Tool, Took: time.Duration(p.Fields["duration"].Float() * float64(time.Millisecond))}
	if p.CallID != "" {
		c.ID = store.Digest(p.CallID, p.Tool)
	}
	path := wire.FromURI(cmp.Or(in.Get("file_path").Str, in.Get("path").Str))
	switch p.Tool {
	case "Read":
		c.Files, c.ID = wire.Touch(hookio.Read, path), p.readID(path)
	case "Write", "StrReplace", "Edit", "MultiEdit":
		// An edit is mostly a Write of the whole new file. Cursor first reads the file by
		// itself, as a call with the same identifier that looks like any other read.
		c.Files, c.HiddenCall = wire.Touch(hookio.Write, path, edits(in)...), p.readID(path)
	case "EditNotebook":
		cell := hookio.Edit{Kind: hookio.Fragment, New: wire.Field(in, "new_string")}
		c.Files = wire.Touch(hookio.Write, cmp.Or(wire.FromURI(in.Get("target_notebook").Str), path), cell)
	case "ApplyPatch":
		c.Files = patch.Parse(cmp.Or(in.Str, in.Get("patch").Str, in.Get("input").Str))
	case "Delete":
		c.Files = wire.Touch(hookio.Delete, path)
	case "Grep":
		c.Files = wire.Search(path, in.Get("glob").Str, query(in))
	case "Shell":
		dir := cmp.Or(in.Get("cwd").Str, in.Get("working_directory").Str, p.Cwd)
		c.Commands = wire.Shell(in.Get("command").Str, wire.FromURI(dir), wire.OnWindows)
	case "Task": // its subagent's calls come by themselves
	default:
		// Nothing says that Cursor's other tools change no files, so they are taken as an MCP server's are.
		wire.MCP(&c, strings.TrimPrefix(p.Tool, "MCP:"), in)
	}
	return c
}

// readID returns the identifier of a read, or of the read that Cursor makes by itself before
// a write. If Cursor sends none, any read of the file is taken for that one, which at worst
// holds the write once more.
func (p *payload) readID(path string) string { return store.Digest(cmp.Or(p.CallID, path), "Read") }

// edits returns nothing if the new text is missing, which is not an empty file.
func edits(input gjson.Result) (found []hookio.Edit) {
	for _, field := range []string{"content", "contents"} {
		if input.Get(field).Type == gjson.String {
			return []hookio.Edit{wire.Overwrite(input, field)}
		}
	}
	for _, edit := range append(input.Get("edits").Array(), input) {
		if edit.Get("new_string").Type == gjson.String {
			found = append(found, wire.Replace(edit, "old_string", "new_string", edit.Get("replace_all").Bool()))
		}
	}
	return found
}

// query takes a search to show its matching lines, since a hook may not be told the mode.
func query(input gjson.Result) *hookio.Query {
	pattern := input.Get("pattern").Str
	if pattern == "" {
		return nil
	}
	return &hookio.Query{Patterns: []string{"(?i)" + pattern}, SkipsIgnored: true}
}

// describeResult says what the model is shown of a call that has worked.
func (p *payload) describeResult(ev *hookio.Event) {
	call := &ev.Call
	switch p.Tool {
	case "Read":
		if len(call.Files) == 1 {
			call.Output = fileText(wire.Abs(ev.Cwd, call.Files[0].Path), int(p.Response.Get("content_length").Int()))
		}
	case "Write":
		// The model wrote only the edit, and the hidden read has counted for the file.
		ev.Input = ""
	case "Grep":
		call.Output = hookio.Text{Size: searchSize}
	case "Shell":
		call.Output = hookio.TextOf(p.Response.Get("output").Str + p.Response.Get("stdout").Str)
		outcome := wire.Exited(p.Response.Get("exitCode"))
		if outcome == hookio.Untold && p.Response.Get("shell_id").Exists() {
			outcome = hookio.Unfinished
		}
		call.SetOutcome(outcome)
	default:
		call.Output = hookio.Text{Size: len(p.Response.Raw)}
	}
}

// fileText returns what a read has shown, of which a hook is told only the length.
// The text is known if that is the length of the whole file.
func fileText(path string, length int) hookio.Text {
	return hookio.Text{Size: max(length, 0), Decode: func() string {
		// No character has more than four bytes.
		text, err := files.Read(path, int64(min(length, readMax))*utf8.UTFMax)
		if err != nil || length < utf8.RuneCountInString(text) {
			return ""
		}
		return text
	}}
}
