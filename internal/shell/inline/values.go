package inline

import (
	"slices"
	"strconv"
	"strings"

	"aireadme/internal/hookio"
	"aireadme/internal/shell/core"
)

type valueKind int

const (
	unknownValue  valueKind = iota
	textValue               // a string, which may have unknown parts
	pathValue               // a pathlib.Path
	nameValue               // something that the script did not define, such as os.path.join, or a number
	listValue               // a list, tuple or set
	dictValue               // items has a list of key and value for each entry
	contentValue            // what file held, after edits
	fileValue               // an open file
	functionValue           // one of the script's own
)

// A value is what is known of an expression's result. The zero value is unknown.
type value struct {
	kind     valueKind
	text     string
	items    []value
	edits    []hookio.Edit
	file     *openFile
	function *function
}

func text(s string) value {
	if len(s) > core.MaxCode {
		return value{}
	}
	return value{kind: textValue, text: s}
}

func list(items ...value) value { return value{kind: listValue, items: items} }

// String returns the value as text, with core.Unknown for what is not known.
func (v value) String() string {
	if v.kind == textValue || v.kind == pathValue {
		return v.text
	}
	return core.Unknown
}

func (v value) isKnownText() bool { return v.kind == textValue && core.IsKnown(v.text) }

// withEdit returns the content of a file after one more edit.
func (v value) withEdit(kind hookio.EditKind, old, with string) value {
	v.edits = append(slices.Clip(v.edits), hookio.Edit{Kind: kind, Old: hookio.TextOf(old), New: hookio.TextOf(with)})
	return v
}

// keys returns the keys of a dictionary, and any other value as it is.
func (v value) keys() value {
	if v.kind != dictValue {
		return v
	}
	return list(v.items...).mapItems(func(entry value) value { return entry.items[0] })
}

// mapItems returns the list of what f makes of each item of a list.
func (v value) mapItems(f func(item value) value) value {
	if v.kind != listValue {
		return value{}
	}
	result := list()
	for _, item := range v.items {
		result.items = append(result.items, f(item))
	}
	return result
}

// lookUp returns the entry of a dictionary, or the item of a list, for a key such
// as "name" or "1". The key "1:" gives the items from that place on.
func (v value) lookUp(key string) value {
	number, toEnd := strings.CutSuffix(key, ":")
	if i, err := strconv.Atoi(number); v.kind == listValue && err == nil && -len(v.items) <= i && i < len(v.items) {
		i = (i + len(v.items)) % len(v.items) // Python counts a negative one from the end
		if toEnd {
			return list(v.items[i:]...)
		}
		return v.items[i]
	}
	for _, entry := range slices.Backward(v.items) {
		if v.kind == dictValue && core.IsKnown(key) && entry.items[0].String() == key {
			return entry.items[1]
		}
	}
	return value{}
}

// add applies the + operator.
func add(x, y value) value {
	switch {
	case x.kind == listValue && y.kind == listValue && len(x.items)+len(y.items) <= core.MaxItems:
		return list(slices.Concat(x.items, y.items)...)
	case x.kind == contentValue && y.isKnownText():
		return x.withEdit(hookio.Append, "", y.text)
	case x.kind == textValue || y.kind == textValue:
		return text(x.String() + y.String())
	}
	return value{}
}

// joinPaths puts the parts of a path together. With restarts, an absolute part
// replaces those before it, as it does in Python.
func joinPaths(kind valueKind, restarts bool, parts ...value) value {
	joined := "."
	for i, part := range parts {
		if name := part.String(); i == 0 || restarts && strings.HasPrefix(name, "/") {
			joined = name
		} else if joined += "/" + name; len(joined) > core.MaxPath {
			return value{}
		}
	}
	return value{kind: kind, text: joined}
}

// replace applies a string's replace method, for the first match or for all.
func replace(v, old, with value, all bool) value {
	kind, count := hookio.Replace, 1
	if all {
		kind, count = hookio.ReplaceAll, -1
	}
	switch {
	case !old.isKnownText() || old.text == "" || !with.isKnownText():
	case v.kind == contentValue:
		return v.withEdit(kind, old.text, with.text)
	case v.isKnownText() && strings.Count(v.text, old.text)*len(with.text) < core.MaxCode:
		return text(strings.Replace(v.text, old.text, with.text, count))
	}
	return value{}
}
