package codex

import (
	"cmp"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
)

// A toolUse is a call as a hook gets it, which differs from how the model wrote it. Its Cwd
// starts from that of the model's call.
type toolUse = wire.PastCall

func shellUse(command, dir string) toolUse {
	return toolUse{Tool: "Bash", Input: `{"command":` + wire.Quote(command) + `}`, Cwd: dir}
}

func patchUse(text string) toolUse {
	return toolUse{Tool: "apply_patch", Input: `{"command":` + wire.Quote(text) + `}`}
}

// usesOf returns what one of the model's calls does, and whether that is all of it.
func usesOf(call wire.PastCall) (uses []toolUse, whole bool) {
	input := gjson.Parse(call.Input)
	use := toolUse{Tool: call.Tool, Input: call.Input}
	switch call.Tool {
	case "exec":
		return usesInScript(input.Get("input").Str)
	case "apply_patch":
		use = patchUse(input.Get("input").Str)
	case "exec_command":
		use = shellUse(input.Get("cmd").Str, input.Get("workdir").Str)
	case "shell", "shell_command", "container.exec":
		command := input.Get("command")
		if command.IsArray() {
			command.Str = wire.ShellLine(command.Array())
		}
		use = shellUse(command.Str, cmp.Or(input.Get("workdir").Str, input.Get("working_directory").Str))
	}
	return []toolUse{use}, true
}
