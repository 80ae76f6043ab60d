package keys

// IfAdded limits a rule to the changes in which a line that matches an expression is added.
var IfAdded = Key{
	Name:      "if_added",
	Syntax:    Expressions,
	Statement: "this rule holds only if a change adds a line that matches the regular expression %s",
	Label:     "only if a change adds",
	Idle:      spansLines,
	Holds:     func(own Values, s Situation) bool { return own.anyPasses(s.Adds) },
}
