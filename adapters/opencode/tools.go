package opencode

import (
	"cmp"
	"os"
	"regexp"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/hookio/patch"
	"aireadme/internal/platform/files"
	"aireadme/internal/store"
)

func (m message) isShell() bool { return m["tool"].Str == "bash" || m["tool"].Str == "shell" }

// call translates the message's tool call. Where a tool or a field has two names, the first is
// OpenCode 1's and the second is OpenCode 2's.
func (m message) call() hookio.Call {
	tool, in := m["tool"].Str, m["input"]
	c := hookio.Call{Tool: tool, Output: wire.Text(m["output"]), Failed: m["failed"].Bool()}
	if m["id"].Str != "" {
		c.ID = store.Digest(m["message"].Str, m["id"].Str) // some providers number the calls of each message anew
	}
	switch tool {
	case "read":
		c.Files = wire.Touch(hookio.Read, m.path())
		c.Output = wire.Unnumbered(c.Output, ":")
		if files.IsDir(wire.Abs(m["directory"].Str, m.path())) {
			c.Files = wire.Touch(hookio.List, m.path())
		}
	case "write":
		c.Files = wire.Touch(hookio.Write, m.path(), wire.Overwrite(in, "content"))
	case "edit":
		c.Files = wire.Touch(hookio.Write, m.path(),
			wire.Replace(in, "oldString", "newString", in.Get("replaceAll").Bool()))
	case "apply_patch", "patch":
		c.Files = patch.Parse(in.Get("patchText").Str)
	case "grep":
		c.Files = wire.Search(m.path(), in.Get("include").Str, grepQuery(in))
	case "glob":
		c.Files = wire.Touch(hookio.List, m.path())
	case "bash", "shell":
		// On Windows a user who has SHELL set works in Git Bash or the like.
		powerShell := wire.OnWindows && os.Getenv("SHELL") == ""
		c.Commands = wire.Shell(in.Get("command").Str, m.workdir(), powerShell)
		c.SetOutcome(m.outcome())
	case "task", "subagent", "execute":
		// The calls that these make are events of their own.
	case "list", "lsp", "plan_enter", "plan_exit", "question", "skill",
		"todoread", "todowrite", "webfetch", "websearch":
		c.Files = wire.Named(in)
	default: // the tools of MCP servers and plugins cannot be recognised by their names
		wire.MCP(&c, tool, in)
		c.ID = wire.CallID(c.ID, tool, in.Raw) // the calls that a script makes have the script's identifier
	}
	return c
}

func (m message) path() string {
	return cmp.Or(m["input"].Get("filePath").Str, m["input"].Get("path").Str)
}

func (m message) workdir() string {
	dir := m["input"].Get("workdir").Str
	if dir != "" {
		return wire.Abs(m["directory"].Str, dir)
	}
	return ""
}

func grepQuery(in gjson.Result) *hookio.Query {
	pattern := in.Get("pattern").Str
	if in.Get("literal").Bool() {
		pattern = regexp.QuoteMeta(pattern)
	}
	if in.Get("caseSensitive").Type == gjson.False {
		pattern = "(?i)" + pattern
	}
	return &hookio.Query{Patterns: []string{pattern}, SkipsIgnored: true}
}

// outcome says how a command ended. One that was cut off has null for its exit code.
func (m message) outcome() hookio.Outcome {
	switch {
	case m["status"].Str == "running":
		return hookio.Unfinished
	case m["exit"].Raw == "0":
		return hookio.Passed
	case m["exit"].Exists() || m["status"].Str != "":
		return hookio.Failed
	}
	return hookio.Untold
}
