package keys

// OnPrompt has the rule delivered with a message of the user that matches an expression.
// Nothing can break it.
var OnPrompt = Key{
	Name:   "on_prompt",
	Syntax: Expressions,
	Statement: func(expression string) string {
		return "follow this rule whenever the user's request matches the regular expression " + expression
	},
	Label:    "comes with the prompt",
	Delivers: true,
	Idle:     func(v Value, _ Values) (why, cure string) { return matchesAnything(v) },
}
