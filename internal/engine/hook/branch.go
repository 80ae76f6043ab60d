package hook

import (
	"slices"
	"strings"

	"aireadme/internal/enforce"
	"aireadme/internal/shell"
)

// branchFor returns a function that gives the branch on which the last of some commands
// runs. An earlier one may change that, as in "git switch -c fix && git commit".
func branchFor(commands []shell.Command) func() string {
	last := len(commands) - 1
	for _, earlier := range slices.Backward(commands[:last]) {
		if branch, switches := switchedTo(earlier.Words); switches {
			return func() string { return branch }
		}
	}
	return enforce.BranchAt(commands[last].Dir)
}

// switchedTo reports whether a command may change the branch. The name is "" if it cannot be told.
func switchedTo(words []string) (branch string, switches bool) {
	at := slices.IndexFunc(words, func(word string) bool { return word == "checkout" || word == "switch" })
	if at < 1 || (words[0] != "git" && words[0] != "gh") || slices.Contains(words, "--") {
		return "", false
	}
	for _, word := range words[at+1:] {
		if word == "." {
			return "", false
		}
		if !strings.HasPrefix(word, "-") && words[0] == "git" && !strings.Contains(word, "\uFFFD") {
			return word, true
		}
	}
	return "", true
}
