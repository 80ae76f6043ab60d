package powershell

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"aireadme/internal/shell/core"
	"aireadme/internal/shell/programs"
)

// A command is the words between two links. The parser knows no more grammar than
// that, so "if ($a) {...}" is a command of three words, and "$a + 1" is one too.
type command struct {
	link         string // what joins it to the one before: ; | && || or, after a variable, = or in
	words        []word
	redirections []redirection
	isExpression bool // it starts with a value, and not with the name of a command
}

type redirection struct {
	operator string // such as "2>>"
	target   word   // empty if the output goes to another stream
}

// A word is pieces with no blank between them, such as $dir\n or [IO.File]::Delete("a").
type word struct {
	core.Span
	source string // in lower case
	pieces []piece
}

type piece struct {
	kind pieceKind
	text string
	body []command
}

type pieceKind int

const (
	barePiece     pieceKind = iota // text in no quotes
	quotedPiece                    // text in quotes
	variablePiece                  // text is the name in lower case
	groupPiece                     // (...), $(...) or @(...), with a body
	blockPiece                     // {...}, with a body
	tablePiece                     // @{...}, with a body of assignments
)

// isKeyword reports whether a word starts a statement that ends with its block.
func isKeyword(word string) bool {
	return slices.Contains([]string{"if", "elseif", "else", "while", "for", "foreach", "do", "until", "switch",
		"try", "catch", "finally", "function", "param"}, word)
}

// parse returns the commands of a line. PowerShell runs no part of a line that has a syntax error.
func parse(src string) ([]command, error) {
	if len(src) > core.MaxBytes {
		return nil, core.TooLarge(core.MaxBytes, "bytes")
	}
	p := parser{src: src}
	p.take("\uFEFF")
	commands := p.commands("", false)
	return commands, p.budget.Err
}

type parser struct {
	src    string
	at     int
	budget core.Budget // it bounds the nesting, and keeps the first error
}

// expect takes some text, or else fails and goes to the end, so that every loop stops.
func (p *parser) expect(text string) {
	if p.budget.Err != nil || !p.take(text) {
		p.budget.Fail(fmt.Errorf("%w: PowerShell expects %q at byte %d", core.ErrSyntax, text, p.at))
		p.at = len(p.src)
	}
}

func (p *parser) done() bool { return p.at == len(p.src) }

// next reports whether one of these bytes comes next.
func (p *parser) next(bytes string) bool {
	return !p.done() && strings.IndexByte(bytes, p.src[p.at]) >= 0
}

// take passes over the first of these texts that comes next, if one does.
func (p *parser) take(texts ...string) bool { return p.takeWhich(texts...) != "" }

// takeWhich is take, but returns the text that it has taken.
func (p *parser) takeWhich(texts ...string) string {
	for _, text := range texts {
		if strings.HasPrefix(p.src[p.at:], text) {
			p.at += len(text)
			return text
		}
	}
	return ""
}

// until takes the text before a closing mark, or all that is left.
func (p *parser) until(closing string) string {
	text, _, _ := strings.Cut(p.src[p.at:], closing)
	p.at += len(text)
	return text
}

// skip passes over blanks, comments, continued lines and the bytes of more.
func (p *parser) skip(more string) {
	for {
		switch {
		case p.next(" \t\r") || p.next(more):
			p.at++
		case p.take("<#"):
			p.until("#>")
			p.expect("#>")
		case p.next("#"):
			p.until("\n")
		case !p.take("`\n", "`\r\n"):
			return
		}
	}
}

// commands reads up to and including a closing bracket, or with "" to the end.
// Within a hash table, each starts with a key.
func (p *parser) commands(closing string, inTable bool) (all []command) {
	if p.budget.Enter() {
		defer p.budget.Leave()
	}
	link := ";"
	for p.skip("\n"); !p.done() && !p.next(")}") && p.budget.Err == nil; p.skip("\n") {
		if taken := p.takeWhich("&&", "||", "|", ";", "=", "in "); taken != "" {
			link = strings.TrimSpace(taken)
			continue
		}
		all, link = append(all, p.command(link, inTable && link == ";")), ";"
	}
	if closing != "" || !p.done() {
		p.expect(cmp.Or(closing, "the end"))
	}
	return all
}

func (p *parser) command(link string, isKey bool) command {
	isCall := p.take("&", ". ")
	c := command{link: link, isExpression: isKey || !isCall && p.next(`$([@'"{!-+,0123456789`)}
	for p.skip(""); !p.done() && !p.next("\n;|&)}"); p.skip("") {
		if c.isExpression && (p.next("=") || strings.HasPrefix(p.src[p.at:], "in ")) {
			break
		}
		if operator := p.takeWhich(">>", ">", "1>>", "1>", "2>>", "2>", "*>>", "*>"); operator != "" {
			r := redirection{operator: operator}
			p.skip("")
			if !p.take("&1") {
				r.target = p.word(false)
			}
			c.redirections = append(c.redirections, r)
			continue
		}
		w := p.word(c.isExpression)
		c.words = append(c.words, w)
		switch first := c.words[0].source; {
		case isKeyword(first) && strings.HasPrefix(w.source, "{"), first == "param" && len(c.words) > 1:
			return c
		case w.source == ",", w.source == "+" && c.isExpression,
			isKeyword(first) && strings.HasPrefix(strings.TrimLeft(p.src[p.at:], " \t\r\n"), "{"):
			p.skip("\n") // the command goes on in the next line
		}
	}
	return c
}

// word reads a word. A comma and a block are words of their own, and in an expression so is a +.
func (p *parser) word(inExpression bool) (w word) {
	w.Start = p.at
	ends := " \t\r\n;|&,){}"
	if inExpression {
		ends += "+=>"
	}
	switch {
	case p.next("<"):
		p.expect("a word") // this is bash
	case p.take("{"):
		w.pieces = []piece{{kind: blockPiece, body: p.commands("}", false)}}
	case p.take(",") || inExpression && p.take("+"):
	default:
		isValue := p.next(`$([@'"`) // a bracket goes on with it, as in $a.Trim(), but not with "if(...)"
		for !p.done() && !p.next(ends) && (isValue || !p.next("(")) && !p.take("`\n", "`\r\n") {
			w.pieces = p.piece(w.pieces, ends)
		}
	}
	w.End, w.source = p.at, strings.ToLower(p.src[w.Start:min(p.at, w.Start+maxSource)])
	return w
}

// maxSource is how much of a word's source is kept, which is enough to tell keywords and options.
const maxSource = 100

// piece adds the next piece of a word.
func (p *parser) piece(pieces []piece, ends string) []piece {
	switch quote := p.takeWhich("@'", `@"`, "'", `"`); {
	case len(quote) == 2:
		return p.hereString(pieces, quote[1:])
	case quote != "":
		return p.quoted(pieces, quote)
	case p.take("@{"):
		return append(pieces, piece{kind: tablePiece, body: p.commands("}", true)})
	case p.take("(", "@("):
		return append(pieces, piece{kind: groupPiece, body: p.commands(")", false)})
	}
	return append(pieces, p.expandable(barePiece, ends+`(@'"`))
}

// quoted adds the pieces of a string whose opening quote has been taken. A doubled quote stands for one.
func (p *parser) quoted(pieces []piece, quote string) []piece {
	for pieces = append(pieces, piece{kind: quotedPiece}); !p.done(); {
		switch {
		case p.take(quote + quote):
			pieces = append(pieces, piece{kind: quotedPiece, text: quote})
		case p.take(quote):
			return pieces
		case quote == "'":
			pieces = append(pieces, piece{kind: quotedPiece, text: p.until(quote)})
		default:
			pieces = append(pieces, p.expandable(quotedPiece, quote))
		}
	}
	p.expect(quote)
	return pieces
}

// hereString adds the lines between @' and '@, or between @" and "@.
func (p *parser) hereString(pieces []piece, quote string) []piece {
	p.skip("")
	text := strings.TrimSuffix(strings.TrimPrefix(p.until("\n"+quote+"@"), "\n"), "\r")
	p.expect("\n" + quote + "@")
	if quote == "'" {
		return append(pieces, piece{kind: quotedPiece, text: text})
	}
	inner := parser{src: text, budget: p.budget}
	for pieces = append(pieces, piece{kind: quotedPiece}); !inner.done(); {
		pieces = append(pieces, inner.expandable(quotedPiece, ""))
	}
	p.budget.Fail(inner.budget.Err)
	return pieces
}

// expandable reads a variable, a substitution, an escape, or else text up to one of those or of ends.
func (p *parser) expandable(kind pieceKind, ends string) piece {
	rest := p.src[p.at:]
	name := rest[1 : len(rest)-len(strings.TrimLeft(rest[1:], nameBytes))]
	switch {
	case p.take("$("):
		return piece{kind: groupPiece, body: p.commands(")", false)}
	case p.take("${"):
		defer p.expect("}")
		return piece{kind: variablePiece, text: strings.ToLower(p.until("}"))}
	case name != "" && p.take("$"+name):
		return piece{kind: variablePiece, text: strings.ToLower(name)}
	case len(rest) > 1 && rest[0] == '`':
		p.at += 2
		if strings.IndexByte("abefnrtv0u", rest[1]) >= 0 { // these mean what they do behind a backslash in bash
			return piece{kind: quotedPiece, text: programs.Interpret(`\`+rest[1:2], "")}
		}
		return piece{kind: quotedPiece, text: rest[1:2]}
	}
	size := len(rest)
	if end := strings.IndexAny(rest[1:], "$`"+ends); end >= 0 {
		size = 1 + end
	}
	p.at += size
	return piece{kind: kind, text: rest[:size]}
}

// nameBytes make the name of a variable, with a drive such as env: before it.
const nameBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_?:"

// Commands returns where the words of each command start and end in src, but for those within quotes.
func Commands(src string) (spans [][]core.Span, err error) {
	commands, err := parse(src)
	for ; len(commands) > 0; commands = commands[1:] {
		var words []core.Span
		for _, w := range commands[0].words {
			words = append(words, w.Span)
			if len(w.pieces) > 0 {
				commands = append(commands, w.pieces[0].body...)
			}
		}
		if words != nil {
			spans = append(spans, words)
		}
	}
	return spans, err
}
