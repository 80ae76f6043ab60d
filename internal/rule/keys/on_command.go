package keys

// OnCommand has the rule delivered before a command that matches a pattern, as
// it is before a write. Nothing can break it.
var OnCommand = Key{
	Name:      "on_command",
	Syntax:    Commands,
	Statement: "follow this rule whenever you run a command that matches `%s`",
	Label:     "comes before the command",
	Delivers:  true,
	Idle:      idlePattern,
}
