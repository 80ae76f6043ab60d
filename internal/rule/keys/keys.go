// Package keys holds the keys of the front matter that enforce something.
//
// A key is one file here and one line in [All], or in [Conditions]. The file says how the key's
// values are written, what breaks it, and how all that is put
// into words. Packages rule, enforce, check and explain do the rest for every
// key alike. Nothing here touches the disk.
package keys

import "strings"

// All returns the keys, in the order in which a rule's are stated and shown.
func All() []*Key {
	return []*Key{
		&Protect,
		&NoEdit,
		&NoNew,
		&Forbid,
		&ForbidCode,
		&Unless,
		&ForbidCommands,
		&Ask,
		&AskCommands,
		&Require,
		&ChangesWith,
		&BeforeCommit,
		&BeforePush,
		&BeforeFinish,
		&OnCommand,
		&OnPrompt,
	}
}

// Named returns the key of that name, in any case, or nil.
func Named(name string) *Key {
	for _, list := range [][]*Key{All(), Conditions()} {
		for _, key := range list {
			if len(key.Name) == len(name) && strings.EqualFold(key.Name, name) {
				return key
			}
		}
	}
	return nil
}

// A Key is one way in which a rule is enforced.
type Key struct {
	// Name is the key as it is written in the front matter.
	Name   string
	Syntax Syntax
	// MayMatchNothing says that a glob is no mistake just because it matches no file.
	MayMatchNothing bool

	// Statement tells the model what the key enforces, along with the rule's text.
	// Its "%s" stands for one value, or for all the globs, since those form one list.
	Statement string
	// Label stands before the values in the output of show and tree.
	Label string

	// The verdict. A key sets the one that fits what it is about.

	// BrokenByLine reports whether a line may not be added.
	BrokenByLine func(Value, Line) bool
	// NeedsCode says that BrokenByLine reads Line.Code, which takes time to find.
	NeedsCode bool
	// Excuses reports whether a line is allowed although its rule forbids it.
	Excuses func(Value, Line) bool
	// BrokenByChange reports whether a file that the key's globs match may not
	// change in this way.
	BrokenByChange func(Change) bool
	// Unmet returns those of the key's values that a changed file still owes.
	// Such an obligation refuses no write, since the next one may meet it.
	Unmet func(Values, Change) Values
	// AboutContent says that Unmet needs only the file's text, so that check can
	// ask it of a file that has not changed.
	AboutContent bool
	// Asks says that what the key's values match is put to the user.
	Asks bool
	// StopsCommand says that a command which matches does not simply run.
	StopsCommand bool
	// IsStep says that a command which matches must pass after a file has changed.
	IsStep bool
	// Delivers says that a match brings the rule's text, and breaks nothing.
	Delivers bool
	// Holds is set for a condition. It reports whether the key's values let their rule hold.
	Holds func(Values, Situation) bool

	// Words puts a breach into words. [Key.Tell] adds the rule's own.
	Words func(Breach) Words
	// Code names a breach in the log and in the output of check.
	Code string
	// Meaning explains Code. It is empty if check cannot see a breach.
	Meaning string

	// Stricter, if set, is a key that enforces all that this one does, and more, with the same values.
	Stricter *Key
	// Idle, if set, says why a well-formed value can have no effect among all the
	// values of its rule. It returns nothing for one that can.
	Idle func(v Value, all Values) (why, cure string)
}

// A Line is one line of a file.
type Line struct {
	Text string
	// Code is Text without its comments, and Above the text of the line before.
	Code, Above string
}

// A Change is what becomes of one file. Its paths start at the rule's directory
// and have slashes.
type Change struct {
	Path            string
	Existed, Exists bool
	// IsText says that the file's content is known, and is text.
	IsText  bool
	NewText string
	// Lacked reports whether the file was there before, without a match of an expression.
	Lacked func(Value) bool
	// IsRule says that the file is a rule, or the configuration.
	IsRule bool
	// ByHand says that the agent itself wrote the content, and no program made it.
	ByHand bool

	// IsCommitted reports whether the commit that changes are judged against has
	// the file, and Restores whether the change gives it that commit's text. Both
	// may run git, so a verdict asks them last.
	IsCommitted, Restores func() bool

	// Changed lists all the files that change together, and Has reports whether a
	// file exists. They are set for obligations only.
	Changed []string
	Has     func(path string) bool
}
