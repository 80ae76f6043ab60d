package bash

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"aireadme/internal/shell/core"
)

// minCutHeredoc is the size from which a here-document's body is kept from the parser.
const minCutHeredoc = 4 << 10

// placeholder is what the parser sees in the place of a body.
const placeholder = "x\n"

// parseFast is parse, but keeps from the parser the long here-documents in which
// nothing expands. The parser takes them rune by rune, which would be most of the
// hook's time. The positions in the result are not those of src.
func parseFast(src string) ([]*syntax.Stmt, error) {
	if len(src) > core.MaxBytes {
		return nil, core.TooLarge(core.MaxBytes, "bytes")
	}
	if rest, bodies := cutHeredocs(src); len(bodies) > 0 {
		if stmts, err := parse(rest); restoreHeredocs(stmts, bodies) {
			return stmts, err
		}
	}
	return parse(src)
}

// cutHeredocs replaces what look like long here-documents with placeholders. It returns
// their bodies by the span from the << to the placeholder in what remains. This is a
// guess, which restoreHeredocs checks against the parser's result.
func cutHeredocs(src string) (rest string, bodies map[core.Span]string) {
	var b strings.Builder
	bodies, copied := map[core.Span]string{}, 0
	for at := 0; len(src)-at > minCutHeredoc; {
		before, after, _ := strings.Cut(src[at:], "<<")
		line, below, _ := strings.Cut(after, "\n")
		op, start := at+len(before), len(src)-len(below)
		word, quoted := closingWord(line)
		at = start
		if word == "" {
			continue
		}
		size := 0
		for l := range strings.Lines(below) {
			if strings.TrimSuffix(l, "\n") == word {
				break
			}
			size += len(l)
		}
		at += size
		text := below[:size]
		if size >= minCutHeredoc && size < len(below) && !core.ContainsAny(text, "\r\x00") &&
			(quoted || !core.ContainsAny(text, "$`\\")) {
			shift := copied - b.Len()
			bodies[core.Span{Start: op - shift, End: start - shift}] = text
			b.WriteString(src[copied:start] + placeholder)
			copied = at
		}
	}
	return b.String() + src[copied:], bodies
}

// closingWord returns the word that follows a <<, if it is a plain one.
func closingWord(line string) (word string, quoted bool) {
	word = strings.TrimLeft(line, " ")
	if end := strings.IndexAny(word, " \t;&|<>)"); end >= 0 {
		word = word[:end]
	}
	bare := strings.Trim(word, `'"`)
	quoted = word == "'"+bare+"'" || word == `"`+bare+`"`
	if !syntax.ValidName(bare) || !quoted && bare != word {
		return "", false
	}
	return bare, quoted
}

// restoreHeredocs puts the bodies back. It fails unless the parser took every
// placeholder for the body of a here-document.
func restoreHeredocs(stmts []*syntax.Stmt, bodies map[core.Span]string) bool {
	left := len(bodies)
	walk(&syntax.File{Stmts: stmts}, func(n syntax.Node) bool {
		if r, ok := n.(*syntax.Redirect); ok && r.Hdoc != nil && r.Hdoc.Lit() == placeholder {
			if text, ok := bodies[core.Span{Start: int(r.OpPos.Offset()), End: int(r.Hdoc.Pos().Offset())}]; ok {
				r.Hdoc.Parts = []syntax.WordPart{&syntax.Lit{Value: text}}
				left--
			}
		}
		return true
	})
	return left == 0
}
