// Package sed works out what a simple sed script makes of a text, so that an
// edit can be judged before it runs. It knows s, d, a and i, each for all lines,
// for one by its number, or for those that match. It behaves as GNU sed does.
package sed

import (
	"regexp"
	"strconv"
	"strings"
)

// maxScript bounds the work of compiling a script and running it.
const maxScript = 64 << 10

// A Script is a parsed sed program.
type Script struct {
	// Simple says that all of it is understood. Only then may it be run.
	Simple bool
	// MayWriteFiles says that it has w or e, as a command or a flag of s. These write a file or run a program.
	MayWriteFiles bool

	commands []command
}

type command struct {
	line    int            // the number of the line that it is for, or lastLine, or 0 for any
	matches *regexp.Regexp // if set, it is only for the lines that match
	verb    byte
	text    string // of a and i; the replacement of s, with its escapes

	pattern *regexp.Regexp // of s
	global  bool
}

const lastLine = -1

type parser struct {
	Script
	src      string // what is left
	extended bool
}

// Parse reads a script, as sed does with -E if extended.
func Parse(source string, extended bool) *Script {
	p := parser{Script: Script{Simple: len(source) <= maxScript}, src: source + "\n", extended: extended}
	for p.skip(" \t\n;"); p.src != ""; p.skip(" \t\n;") {
		p.commands = append(p.commands, p.command())
	}
	return &p.Script
}

// skip passes over the bytes of a set, and returns them.
func (p *parser) skip(set string) (skipped string) {
	rest := strings.TrimLeft(p.src, set)
	skipped, p.src = p.src[:len(p.src)-len(rest)], rest
	return skipped
}

func (p *parser) take(prefix string) (ok bool) {
	p.src, ok = strings.CutPrefix(p.src, prefix)
	return ok
}

// require notes a condition without which the script is not simple.
func (p *parser) require(condition bool) { p.Simple = p.Simple && condition }

func (p *parser) command() (c command) {
	switch {
	case p.take("$"):
		c.line = lastLine
	case p.take("/"):
		c.matches = p.compile(p.until('/'), false)
	case '1' <= p.src[0] && p.src[0] <= '9':
		c.line, _ = strconv.Atoi(p.skip("0123456789"))
	}
	if p.skip(" "); p.src == "" {
		p.Simple = false
		return c
	}
	c.verb, p.src = p.src[0], p.src[1:]
	switch c.verb {
	case 's':
		p.substitution(&c)
	case 'a', 'i', 'c':
		p.require(c.verb != 'c')
		c.text = p.text()
	case ',', '!', '{':
		p.Simple = false // the rest of a range, a negation or a block is read as another command
	default:
		end := strings.IndexAny(p.src, ";\n")
		if end < 0 {
			end = len(p.src)
		}
		p.require(c.verb == 'd' && strings.TrimSpace(p.src[:end]) == "")
		p.MayWriteFiles = p.MayWriteFiles || c.verb == 'w' || c.verb == 'W' || c.verb == 'e'
		p.src = p.src[end:]
	}
	return c
}

// until returns the text up to the delimiter, in which an escaped one is plain.
func (p *parser) until(delimiter byte) string {
	var b strings.Builder
	for i := 0; i < len(p.src); i++ {
		switch ch := p.src[i]; {
		case ch == delimiter:
			p.src = p.src[i+1:]
			return b.String()
		case ch == '\\' && i+1 < len(p.src):
			i++
			if p.src[i] != delimiter || delimiter == '&' {
				b.WriteByte('\\')
			}
		}
		b.WriteByte(p.src[i])
	}
	p.src, p.Simple = "", false
	return b.String()
}

func (p *parser) substitution(c *command) {
	if p.src == "" {
		p.Simple = false
		return
	}
	delimiter := p.src[0]
	p.src = p.src[1:]
	pattern := p.until(delimiter)
	c.text = p.until(delimiter)
	flags := p.skip("gIimMp0123456789")
	c.pattern, c.global = p.compile(pattern, strings.ContainsAny(flags, "Ii")), strings.Contains(flags, "g")
	p.require(strings.Trim(flags, "gIi") == "" && plainEscapes(c.text, "ULEuldoxcafv"))
}

// plainEscapes reports whether none of the letters follows a backslash in s.
func plainEscapes(s, letters string) bool {
	for i := 0; i+1 < len(s); i++ {
		if s[i] == '\\' {
			i++
			if strings.IndexByte(letters, s[i]) >= 0 {
				return false
			}
		}
	}
	return true
}

// text returns the lines of a, i or c, written after a backslash or on the same line.
func (p *parser) text() string {
	p.skip(" \t")
	if p.take(`\`) {
		p.take("\n")
	}
	text := p.until('\n')
	p.require(text != "" && plainEscapes(text, "doxcafv"))
	return expand(text, "", nil) + "\n"
}

func (p *parser) compile(pattern string, ignoresCase bool) *regexp.Regexp {
	if !p.Simple {
		return nil
	}
	translated, exact := GoSyntax(pattern, p.extended)
	if ignoresCase {
		translated = "(?i)" + translated
	}
	re, err := regexp.Compile("(?s)" + translated)
	if p.require(exact && err == nil && pattern != ""); p.Simple {
		re.Longest()
	}
	return re
}

// GoSyntax translates an expression of sed or grep, and reports whether it is sure to mean
// the same. In one that is not extended, a backslash turns some operators on and not off.
func GoSyntax(pattern string, extended bool) (translated string, exact bool) {
	const operators = "(){}|+?"
	const sameEscaped = operators + `.*[]^$\/-"&ntrsSwWbB` // behind a backslash, these mean the same to Go
	exact = !extended || !strings.Contains(pattern, "(?") && !strings.Contains(pattern, "*?")
	var b strings.Builder
	inBrackets := false
	for i := 0; i < len(pattern); i++ {
		char, before, rest := pattern[i:i+1], pattern[:i], pattern[i+1:]
		atStart := i == 0 || strings.HasSuffix(before, `\(`) || strings.HasSuffix(before, `\|`)
		atEnd := rest == "" || strings.HasPrefix(rest, `\)`) || strings.HasPrefix(rest, `\|`)
		// In a basic expression, these are operators only in some places.
		misplaced := char == "*" && (atStart || before == "^") || char == "^" && !atStart || char == "$" && !atEnd
		switch {
		case char == `\` && rest != "":
			i, char = i+1, rest[:1]
			exact = exact && strings.Contains(sameEscaped, char) && (!inBrackets || char == "t")
			if char == "<" || char == ">" {
				char = `\b`
			} else if extended || !strings.Contains(operators, char) {
				char = `\` + char
			}
		case char == "[" || char == "]":
			// A class such as [:space:] does not end the brackets around it, nor does a first ].
			inBrackets = char == "[" || strings.HasSuffix(before, ":") || strings.HasSuffix(before, "[")
		case !extended && !inBrackets && (strings.Contains(operators, char) || misplaced):
			char = `\` + char
		}
		b.WriteString(char)
	}
	return b.String(), exact
}
