package term

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Safe returns text as one line that cannot steer a terminal: control
// characters and those that reorder text are spelled out, as in \x1b.
func Safe(text string) string { return escape(text, "", "") }

// SafeText is Safe for several lines. It keeps newlines and expands tabs.
func SafeText(text string) string {
	return escape(strings.ReplaceAll(text, "\t", "    "), "\n", "")
}

// escape spells out the unsafe characters that are not in keep, by a format
// for their code or else as Go does.
func escape(text, keep, format string) string {
	var b strings.Builder
	for _, r := range text { // invalid bytes become U+FFFD
		switch {
		case !unsafe(r) || strings.ContainsRune(keep, r):
			b.WriteRune(r)
		case format != "":
			fmt.Fprintf(&b, format, r)
		default:
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return b.String()
}

func unsafe(r rune) bool {
	return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' || unicode.Is(unicode.Bidi_Control, r)
}

// Width returns the columns that safe or painted text takes up.
func Width(text string) int {
	columns, inStyle := 0, false
	for _, r := range text {
		if r == '\x1b' || inStyle {
			inStyle = r != 'm'
			continue
		}
		columns += runeWidth(r)
	}
	return columns
}

func runeWidth(r rune) int {
	if r < utf8.RuneSelf {
		return 1
	}
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	kind := width.LookupRune(r).Kind()
	if kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// Pad adds spaces to safe or painted text until it fills the columns.
func Pad(text string, columns int) string {
	return text + strings.Repeat(" ", max(columns-Width(text), 0))
}

// Clip returns text, made safe, with "…" for what does not fit the columns.
func Clip(text string, columns int) string {
	text = Safe(text)
	if Width(text) <= columns {
		return text
	}
	used := 0
	for i, r := range text {
		used += runeWidth(r)
		if used >= columns {
			return strings.TrimRight(text[:i], " ") + "…"
		}
	}
	return text
}

// fit splits a line at the last break that leaves it within the columns. A
// word that is too long, such as a path, stays whole so that it can be copied.
func fit(line string, columns int) (part, rest string) {
	if columns == 0 {
		return line, ""
	}
	used, cut, previous := 0, 0, ' '
	for i, r := range line {
		// Chinese and Japanese have no spaces, and break between characters.
		if previous != ' ' && (r == ' ' || runeWidth(r) == 2 && runeWidth(previous) == 2) {
			cut = i
		}
		used += runeWidth(r)
		if used > columns && cut > 0 {
			return line[:cut], strings.TrimLeft(line[cut:], " ")
		}
		previous = r
	}
	return line, ""
}

// Number returns a count with its thousands set off, as in "12,300".
func Number(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Count returns "1 rule" or "2 rules", for a noun whose plural adds an s.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Number(n) + " " + noun + "s"
}

// Shorten cuts a text to about so many bytes, and ends it with "…" if it did.
func Shorten(text string, maxBytes int) string {
	if len(text) <= maxBytes {
		return text
	}
	return strings.TrimRight(strings.ToValidUTF8(text[:maxBytes], ""), " ") + "…"
}

// Ago says how long ago something happened.
func Ago(d time.Duration) string {
	switch {
	case d < time.Minute:
		return "just now"
	case d < time.Hour:
		return Count(int(d.Minutes()), "minute") + " ago"
	case d < 48*time.Hour:
		return Count(int(d.Hours()), "hour") + " ago"
	}
	return Count(int(d.Hours()/24), "day") + " ago"
}
