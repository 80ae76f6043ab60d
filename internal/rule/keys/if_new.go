package keys

// IfNew limits a rule to the files that are added.
var IfNew = Key{
	Name:      "if_new",
	Syntax:    Switch,
	Statement: "this rule holds only for a file that you add.",
	Label:     "only if the file is new",
	Holds:     func(_ Values, s Situation) bool { return s.IsNew != nil && s.IsNew() },
}
