package hook

import (
	"path"
	"slices"
	"strings"

	"aireadme/internal/enforce"
	"aireadme/internal/platform/files"
	"aireadme/internal/shell"
)

// branchFor returns a function that gives the branch on which the last of some commands
// runs. An earlier one may change that, as in "git switch -c fix && git commit".
func branchFor(commands []shell.Command) func() string {
	last := len(commands) - 1
	for _, earlier := range slices.Backward(commands[:last]) {
		if branch, switches := switchedTo(earlier); switches {
			return func() string { return branch }
		}
	}
	return enforce.BranchAt(commands[last].Dir)
}

// switchedTo reports whether a command may change the branch. The name is "" if it cannot be told.
func switchedTo(command shell.Command) (branch string, switches bool) {
	words := command.Words
	at := slices.IndexFunc(words, func(word string) bool { return word == "checkout" || word == "switch" })
	if at < 1 || (words[0] != "git" && words[0] != "gh") || slices.Contains(words, "--") {
		return "", false
	}
	isOption := func(word string) bool { return strings.HasPrefix(word, "-") }
	operands := slices.DeleteFunc(slices.Clone(words[at+1:]), isOption)
	if len(operands) == 0 || words[0] == "gh" || strings.Contains(operands[0], "\uFFFD") {
		return "", true
	}
	// Without -b, a second operand is a path, and git only restores files.
	makesBranch := words[at] == "switch" || slices.Contains(words, "-b") || slices.Contains(words, "-B")
	isFile := operands[0] == "." || path.Ext(operands[0]) != "" && files.Exists(files.Abs(command.Dir, operands[0]))
	return operands[0], makesBranch || (len(operands) == 1 && !isFile)
}
