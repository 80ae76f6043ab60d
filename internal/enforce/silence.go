package enforce

import (
	"slices"
	"strings"
	"unicode"

	"aireadme/internal/platform/diag"
	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
)

const marker = rule.SilenceMarker

// Silences reports whether a line holds a comment that names the code.
func Silences(line, code string) bool {
	_, rest, found := strings.Cut(line, marker)
	if !found {
		return false
	}
	endsWord := func(c rune) bool { return c != '-' && !unicode.IsLetter(c) }
	words := strings.FieldsFunc(strings.ReplaceAll(rest, "-->", " "), endsWord)
	// The codes come before the reason, and "stub" is the only one without a hyphen.
	isNoCode := func(word string) bool { return word != Stub && !strings.Contains(word, "-") }
	reason := slices.IndexFunc(words, isNoCode)
	if reason >= 0 {
		words = words[:reason]
	}
	return slices.Contains(words, code)
}

// SilencedAt reports whether a finding on a line, counted from 1, is silenced:
// on that line, or by a comment that stands alone on the line above.
func SilencedAt(lines []string, line int, code string) bool {
	if line < 1 || line > len(lines) {
		return false
	}
	if Silences(lines[line-1], code) {
		return true
	}
	if line == 1 || !Silences(lines[line-2], code) {
		return false
	}
	before, _, _ := strings.Cut(lines[line-2], marker)
	return !strings.ContainsFunc(before, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) })
}

// Permits returns the silencing comments for a code that a change adds. They
// allow that one change, and no later one.
func (c Change) Permits(code string) (comments []string) {
	if !strings.Contains(c.New.Text, marker) {
		return nil
	}
	for line := range strings.Lines(c.New.Text) {
		line = strings.TrimSpace(line)
		if Silences(line, code) && strings.Count(c.New.Text, line) > strings.Count(c.Old.Text, line) {
			comments = append(comments, line)
		}
	}
	return comments
}

// newSilence returns the finding about a silencing comment that a change adds.
func newSilence() Finding {
	return Finding{Problem: diag.Problem{
		Code: NewSilence, Warning: true,
		Message: "this new comment silences a check", Cure: "make sure that the finding is false",
	}}
}

func silenceWords() keys.Words {
	return keys.Words{
		Problem: "only you may silence a check",
		Fact:    "switches a check off, which only the user may do.",
		Advice:  "Leave that comment out, and meet the check.",
		Mend:    "Take that comment out, and meet the check.",
	}
}
