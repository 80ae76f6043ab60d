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
		c.Files = patch.Parse(cmp.Or(in.Str, in.Get("input").Str, in.Get("patch").Str))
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
	if paths := wire.Strings(in.Get("paths")); paths != nil {
		return paths
	}
	return []string{in.Get("path").Str}
}

// jobOf reads a command's name and how it ended from the last line of its result, such as
// "<shellId: 0 completed with exit code 1>". Any exit code is a "success" to Copilot.
func jobOf(output hookio.Text) hookio.Job {
	result := strings.TrimSpace(output.String())
	last := result[strings.LastIndexByte(result, '\n')+1:]
	_, rest, _ := strings.Cut(strings.TrimSuffix(last, ">"), "shellId: ")
	id, _, _ := strings.Cut(rest, " ")
	job := hookio.Job{ID: id, Output: output}
	switch {
	case !strings.HasPrefix(last, "<"):
	case strings.HasSuffix(last, " exit code 0>"):
		job.Outcome = hookio.Passed
	case strings.Contains(last, " exit code "):
		job.Outcome = hookio.Failed
	case strings.Contains(last, "running") || strings.Contains(last, "background"):
		job.Outcome = hookio.Unfinished
	}
	return job
}
