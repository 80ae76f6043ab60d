package keys

import (
	"fmt"
	"slices"
	"strings"
)

// MissingLine is the code of a breach of [Require].
const MissingLine = "missing-line"

// Require obliges a changed file to hold a match of each expression, unless the
// file lacked one before.
var Require = Key{
	Name:         "require",
	Syntax:       Expressions,
	Statement:    "a file that you add must hold, and one that has it must keep, a match of the regular expression %s",
	Label:        "requires",
	Unmet:        missingLines,
	AboutContent: true,
	Words:        requireWords,
	Code:         MissingLine,
	Meaning:      "A file lacks a line that a rule requires",
	Idle:         matchesAnything,
}

func missingLines(own Values, c Change) Values {
	if !c.Exists || !c.IsText {
		return nil
	}
	isNotOwed := func(value Value) bool { return value.MatchesIn(c.NewText) || c.Lacked(value) }
	return slices.DeleteFunc(slices.Clone(own), isNotOwed)
}

// MatchesIn reports whether a text holds a match of the value's expression. It tries each
// line, so that ^ and $ mean what they do for forbid, and then the whole text.
func (v Value) MatchesIn(text string) bool {
	for line := range strings.SplitSeq(text, "\n") {
		if v.Expression.Matches(line) {
			return true
		}
	}
	return v.Expression.Matches(text)
}

func requireWords(b Breach) Words {
	return Words{
		Problem: "a required line is missing",
		Fact:    fmt.Sprintf("has no line that matches %s, which %s requires.", b.Value, b.Rule),
		Advice:  "Add one.",
		Message: fmt.Sprintf("it has no line that matches %s, which %s requires", b.Value, b.Rule),
		Cure:    "add one",
	}
}
