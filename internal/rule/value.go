package rule

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"aireadme/internal/rule/glob"
	"aireadme/internal/rule/keys"
)

// closers returns the characters that can end a string which opens with c,
// and nothing if c is no quote. Word processors and keyboards for other
// languages put in their own quotes.
func closers(c rune) string {
	switch c {
	case '"', '\'':
		return string(c)
	case '“', '”', '„':
		return "”“"
	case '‘', '’', '‚':
		return "’‘"
	case '«':
		return "»"
	case '「':
		return "」"
	}
	return ""
}

func startsWithQuote(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return closers(first) != ""
}

// cutQuoted splits a quoted string off the front of s. Only the quote itself,
// and between double quotes the backslash, can be escaped: "\s" stays as it is.
func cutQuoted(s string) (inside, rest string, ok bool) {
	open, at := utf8.DecodeRuneInString(s)
	ends := closers(open)
	if ends == "" {
		return "", s, false
	}
	var b strings.Builder
	for at < len(s) {
		c, size := utf8.DecodeRuneInString(s[at:])
		switch pair := s[at:min(at+2, len(s))]; {
		case open == '\'' && pair == "''", open == '"' && (pair == `\"` || pair == `\\`):
			c, size = rune(pair[1]), 2
		case strings.ContainsRune(ends, c):
			return b.String(), strings.TrimSpace(s[at+size:]), true
		}
		b.WriteRune(c)
		at += size
	}
	return "", s, false
}

// uncomment drops a trailing "# comment". The sign must stand alone and outside
// quotes, so that "#12" and "#include" survive.
func uncomment(s string) string {
	if !strings.Contains(s, "#") {
		return s
	}
	before := ' '
	for at := 0; at < len(s); {
		c, size := utf8.DecodeRuneInString(s[at:])
		if unicode.IsSpace(before) || before == '[' || before == ',' {
			_, rest, ok := cutQuoted(s[at:])
			if ok {
				if strings.HasPrefix(rest, "#") {
					return strings.TrimSpace(s[:len(s)-len(rest)])
				}
				at, before = len(s)-len(rest), ' '
				continue
			}
		}
		next, _ := utf8.DecodeRuneInString(s[at+size:])
		if c == '#' && unicode.IsSpace(before) && unicode.IsSpace(next) {
			return strings.TrimSpace(s[:at])
		}
		at, before = at+size, c
	}
	return s
}

// scalar returns a value without its comment and quotes.
func scalar(s string) string {
	s = uncomment(s)
	inside, rest, ok := cutQuoted(s)
	if ok && rest == "" {
		return inside
	}
	return s
}

// unbracket returns what stands inside "[a, b]". A glob or expression that
// merely starts with a character class is no list.
func unbracket(s string) (string, bool) {
	if len(s) < 2 || s[0] != '[' || s[len(s)-1] != ']' {
		return s, false
	}
	inside := strings.TrimSpace(s[1 : len(s)-1])
	beforeClosing, _, closes := strings.Cut(inside, "]")
	if !startsWithQuote(inside) && closes && !strings.Contains(beforeClosing, "[") {
		return s, false
	}
	return inside, true
}

// splitGlobs reads a list that is bare, quoted, comma-separated or in
// brackets. Commas inside braces do not split.
func splitGlobs(s string) []string {
	s, _ = unbracket(uncomment(s))
	var globs []string
	for s != "" {
		item, rest, quoted := cutQuoted(s)
		if !quoted {
			item, rest = glob.Cut(s)
		}
		globs, s = append(globs, glob.Split(item)...), rest
	}
	return globs
}

// splitList reads one item, or a list of them. Commas separate items only where each is in
// quotes, or within brackets. hasBare says that an item in brackets had no quotes.
func splitList(s string) (list []string, hasBare bool) {
	whole := uncomment(s)
	for rest, bracketed := unbracket(whole); rest != ""; {
		item, after, quoted := cutQuoted(rest)
		switch {
		case quoted && (after == "" || after[0] == ','):
			rest = strings.TrimSpace(strings.TrimPrefix(after, ","))
		case bracketed:
			item, rest = glob.Cut(rest)
			hasBare = true
		default:
			return []string{whole}, false
		}
		list = append(list, item)
	}
	return list, hasBare
}

// itemsIn returns the globs, expressions or command patterns in one value.
func itemsIn(syntax keys.Syntax, s string) []string {
	whole := uncomment(s)
	if syntax != keys.Expressions && (whole == "null" || whole == "~") {
		return nil
	}
	if syntax == keys.Globs {
		return splitGlobs(s)
	}
	list, hasBare := splitList(s)
	if syntax == keys.Expressions && hasBare {
		return []string{whole} // a character class
	}
	return list
}

// mayBeListOrClass finds "[a, b]", which is meant as a list of expressions, but would
// match nearly every line as the character class that it is.
func mayBeListOrClass(s string) bool {
	_, hasBare := splitList(s)
	return hasBare && !strings.Contains(uncomment(s), `\`)
}

// withoutSlashes rewrites an expression in the style of JavaScript, such as
// /drop table/i, for RE2. It takes the flags as the sign of that style: without
// any, the slashes may as well be those of a path, and so they stay.
func withoutSlashes(expression string) string {
	closing := strings.LastIndexByte(expression, '/')
	if closing < 2 || expression[0] != '/' {
		return expression
	}
	body, flags := expression[1:closing], expression[closing+1:]
	hasInnerSlash := strings.Contains(strings.ReplaceAll(body, `\/`, ""), "/")
	if hasInnerSlash || !areFlags(flags) {
		return expression
	}
	// The other flags make no difference to whether one line has a match.
	if strings.Contains(flags, "i") {
		return "(?i)" + body
	}
	return body
}

// areFlags tells flags from the last name of a path, as in /components/ui.
func areFlags(text string) bool {
	return slices.Contains([]string{"i", "g", "gi", "ig", "gm", "gu", "im", "iu", "gim", "giu", "gmi", "igm"}, text)
}
