// Package expr holds the regular expressions of rules. Every event reads them
// and few events use them, so they are compiled on first use.
package expr

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// An Expression is a well-formed regular expression. It is safe for concurrent use.
type Expression struct {
	Text string
	// Every match holds one of the Literals. That spares most lines the matcher, and
	// most events the compiler.
	Literals []Literal
	once     sync.Once
	regexp   *regexp.Regexp
}

// A Literal is plain text. With AnyCase, it is in lower case.
type Literal struct {
	Text    string
	AnyCase bool
}

// Parse reads an expression in RE2 syntax.
func Parse(text string) (*Expression, error) {
	tree, err := syntax.Parse(text, syntax.Perl)
	if err != nil {
		return nil, err
	}
	return &Expression{Text: text, Literals: requiredLiterals(tree)}, nil
}

func (e *Expression) compiled() *regexp.Regexp {
	e.once.Do(func() { e.regexp = regexp.MustCompile(e.Text) }) // what parses also compiles
	return e.regexp
}

// Matches reports whether a text holds a match.
func (e *Expression) Matches(text string) bool {
	return e.MayMatch(text) && e.compiled().MatchString(text)
}

// Find returns the first match in a text.
func (e *Expression) Find(text string) string { return e.compiled().FindString(text) }

// SpansLines reports whether an expression, or one of its alternatives, needs a line break.
func SpansLines(text string) bool {
	tree, err := syntax.Parse(text, syntax.Perl)
	return err == nil && spansLines(tree)
}

func spansLines(tree *syntax.Regexp) bool {
	if tree.Op == syntax.OpLiteral {
		return slices.Contains(tree.Rune, '\n')
	}
	return tree.Op != syntax.OpQuest && tree.Op != syntax.OpStar && slices.ContainsFunc(tree.Sub, spansLines)
}

// MayMatch is a quick test that is true of every text with a matching line in it.
func (e *Expression) MayMatch(text string) bool {
	return slices.ContainsFunc(e.Literals, func(l Literal) bool {
		if l.AnyCase {
			return mayContainInAnyCase(text, l.Text)
		}
		return strings.Contains(text, l.Text)
	})
}

// mayContainInAnyCase looks for ASCII text without making a copy in lower case, which
// for a whole file would cost a tenth of an event.
func mayContainInAnyCase(text, ascii string) bool {
	for _, first := range []string{ascii[:1], strings.ToUpper(ascii[:1])} {
		for rest, found := text, true; found; {
			_, rest, found = strings.Cut(rest, first)
			if found && strings.EqualFold(rest[:min(len(rest), len(ascii)-1)], ascii[1:]) {
				return true
			}
		}
	}
	// The long s and the Kelvin sign match "s" and "k" too.
	return strings.Contains(text, "\u017F") || strings.Contains(text, "\u212A")
}

// requiredLiterals returns texts of which every match holds at least one. Where
// nothing is known, that is the empty text.
func requiredLiterals(tree *syntax.Regexp) []Literal {
	best := []Literal{{}}
	switch tree.Op {
	case syntax.OpLiteral:
		text := string(tree.Rune)
		switch {
		case tree.Flags&syntax.FoldCase == 0 && !strings.Contains(text, "\uFFFD"): // that matches any invalid byte
			return []Literal{{text, false}}
		case len(text) == len(tree.Rune): // it is ASCII
			return []Literal{{strings.ToLower(text), true}}
		}
	case syntax.OpAlternate:
		best = nil
		for _, choice := range tree.Sub {
			best = append(best, requiredLiterals(choice)...)
		}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		for _, part := range tree.Sub {
			if literals := requiredLiterals(part); shortest(literals) > shortest(best) {
				best = literals
			}
		}
	}
	return best
}

func shortest(literals []Literal) int {
	return len(slices.MinFunc(literals, func(a, b Literal) int { return len(a.Text) - len(b.Text) }).Text)
}
