package keys

import "strings"

// IfBranch limits a rule to the time when a branch that matches a glob is checked out.
var IfBranch = Key{
	Name:            "if_branch",
	Syntax:          Globs,
	MayMatchNothing: true,
	Statement:       "this rule holds only on a branch that matches %s.",
	Label:           "only on the branch",
	Idle: func(v Value, _ Values) (why, cure string) {
		if strings.HasPrefix(v.Text, "refs/") || strings.HasPrefix(v.Text, "origin/") {
			return "it is compared with the name of a local branch", "write that name alone, such as main"
		}
		return "", ""
	},
	Holds: func(own Values, s Situation) bool {
		// Pinned, so that "main" is not also "fix/main".
		return s.Branch() != "" && own.Globs().Pinned().Match(s.Branch())
	},
}
