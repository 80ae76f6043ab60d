package config

import (
	"strings"
	"testing"
)

func TestAListIsNoTable(t *testing.T) {
	for text, line := range map[string]int{
		"[rules.hard]\n":                1,
		"\n[[rules.soft]]\n":            2,
		"[guard.secrets]\na = 1\n":      1,
		"[rules]\nhard.x = \"a.md\"\n":  2,
		"rules = {hard.x = \"a.md\"}\n": 1,
	} {
		f, problems := parsed(text)
		if len(problems) != 1 || problems[0].Line != line || !strings.Contains(problems[0].Message, "wrong type") {
			t.Errorf("%q: got %v", text, problems)
		}
		if f.Rules.Hard != nil {
			t.Errorf("%q sets %q", text, f.Rules.Hard)
		}
	}
}
