package rule

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// HardMax is the size in bytes above which a hard rule is treated as soft. It is
// a quarter of a usual context.
const HardMax = 200_000

// Sizes, in characters.
const (
	// ReplyMax is about what one refusal holds. More takes several holds.
	ReplyMax = 45000
	// RepeatMax is the longest rule that comes back whole when it has faded, and
	// the room that the longer ones of a chain share.
	RepeatMax  = 4000
	summaryMax = 120
)

// Tokens estimates what a text of that many bytes costs the model.
func Tokens(bytes int) int { return (bytes + 3) / 4 }

// Whole returns all that the model is told of the rule: its text, and what its
// front matter enforces.
func (r *Rule) Whole() string { return r.withEnforcement(r.Text()) }

// TooLarge reports whether the rule is over HardMax.
func (r *Rule) TooLarge() bool { return r.Bytes() > HardMax }

func (r *Rule) withEnforcement(text string) string {
	return strings.TrimPrefix(text+r.statements, "\n")
}

// describeEnforced puts what the rule enforces into words, which an event needs several times.
func (r *Rule) describeEnforced() {
	if len(r.Enforced) > 0 && r.Line == 0 {
		lead := "\nEnforced: "
		if r.Warns {
			lead = "\nChecked, with a warning only: "
		}
		r.statements = lead + strings.Join(slices.Concat(r.Conditions, r.Enforced).Statements(), lead)
		r.hash, r.bytes, r.chars = 0, 0, 0
	}
}

// Summary returns the rule in one line: its description, or else its first
// heading or line.
func (r *Rule) Summary() string {
	line := r.Content().Description
	for first := range strings.Lines(r.Whole()) {
		if line != "" {
			break
		}
		line = unmarked(first)
	}
	line = strings.Join(strings.Fields(line), " ")
	if utf8.RuneCountInString(line) > summaryMax {
		line = string([]rune(line)[:summaryMax-1]) + "…"
	}
	return line
}

// unmarked returns a line without the mark of a heading or list item. One that
// is only marks, such as a horizontal rule, says nothing.
func unmarked(line string) string {
	words := strings.Fields(line)
	if len(words) > 0 && strings.Trim(words[0], "#-=*+") == "" {
		return strings.Join(words[1:], " ")
	}
	return strings.TrimSpace(line)
}

// MarkedParts returns the text between the repeat markers. A part that is not
// closed runs to the end.
func (c *Content) MarkedParts() string {
	var parts []string
	from := -1
	closePart := func(to int) {
		if from >= 0 {
			parts = append(parts, withoutComments(c.Body[from:to]))
		}
		from = -1
	}
	for s := range Spans(c.Body) {
		if s.Kind != Comment {
			continue
		}
		switch strings.ToLower(strings.Join(strings.Fields(s.Text), "")) {
		case "<!--repeat-->":
			closePart(s.Offset)
			from = s.Offset + len(s.Text)
		case "<!--/repeat-->":
			closePart(s.Offset)
		}
	}
	closePart(len(c.Body))
	return strings.TrimSpace(strings.Join(parts, "\n\n"))
}

// headingsWithin lists the headings, down to the deepest level that fits.
func (c *Content) headingsWithin(room int) string {
	headings := slices.DeleteFunc(passagesOf(c.Text), func(p *Passage) bool { return p.kind != heading })
	var lines []string
	for depth := 6; depth > 0; depth-- {
		var kept []string
		for _, h := range headings {
			if h.depth <= depth {
				kept = append(kept, strings.Repeat("#", h.depth)+" "+h.Words())
			}
		}
		if len(kept) < 2 && lines != nil {
			break // a title alone says less than the first of its sections
		}
		lines = kept
		if utf8.RuneCountInString(strings.Join(lines, "\n")) <= room {
			break
		}
	}
	size := 0
	for i, line := range lines {
		size += utf8.RuneCountInString(line) + 1
		if size > room+1 {
			return strings.Join(append(lines[:i], "…"), "\n")
		}
	}
	return strings.Join(lines, "\n")
}

// Within reports whether a tool's output holds every line of the rule's text,
// in order. Line numbers and other text around the lines do not matter.
func (r *Rule) Within(output string) bool {
	for s := range Spans(r.Content().Body) {
		if s.Kind == Comment {
			continue
		}
		for line := range strings.Lines(s.Text) {
			_, rest, found := strings.Cut(output, strings.TrimSpace(line))
			if !found {
				return false
			}
			output = rest
		}
	}
	return r.Text() != ""
}
