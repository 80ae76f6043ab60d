package keys

// IfContains limits a rule to the files with a line that matches an expression.
var IfContains = Key{
	Name:      "if_contains",
	Syntax:    Expressions,
	Statement: "this rule holds only for a file with a line that matches the regular expression %s",
	Label:     "only if the file has",
	Idle:      idleOnLines,
	Holds:     func(own Values, s Situation) bool { return own.anyPasses(s.Contains) },
}
