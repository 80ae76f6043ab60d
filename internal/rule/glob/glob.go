// Package glob gives the globs of rules and configuration their one meaning.
//
// A glob is matched against a slash-separated relative path. One with no slash
// matches at any depth, and a leading "/" or "./" pins it to the top. One that
// ends in a slash or in a plain name also covers everything below a directory
// of that name. A leading "!" leaves out, wherever it stands in the list.
// Brackets match one of the characters in them or else themselves, since web
// frameworks have directories such as app/[id]. An accented letter matches
// itself in any Unicode form.
package glob

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"aireadme/internal/platform/files"
)

// A Set is a list of globs.
type Set []string

// Match reports whether the set selects the path. An empty set selects
// nothing, and one that only leaves out selects everything else.
func (s Set) Match(path string) bool { return s.match(path, false) }

// MatchFile is Match for a path that is no directory. A glob such as "packages/*/"
// then matches it only by a directory above it.
func (s Set) MatchFile(path string) bool { return s.match(path, true) }

func (s Set) match(path string, isFile bool) bool {
	path = files.Composed(path)
	selected, selects := false, false
	for _, g := range s {
		rest, leavesOut := strings.CutPrefix(g, "!")
		if leavesOut {
			if match(rest, path, isFile) {
				return false
			}
			continue
		}
		selects = true
		selected = selected || match(g, path, isFile)
	}
	return selected || (len(s) > 0 && !selects)
}

// Pinned returns the set with every glob starting at the top, as they do for
// tools in which "*.go" does not reach into directories.
func (s Set) Pinned() Set {
	pinned := make(Set, len(s))
	for i, g := range s {
		switch rest, leavesOut := strings.CutPrefix(g, "!"); {
		case strings.Contains(strings.TrimSuffix(rest, "/"), "/"):
			pinned[i] = g // it starts there already, and people read it
		case leavesOut:
			pinned[i] = "!/" + rest
		default:
			pinned[i] = "/" + g
		}
	}
	return pinned
}

// SelectsAll reports whether the set is one of the usual ways to say "all files".
func (s Set) SelectsAll() bool {
	return s.Covers(Set{"**/*.*"})
}

// RequiredNames returns, for each glob that selects something, the names of files
// or directories that are on the path of all its matches, once that is [files.Composed].
// It returns nil if the set could select a path with none of them.
func (s Set) RequiredNames() [][]string {
	var required [][]string
	for _, g := range s {
		if strings.HasPrefix(g, "!") {
			continue
		}

		isNoName := func(part string) bool { return part == "" || part == "." || strings.Contains(part, "*") }
		names := slices.DeleteFunc(strings.Split(withOnlyStars(slashed(files.Composed(g))), "/"), isNoName)
		if len(names) == 0 {
			return nil
		}
		required = append(required, names)
	}
	return required
}

// Literal returns the longest plain text that every match of a glob has within one name
// of its path. To look for that first spares most paths the matcher.
func Literal(g string) (longest string) {
	for part := range strings.FieldsFuncSeq(withOnlyStars(g), func(c rune) bool { return c == '/' || c == '*' }) {
		if len(part) > len(longest) && part != "." {
			longest = part
		}
	}
	return longest
}

// Example returns a path that a glob is likely to match.
func Example(g string) string {
	for strings.Contains(g, "{") && strings.Contains(g[strings.LastIndex(g, "{"):], "}") {
		at := strings.LastIndex(g, "{")
		alternatives, after, _ := strings.Cut(g[at+1:], "}")
		first, _, _ := strings.Cut(alternatives, ",")
		g = g[:at] + first + after
	}
	return strings.NewReplacer("**/", "", "*", "x", "?", "x").Replace(strings.Trim(slashed(g), "/"))
}

// withOnlyStars puts stars in the place of all that is not plain text: a wildcard, an
// escaped character, and what stands in brackets or braces.
func withOnlyStars(g string) string {
	text := []byte(g)
	braces, inBrackets, escaped := 0, false, false
	for i, c := range text {
		isPlain := !escaped && !inBrackets && braces == 0 && !strings.ContainsRune(`?[{\`, rune(c))
		switch {
		case escaped || c == '\\':
			escaped = !escaped
		case inBrackets || c == '[':
			inBrackets = c != ']'
		case c == '{':
			braces++
		case c == '}' && braces > 0:
			braces--
		}
		if !isPlain {
			text[i] = '*'
		}
	}
	return string(text)
}

// Split returns the globs in a text that has commas between them.
func Split(text string) []string {
	var globs []string
	for text != "" {
		var g string
		g, text = Cut(text)
		if g != "" {
			globs = append(globs, withTightBraces(g))
		}
	}
	return globs
}

// withTightBraces drops the blanks around the alternatives in "*.{ts, tsx}".
func withTightBraces(g string) string {
	if !strings.Contains(g, "{") || !strings.Contains(g, " ") {
		return g
	}
	tighter := strings.NewReplacer("{ ", "{", " }", "}", ", ", ",", " ,", ",").Replace(g)
	if tighter == g {
		return g
	}
	return withTightBraces(tighter)
}

// Cut splits a text at its first comma outside braces.
func Cut(text string) (first, rest string) {
	depth := 0
	for at, c := range text {
		switch {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case depth <= 0 && (c == ',' || c == '，' || c == '、'):
			return trim(text[:at]), strings.TrimSpace(text[at+utf8.RuneLen(c):])
		}
	}
	return trim(text), ""
}

// trim drops the blanks around a glob as it was typed, the invisible ones that
// come with pasted text included.
func trim(g string) string {
	return strings.TrimFunc(g, func(c rune) bool {
		return unicode.IsSpace(c) || (c >= utf8.RuneSelf && unicode.Is(unicode.Cf, c))
	})
}

// Quote returns a glob that matches a path, whatever characters are in it.
func Quote(path string) string {
	if !strings.ContainsAny(path, `[]{}*?\`) {
		return path
	}
	return strings.NewReplacer("[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`, "*", "[*]", "?", "[?]", `\`, "?").
		Replace(path)
}

// Valid reports whether g is a well-formed glob.
func Valid(g string) bool {
	g = strings.TrimPrefix(g, "!")
	return g != "" && doublestar.ValidatePattern(slashed(g))
}

func match(g, path string, isFile bool) bool {
	g, isDir := strings.CutSuffix(slashed(files.Composed(g)), "/")
	anyDepth := !strings.Contains(g, "/")
	g = strings.TrimPrefix(strings.TrimLeft(g, "/"), "./")
	// Most paths lack the glob's literal start or end, which is much quicker to see.
	start, end := g, ""
	at := strings.IndexAny(g, `*?[{\`)
	if at >= 0 {
		start = strings.TrimSuffix(g[:at], "/")
		end = g[strings.LastIndexAny(g, `*?]}/\`)+1:]
	}
	if !strings.Contains(path, start) || !strings.Contains(path, end) {
		return false
	}
	if endsInName := !strings.ContainsAny(g[strings.LastIndexByte(g, '/')+1:], "*?"); isDir || endsInName {
		g += "/**"
		if isFile && !endsInName {
			g += "/*"
		}
		if anyDepth {
			g = "**/" + g
		}
	} else if anyDepth {
		path = path[strings.LastIndexByte(path, '/')+1:]
	}
	ok, _ := doublestar.Match(withLiteralBrackets(g), path) // a malformed glob matches nothing
	return ok
}

// withLiteralBrackets gives each character class its own text as an alternative.
func withLiteralBrackets(g string) string {
	if !strings.Contains(g, "[") {
		return g
	}
	var b strings.Builder
	for at := 0; at < len(g); {
		length := 1
		switch g[at] {
		case '\\':
			length = min(2, len(g)-at)
		case '[':
			length = max(1, strings.IndexByte(g[at:], ']')+1)
		}
		part := g[at : at+length]
		if part[0] == '[' && length > 1 && !strings.ContainsAny(part, `{},\*?`) {
			part = "{" + part + "," + strings.ReplaceAll(part, "[", `\[`) + "}"
		}
		b.WriteString(part)
		at += length
	}
	return b.String()
}

// slashed turns Windows separators into slashes. A backslash before a bracket
// or brace stays an escape, for directories such as app/\[id\].
func slashed(g string) string {
	if !strings.Contains(g, `\`) {
		return g
	}
	b := []byte(g)
	for i, c := range b {
		if c == '\\' && (i+1 == len(b) || !strings.ContainsRune("[]{}()", rune(b[i+1]))) {
			b[i] = '/'
		}
	}
	return string(b)
}
