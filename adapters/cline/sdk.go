package cline

import (
	"os/exec"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/hookio/patch"
)

const (
	// resultMax is the size above which the SDK cuts the middle out of a result.
	resultMax = 8_000
	// readMax is the most that read_files gives of a file. That is not cut again.
	readMax = 48_000
)

// sdkCall describes a call of a tool of Cline's SDK, its newer engine. The input is as the
// model wrote it, so it may have any of the shapes that the tool accepts.
func sdkCall(tool string, in gjson.Result) hookio.Call {
	c := hookio.Call{Tool: tool}
	switch tool {
	case "read_files":
		for _, file := range fileRequests(in) {
			c.Files = append(c.Files, wire.Touch(hookio.Read, requestedPath(file))...)
		}
	case "editor":
		c.Files = wire.Touch(hookio.Write, in.Get("path").Str, editorEdit(in))
	case "apply_patch":
		c.Files = patch.Parse(firstOf(in, "input").Str)
	case "run_commands":
		for _, command := range commandsOf(in) {
			// An entry with args runs without a shell, and its text is written as bash.
			powerShell := wire.OnWindows && !gjson.Get(command.raw, "args").Exists()
			c.Commands = append(c.Commands, hookio.Command{Text: command.text, PowerShell: powerShell})
		}
	case "search_codebase":
		c.Files = wire.Search("", "", codebaseQuery(in))
	case "submit_and_exit":
		c.Finishes = true
	default:
		wire.OtherTool(&c, in, strings.Contains(tool, "__")) // as in "server__tool"
	}
	return c
}

// codebaseQuery describes search_codebase, which is "rg -i" where that is
// installed. Cline's own search, which stands in for it, reads ignored files too.
func codebaseQuery(in gjson.Result) *hookio.Query {
	_, err := exec.LookPath("rg")
	q := &hookio.Query{SkipsHidden: true, SkipsIgnored: err == nil}
	for _, query := range firstOf(in, "queries").Array() {
		q.Patterns = append(q.Patterns, "(?i)"+query.Str)
	}
	return q
}

// firstOf returns the first of these fields that v has, or else v itself.
func firstOf(v gjson.Result, fields ...string) gjson.Result {
	if !v.IsObject() {
		return v
	}
	for _, field := range fields {
		value := v.Get(field)
		if value.Exists() {
			return value
		}
	}
	return v
}

// list returns the items of a list, which the extension sends as JSON text. Any
// other value is a list of one.
func list(v gjson.Result) []gjson.Result { return wire.Unwrapped(v).Array() }

func fileRequests(in gjson.Result) []gjson.Result {
	return list(firstOf(in, "files", "file_paths", "paths"))
}

func requestedPath(request gjson.Result) string {
	return firstOf(request, "path", "file_path", "filePath").Str
}

func editorEdit(in gjson.Result) hookio.Edit {
	line := in.Get("insert_line").Int()
	if line <= 0 {
		return wire.Replace(in, "old_text", "new_text", false)
	}
	// The tool inserts whole lines.
	text := wire.Field(in, "new_text")
	return hookio.Edit{Kind: hookio.Insert, Line: int(line), New: hookio.Text{
		Size:   text.Size + 1,
		Decode: func() string { return text.String() + "\n" },
	}}
}

// sdkOutput returns what the model is shown of a result, which for the built-in
// tools is one {query, result, success} or a list of them.
func sdkOutput(tool string, result gjson.Result) hookio.Text {
	var parts []hookio.Text
	for _, item := range result.Array() {
		text := wire.Text(item)
		if item.IsObject() && item.Get("query").Exists() {
			text = wire.Field(item, "result")
		}
		switch {
		case tool == "read_files":
			text = wire.Unnumbered(wire.Head(text, readMax), " |")
		case text.Size > resultMax:
			// The middle is cut out, so only the start is counted on to reach the model.
			text = hookio.Text{Size: resultMax, Decode: wire.Head(text, resultMax/4).Decode, IsCut: true}
		}
		parts = append(parts, text)
	}
	return joined(parts)
}

func joined(parts []hookio.Text) hookio.Text {
	size, isCut := 0, false
	for _, part := range parts {
		size, isCut = size+part.Size, isCut || part.IsCut
	}
	return hookio.Text{Size: size, IsCut: isCut, Decode: func() string {
		texts := make([]string, len(parts))
		for i, part := range parts {
			texts[i] = part.String()
		}
		return strings.Join(texts, "\n")
	}}
}

// allFailed reports whether no part of a call succeeded.
func allFailed(result gjson.Result) bool {
	succeeded := func(item gjson.Result) bool {
		return !item.IsObject() || item.Get("success").Type != gjson.False && !item.Get("isError").Bool()
	}
	items := result.Array()
	return len(items) > 0 && !slices.ContainsFunc(items, succeeded)
}

// setOutcomes takes from the result of run_commands how each command ended.
func setOutcomes(commands []hookio.Command, result gjson.Result) {
	outcomes := map[gjson.Type]hookio.Outcome{gjson.True: hookio.Passed, gjson.False: hookio.Failed}
	items := result.Array()
	for i := range min(len(commands), len(items)) {
		commands[i].Outcome = outcomes[items[i].Get("success").Type]
	}
}
