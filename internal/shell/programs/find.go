package programs

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"aireadme/internal/hookio"
	"aireadme/internal/shell/core"
)

// maxFindWords is how many words of an expression of find are read.
const maxFindWords = 100

// find prints patterns for what it finds, such as db/*/*.sql, and looks for the real
// paths only when a command needs them.
func find(c *call) {
	args := c.args
	for isOneOf(at(args, 0), "-H", "-L", "-P", "-E") {
		args = args[1:]
	}
	var roots []string
	for ; len(args) > 0 && !strings.HasPrefix(args[0], "-") && !isOneOf(args[0], "(", "!"); args = args[1:] {
		roots = append(roots, args[0])
	}
	if roots == nil {
		roots = []string{"."}
	}
	c.files.Record(hookio.List, roots...)
	e := &findExpression{words: args, maxDepth: core.MaxDepth, followsLinks: isOneOf(at(c.args, 0), "-H", "-L")}
	e.test = e.or()
	if e.writes || len(e.words) > 0 {
		c.line.MarkOpaque()
	}
	found, place := core.Printed(e.patterns(roots)), c.files.Place
	// With several actions, each may apply to different files.
	if !e.unknown && len(e.words) == 0 && len(e.actions) < 2 {
		found.Found = func() ([]string, bool) { return e.list(c.files, place, roots) }
	}
	for _, action := range e.actions {
		c.line.WithItems(found, core.Lines, func(paths []string) { c.act(action, paths) })
	}
	if len(e.actions) == 0 {
		c.out = found
	}
}

// act follows -delete, -exec or -execdir for the paths that are found.
func (c *call) act(action, paths []string) {
	switch action[0] {
	case "-delete":
		for _, path := range slices.Backward(paths) { // a directory after its content
			c.files.RemoveIfEmpty(path)
		}
	case "-exec":
		c.runForEach(action[1:], "{}", paths)
	default:
		for _, path := range paths {
			name := []string{"./" + filepath.Base(path)}
			c.within(filepath.Dir(path), func() { c.runForEach(action[1:], "{}", name) })
		}
	}
}

// A findExpression is what follows the roots in a call of find.
type findExpression struct {
	words []string // those that are still to be read
	test  findTest

	minDepth, maxDepth int
	names              []string   // whatever is found has a name that matches one of these, if there are any
	actions            [][]string // each -exec, -execdir and -delete, with its arguments
	hasAction          bool       // it has one of those or -print, so it does not print all that passes
	unknown, writes    bool       // it tests more than names and types; it writes a file of its own
	followsLinks       bool       // it finds more than is listed here
	primaries          int        // how many tests and actions have been read
}

// A findTest is a part of an expression. It may mark the file that it is given.
type findTest func(*findFile) bool

type findFile struct {
	path           string
	mode           fs.FileMode
	chosen, pruned bool
}

func (e *findExpression) next() (word string) {
	word, e.words = at(e.words, 0), e.words[min(1, len(e.words)):]
	e.unknown = e.unknown || !core.IsKnown(word)
	return word
}

// or reads a whole expression: runs of tests with -o between them.
func (e *findExpression) or() findTest {
	left := e.and()
	if !isOneOf(at(e.words, 0), "-o", "-or") {
		return left
	}
	e.next()
	right := e.or()
	return func(f *findFile) bool { return left(f) || right(f) }
}

// and reads a run of tests, all of which must pass.
func (e *findExpression) and() findTest {
	e.primaries++
	if len(e.words) == 0 || isOneOf(e.words[0], "-o", "-or", ")") || e.primaries > maxFindWords {
		return func(*findFile) bool { return true }
	}
	left, right := e.primary(), e.and()
	return func(f *findFile) bool { return left(f) && right(f) }
}

// primary reads one test or action.
func (e *findExpression) primary() findTest {
	switch word := e.next(); word {
	case "(":
		defer e.next()
		return e.or()
	case "!", "-not":
		names := e.names
		test := e.primary()
		e.names = names
		return func(f *findFile) bool { return !test(f) }
	case "-name", "-iname":
		pattern := e.next()
		e.names = append(e.names, pattern)
		return func(f *findFile) bool {
			name := filepath.Base(f.path)
			return core.Match(pattern, name) ||
				word == "-iname" && core.Match(strings.ToLower(pattern), strings.ToLower(name))
		}
	case "-path", "-wholename":
		pattern := e.next()
		return func(f *findFile) bool { return core.Match(pattern, f.path) }
	case "-type":
		mode, known := map[string]fs.FileMode{"f": 0, "d": fs.ModeDir, "l": fs.ModeSymlink}[e.next()]
		e.unknown = e.unknown || !known
		return func(f *findFile) bool { return f.mode.Type() == mode }
	case "-prune":
		e.names = nil // those so far were of what to leave out
		return func(f *findFile) bool {
			f.pruned = true
			return true
		}
	case "-exec", "-execdir", "-delete", "-print", "-print0":
		e.readAction(word)
		return func(f *findFile) bool {
			f.chosen = true
			return true
		}
	case "-maxdepth":
		e.maxDepth, _ = strconv.Atoi(e.next())
	case "-mindepth":
		e.minDepth, _ = strconv.Atoi(e.next())
	case "-a", "-and", "-depth":
	default:
		e.unknown = true
		e.writes = e.writes || isOneOf(word, "-ok", "-okdir", "-fls", "-fprint", "-fprintf")
	}
	return func(*findFile) bool { return true }
}

func (e *findExpression) readAction(name string) {
	action := []string{name}
	for strings.HasPrefix(name, "-exec") && len(e.words) > 0 {
		word := e.words[0]
		e.words = e.words[1:]
		if word == ";" || word == "+" && action[len(action)-1] == "{}" {
			break
		}
		action = append(action, word)
	}
	e.hasAction = true
	if !strings.HasPrefix(name, "-print") {
		e.actions = append(e.actions, action)
	}
}

// patterns returns lines with unknown parts that stand for all the paths that are found.
func (e *findExpression) patterns(roots []string) string {
	const some = core.Unknown + "*" // with a wildcard, since nothing may be found
	names := e.names[:min(len(e.names), 10)]
	if len(names) == 0 {
		names = []string{"*"}
	}
	var b strings.Builder
	for _, root := range roots {
		for _, name := range names {
			b.WriteString(root + "/" + some + "/" + strings.ReplaceAll(name, "*", some) + "\n")
		}
	}
	return b.String()
}

// list returns the paths that are found from a place, each directory before its
// content. They are not complete if there are too many to look through.
func (e *findExpression) list(files *core.Files, place core.Place, roots []string) (paths []string, complete bool) {
	complete = !e.followsLinks
	for _, root := range roots {
		complete = files.Walk(place.Abs(root), func(entry core.Entry) bool {
			f, depth := findFile{path: root, mode: entry.Mode}, strings.Count(entry.Below, "/")
			if depth > 0 {
				f.path = strings.TrimSuffix(root, "/") + entry.Below
			}
			if passes := depth >= e.minDepth && e.test(&f); f.chosen || passes && !e.hasAction {
				paths = append(paths, f.path)
			}
			return !f.pruned && depth < e.maxDepth && len(paths) <= core.MaxItems
		}) && complete
	}
	return paths[:min(len(paths), core.MaxItems)], complete && len(paths) <= core.MaxItems
}
