package inline

import (
	"slices"
	"strconv"
	"strings"

	"aireadme/internal/shell/core"
)

type tokenKind int

const (
	wordToken     tokenKind = iota // a name, keyword or number
	signToken                      // an operator or other punctuation
	stringToken                    // text is its value
	templateToken                  // an f-string or template; inner has its strings and groups
	groupToken                     // text is the opening bracket, and inner what it holds
	newlineToken                   // in Python, text is the indentation of the next line
)

type token struct {
	kind  tokenKind
	text  string
	inner []token
}

// is reports whether the token is one of these words or signs.
func (t token) is(texts ...string) bool {
	return (t.kind == wordToken || t.kind == signToken) && slices.Contains(texts, t.text)
}

func (t token) opens(bracket string) bool { return t.kind == groupToken && t.text == bracket }

// at returns the token at an index, or an empty sign past either end.
func at(tokens []token, i int) token {
	if i < 0 || i >= len(tokens) {
		return token{kind: signToken}
	}
	return tokens[i]
}

// index returns the place of the first of these words or signs, or -1.
func index(tokens []token, texts ...string) int {
	return slices.IndexFunc(tokens, func(t token) bool { return t.is(texts...) })
}

// split cuts tokens at a sign, and leaves out empty parts.
func split(tokens []token, sign string) (parts [][]token) {
	for len(tokens) > 0 {
		end := index(tokens, sign)
		if end < 0 {
			return append(parts, tokens)
		}
		if end > 0 {
			parts = append(parts, tokens[:end])
		}
		tokens = tokens[end+1:]
	}
	return parts
}

// spell returns the source of a few words and signs, such as "os.path" or "1:".
func spell(tokens []token) (source string) {
	for _, t := range tokens[:min(len(tokens), 9)] {
		source += t.text
	}
	return source
}

func withoutNewlines(tokens []token) []token {
	return slices.DeleteFunc(slices.Clone(tokens), func(t token) bool { return t.kind == newlineToken })
}

// A tokenizer turns source into tokens, with brackets nested.
type tokenizer struct {
	language Language
	src      string // what is left
	budget   core.Budget
	literals []string // the strings so far that have no code in them
}

// group reads tokens up to a closing bracket, or with "" to the end.
func (t *tokenizer) group(closing string) (tokens []token) {
	if t.budget.Enter() {
		defer t.budget.Leave()
	}
	keepsNewlines := closing == "" || t.language == JavaScript && closing == "}"
	for t.src != "" {
		switch char := t.src[0]; {
		case !t.budget.Spend(tokenCost):
			t.src = ""
		case char == '\n':
			indentation := t.src[1 : len(t.src)-len(strings.TrimLeft(t.src[1:], " \t"))]
			t.src = t.src[1+len(indentation):]
			if keepsNewlines {
				tokens = append(tokens, token{kind: newlineToken, text: indentation})
			}
		case t.skipBlank():
		case char == ')' || char == ']' || char == '}':
			t.src = t.src[1:]
			if closing != "" {
				return tokens
			}
		default:
			tokens = append(tokens, t.token(at(tokens, len(tokens)-1)))
		}
	}
	return tokens
}

// skipBlank passes over a blank, a comment or a continued line, if one comes next.
func (t *tokenizer) skipBlank() bool {
	isJS := t.language == JavaScript
	switch {
	case strings.IndexByte(" \t\r", t.src[0]) >= 0:
		t.src = t.src[1:]
	case t.src[0] == '\\':
		t.src = strings.TrimPrefix(strings.TrimPrefix(t.src[1:], "\r"), "\n")
	case isJS && strings.HasPrefix(t.src, "/*"):
		_, t.src, _ = strings.Cut(t.src[2:], "*/")
	case isJS && strings.HasPrefix(t.src, "//"), !isJS && t.src[0] == '#':
		comment, _, _ := strings.Cut(t.src, "\n")
		t.src = t.src[len(comment):]
	default:
		return false
	}
	return true
}

func (t *tokenizer) token(previous token) token {
	char := t.src[0]
	if i := strings.IndexByte("([{", char); i >= 0 {
		t.src = t.src[1:]
		return token{kind: groupToken, text: string(char), inner: t.group(")]}"[i : i+1])}
	}
	if char == '"' || char == '\'' || char == '`' && t.language == JavaScript {
		return t.quoted("")
	}
	if word := t.word(); word != "" {
		isPrefix := t.language == Python && len(word) <= 2 && strings.Trim(strings.ToLower(word), "rbfu") == ""
		if isPrefix && strings.IndexAny(t.src[:min(1, len(t.src))], `"'`) == 0 {
			return t.quoted(strings.ToLower(word))
		}
		return token{kind: wordToken, text: word}
	}
	startsOperand := previous.kind == signToken || previous.kind == newlineToken || previous.is("return")
	if char == '/' && t.language == JavaScript && startsOperand {
		t.skipRegexp()
		return token{kind: wordToken, text: core.Unknown}
	}
	return t.sign()
}

func isWordByte(char byte) bool {
	return char == '_' || char == '$' || char == core.Unknown[0] || char >= 0x80 ||
		'0' <= char && char <= '9' || 'a' <= char|0x20 && char|0x20 <= 'z'
}

// word takes a name, keyword or number, if one comes next.
func (t *tokenizer) word() (word string) {
	n := 0
	for n < len(t.src) && isWordByte(t.src[n]) {
		n++
	}
	word, t.src = t.src[:n], t.src[n:]
	return word
}

func (t *tokenizer) sign() token {
	size := 1
	for _, long := range [...]string{"===", "!==", "...", "=>", "?.", "++", "--", "&&", "||", "??", "**", "//"} {
		if strings.HasPrefix(t.src, long) {
			size = len(long)
			break
		}
	}
	if strings.HasPrefix(t.src[size:], "=") && strings.IndexByte("=!<>+-*/%|&^:?", t.src[0]) >= 0 {
		size++
	}
	sign := token{kind: signToken, text: t.src[:size]}
	t.src = t.src[size:]
	return sign
}

// skipRegexp passes over a regular expression of JavaScript, which may hold quotes.
func (t *tokenizer) skipRegexp() {
	inClass, i := false, 1
	for ; i < len(t.src) && t.src[i] != '\n' && (inClass || t.src[i] != '/'); i++ {
		switch t.src[i] {
		case '\\':
			i++
		case '[', ']':
			inClass = t.src[i] == '['
		}
	}
	t.src = t.src[min(i+1, len(t.src)):]
}

// quoted reads a string. prefix holds the letters before it, such as r and f.
func (t *tokenizer) quoted(prefix string) token {
	quote := t.src[:1]
	if triple := strings.Repeat(quote, 3); t.language == Python && strings.HasPrefix(t.src, triple) {
		quote = triple
	}
	t.src = t.src[len(quote):]
	formats, endsAtNewline := strings.Contains(prefix, "f"), len(quote) == 1 && quote != "`"
	var parts []token
	var b strings.Builder
	for t.src != "" && !strings.HasPrefix(t.src, quote) && (t.src[0] != '\n' || !endsAtNewline) {
		switch {
		case t.src[0] == '\\' && len(t.src) > 1:
			b.WriteString(t.escape(strings.Contains(prefix, "r")))
		case formats && (strings.HasPrefix(t.src, "{{") || strings.HasPrefix(t.src, "}}")):
			b.WriteByte(t.src[0])
			t.src = t.src[2:]
		case formats && t.src[0] == '{', quote == "`" && strings.HasPrefix(t.src, "${"):
			parts = append(parts, token{kind: stringToken, text: b.String()}, t.field())
			b.Reset()
		default:
			b.WriteByte(t.src[0])
			t.src = t.src[1:]
		}
	}
	t.src = strings.TrimPrefix(t.src, quote)
	last := token{kind: stringToken, text: b.String()}
	if parts != nil {
		return token{kind: templateToken, inner: append(parts, last)}
	}
	t.literals = append(t.literals, last.text)
	return last
}

// field reads the code between the braces of an f-string or template.
func (t *tokenizer) field() token {
	_, t.src, _ = strings.Cut(t.src, "{")
	end := strings.IndexByte(t.src, '}')
	if t.language == JavaScript || end < 0 {
		return token{kind: groupToken, text: "(", inner: t.group("}")}
	}
	// A format such as {n:#x} or {s:'^9} would start a comment or a string.
	after := t.src[end+1:]
	t.src = t.src[:end]
	field := token{kind: groupToken, text: "(", inner: t.group("}")}
	t.src = after
	return field
}

// escape reads a backslash and what follows it, and returns what they stand for.
func (t *tokenizer) escape(raw bool) string {
	typed := t.src[:2]
	char, _, rest, err := strconv.UnquoteChar(t.src, 0)
	if err == nil && !raw && char != 0 && (char < 0x80 || typed == `\u` || typed == `\U`) {
		t.src = rest
		return string(char)
	}
	t.src = t.src[2:]
	switch {
	case raw:
		return typed
	case typed[1] == '\n':
		return ""
	case strings.IndexByte("01234567xuUN", typed[1]) >= 0:
		return core.Unknown
	case t.language == Python && typed[1] != '"' && typed[1] != '\'':
		return typed
	}
	return typed[1:]
}
