package rule

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Mention is a name that a rule's prose marks as a file to pull in: @name, or
// #[[file:name]]. It may as well be a person or a package, so package walk asks
// the disk.
type Mention struct {
	Name   string // with slashes
	Offset int    // into Body
}

// MayBeImport reports whether the name can be that of a rule: it has the ending
// of Markdown, or none and is in capitals, as README is.
func (m Mention) MayBeImport() bool {
	base := m.Name[strings.LastIndexByte(m.Name, '/')+1:]
	if strings.Contains(base, ".") {
		return IsMarkdown(base)
	}
	return !strings.ContainsFunc(base, unicode.IsLower) && strings.ContainsFunc(base, unicode.IsUpper)
}

// Mentions returns the mentions outside code and comments.
func (c *Content) Mentions() []Mention {
	var all []Mention
	for s := range Spans(c.Body) {
		if s.Kind != Prose {
			continue
		}
		for _, m := range mentionsIn(s.Text) {
			m.Offset += s.Offset
			all = append(all, m)
		}
	}
	return all
}

// Imports returns the mentions that may be imports, and whether the rule holds
// nothing else.
func (r *Rule) Imports() (imports []Mention, only bool) {
	// To look at the bare text first spares most rules the reading of their Markdown.
	if r.IsUnread() || !slices.ContainsFunc(mentionsIn(r.Content().Body), Mention.MayBeImport) {
		return nil, false
	}
	named := 0
	for _, m := range r.Content().Mentions() {
		if m.MayBeImport() {
			imports = append(imports, m)
			named += weightOf(m.Name)
		}
	}
	return imports, imports != nil && named == weightOf(r.Text()) && !r.Enforces()
}

// weightOf counts the characters of a text, but for blanks and the marks that may stand around a mention.
func weightOf(text string) (weight int) {
	for _, c := range text {
		if !unicode.IsSpace(c) && !strings.ContainsRune("@*_.,;:()", c) {
			weight++
		}
	}
	return weight
}

// mentionsIn returns the mentions of a text, whatever Markdown they stand in.
func mentionsIn(text string) (all []Mention) {
	for _, mark := range [...]string{"@", "[[file:"} {
		for at := 0; strings.Contains(text[at:], mark); {
			start := at + strings.Index(text[at:], mark)
			name, length := cutName(text[start+len(mark):])
			at = start + len(mark) + length
			// A mark within a word is none, as in an e-mail address, or react@18.
			if name != "" && (start == 0 || !continuesName(text[start-1])) {
				all = append(all, Mention{Name: name, Offset: start})
			}
		}
	}
	return all
}

func continuesName(c byte) bool {
	return c < utf8.RuneSelf && (unicode.IsLetter(rune(c)) || unicode.IsDigit(rune(c)) || c == '/' || c == '\\')
}

// cutName reads the file name that a text starts with, and how many bytes it takes up.
func cutName(text string) (name string, length int) {
	for length < len(text) && !endsName(text, length) {
		length++
	}
	// What ends a sentence, a quotation or an emphasis is no part of the name.
	name = strings.TrimRight(text[:length], `.;:!?)]*_~"'`)
	return strings.ReplaceAll(strings.ReplaceAll(name, `\ `, " "), `\`, "/"), length
}

func endsName(text string, at int) bool {
	switch text[at] {
	case '\n', '\r', '\t', '`', '<', '>', '#', ',', '|':
		return true
	case ' ':
		return !strings.HasSuffix(text[:at], `\`)
	case '(':
		return strings.HasSuffix(text[:at], "]") // as in [@name](target)
	}
	if text[at] < utf8.RuneSelf {
		return false
	}
	c, _ := utf8.DecodeRuneInString(text[at:])
	return unicode.IsPunct(c) || unicode.IsSpace(c)
}

// LinkTarget returns the path that a file's text consists of, or "" if it is
// anything else. Where git cannot make a symbolic link, as is usual on Windows,
// it writes such a file instead.
func LinkTarget(text string) string {
	const maxTarget = 500
	if len(text) > maxTarget {
		return ""
	}
	target := strings.TrimSuffix(text, "\n")
	if target == "" || target[0] == '/' || strings.ContainsAny(target, "\n@*`:<") {
		return ""
	}
	return target
}
