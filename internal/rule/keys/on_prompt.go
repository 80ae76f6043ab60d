package keys

// OnPrompt has the rule delivered with a message of the user that matches an expression.
// Nothing can break it.
var OnPrompt = Key{
	Name:      "on_prompt",
	Syntax:    Expressions,
	Statement: "follow this rule whenever the user's request matches the regular expression %s",
	Label:     "comes with the prompt",
	Delivers:  true,
	Idle:      matchesAnything,
}
