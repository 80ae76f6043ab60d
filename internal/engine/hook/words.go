package hook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"aireadme/internal/hookio"
	"aireadme/internal/platform/term"
	"aireadme/internal/rule/keys"
)

// This file puts together what every stop says:
//
//	aireadme: use the logger (src/kv/ping.ts:3)
//	Refused; nothing was changed. Line 3 has `console.log(`, which AGENTS.md:41 forbids.
//	- Any further fact, with its own place and reason.
//	What to do next.

const (
	// identity tells the model who speaks, since models distrust anonymous orders in
	// the results of tools. A Reply leaves it out after the first time.
	identity = "a hook installed in this project"
	// Speaker opens a text that stops nothing.
	Speaker = "aireadme (" + identity + ")"
	// Paragraph stands between two texts of a reply.
	Paragraph = "\n\n"
	// MaxListed is how many items one list spells out.
	MaxListed = 6
	// headlineMax is how many characters the first line of a stop has at most.
	headlineMax = 100
)

// Headline returns the first line of a stop. It is worded for the person who watches, since
// hosts show it as an error and may fold the rest. The place is the first to give way.
func Headline(reason, place string) string {
	const opening, leastPlace = "aireadme: ", 32
	reason, place = strings.TrimSuffix(term.Safe(reason), "."), term.Safe(place)
	if place == "" {
		return opening + clipReason(reason, headlineMax-len(opening))
	}
	room := headlineMax - len(opening+" ()")
	placeRoom := max(room-utf8.RuneCountInString(reason), leastPlace)
	switch name := []rune(place); {
	case len(name) <= placeRoom:
	case name[0] == '`':
		place = term.Clip(place, placeRoom-1) + "`"
	default:
		place = "…" + string(name[len(name)-placeRoom+1:])
	}
	return opening + clipReason(reason, room-utf8.RuneCountInString(place)) + " (" + place + ")"
}

// clipReason cuts a reason to some columns. A late remark in brackets goes whole, so that none stays open.
func clipReason(reason string, columns int) string {
	clipped := term.Clip(reason, columns)
	at := strings.LastIndex(clipped, " (")
	if clipped != reason && at > len(clipped)/2 && !strings.Contains(clipped[at:], ")") {
		return clipped[:at] + "…"
	}
	return clipped
}

// Brief returns a point in a few words, for a notice to the user.
func Brief(point keys.Words) string {
	return term.Shorten(strings.TrimSuffix(cmp.Or(point.Reason, point.Problem), "."), 300) + " (" + point.Place + ")"
}

// Outcome returns the sentence that says what became of an event, after a word such as "Refused".
func Outcome(ctx *Context, word string) string {
	if ctx.Kind() == hookio.Prompt {
		return word + "." // the model reads nothing of it
	}
	word += " by " + identity
	switch {
	case ctx.Kind() != hookio.BeforeTool || ctx.Call().Finishes:
		return word + "."
	case len(ctx.Call().Commands) > 0:
		return word + "; no part of the command ran."
	}
	return word + "; nothing was changed."
}

// explain returns the headline for the first of some points, and below it the opening and
// the facts of all. What the headline has shown whole is not said again.
func explain(opening string, points []keys.Words) string {
	first := points[0]
	headline := Headline(cmp.Or(first.Reason, first.Problem), first.Place)
	sentences := sentencesOf(points, headline)
	if strings.Contains(headline, "("+term.Safe(first.Place)) && first.Again != "" {
		sentences[0] = first.Again + strings.TrimPrefix(sentences[0], first.Subject)
	}
	lines := []string{headline, joined(opening, term.Safe(sentences[0])), bulleted(sentences[1:])}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

// Points returns the words for the first few items, and counts the rest. One write can
// break a rule on thousands of lines, and to word them all would take too long.
func Points[T any](items []T, words func(T) keys.Words) (points []keys.Words) {
	for _, item := range items[:min(len(items), MaxListed)] {
		points = append(points, words(item))
	}
	if more := len(items) - len(points); more > 0 {
		points = append(points, keys.Words{Fact: fmt.Sprintf("and %d more", more)})
	}
	return points
}

// Facts lists what is wrong, for a text that has no headline.
func Facts(points []keys.Words) string { return bulleted(sentencesOf(points, "")) }

// sentencesOf returns the facts of some points. Those that differ only in their place are told
// together, and a reason is given once, or not at all if the text so far has it.
func sentencesOf(points []keys.Words, said string) (sentences []string) {
	const maxFact, maxReason = 500, 300
	for len(points) > 0 {
		first := points[0]
		var others []string
		var rest []keys.Words
		for _, p := range points[1:] {
			switch {
			case p.Fact != first.Fact || p.Advice != first.Advice:
				rest = append(rest, p)
			case p.Subject != first.Subject && !slices.Contains(others, p.Subject):
				others = append(others, p.Subject)
			}
		}
		sentence := joined(first.Subject, term.Shorten(first.Fact, maxFact))
		if others != nil {
			sentence += " The same goes for " + strings.Join(others, ", ") + "."
		}
		sentence = joined(sentence, first.Advice)
		if reason := term.Safe(first.Reason); !strings.Contains(said, strings.TrimSuffix(reason, ".")) {
			sentence += " The rule says: " + term.Shorten(reason, maxReason)
			said += "\n" + reason
		}
		sentences, points = append(sentences, sentence), rest
	}
	return sentences
}

// joined puts a blank between those of the sentences that are not empty.
func joined(sentences ...string) string {
	return strings.Join(slices.DeleteFunc(sentences, func(s string) bool { return s == "" }), " ")
}

// spoken returns a text as it goes to the model, which is told who speaks once in each context.
func (r *Reply) spoken(text string, isRefusal bool) string {
	before, after, found := strings.Cut(text, identity)
	// Further down, the words would be a part of something that is quoted.
	if !found || strings.Count(before, "\n") > 1 {
		return text
	}
	isFirst := r.ctx.agent.Heard.Add(identity)
	// Words at the end of a turn may come back as a prompt, and are known by the
	// identity. A second registration's refusal may be the one that the host shows.
	if isFirst || r.ctx.Kind() == hookio.Stop || (isRefusal && r.ctx.WasRefused()) {
		return text
	}
	if name, isSpeaker := strings.CutSuffix(before, " ("); isSpeaker {
		return name + strings.TrimPrefix(after, ")")
	}
	return strings.TrimSuffix(before, " by ") + after
}

// List returns the first few items, one to a line, and counts the rest.
func List[T any](items []T, words func(T) string) string {
	return Facts(Points(items, func(item T) keys.Words { return keys.Words{Fact: words(item)} }))
}

func bulleted(sentences []string) string {
	var lines []string
	for _, sentence := range sentences {
		lines = append(lines, "- "+term.Safe(sentence))
	}
	return strings.Join(lines, "\n")
}

// Lines is List for items that are words already.
func Lines(items []string) string { return List(items, func(item string) string { return item }) }
