package opencode

import (
	"cmp"
	"os"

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
		ignoresCase := in.Get("caseSensitive").Type == gjson.False
		patterns := wire.Patterns(in.Get("pattern").Str, in.Get("literal").Bool(), ignoresCase)
		c.Files = wire.Search(m.path(), in.Get("include").Str, &hookio.Query{Patterns: patterns, SkipsIgnored: true})
	case "glob":
		c.Files = wire.Touch(hookio.List, m.path())
	case "bash", "shell":
		// On Windows a user who has SHELL set works in Git Bash or the like.
		powerShell := wire.OnWindows && os.Getenv("SHELL") == ""
		dir := wire.AbsIfSet(m["directory"].Str, in.Get("workdir").Str)
		c.Commands = wire.Shell(in.Get("command").Str, dir, powerShell)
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
