package config

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A span is a range of bytes in a text.
type span struct{ start, end int }

func spanOf(n *unstable.Node) span { return span{int(n.Raw.Offset), int(n.Raw.Offset + n.Raw.Length)} }

// A position says where a table's header, or a key with its value, stands in a TOML text.
type position struct {
	span
	key string // in full and in lower case, such as "rules.hard", since case is ignored
	// header counts the headers above it, its own included. nth tells apart the tables
	// of one name, such as [[run]], from 0.
	header, nth int
	kind        unstable.Kind // of the value or the header
	// last is the last item of a list or an inline table, or a string itself. It is
	// zero for anything else.
	last span
}

// positionsIn returns the positions of all the tables and keys, up to the first syntax error.
func positionsIn(text string) (all []position) {
	var parser unstable.Parser
	var table position
	tablesNamed := map[string]int{}
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			all = append(all, keyPositions(node, table)...)
			continue
		}
		key := dottedKey(node)
		table = position{spanOf(node.Child()), key, table.header + 1, tablesNamed[key], node.Kind, span{}}
		tablesNamed[key]++
		all = append(all, table)
	}
	return all
}

// keyPositions returns the position of a key, and those of the keys in its inline table.
func keyPositions(node *unstable.Node, parent position) []position {
	key, value := strings.TrimPrefix(parent.key+"."+dottedKey(node), "."), node.Value()
	all := []position{{spanOf(node), key, parent.header, parent.nth, value.Kind, span{}}}
	if value.Kind == unstable.String {
		all[0].last = spanOf(value)
	}
	for item := value.Child(); item != nil; item = item.Next() {
		all[0].last = spanOf(item)
		if item.Kind == unstable.KeyValue {
			all = append(all, keyPositions(item, all[0])...)
		}
	}
	return all
}

func dottedKey(node *unstable.Node) string {
	var names []string
	for name := node.Key(); name.Next(); {
		names = append(names, string(name.Node().Data))
	}
	return strings.ToLower(strings.Join(names, "."))
}

// LineOf returns the line of a "table" or "table.key" in a file's text, in the nth
// table of that name, counted from 0. It falls back on the table's line, and then on 1.
func LineOf(text, dotted string, nth int) int {
	all := positionsIn(text)
	table, _, _ := strings.Cut(dotted, ".")
	for _, key := range []string{dotted, table} {
		i := slices.IndexFunc(all, func(p position) bool {
			return strings.HasPrefix(p.key+".", key+".") && (p.nth == nth || p.kind == unstable.Array && key == table)
		})
		if i >= 0 {
			return 1 + strings.Count(text[:all[i].start], "\n")
		}
	}
	return 1
}
