package keys

import "fmt"

// Ask has the user decide before a file is added, changed or deleted.
var Ask = Key{
	Name:           "ask",
	Syntax:         Globs,
	Statement:      "the user must agree before a file that matches %s changes.",
	Label:          "asks before a change to",
	Asks:           true,
	BrokenByChange: func(Change) bool { return true },
	Words:          askWords,
}

func askWords(b Breach) Words {
	return Words{
		Problem: "a change here needs your consent",
		Fact:    fmt.Sprintf("may change only with the user's consent, by %s (%s).", b.Rule, b.Value),
	}
}
