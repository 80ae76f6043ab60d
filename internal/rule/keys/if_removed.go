package keys

// IfRemoved limits a rule to the changes in which a line that matches an expression is removed.
var IfRemoved = Key{
	Name:      "if_removed",
	Syntax:    Expressions,
	Statement: "this rule holds only if a change removes a line that matches the regular expression %s",
	Label:     "only if a change removes",
	Idle:      spansLines,
	Holds:     func(own Values, s Situation) bool { return own.anyPasses(s.Removes) },
}
