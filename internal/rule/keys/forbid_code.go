package keys

import "strings"

// ForbidCode is [Forbid] for code alone: a match inside a comment does not count.
var ForbidCode = Key{
	Name:         "forbid_code",
	Syntax:       Expressions,
	Statement:    "no added line may, outside its comments, match the regular expression %s",
	Label:        "forbids in code",
	BrokenByLine: func(v Value, line Line) bool { return line.Code != "" && v.Expression.Matches(line.Code) },
	NeedsCode:    true,
	Words:        forbidWords,
	Code:         ForbiddenLine,
	Meaning:      forbiddenLineMeaning,
	Stricter:     &Forbid,
	Idle:         idleInCode,
}

func idleInCode(v Value, all Values) (why, cure string) {
	for _, mark := range []string{"// ", `//\s`, "@ts-", "eslint-disable", "noqa", "nolint", "type: ignore"} {
		if at := strings.Index(v.Text, mark); at >= 0 && !strings.HasSuffix(v.Text[:at], ":") {
			return "that stands in comments, which forbid_code leaves out", "put it under forbid"
		}
	}
	return spansLines(v, all)
}
