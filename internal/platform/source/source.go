// Package source tells code, strings and comments apart, in the common
// languages. It parses nothing, and reads a text once from start to end.
package source

import (
	"iter"
	"strings"
)

// Kind says what a part of a text is.
type Kind int

// The kinds of part.
const (
	Code Kind = iota
	String
	Comment
	Documentation // a string that serves as a comment
)

// A Part is a stretch of text of one kind. Open and Close are the marks around a
// string or comment; Close is empty if the line or the text ends it.
type Part struct {
	Kind                Kind
	Open, Inside, Close string
}

// Parts yields the parts that make up a text, in order.
func (l Language) Parts(text string) iter.Seq[Part] {
	var mayOpen [256]bool
	for _, d := range l.delimiters {
		mayOpen[d.open[0]] = true
	}
	return func(yield func(Part) bool) {
		codeStart := 0
		for at := 0; at < len(text); at++ {
			if !mayOpen[text[at]] {
				continue
			}
			part, found := l.partAt(text, at)
			if !found {
				continue
			}
			if !yield(Part{Inside: text[codeStart:at]}) || !yield(part) {
				return
			}
			codeStart = at + len(part.Open) + len(part.Inside) + len(part.Close)
			at = codeStart - 1
		}
		yield(Part{Inside: text[codeStart:]})
	}
}

// partAt returns the string or comment that opens at an offset, if one does.
func (l Language) partAt(text string, at int) (Part, bool) {
	if at > 0 && text[at-1] == '\\' {
		return Part{}, false
	}
	for _, d := range l.delimiters {
		rest, opens := strings.CutPrefix(text[at:], d.open)
		if !opens || (d.opensAt != nil && !d.opensAt(text[:at], rest)) {
			continue
		}
		length, closed := d.length(rest)
		if closed {
			return Part{d.kind, d.open, rest[:length], d.close}, true
		}
		if !d.oneLine {
			return Part{d.kind, d.open, rest[:length], ""}, true
		}
	}
	return Part{}, false
}

// length returns how much of the text after the opening mark lies inside, and
// whether the closing mark follows.
func (d delimiter) length(rest string) (length int, closed bool) {
	endsWithLine := d.oneLine || d.close == ""
	escapes := d.kind != Comment && !d.raw
	for at := 0; at < len(rest); at++ {
		switch c := rest[at]; {
		case c == '\n' && endsWithLine:
			return at, false
		case c == '\\' && escapes:
			at++
		case d.close != "" && c == d.close[0] && strings.HasPrefix(rest[at:], d.close):
			return at, true
		}
	}
	return len(rest), false
}

// WithoutComments returns a text with its comments taken out. Every line keeps
// its number.
func (l Language) WithoutComments(text string) string {
	var code strings.Builder
	code.Grow(len(text))
	for part := range l.Parts(text) {
		if part.Kind == Comment || part.Kind == Documentation {
			code.WriteString(strings.Repeat("\n", strings.Count(part.Inside, "\n")))
			continue
		}
		code.WriteString(part.Open)
		code.WriteString(part.Inside)
		code.WriteString(part.Close)
	}
	return code.String()
}
