package keys

// BeforeFinish obliges a command to pass between a change to one of the rule's
// files and the end of the turn.
var BeforeFinish = Key{
	Name:      "before_finish",
	Syntax:    Commands,
	Statement: "after you change a file that this rule is about, `%s` must pass before you finish",
	Label:     "before finishing, needs",
	IsStep:    true,
	Words:     stepWords("finish"),
	Idle:      idleIfForbidden,
}
