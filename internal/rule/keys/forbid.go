package keys

import "fmt"

// ForbiddenLine is the code of a breach of [Forbid] or [ForbidCode].
const ForbiddenLine = "forbidden-line"

const forbiddenLineMeaning = "A line matches a rule's forbid expression"

// Forbid keeps the lines that match an expression from being added.
var Forbid = Key{
	Name:   "forbid",
	Syntax: Expressions,
	Statement: func(expression string) string {
		return "no added line may match the regular expression " + expression
	},
	Label:        "forbids",
	BrokenByLine: func(v Value, line Line) bool { return v.Expression.Matches(line.Text) },
	Words:        forbidWords,
	Code:         ForbiddenLine,
	Meaning:      forbiddenLineMeaning,
	Weakened:     func(key *Key, was, is Values) string { return firstLifted(was.Of(key), is.Of(key)) },
}

func forbidWords(b Breach) Words {
	return Words{
		Refusal: fmt.Sprintf("%s would match %s, which %s forbids. "+
			"Write it another way, as that rule asks.", b.File, b.Value, b.Rule),
		Fact:    fmt.Sprintf("%s matches %s, which %s forbids.", b.File, b.Value, b.Rule),
		Mend:    "Take the line out, and write it as that rule asks.",
		Message: fmt.Sprintf("this line matches %s, which %s forbids", b.Value, b.Rule),
		Cure:    "do it the way that " + b.RuleFile + " asks",
	}
}
