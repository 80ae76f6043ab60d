package step

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"aireadme/internal/hookio"
	"aireadme/internal/platform/term"
)

const (
	// Speaker opens what the model is told, since models distrust anonymous
	// orders in the results of tools. A Reply shortens it after the first time.
	Speaker      = shortSpeaker + " (a hook installed in this project)"
	shortSpeaker = "aireadme"
	// Paragraph stands between two texts of a reply.
	Paragraph = "\n\n"
	// MaxListed is how many items one list spells out.
	MaxListed = 6
	// headlineMax is how many characters the first line of a hold or refusal has at most.
	headlineMax = 100
)

// Headline returns the first line of a hold or refusal, with its line end. It is
// worded for the person who watches, since hosts show it as an error and may fold
// the rest. The subject is a path or a command, and is the first to give way.
func Headline(before, subject, after string) string {
	const leastSubject = 32
	before, after = shortSpeaker+": "+before, term.Safe(after)
	room := max(headlineMax-utf8.RuneCountInString(before+after), leastSubject)
	name := []rune(term.Safe(subject))
	switch {
	case len(name) <= room:
	case name[0] == '`':
		name = append(name[:room-2], '…', '`')
	default:
		name = append([]rune{'…'}, name[len(name)-room+1:]...)
	}
	line := []rune(before + string(name) + after)
	if len(line) > headlineMax {
		line = append(line[:headlineMax-1], '…')
	}
	return string(line) + "\n"
}

// RefusalHeadline is the Headline of a refusal, for a path or a command.
func RefusalHeadline(subject, reason string) string {
	return Headline("refused ", subject, ": "+reason)
}

// spoken returns a text as it goes to the model, which is told in full who speaks
// once in each context.
func (r *Reply) spoken(text string, isRefusal bool) string {
	before, after, found := strings.Cut(text, Speaker)
	// Further down, the words would be a part of something that is quoted.
	if !found || strings.Count(before, "\n") > 1 {
		return text
	}
	isFirst := !r.ctx.Outbox().Introduced
	r.ctx.Outbox().Introduced = true
	// Words at the end of a turn may come back as a prompt, and are known by the full
	// name. A second registration's refusal may be the one that the host shows.
	if isFirst || r.ctx.Kind() == hookio.Stop || (isRefusal && r.ctx.WasRefused()) {
		return text
	}
	return before + shortSpeaker + after
}

// List returns the first few items, one to a line, and counts the rest.
func List[T any](items []T, words func(T) string) string {
	var lines []string
	for _, item := range items[:min(len(items), MaxListed)] {
		lines = append(lines, "- "+term.Safe(words(item)))
	}
	more := len(items) - len(lines)
	if more > 0 {
		lines = append(lines, fmt.Sprintf("- and %d more", more))
	}
	return strings.Join(lines, "\n")
}

// Lines is List for items that are words already.
func Lines(items []string) string { return List(items, func(item string) string { return item }) }

// Clip cuts text to about limit bytes.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
