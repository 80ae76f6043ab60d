package rule

import (
	"bytes"
	"iter"
	"path/filepath"
	"strings"

	"aireadme/internal/platform/diag"
)

// SpanKind says what a stretch of Markdown is.
type SpanKind int

// The kinds of span.
const (
	Prose   SpanKind = iota
	Code             // inline, with its backticks
	Fenced           // a block of code, with its fences
	Comment          // with its delimiters
)

// A Span is a stretch of Markdown that starts at byte Offset.
type Span struct {
	Kind   SpanKind
	Text   string
	Offset int
}

// Spans cuts Markdown into prose, code and comments, losing nothing. A comment
// that is never closed is prose, so that it cannot swallow the rule.
func Spans(text string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		prose := 0
		lastClose := strings.LastIndex(text, "-->")
		for at := 0; ; {
			next := strings.IndexAny(text[at:], "`~<")
			if next < 0 {
				break
			}
			at += next
			kind, end := spanAt(text, at, lastClose)
			if kind != Prose {
				if at > prose && !yield(Span{Prose, text[prose:at], prose}) {
					return
				}
				if !yield(Span{kind, text[at:end], at}) {
					return
				}
				prose = end
			}
			at = end
		}
		if prose < len(text) {
			yield(Span{Prose, text[prose:], prose})
		}
	}
}

// spanAt reads the span that the character at text[at] may open.
func spanAt(text string, at, lastClose int) (SpanKind, int) {
	rest := text[at:]
	if rest[0] == '<' {
		if strings.HasPrefix(rest, "<!--") && lastClose >= at+2 {
			return Comment, at + 2 + strings.Index(rest[2:], "-->") + 3
		}
		return Prose, at + 1
	}
	after := strings.TrimLeft(rest, rest[:1])
	fence := rest[:len(rest)-len(after)]
	line, _, _ := strings.Cut(after, "\n")
	before := strings.TrimRight(text[:at], " \t")
	startsLine := before == "" || strings.HasSuffix(before, "\n")
	if len(fence) >= 3 && startsLine && !strings.Contains(line, "`") {
		return Fenced, fenceEnd(text, at+len(fence)+len(line), fence)
	}
	closing := strings.Index(line, fence)
	if fence[0] == '`' && closing >= 0 {
		return Code, at + closing + 2*len(fence)
	}
	return Prose, at + len(fence)
}

func fenceEnd(text string, at int, fence string) int {
	for line := range strings.Lines(text[at:]) {
		at += len(line)
		mark := strings.TrimSpace(line)
		if strings.HasPrefix(mark, fence) && strings.Trim(mark, fence[:1]) == "" {
			return at - len(line) + len(strings.TrimSuffix(line, "\n"))
		}
	}
	return at
}

// LineOf returns the line of the file on which an offset into Body falls.
func (c *Content) LineOf(offset int) int { return c.BodyLine + lineAt(c.Body, offset) - 1 }

func (p parser) stripComments() string {
	if !strings.Contains(p.rule.content.Body, "<!--") {
		return strings.TrimSpace(p.rule.content.Body)
	}
	for s := range Spans(p.rule.content.Body) {
		at := strings.Index(s.Text, "<!--")
		if s.Kind != Prose || at < 0 {
			continue
		}
		line := p.rule.content.LineOf(s.Offset + at)
		if _, isBlock := blockLines(s.Text[at:]); isBlock {
			p.fail(line, diag.BadBlock, "this block is never closed, so it has no effect", `end it with "-->"`)
		} else {
			p.warn(line, diag.OpenComment, "this comment is never closed, so the model gets it", `end it with "-->"`)
		}
		break
	}
	return withoutComments(p.rule.content.Body)
}

// withoutComments also drops the blanks around a comment that ends a line, and the
// line if the comment stood alone on it.
func withoutComments(text string) string {
	kept := make([]byte, 0, len(text))
	followsComment := false
	for s := range Spans(text) {
		rest := strings.TrimLeft(s.Text, " \t")
		if followsComment && strings.HasPrefix(rest, "\n") {
			kept, s.Text = bytes.TrimRight(kept, " \t"), rest
			if bytes.HasSuffix(kept, []byte("\n")) {
				s.Text = rest[1:]
			}
		} else if followsComment && bytes.HasSuffix(kept, []byte("\n")) {
			s.Text = rest
		}
		if followsComment = s.Kind == Comment; !followsComment {
			kept = append(kept, s.Text...)
		}
	}
	return string(bytes.TrimSpace(kept))
}

// IsMarkdown reports whether a file of this name can be a rule.
func IsMarkdown(name string) bool {
	switch strings.ToLower(name[max(strings.LastIndexByte(name, '.'), 0):]) {
	case ".md", ".mdc", ".mdx", ".markdown", ".cursorrules", ".clinerules", ".windsurfrules":
		return true
	case ".rules", ".roorules", ".goosehints": // as a whole name, since firestore.rules is code
		return strings.HasPrefix(filepath.Base(name), ".")
	}
	return false
}
