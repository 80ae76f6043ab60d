package cline

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
)

// A command is one entry of run_commands, as shell text and as JSON.
type command struct{ text, raw string }

func commandsOf(in gjson.Result) []command {
	entries := list(firstOf(in, "commands", "cmd"))
	var commands []command
	for len(entries) > 0 {
		n := heredocSpan(entries)
		c := command{shellText(entries[0]), entries[0].Raw}
		if n > 1 {
			lines := make([]string, n)
			for i := range lines {
				lines[i] = entries[i].Str
			}
			c.text = strings.Join(lines, "\n")
			c.raw = wire.Quote(c.text)
		}
		if c.text != "" {
			commands = append(commands, c)
		}
		entries = entries[n:]
	}
	return commands
}

// shellText writes an entry as a line of shell. One with args runs without a
// shell, so nothing in its words is special.
func shellText(entry gjson.Result) string {
	program, args := firstOf(entry, "command").Str, entry.Get("args")
	if !entry.IsObject() || program == "" || !args.Exists() {
		return program
	}
	return wire.ShellLine(append([]gjson.Result{entry.Get("command")}, list(args)...))
}

// heredocSpan returns how many entries make up the first command. Models send
// the lines of a here-document as entries, and Cline joins them again.
func heredocSpan(entries []gjson.Result) int {
	_, rest, _ := strings.Cut(entries[0].Str, "<<")
	delimiter := strings.TrimLeft(strings.TrimPrefix(rest, "-"), ` '"`)
	end := strings.IndexAny(delimiter, " \t\n'\"<>;|&)")
	if end >= 0 {
		delimiter = delimiter[:end]
	}
	if delimiter == "" {
		return 1
	}
	return 2 + slices.IndexFunc(entries[1:], func(e gjson.Result) bool { return strings.TrimSpace(e.Str) == delimiter })
}

// withCommands returns the input of run_commands with new texts. An entry whose
// text is the same keeps its form.
func withCommands(input string, texts []string) json.RawMessage {
	in := gjson.Parse(input)
	commands := commandsOf(in)
	if len(commands) != len(texts) {
		return nil
	}
	entries := make([]string, len(texts))
	for i, c := range commands {
		entries[i] = c.raw
		if texts[i] != c.text {
			entries[i] = wire.Quote(texts[i])
		}
	}
	if !in.Get("commands").Exists() {
		input = "" // the old text is in another field, which must go
	}
	return wire.WithField(input, "commands", "["+strings.Join(entries, ",")+"]")
}
