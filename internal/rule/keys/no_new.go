package keys

import "fmt"

// NewFile is the code of a breach of [NoNew].
const NewFile = "new-file"

// NoNew keeps files from being added. Those that exist may change, a committed
// one may be put back, and a rule may be written anywhere.
var NoNew = Key{
	Name:            "no_new",
	Syntax:          Globs,
	MayMatchNothing: true,
	Statement:       "no file that matches %s may be added. Those that exist may change.",
	Label:           "allows no new",
	BrokenByChange:  func(c Change) bool { return c.Exists && !c.Existed && !c.IsRule && !c.IsCommitted() },
	Words:           noNewWords,
	Code:            NewFile,
	Meaning:         "A file was added where a rule allows no new ones",
}

func noNewWords(b Breach) Words {
	ban := fmt.Sprintf("%s allows no new file that matches %s", b.Rule, b.Value)
	return Words{
		Problem: "no new file may go here",
		Fact:    "is new, and " + ban + ".",
		Advice:  "Use a file that exists, or another place or name.",
		Mend:    "Move it or delete it.",
		Message: "it is new, but " + ban,
		Cure:    "move it or delete it",
	}
}
