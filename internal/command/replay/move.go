package replay

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// A mover respells the paths in a line of JSON, so that what happened in another
// checkout of the project is judged by this one's rules.
type mover struct {
	// roots has each spelling of each checkout's root, the longest first.
	roots []spelling
	// anchor is how they all start.
	anchor string
}

// A spelling is one way to write a root inside a JSON string.
type spelling struct {
	from, to string
	// worktrees follows the root in the path of a worktree that the host has made.
	worktrees string
}

// newMover moves the checkouts to root. The host makes its own in the folder worktrees.
func newMover(root string, checkouts []string, worktrees string) (m mover) {
	for _, checkout := range append(slices.Clip(checkouts), root) {
		for _, spell := range []func(string) string{filepath.FromSlash, filepath.ToSlash} {
			s := spelling{from: inJSON(spell(checkout)), to: inJSON(spell(root))}
			if worktrees != "" {
				s.worktrees = inJSON(spell("/" + worktrees + "/"))
			}
			if !slices.Contains(m.roots, s) {
				m.roots = append(m.roots, s)
			}
		}
	}
	slices.SortStableFunc(m.roots, func(a, b spelling) int { return cmp.Compare(len(b.from), len(a.from)) })
	m.anchor = m.roots[0].from
	for _, s := range m.roots {
		for !strings.HasPrefix(s.from, m.anchor) {
			m.anchor = m.anchor[:len(m.anchor)-1]
		}
	}
	return m
}

// inJSON returns a path as hosts write it in a string.
func inJSON(path string) string {
	quoted := string(gjson.AppendJSONString(nil, path))
	return strings.NewReplacer(`\u0026`, "&", `\u003c`, "<", `\u003e`, ">").Replace(quoted[1 : len(quoted)-1])
}

func (m mover) move(line string) string {
	var moved strings.Builder
	copied := 0
	for at := 0; at < len(line); at++ {
		skip := strings.Index(line[at:], m.anchor)
		if skip < 0 {
			break
		}
		at += skip
		// A letter may also end an escape, such as \n.
		if at > 0 && inName(rune(line[at-1])) && (at == 1 || line[at-2] != '\\') {
			continue
		}
		length, to := m.rootAt(line[at:])
		moved.WriteString(line[copied:at] + to)
		copied = at + length
		at += max(length-1, 0)
	}
	return moved.String() + line[copied:]
}

// rootAt returns the length of the root with which a text starts, and what takes its place.
func (m mover) rootAt(text string) (length int, to string) {
	for _, s := range m.roots {
		rest, found := strings.CutPrefix(text, s.from)
		if !found || (rest != "" && inName(rune(rest[0]))) {
			continue
		}
		name, inWorktree := strings.CutPrefix(rest, s.worktrees)
		if inWorktree && s.worktrees != "" {
			rest = strings.TrimLeftFunc(name, inName)
		}
		return len(text) - len(rest), s.to
	}
	return 0, ""
}

// inName reports whether a character is taken for a part of a file's name.
func inName(c rune) bool { return c > ' ' && !strings.ContainsRune("/\\\"'`:;,&|<>()=", c) }
