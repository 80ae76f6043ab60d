package keys

import "fmt"

// NoEdit keeps generated files from being written by hand. A program may write
// them, and they may be deleted or given their committed text back. Only the
// hook can tell who wrote a file.
var NoEdit = Key{
	Name:           "no_edit",
	Syntax:         Globs,
	Statement:      "files that match %s are generated, and may not be edited by hand.",
	Label:          "allows no hand edit of",
	BrokenByChange: func(c Change) bool { return c.Exists && c.ByHand && !c.Restores() },
	Words:          noEditWords,
	Code:           "hand-edit",
}

func noEditWords(b Breach) Words {
	const instead = "what it is made from, and run the program that generates it."
	return Words{
		Problem: "a generated file may not be edited by hand",
		Fact:    fmt.Sprintf("is generated, and %s keeps it (%s) from being edited by hand.", b.Rule, b.Value),
		Advice:  "Change " + instead,
		Mend:    "Take your edit back, change " + instead,
	}
}
