package install

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

const (
	byteOrderMark = "\ufeff"
	space         = " \t\r\n"
)

// A document is a JSON file, comments allowed, that is edited as text.
//
// Adding only inserts bytes, and removing deletes the same ones. What remains
// to be known is whether an object or list that a removal empties was there
// before. The file itself says so, for the sake of teammates: a first item put
// into an empty one has a blank line before it, and so has an object put into
// an empty file.
type document struct {
	change  Change // to its file, for [document.changes] to complete
	mark    string // the byte order mark, if the file has one
	text    string
	root    hujson.Value // its Value is nil in a file with no JSON
	newline string
	absent  bool
}

// A route leads to a value by the positions of members and elements.
type route []int

func (r route) then(i int) route { return append(slices.Clone(r), i) }

func (s Site) openDocument(path string) (*document, error) {
	change, err := s.edit(path)
	if err != nil {
		return nil, err
	}
	d := &document{change: change, newline: "\n", absent: change.Action == Create}
	text, marked := strings.CutPrefix(change.Old, byteOrderMark)
	if marked {
		d.mark = byteOrderMark
	}
	if strings.Contains(text, "\r") {
		d.newline = "\r\n"
	}
	if err := d.setText(text); err != nil {
		return nil, err
	}
	if d.root.Value != nil && d.root.Value.Kind() != '{' {
		return nil, d.errorAt(d.root.StartOffset, "the settings are not an object")
	}
	return d, nil
}

// changes returns the change that saves d, or none if the file already reads so.
func (d *document) changes() []Change {
	c := d.change
	c.New = d.mark + d.text
	switch {
	case d.absent && isLink(c.Path): // deleting a link would lose it, and leave our entries in its target
		c.New = "{}" + d.newline
	case d.absent:
		c.Action = Delete
	case c.New == c.Old:
		return nil
	}
	return []Change{c}
}

func (d *document) setText(text string) error {
	d.text, d.root = text, hujson.Value{}
	if hujson.Extra(text + "\n").IsValid() {
		return nil
	}
	// The parser wants a line end after a last comment.
	root, err := hujson.Parse([]byte(text + "\n"))
	if err != nil {
		if strings.Contains(text, "\x00") {
			return d.errorAt(0, "the file is not saved as UTF-8")
		}
		e := d.errorAt(0, err.Error())
		if _, err := fmt.Sscanf(e.Problem, "hujson: line %d", &e.Line); err == nil {
			_, e.Problem, _ = strings.Cut(strings.TrimPrefix(e.Problem, "hujson: "), ": ")
		}
		e.Line = min(e.Line, strings.Count(strings.TrimRight(text, space), "\n")+1)
		return e
	}
	d.root = root
	return nil
}

// standard returns an error if the text is more than plain JSON.
func (d *document) standard() error {
	e, bad := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(d.text), new(json.RawMessage)))
	if !bad || strings.Trim(d.text, space) == "" {
		return nil
	}
	before := d.text[:min(int(e.Offset), len(d.text))]
	rest, closes := strings.CutSuffix(strings.ReplaceAll(before, "]", "}"), "}")
	if closes {
		before = strings.TrimRight(rest, space) // the comma may stand lines above
	}
	return d.errorAt(len(before), "a comment or a trailing comma makes the host ignore this file")
}

// splice replaces a range of the text. Every earlier value is then invalid.
func (d *document) splice(from, to int, with string) {
	if err := d.setText(d.text[:from] + with + d.text[to:]); err != nil {
		panic("install: an edit broke the JSON: " + err.Error())
	}
}

func (d *document) errorAt(offset int, problem string) *Error {
	return &Error{Path: d.change.Path, Line: 1 + strings.Count(d.text[:offset], "\n"), Problem: problem,
		Cure: "correct the file, which was left as it is, then try again"}
}

// An item is a member of an object or an element of a list.
type item struct {
	key   string
	first *hujson.Value // where it starts: the key, or the element
	value *hujson.Value
}

func items(v *hujson.Value) []item {
	var all []item
	switch c := v.Value.(type) {
	case *hujson.Object:
		for i := range c.Members {
			m := &c.Members[i]
			all = append(all, item{m.Name.Value.(hujson.Literal).String(), &m.Name, &m.Value})
		}
	case *hujson.Array:
		for i := range c.Elements {
			all = append(all, item{strconv.Itoa(i), &c.Elements[i], &c.Elements[i]})
		}
	}
	return all
}

func (d *document) at(r route) *hujson.Value {
	v := &d.root
	for _, i := range r {
		v = items(v)[i].value
	}
	return v
}

// member returns the route to key in the object at r. As in the hosts, the last
// of equal keys counts. The key of a list's element is its position.
func (d *document) member(r route, key string) (route, bool) {
	for i, it := range slices.Backward(items(d.at(r))) {
		if it.key == key {
			return r.then(i), true
		}
	}
	return nil, false
}

// plain returns the value at r as standard JSON.
func (d *document) plain(r route) string {
	v := d.at(r).Clone()
	v.Minimize()
	return v.String()
}

// add appends a compact JSON value to the list at r, or with a key to the
// object at r, laid out like its neighbours.
func (d *document) add(r route, key, value string) {
	if d.root.Value == nil {
		object := d.layout("", "{"+keyed(key, ":", value)+"}", "") + d.newline
		if !d.absent {
			object = d.newline + object
		}
		d.absent = false
		d.splice(len(d.text), len(d.text), object)
		return
	}
	v := d.at(r)
	siblings := items(v)
	if len(siblings) == 0 {
		outer := d.indentAt(v.StartOffset)
		inner := outer + d.indentUnit()
		closing := v.EndOffset - 1
		d.splice(closing, closing, d.newline+d.newline+inner+d.layout(key, value, inner)+d.newline+outer)
		return
	}

	last := siblings[len(siblings)-1]
	end := last.value.EndOffset
	gap := strings.TrimRight(d.text[end:v.EndOffset-1], space) // comments, a trailing comma
	comma, trailing := d.commaAfter(last)
	format, tail := ",%s%s", gap
	if trailing {
		format, tail = "%s%s,", gap[comma+1-end:]
	}
	var added string
	before := string(last.first.BeforeExtra)
	if strings.Contains(before, "\n") || endsInLineComment(tail) {
		indent := d.indentAt(last.first.StartOffset)
		added = d.newline + indent + d.layout(key, value, indent)
	} else {
		added = before[len(strings.TrimRight(before, space)):] + keyed(key, ":", value)
	}
	d.splice(end, end+len(gap), fmt.Sprintf(format, gap, added))
}

// set gives a key of the object at r a compact JSON value, or with "" takes the key out.
func (d *document) set(r route, key, value string) {
	at, exists := d.member(r, key)
	switch {
	case !exists:
		d.add(r, key, value)
	case value == "":
		d.cut(at)
	default:
		d.replace(at, value)
	}
}

// replace puts a compact JSON value in the place of the one at r.
func (d *document) replace(r route, value string) {
	v := d.at(r)
	if strings.Contains(d.text[v.StartOffset:v.EndOffset], "\n") {
		value = d.layout("", value, d.indentAt(v.StartOffset))
	}
	d.splice(v.StartOffset, v.EndOffset, value)
}

// remove takes out the item at r, and each object and list around it that was
// made to hold it.
func (d *document) remove(r route) {
	if len(r) == 0 {
		before := d.text[:d.root.StartOffset]
		after := strings.TrimLeft(d.text[d.root.EndOffset:], space)
		d.absent = before == "" && after == ""
		d.splice(0, len(d.text), strings.TrimSuffix(before, d.newline)+after)
		return
	}
	parent := r[:len(r)-1]
	v := d.at(parent)
	siblings := items(v)
	if len(siblings) == 1 {
		it := siblings[0]
		before, after := string(it.first.BeforeExtra), d.text[it.value.EndOffset:v.EndOffset-1]
		original, wasThere := strings.CutSuffix(strings.TrimRight(before, " \t"), d.newline+d.newline)
		switch {
		case strings.Trim(after, space+",") != "":
		case wasThere:
			d.splice(v.StartOffset+1, v.EndOffset-1, original)
			return
		case strings.Trim(before, space) == "":
			d.remove(parent)
			return
		}
	}
	d.cut(r)
}

// cut takes out the item at r with its comma, and leaves all comments.
func (d *document) cut(r route) {
	siblings, i := items(d.at(r[:len(r)-1])), r[len(r)-1]
	it := siblings[i]
	start, end := it.first.StartOffset, it.value.EndOffset
	from := len(strings.TrimRight(d.text[:start], space))
	rest := d.text[end:]
	comma, followed := d.commaAfter(it)
	if followed {
		rest = d.text[end:comma] + d.text[comma+1:]
	}
	next := strings.TrimLeft(rest, " \t\r")
	if endsInLineComment(string(it.first.BeforeExtra)) && !strings.HasPrefix(next, "\n") {
		from = start // the line end closes a comment
	}
	head := d.text[:from]
	if !followed && i > 0 {
		comma, _ = d.commaAfter(siblings[i-1])
		head = head[:comma] + head[comma+1:]
	}
	d.splice(0, len(d.text), head+rest)
}

func (d *document) commaAfter(it item) (offset int, ok bool) {
	offset = it.value.EndOffset + len(it.value.AfterExtra)
	return offset, d.text[offset] == ','
}

// endsInLineComment reports whether comments and space need their last line end.
func endsInLineComment(extra string) bool {
	return !hujson.Extra(strings.TrimRight(extra, space)).IsValid()
}

// indentAt returns the indentation of the line that holds offset.
func (d *document) indentAt(offset int) string {
	line := d.text[strings.LastIndexByte(d.text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// indentUnit returns one level of the file's indentation.
func (d *document) indentUnit() string {
	for _, it := range items(&d.root) {
		unit := d.indentAt(it.first.StartOffset)
		if unit != "" {
			return unit
		}
	}
	return "  "
}

func (d *document) layout(key, value, indent string) string {
	var out bytes.Buffer
	_ = json.Indent(&out, []byte(value), indent, d.indentUnit()) // value is our own JSON
	return keyed(key, ": ", strings.ReplaceAll(out.String(), "\n", d.newline))
}

func keyed(key, colon, value string) string {
	if key == "" {
		return value
	}
	return jsonString(key) + colon + value
}

// jsonString leaves <, > and & as they are.
func jsonString(s string) string { return string(hujson.String(s)) }
