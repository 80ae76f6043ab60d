package keys

// IfBranch limits a rule to the time when a branch that matches a glob is checked out.
var IfBranch = Key{
	Name:            "if_branch",
	Syntax:          Globs,
	MayMatchNothing: true,
	Statement:       func(globs string) string { return "this rule holds only on a branch that matches " + globs + "." },
	Label:           "only on the branch",
	Holds: func(own Values, s Situation) bool {
		// Pinned, so that "main" is not also "fix/main".
		return s.Branch() != "" && own.Globs().Pinned().Match(s.Branch())
	},
}
