package guard

import (
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/shell"
)

// isForProgram reports whether some commands, which source a file, only hand its variables
// to a program, as "set -a; source .env; set +a; bun run x" does. Without a program they
// could serve only a later call. A file of another kind would show in the shell's errors.
func isForProgram(path string, commands []shell.Command) bool {
	runsProgram := func(c shell.Command) bool { return c.Opaque && len(c.Words) > 0 && !isSource(c) }
	holdsVariables := strings.Contains(strings.ToLower(filepath.Base(path)), "env")
	return holdsVariables && !slices.ContainsFunc(commands, showsVariables) &&
		slices.ContainsFunc(commands[slices.IndexFunc(commands, isSource)+1:], runsProgram)
}

func isSource(c shell.Command) bool {
	return len(c.Words) > 0 && (c.Words[0] == "source" || c.Words[0] == ".")
}

// showsVariables reports whether a command is likely to print the environment, or a value from it.
func showsVariables(c shell.Command) bool {
	if len(c.Words) == 0 {
		return false
	}
	args := c.Words[1:]
	isOperand := func(arg string) bool { return !strings.HasPrefix(arg, "-") }
	isProgram := func(arg string) bool { return isOperand(arg) && !strings.Contains(arg, "=") }
	traces := slices.ContainsFunc(args, func(arg string) bool {
		areLetters := !isOperand(arg) && !strings.HasPrefix(arg, "--")
		return arg == "xtrace" || arg == "verbose" || (areLetters && strings.ContainsAny(arg, "xv"))
	})
	text := strings.Join(args, " ") + c.Input.String()
	switch filepath.Base(c.Words[0]) {
	case "printenv", "envsubst", "declare", "typeset":
		return true
	case "env":
		return !slices.ContainsFunc(args, isProgram)
	case "export":
		return !slices.ContainsFunc(args, isOperand)
	case "set":
		return len(args) == 0 || traces
	case "sh", "bash", "zsh":
		return traces
	case "echo", "printf", "cat", "tee":
		return strings.ContainsAny(text, "\uFFFD\x00") // a value that is not known
	}
	// A script on the command line that names the environment
	return slices.ContainsFunc([]string{"process.env", "Bun.env", "environ", "getenv", "ENV"}, func(name string) bool {
		return strings.ContainsAny(text, "({[") && strings.Contains(text, name)
	})
}
