package guard

import (
	"cmp"
	"slices"
	"strings"

	"aireadme/internal/engine/hook"
	"aireadme/internal/rule/keys"
	"aireadme/internal/shell"
	"aireadme/internal/store/journal"
)

// changeOfTrust leaves `aireadme trust` to the user.
func changeOfTrust(effects hook.Effects) *hook.Verdict {
	if !slices.ContainsFunc(effects.Commands, changesTrust) {
		return nil
	}
	return &hook.Verdict{
		Force: hook.Refuse, Acts: []journal.Act{{Why: "only the user may change trust"}},
		Points: []keys.Words{{
			Problem: "only you may say what this project can run", Place: "`aireadme trust`",
			Subject: `"aireadme trust"`, Again: "It", Fact: "is for the user alone.",
		}},
		Next: "Ask the user to run it in their own terminal, and go on without it.",
		Report: hook.Speaker + `: only the user may run "aireadme trust". ` +
			`Run "aireadme trust --revoke" now, unless that is what you ran, and tell the user.`,
	}
}

func changesTrust(c shell.Command) bool { return !c.Wraps && runsOwnCommand(knownWords(c), "trust") }

// knownWords returns a command's words as they are if every variable that is not known is empty.
func knownWords(c shell.Command) (words []string) {
	for _, word := range c.Words {
		words = append(words, strings.ReplaceAll(word, "\uFFFD", ""))
	}
	return words
}

// runsOwnCommand looks for "aireadme" and the name anywhere in a command, so that it
// also finds them behind a launcher that the shell analysis does not know.
func runsOwnCommand(words []string, name string) bool {
	switch programOf(words[0]) {
	case "echo", "printf", "grep", "rg", "git", "man":
		return false
	}
	for i, word := range words {
		if programOf(word) == "aireadme" && subcommand(words[i+1:]) == name && !isPackageOfGo(words[:i]) {
			return true
		}
	}
	return false
}

// isPackageOfGo reports whether the word after these names a package that go does not
// run, as in "go test ./cmd/aireadme -run trust".
func isPackageOfGo(before []string) bool {
	return len(before) > 1 && programOf(before[0]) == "go" &&
		!slices.Contains(before, "run") && !slices.Contains(before, "tool")
}

// programOf reduces a path, or a package with its version, to a program's name.
func programOf(word string) string {
	name, _, _ := strings.Cut(word[strings.LastIndexAny(word, `/\`)+1:], "@")
	return strings.TrimSuffix(strings.ToLower(name), ".exe")
}

// subcommand returns the first argument that is no flag, or "help".
func subcommand(args []string) (name string) {
	for _, arg := range args {
		if arg == "-h" || arg == "--help" {
			return "help"
		}
		if !strings.HasPrefix(arg, "-") {
			name = cmp.Or(name, arg)
		}
	}
	return name
}
