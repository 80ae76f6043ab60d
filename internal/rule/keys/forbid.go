package keys

import (
	"fmt"
	"strings"
)

// ForbiddenLine is the code of a breach of [Forbid] or [ForbidCode].
const ForbiddenLine = "forbidden-line"

const forbiddenLineMeaning = "A line matches a rule's forbid expression"

// Forbid keeps the lines that match an expression from being added.
var Forbid = Key{
	Name:         "forbid",
	Syntax:       Expressions,
	Statement:    "no added line may match the regular expression %s",
	Label:        "forbids",
	BrokenByLine: func(v Value, line Line) bool { return v.Expression.Matches(line.Text) },
	Words:        forbidWords,
	Code:         ForbiddenLine,
	Meaning:      forbiddenLineMeaning,
	Idle:         spansLines,
}

func forbidWords(b Breach) Words {
	offence := "matches " + b.Value
	if strings.TrimSpace(b.Match) != "" {
		offence = "has `" + b.Match + "`"
	}
	return Words{
		Problem: "a rule forbids this line",
		Fact:    fmt.Sprintf("%s, which %s forbids.", offence, b.Rule),
		Advice:  "Write it another way, as that rule asks.",
		Mend:    "Take the line out, and write it as that rule asks.",
		Message: fmt.Sprintf("this line matches %s, which %s forbids", b.Value, b.Rule),
		Cure:    "do it the way that " + b.RuleFile + " asks",
	}
}
