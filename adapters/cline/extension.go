package cline

import (
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/hookio/patch"
	"aireadme/internal/platform/files"
)

// describeExtension fills in an event of the editor extension or CLI 2.
//
// Text for the model goes with a result, and in the classic engine with a prompt too.
// The SDK engine drops that of a prompt. That of PreToolUse arrives no sooner than
// the result, and is dropped for a subagent, whose calls look like its parent's.
func (p *payload) describeExtension(ev *hookio.Event) {
	sdk := p.isSDKEngine()
	ev.Cwd = p.cwd()
	ev.Can = hookio.Abilities{
		MessageEnd:         hookio.EndWithEachResult,
		DropsOldText:       true,
		Patience:           30 * time.Second,
		AfterAbort:         p.afterAbort(),
		KeepsAbortedPrompt: sdk,
		// The classic engine shows an edit in the editor before it asks the hook, and
		// there Auto Save may write it. Only a patch is shown afterwards.
		WritesEarly: !sdk && p.toolUse.Get("toolName").Str != "apply_patch",
	}
	if !sdk {
		dropped, known := droppedRange(p.task)
		if known {
			ev.Epoch, ev.Can.DropsOldText = dropped, false
		}
	}
	if p.session != "" {
		// The task's own identifier changes between Plan and Act, and when it is reopened.
		ev.Session, ev.Epoch, ev.Can.DropsOldText = string(p.session), p.session.compactionStamp(), false
		ev.Tokens, ev.LateResult = p.session.tokens, p.session.commandsAt
	}
	if sdk {
		ev.AddedFolders = func() []string { return foldersOpenWith(p.cwd()) }
	}
	ev.Loads = loader{root: p.cwd(), sdk: sdk}.loads
	switch p.name {
	case "TaskStart":
		if !sdk { // the SDK engine sends this event on every turn
			ev.Kind = hookio.Start
		}
	case "TaskResume":
		ev.Kind, ev.Origin, ev.Can.ContextMax = hookio.Start, hookio.Resumed, channelMax
	case "PreCompact":
		ev.Kind, ev.Origin = hookio.Start, hookio.Compacted
	case "UserPromptSubmit":
		ev.Kind = hookio.Prompt
		if sdk {
			ev.Text, ev.Mentions = p.sdkPrompt()
		} else {
			ev.Text, ev.Mentions = p.prompt, p.classicMentions()
			ev.Can.ContextMax = channelMax
		}
	case "PreToolUse":
		ev.Kind = hookio.BeforeTool
		p.describeToolUse(ev)
	case "PostToolUse":
		ev.Kind, ev.Can.ContextMax = hookio.AfterTool, channelMax
		p.describeToolUse(ev)
	case "TaskComplete":
		ev.Kind, ev.Text = hookio.Stop, p.fields["taskComplete"].Get("taskMetadata.result").Str
	}
}

// afterAbort says what gets the user going again once this event has been cancelled.
func (p *payload) afterAbort() string {
	isPrompt := p.name == "UserPromptSubmit"
	switch {
	case p.isSDKEngine() && isPrompt:
		return "Start a new task without the @, since Cline would send that message along with the next one."
	case p.isSDKEngine():
		return "Send another message to go on."
	case isPrompt:
		return "Leave out the @, in a new task if that was the task's first message."
	}
	return "In an editor, first reload the window (Developer: Reload Window), since Cline ignores you until then. " +
		"Then resume the task or start a new task."
}

func (p *payload) describeToolUse(ev *hookio.Event) {
	tool, in := p.toolUse.Get("toolName").Str, p.toolUse.Get("parameters")
	ev.Input, ev.Call = in.Raw, p.classicCall(tool, in)
	ev.Call.ID = wire.CallID(p.fields["timestamp"].Str, tool, in.Raw)
	if ev.Kind != hookio.AfterTool {
		return
	}
	result := p.toolUse.Get("result").Str
	ev.Call.Failed = p.toolFailed(result)
	ev.Call.Output = hookio.TextOf(result)
	switch tool {
	case "read_file":
		ev.Call.Output = wire.Unnumbered(ev.Call.Output, " |")
	case "read_files":
		ev.Call.Output = filesShown(ev.Cwd, in)
	case "editor":
		ev.Call.Failed = ev.Call.Failed || p.editedNothing(wire.Abs(ev.Cwd, in.Get("path").Str), in.Get("new_text").Str)
	case "execute_command":
		ev.Call.SetOutcome(classicOutcome(result))
	case "summarize_task":
		if !ev.Call.Failed {
			// The history is cut right after this hook, its context included.
			ev.Kind, ev.Origin, ev.Call, ev.Can.ContextMax = hookio.Start, hookio.Compacted, hookio.Call{}, 0
		}
	}
}

// toolFailed reports whether the call was rejected or ended in an error. The field
// "success" is left out when it is false, and true says little: the classic engine
// tells of errors only in the result.
func (p *payload) toolFailed(result string) bool {
	if p.isSDKEngine() {
		return !p.toolUse.Get("success").Bool()
	}
	return wire.HasPrefix(result, "The tool execution failed", "The user denied")
}

// editedNothing reports whether an edit has failed, which the SDK engine calls a success too: its file
// is older than the call, and lacks the new text. Either alone could come of a clock or a formatter.
func (p *payload) editedNothing(path, newText string) bool {
	const coarsestFileTime = 2 * time.Second
	began := time.UnixMilli(p.fields["timestamp"].Int() - p.toolUse.Get("executionTimeMs").Int())
	info, err := os.Stat(path)
	if err != nil || info.ModTime().After(began.Add(-coarsestFileTime)) {
		return false
	}
	text, err := files.Read(path, hookio.MaxEditBytes)
	return err == nil && !strings.Contains(text, newText)
}

// classicOutcome reads how a command ended from the start of its result. An editor's
// terminal does not always give the classic engine an exit code.
func classicOutcome(result string) hookio.Outcome {
	switch {
	case strings.HasPrefix(result, "Command executed successfully (exit code 0)"):
		return hookio.Passed
	case wire.HasPrefix(result, "Command failed", "Command terminated"):
		return hookio.Failed
	case wire.HasPrefix(result, "Command is still running", "Command is running"):
		return hookio.Unfinished
	}
	return hookio.Untold
}

func (p *payload) classicCall(tool string, in gjson.Result) hookio.Call {
	c := hookio.Call{Tool: tool}
	path := func() string { return p.resolve(firstOf(in, "path", "absolutePath").Str) }
	switch tool {
	case "read_file":
		c.Files = wire.Touch(hookio.Read, path())
	case "write_to_file", "new_rule":
		c.Files = wire.Touch(hookio.Write, path(), wire.Overwrite(in, "content"))
	case "replace_in_file":
		c.Files = wire.Touch(hookio.Write, path(), patch.SearchReplace(in.Get("diff").Str)...)
	case "execute_command":
		dir, text := p.cutRoot(in.Get("command").Str)
		c.Commands = wire.Shell(text, dir, wire.OnWindows)
	case "search_files":
		// Its default glob, "*", makes ripgrep search hidden and ignored files.
		query := &hookio.Query{Patterns: []string{in.Get("regex").Str}}
		c.Files = wire.Search(path(), in.Get("file_pattern").Str, query)
	case "list_files":
		c.Files = wire.Touch(hookio.List, path())
	case "list_code_definition_names":
		c.Files = wire.Search(path(), "", nil)
	case "use_mcp_tool":
		wire.MCP(&c, in.Get("tool_name").Str, gjson.Parse(in.Get("arguments").Str))
	default:
		c = sdkCall(tool, in)
		for i := range c.Files {
			c.Files[i].Path, c.Files[i].From = p.resolve(c.Files[i].Path), p.resolve(c.Files[i].From)
		}
	}
	return c
}

// cutRoot splits off the "@name:" by which a path or command picks one of
// several workspaces. The payload has no names, but they default to the folders'.
func (p *payload) cutRoot(s string) (root, rest string) {
	named, isNamed := strings.CutPrefix(s, "@")
	name, rest, ok := strings.Cut(named, ":")
	if !isNamed || !ok || strings.ContainsAny(name, `/\`) {
		return "", s
	}
	for _, root := range p.roots {
		dir := strings.TrimRight(root, `/\`)
		if dir[strings.LastIndexAny(dir, `/\`)+1:] == name {
			return root, strings.TrimSpace(rest)
		}
	}
	return "", strings.TrimSpace(rest)
}

func (p *payload) resolve(path string) string {
	root, rest := p.cutRoot(path)
	if root == "" {
		return rest
	}
	return filepath.Join(root, rest)
}

// filesShown stands in for the result of read_files, which the extension gives
// to hooks as "[object Object]". A small file that was asked for whole was shown.
func filesShown(cwd string, in gjson.Result) hookio.Text {
	var parts []hookio.Text
	for _, request := range fileRequests(in) {
		path := wire.Abs(cwd, requestedPath(request))
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			continue
		}
		part := hookio.Text{Size: int(min(info.Size(), readMax))}
		if request.Get("start_line").Int() <= 1 && request.Get("end_line").Int() == 0 {
			part.Decode = func() string {
				// Some versions cut a read like any result, line numbers included.
				text, _ := files.ReadBytes(path, resultMax/2)
				return string(text)
			}
		}
		parts = append(parts, part)
	}
	return joined(parts)
}
