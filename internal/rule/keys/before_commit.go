package keys

import "fmt"

// BeforeCommit obliges a command to pass between a change to one of the rule's
// files and the next commit.
var BeforeCommit = Key{
	Name:      "before_commit",
	Syntax:    Commands,
	Statement: "after you change a file that this rule is about, `%s` must pass before you commit",
	Label:     "before a commit, needs",
	IsStep:    true,
	Words:     stepWords("commit"),
	Idle:      idleIfForbidden,
}

func stepWords(moment string) func(Breach) Words {
	return func(b Breach) Words {
		command := "`" + b.Value + "`"
		return Words{
			Problem: "a step is still due", Place: command + " has yet to pass", Subject: command, Again: "That step",
			Fact: fmt.Sprintf("must pass after your last change and before you %s, since %s changed (%s).",
				moment, b.File, b.Rule),
		}
	}
}
