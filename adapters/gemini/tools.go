package gemini

import (
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
)

const (
	// When a command prints more than shellOutputMax, the model gets only its two ends.
	shellOutputMax = 40_000
	shellHead      = 8_000
	// pictureSize estimates the size of a picture, in bytes of text.
	pictureSize = 4_000
)

func call(p *wire.Envelope) hookio.Call {
	in := p.Input
	c := hookio.Call{ID: wire.CallID(p.Fields["timestamp"].Str, p.Tool, in.Raw), Tool: p.Tool}
	switch p.Tool {
	case "read_file":
		c.Files = wire.Touch(hookio.Read, correctedPath(p.Cwd, in.Get("file_path").Str))
	case "read_many_files":
		for _, pattern := range in.Get("include").Array() {
			c.Files = append(c.Files, readPattern(pattern.Str)...)
		}
	case "write_file":
		c.Files = wire.Touch(hookio.Write, correctedPath(p.Cwd, in.Get("file_path").Str), wire.Overwrite(in, "content"))
	case "replace":
		all := in.Get("allow_multiple").Bool() || in.Get("expected_replacements").Int() > 1
		path := correctedPath(p.Cwd, in.Get("file_path").Str)
		if in.Get("old_string").Str != "" {
			path = pathToEdit(p, path)
		}
		c.Files = wire.Touch(hookio.Write, path, wire.Replace(in, "old_string", "new_string", all))
	case "grep_search", "search_file_content":
		c.Files = wire.Search(in.Get("dir_path").Str, in.Get("include_pattern").Str, grepQuery(in))
	case "list_directory", "glob":
		c.Files = wire.Touch(hookio.List, in.Get("dir_path").Str)
	case "run_shell_command":
		c.Commands = wire.Shell(in.Get("command").Str, wire.AbsIfSet(p.Cwd, in.Get("dir_path").Str), wire.OnWindows)
	case "invoke_agent":
		c.Delegates = true
	default:
		wire.OtherTool(&c, in, strings.HasPrefix(p.Tool, "mcp_"))
	}
	return c
}

// readPattern describes reading a path, or all the files that match a glob.
func readPattern(pattern string) []hookio.Access {
	wildcard := strings.IndexAny(pattern, "*?[{")
	if wildcard < 0 {
		return wire.Touch(hookio.Read, pattern)
	}
	glob := strings.LastIndexByte(pattern[:wildcard], '/') + 1
	return wire.Search(pattern[:glob], pattern[glob:], nil)
}

// grepQuery describes grep_search. Without ripgrep it is "git grep", which does
// not skip hidden files.
func grepQuery(in gjson.Result) *hookio.Query {
	q := &hookio.Query{SkipsIgnored: !in.Get("no_ignore").Bool()}
	if !in.Get("names_only").Bool() {
		q.Patterns = wire.Patterns(in.Get("pattern").Str, in.Get("fixed_strings").Bool(),
			!in.Get("case_sensitive").Bool())
	}
	return q
}

// result returns what the model is shown of a tool's response.
func result(tool string, response gjson.Result) (shown hookio.Text, failed bool) {
	failure := response.Get("error")
	if failure.IsObject() {
		return wire.Field(failure, "message"), true
	}
	content := response.Get("llmContent")
	shown = wire.Text(content)
	switch {
	case content.IsObject() && content.Get("inlineData").Exists():
		shown = hookio.Text{Size: pictureSize}
	case tool == "run_shell_command" && shown.Size > shellOutputMax:
		shown = hookio.Text{Size: shellOutputMax, Decode: wire.Head(shown, shellHead).Decode, IsCut: true}
	}
	return shown, false
}
