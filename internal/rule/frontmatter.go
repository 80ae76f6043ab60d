package rule

import (
	"strings"
	"unicode"

	"aireadme/internal/platform/diag"
)

// A Field is one key of the front matter.
//
// Front matter is flat "key: value" lines between two "---" lines, not strict
// YAML: most rule files in the wild are not valid YAML (globs: **/*.go). A
// value may go on over indented lines, or be a list of "- item" lines.
// Between two "+++" lines, as in TOML, a line may also be "key = value".
type Field struct {
	Key    string
	Line   int
	Values []Value // the text after the colon, if any, then each list item

	written []Value // what stands on each of its lines, the key's own first
}

// A Value is one scalar or list item, with its quotes and comment still on.
type Value struct {
	Text string
	Line int
}

// readFrontMatter splits text into Fields and Body.
func (p parser) readFrontMatter(text string) {
	p.rule.content.Body, p.rule.content.BodyLine = text, 1
	start := afterLeadingComments(text)
	first, rest, _ := strings.Cut(start, "\n")
	isTOML := strings.TrimSpace(first) == tomlDelimiter
	if !isDelimiter(first) && !isTOML {
		return
	}
	opening := lineAt(text, len(text)-len(start))
	block := make([]string, 0, 8)
	for rest != "" {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		closes := isDelimiter(line) || (isTOML && strings.TrimSpace(line) == tomlDelimiter)
		if !closes {
			block = append(block, withColon(line, isTOML))
			continue
		}
		fields, strays := splitFields(block, opening+1)
		if len(fields) == 0 || (len(strays) > 0 && !anyUnmistakable(fields)) {
			return // prose between two horizontal rules
		}
		for _, n := range strays {
			p.fail(n, diag.BadFrontMatter, `this line of the front matter is not "key: value"`,
				`add the colon, or move the line below the closing "---"`)
		}
		p.rule.content.Fields, p.rule.content.Body, p.rule.content.BodyLine = fields, rest, opening+len(block)+2
		return
	}
	fields, _ := splitFields(block, opening+1)
	if anyUnmistakable(fields) {
		p.fail(opening, diag.BadFrontMatter, "the front matter is never closed, so its keys have no effect",
			`end it with a line that holds only "---"`)
	}
}

const tomlDelimiter = "+++"

// afterLeadingComments skips the blanks and HTML comments that a text starts
// with, such as a licence or a linter's switch. A block is no such comment.
func afterLeadingComments(text string) string {
	for {
		text = strings.TrimLeftFunc(text, func(c rune) bool { return unicode.IsSpace(c) || c == '\uFEFF' })
		if !strings.HasPrefix(text, "<!--") {
			return text
		}
		comment, rest, closed := strings.Cut(text, "-->")
		if _, isBlock := blockLines(comment); !closed || isBlock {
			return text
		}
		text = rest
	}
}

// withColon rewrites "key = value" as "key: value". Outside TOML it does so only
// for a known key, since such a line may be prose.
func withColon(line string, isTOML bool) string {
	isTableHeader := strings.HasPrefix(line, "[") && strings.HasSuffix(line, "]")
	if isTOML && isTableHeader {
		return ""
	}
	key, value, found := strings.Cut(line, "=")
	if found && !strings.Contains(key, ":") && isKey(unquotedKey(key)) && (isTOML || Known(unquotedKey(key))) {
		return key + ":" + value
	}
	return line
}

// isDelimiter also takes the long dash that some editors make of "---".
func isDelimiter(line string) bool {
	line = strings.TrimSpace(line)
	isOther := func(c rune) bool { return c != '-' && c != '–' && c != '—' && c != '－' }
	return len(line) >= 3 && !strings.ContainsFunc(line, isOther)
}

// splitFields also returns the numbers of the lines that belong to no field.
func splitFields(lines []string, firstLine int) (fields []Field, strays []int) {
	keyIndent := 0
	fields = make([]Field, 0, min(len(lines), 4))
	for i := 0; i < len(lines); i++ {
		raw := lines[i]
		line, n := strings.TrimSpace(raw), firstLine+i
		if line == "" || line[0] == '#' {
			continue
		}
		indent := indentOf(raw)
		item, isItem := strings.CutPrefix(line, "-")
		key, value, hasKey := cutKey(line)
		switch {
		case hasKey && (len(fields) == 0 || indent <= keyIndent || fields[len(fields)-1].endsAt(key)):
			fields = append(fields, Field{Key: key, Line: n})
			fields[len(fields)-1].add(value, n)
			keyIndent = indent
		case len(fields) == 0:
			strays = append(strays, n)
		case isItem:
			fields[len(fields)-1].add(item, n)
		case indent > keyIndent || fields[len(fields)-1].inBrackets():
			fields[len(fields)-1].extend(line, n)
		default:
			strays = append(strays, n)
		}
		if len(fields) > 0 {
			i += fields[len(fields)-1].addLongExample(lines[i:], n)
		}
	}
	return fields, strays
}

func cutKey(line string) (key, value string, ok bool) {
	key, value, ok = strings.Cut(line, ":")
	if strings.Contains(key, "：") {
		key, value, ok = strings.Cut(line, "：")
	}
	key = unquotedKey(key)
	return key, value, ok && isKey(key)
}

func unquotedKey(text string) string { return strings.Trim(strings.TrimSpace(text), `"'`) }

func isKey(text string) bool {
	notInKey := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '_' && c != '-' }
	return text != "" && text[0] != '-' && !strings.ContainsFunc(text, notInKey)
}

func (f *Field) add(text string, line int) {
	text = strings.TrimSpace(text)
	f.written = append(f.written, Value{text, line})
	isBlockHeader := strings.Trim(uncomment(text), "|>+-") == ""
	if !isBlockHeader {
		f.Values = append(f.Values, Value{text, line})
	}
}

// extend takes a line that goes on from the one before.
func (f *Field) extend(text string, line int) {
	if !f.inBrackets() {
		f.add(text, line)
		return
	}
	f.written = append(f.written, Value{text, line})
	last := &f.Values[len(f.Values)-1]
	last.Text = uncomment(last.Text) + " " + text
}

// inBrackets reports whether the field ends in a [list] that is still open.
func (f *Field) inBrackets() bool {
	if len(f.Values) == 0 {
		return false
	}
	last := uncomment(f.Values[len(f.Values)-1].Text)
	return strings.HasPrefix(last, "[") && strings.Count(last, "[") > strings.Count(last, "]")
}
