package codex

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
)

// A toolUse is a call as a hook gets it, which differs from how the model wrote it.
type toolUse struct{ tool, input, dir string }

func shellUse(command, dir string) toolUse {
	return toolUse{"Bash", `{"command":` + wire.Quote(command) + `}`, dir}
}

func patchUse(text string) toolUse {
	return toolUse{"apply_patch", `{"command":` + wire.Quote(text) + `}`, ""}
}

// usesOf returns what one of the model's calls does, and whether that is all of it.
func usesOf(call wire.PastCall) (uses []toolUse, whole bool) {
	input := gjson.Parse(call.Input)
	use := toolUse{tool: call.Tool, input: call.Input}
	switch call.Tool {
	case "exec":
		return usesInScript(input.Get("input").Str)
	case "apply_patch":
		use = patchUse(input.Get("input").Str)
	case "exec_command":
		use = shellUse(input.Get("cmd").Str, input.Get("workdir").Str)
	case "shell", "shell_command", "container.exec":
		use = commandOf(input.Get("command"), cmp.Or(input.Get("workdir").Str, input.Get("working_directory").Str))
	}
	return []toolUse{use}, true
}

// commandOf takes a line of shell, or a list of arguments that may hand one to a shell.
func commandOf(command gjson.Result, dir string) toolUse {
	if !command.IsArray() {
		return shellUse(command.Str, dir)
	}
	args := command.Array()
	var quoted []string
	for i, arg := range args {
		precedesLast := i == len(args)-2
		switch {
		case precedesLast && i == 0 && arg.Str == "apply_patch":
			use := patchUse(args[1].Str)
			use.dir = dir
			return use
		case precedesLast && takesScript(args[0].Str, arg.Str):
			return shellUse(args[i+1].Str, dir)
		}
		quoted = append(quoted, "'"+strings.ReplaceAll(arg.Str, "'", `'\''`)+"'")
	}
	return shellUse(strings.Join(quoted, " "), dir)
}

func takesScript(program, option string) bool {
	program = strings.TrimSuffix(strings.ToLower(program), ".exe")
	isShell := strings.HasSuffix(program, "sh") || strings.HasSuffix(program, "powershell")
	return isShell && (option == "-c" || option == "-lc" || option == "-Command")
}
