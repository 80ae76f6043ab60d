package keys

// BeforePush obliges a command to pass between a change to one of the rule's files
// and the "git push" or "gh pr create" that publishes it.
var BeforePush = Key{
	Name:      "before_push",
	Syntax:    Commands,
	Statement: "after you change a file that this rule is about, `%s` must pass before you push",
	Label:     "before a push, needs",
	IsStep:    true,
	Words:     stepWords("push"),
	Idle:      idleIfForbidden,
}
