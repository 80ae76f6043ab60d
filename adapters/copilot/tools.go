package copilot

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/hookio/patch"
)

func (p payload) call() hookio.Call {
	tool, in := p["toolName"].Str, p.args()
	c := hookio.Call{ID: wire.CallID(p["timestamp"].Raw, tool, in.Raw), Tool: tool}
	switch tool {
	case "view":
		c.Files = wire.Touch(hookio.Read, in.Get("path").Str)
	case "create":
		c.Files = wire.Touch(hookio.Write, in.Get("path").Str, wire.Overwrite(in, "file_text"))
	case "edit":
		c.Files = wire.Touch(hookio.Write, in.Get("path").Str, wire.Replace(in, "old_str", "new_str", false))
	case "apply_patch":
		text := in.Str
		if in.IsObject() {
			text = cmp.Or(in.Get("input").Str, in.Get("patch").Str)
		}
		c.Files = patch.Parse(text)
	case "grep", "rg":
		for _, path := range searchPaths(in) {
			c.Files = append(c.Files, wire.Search(path, in.Get("glob").Str, wire.GrepQuery(in))...)
		}
	case "glob":
		for _, path := range searchPaths(in) {
			c.Files = append(c.Files, wire.Touch(hookio.List, path)...)
		}
	case "bash", "powershell":
		c.Commands = wire.Shell(in.Get("command").Str, "", tool == "powershell")
	default:
		wire.OtherTool(&c, in, strings.Contains(tool, "-")) // as in "server-tool"
	}
	return c
}

// searchPaths returns where a search looks: at least one path, which may be empty.
func searchPaths(in gjson.Result) []string {
	var paths []string
	for _, path := range in.Get("paths").Array() {
		paths = append(paths, path.Str)
	}
	if paths == nil {
		return []string{in.Get("path").Str}
	}
	return paths
}
