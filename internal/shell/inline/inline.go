// Package inline follows a short Python or JavaScript program that a command line
// spells out, and records what it does to files.
//
// A tokenizer tells code from strings and comments. The code is then followed as
// far as literals go: through variables, loops over literal lists, and calls of the
// script's own functions. Whatever is not understood is passed over, so the caller
// must take every script for opaque.
package inline

import "aireadme/internal/shell/core"

// A Language is one that [Follow] can read.
type Language int

// The languages.
const (
	Python Language = iota
	JavaScript
)

// A script is one program while it is followed.
type script struct {
	language Language
	argv     []value
	files    *core.Files
	flow     *core.Flow[value]
	budget   *core.Budget // its own, so that a long script does not keep the rest of the line from being followed
	branches int          // how many branches enclose the present code
	writers  []*openFile  // the files that were opened for writing so far
}

// Follow records in line what a script does. argv is what it finds in sys.argv or process.argv.
func Follow(line *core.Line, language Language, code string, argv []string) {
	if !line.Budget.Spend(len(code)) {
		return
	}
	s := script{language: language, files: line.Files, budget: &core.Budget{}}
	s.flow = core.NewFlow(line, s.budget, value{})
	for _, arg := range argv {
		s.argv = append(s.argv, text(arg))
	}
	t := tokenizer{language: language, src: code}
	if tokens := t.group(""); language == Python {
		s.pythonBlock(pythonLines(tokens))
	} else {
		s.jsBlock(tokens)
	}
	for _, f := range s.writers {
		if !f.written { // it may have been written in a way that is not followed
			s.files.Edit(f.path)
		}
	}
	line.Files.NameStrings(t.literals)
}

// tokenCost is what a look at one token takes from a budget, which then lasts for about 200,000.
const tokenCost = 80

// enter counts some tokens and a level of nesting. If it returns true, the caller must leave the budget's level.
func (s *script) enter(tokens int) bool {
	return s.budget.Spend(tokenCost*(tokens+1)) && s.budget.Enter()
}

// branch follows code that may or may not run.
func (s *script) branch(body func()) {
	s.branches++
	s.flow.Branch(body)
	s.branches--
}

// loop follows a body for each item of a list or key of a dictionary.
func (s *script) loop(items value, body func(item value)) {
	items = items.keys()
	if items.kind == listValue {
		s.flow.Loop(len(items.items), func(i int) { body(items.items[i]) })
	} else {
		s.branch(func() { body(value{}) })
	}
}
