package keys

import "fmt"

// Ask has the user decide before a file is added, changed or deleted.
var Ask = Key{
	Name:   "ask",
	Syntax: Globs,
	Statement: func(globs string) string {
		return "the user must agree before a file that matches " + globs + " changes."
	},
	Label:          "asks before a change to",
	Asks:           true,
	BrokenByChange: func(Change) bool { return true },
	Words:          askWords,
	Weakened:       globsNarrowed,
}

// askWords has in Fact what the user is told of a change that nobody could foresee.
func askWords(b Breach) Words {
	return Words{
		Refusal: fmt.Sprintf("A change to %s needs the user's consent, by %s (%s).", b.File, b.Rule, b.Value),
		Fact:    fmt.Sprintf("a program of the agent's changed %s, for which %s wants your consent.", b.File, b.Rule),
	}
}
