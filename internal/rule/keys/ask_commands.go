package keys

import "fmt"

// AskCommands has the user decide before a command that matches a pattern runs.
var AskCommands = Key{
	Name:         "ask_commands",
	Syntax:       Commands,
	Statement:    "the user must agree before you run a command that matches `%s`",
	Label:        "asks before the command",
	Asks:         true,
	StopsCommand: true,
	Words:        askCommandsWords,
	Stricter:     &ForbidCommands,
	Idle:         idleIfForbidden,
}

func askCommandsWords(b Breach) Words {
	return Words{
		Problem: "this command needs your consent",
		Fact:    fmt.Sprintf("matches `%s`, which needs the user's consent by %s.", b.Value, b.Rule),
	}
}
