package hook

import "testing"

func TestAHeadlineLeavesNoBracketOpen(t *testing.T) {
	const order = "Log messages: Log messages must start with a capital letter"
	for reason, want := range map[string]string{
		order + ` (e.g. "Failed to start").`:        order + "…",
		"Start with a capital letter (e.g. Failed)": "Start with a capital letter (e.g. Failed)",
		"Leave the mark for an open bracket (":      "Leave the mark for an open bracket (",
	} {
		if got := Headline(reason, "internal/app/new.go:1"); got != "aireadme: "+want+" (internal/app/new.go:1)" {
			t.Errorf("%q gave %q", reason, got)
		}
	}
}
