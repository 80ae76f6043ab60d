package keys

import "fmt"

// ProtectedFile is the code of a breach of [Protect].
const ProtectedFile = "protected-file"

// Protect keeps committed files from being changed, moved or deleted. To put the
// committed text back is no breach, so that one can be undone.
var Protect = Key{
	Name:           "protect",
	Syntax:         Globs,
	Statement:      "committed files that match %s may not be changed, moved or deleted.",
	Label:          "protects",
	BrokenByChange: func(c Change) bool { return c.Existed && c.IsCommitted() && !c.Restores() },
	Words:          protectWords,
	Code:           ProtectedFile,
	Meaning:        "A protected file was changed, moved or deleted",
}

func protectWords(b Breach) Words {
	verb := "changed"
	if b.Gone {
		verb = "moved or deleted"
	}
	instead := ", and put the change in a new file"
	if b.Message != "" {
		instead = "" // the rule's author knows better what to do
	}
	return Words{
		Problem: "this file is protected",
		Fact:    fmt.Sprintf("is committed, and %s protects it (%s) from being %s.", b.Rule, b.Value, verb),
		Advice:  "Leave it as it is" + instead + ".",
		Mend:    "Put it back as it was" + instead + ".",
		Message: fmt.Sprintf("it was %s, but %s protects it", verb, b.Rule),
		Cure:    "restore it" + instead,
	}
}
