package scan

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"aireadme/internal/rule/glob"
)

// A pattern is one line of an ignore list, such as .gitignore, as a glob for doublestar.
// Git itself is not asked, since the hook needs the answer too and must not wait for a process.
type pattern struct {
	glob    string
	negated bool
	dirOnly bool
	// anchored says that it is about the path from its list's directory, and not
	// about the last name alone.
	anchored bool
	// literal is plain text that every match holds. It turns most paths away at once.
	literal string
}

// parsePattern reports false for a comment, and for a line that is empty or malformed.
func (r repository) parsePattern(line string) (p pattern, ok bool) {
	line, _, _ = strings.Cut(strings.TrimSuffix(line, "\r"), "\x00")
	trimmed := strings.TrimRight(line, " ")
	if strings.HasSuffix(trimmed, `\`) && trimmed != line {
		trimmed += " " // the backslash keeps one space
	}
	if trimmed == "" || trimmed[0] == '#' {
		return p, false
	}
	line, p.negated = strings.CutPrefix(trimmed, "!")
	line, p.dirOnly = strings.CutSuffix(line, "/")
	p.anchored = strings.Contains(line, "/")
	p.glob = strings.TrimPrefix(line, "/")
	for strings.Contains(p.glob, "***") {
		p.glob = strings.ReplaceAll(p.glob, "***", "**")
	}
	if strings.ContainsAny(line, "{}[") {
		p.glob = toDoublestar(p.glob)
	}
	if strings.HasSuffix(p.glob, "/**") {
		p.glob += "/*" // for git, "a/**" is what lies in a, and not a itself
	}
	p.glob = r.folded(p.glob)
	p.literal = glob.Literal(p.glob)
	return p, doublestar.ValidatePattern(p.glob)
}

// toDoublestar respells what differs. Git has no braces, its brackets match no slash, and
// they may hold the classes of POSIX.
func toDoublestar(text string) string {
	return strings.NewReplacer(
		`\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`, "[]", `[\]`, "[/", "[", "[!", "[!/", "[^", "[^/",
		"[:alnum:]", "0-9A-Za-z", "[:alpha:]", "A-Za-z", "[:digit:]", "0-9", "[:xdigit:]", "0-9A-Fa-f",
		"[:lower:]", "a-z", "[:upper:]", "A-Z", "[:space:]", " \t\r\n", "[:blank:]", " \t",
		"[:punct:]", "\\!-.:-@[-`{-~", "[:graph:]", `\!-.0-~`, "[:print:]", " -.0-~", "[:cntrl:]", "\x01-\x1f\x7f",
	).Replace(text)
}

// matches judges a path from the list's directory, with slashes.
func (p *pattern) matches(path string, isDir bool) bool {
	if !p.anchored {
		path = path[strings.LastIndexByte(path, '/')+1:]
	}
	return (isDir || !p.dirOnly) && strings.Contains(path, p.literal) && doublestar.MatchUnvalidated(p.glob, path)
}
