// Package diag describes what is wrong with a user's file, in one shape for
// the hook, show, doctor and check.
package diag

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hbollon/go-edlib"
)

// A Problem names a place, a fault and its cure.
type Problem struct {
	File    string // absolute
	Line    int    // from 1; 0 for the whole file
	Code    string // stable, since users silence and filter by it
	Message string
	Cure    string
	Warning bool // the file still works
}

// The codes of problems found while loading rules and configuration.
const (
	BadConfig        = "bad-config"
	UnknownConfigKey = "unknown-config-key"
	OldVersion       = "old-version"
	UnreadableRule   = "unreadable-rule"
	IgnoredRule      = "ignored-rule"
	IgnoredImport    = "ignored-import"
	BadEncoding      = "bad-encoding"
	BadFrontMatter   = "bad-front-matter"
	BadBlock         = "bad-block"
	UnknownKey       = "unknown-key"
	BadGlob          = "bad-glob"
	BadExpression    = "bad-expression"
	BadPattern       = "bad-pattern"
	OpenComment      = "open-comment"
)

// Place returns "file:line", with the file spelled as name.
func (p Problem) Place(name string) string {
	if p.Line == 0 {
		return name
	}
	return fmt.Sprintf("%s:%d", name, p.Line)
}

// Suggest returns the known word that word is most likely a slip for, or "".
func Suggest(word string, known []string) string {
	best, least := "", min(len(word)/3+1, 3)+1
	for _, k := range known {
		d := Typos(strings.ToLower(word), strings.ToLower(k))
		if d < least {
			best, least = k, d
		}
	}
	return best
}

// DidYouMean returns a cure that names what [Suggest] finds, or else the other cure.
func DidYouMean(word string, known []string, otherwise string) string {
	if likely := Suggest(word, known); likely != "" {
		return "did you mean " + likely + "?"
	}
	return otherwise
}

// Typos counts the characters that are wrong, missing, extra or swapped with their neighbour
// in one word against another.
func Typos(a, b string) int { return edlib.OSADamerauLevenshteinDistance(a, b) }

// WithHint adds the way out to an error. The command prints it on a line of
// its own.
func WithHint(err error, hint string) error { return hinted{err, hint} }

type hinted struct {
	error
	hint string
}

func (h hinted) Unwrap() error { return h.error }

// HintOf returns the hint that an error was given, or "".
func HintOf(err error) string {
	h, _ := errors.AsType[hinted](err)
	return h.hint
}

// Explain returns an error's text, and its hint on a second line.
func Explain(err error) string {
	if hint := HintOf(err); hint != "" {
		return err.Error() + "\nhint: " + hint
	}
	return err.Error()
}
