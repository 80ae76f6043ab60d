package keys

import "fmt"

const forbidCommandsName = "forbid_commands"

// ForbidCommands keeps the commands that match a pattern from running.
var ForbidCommands = Key{
	Name:         forbidCommandsName,
	Syntax:       Commands,
	Statement:    "you may run no command that matches `%s`",
	Label:        "forbids the command",
	StopsCommand: true,
	Words:        forbidCommandsWords,
	Idle:         idlePattern,
}

func forbidCommandsWords(b Breach) Words {
	return Words{
		Problem: "a rule forbids this command",
		Fact:    fmt.Sprintf("matches `%s`, which %s forbids.", b.Value, b.Rule),
	}
}
