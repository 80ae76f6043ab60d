package install

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Settings is the format of a JSON file whose "hooks" object holds a list of
// handlers for each event.
type Settings struct {
	// Grouped says that handlers stand in groups: {"matcher": ..., "hooks": [...]}.
	Grouped bool
	// Versioned says that the file is aireadme's own and needs "version": 1.
	Versioned bool
	// Named says that a handler has a name, which the host shows.
	Named bool
	// Strict says that the host ignores a file with a comment or a trailing comma.
	Strict bool
	// Commands are the keys of a handler that hold a command.
	Commands []CommandKey
	// TimeoutKey and SlowTimeout lengthen the host's limit on slow events.
	TimeoutKey  string
	SlowTimeout int
}

// A CommandKey is a handler's key and the shell that runs its value.
type CommandKey struct {
	Key   string
	Shell Shell
}

// A handler is an entry of ours in a document.
type handler struct {
	Entry
	at       route
	json     string
	alone    bool // it is the only one in its group
	filtered bool // its group's matcher keeps calls from it
}

func (f Settings) handlerJSON(h Host, e Event, program string) string {
	var fields []string
	if f.Named {
		fields = append(fields, `"name":"aireadme"`)
	}
	fields = append(fields, `"type":"command"`)
	for _, c := range f.Commands {
		fields = append(fields, keyed(c.Key, ":", jsonString(h.Command(c.Shell, program, e))))
	}
	if e.Slow && f.TimeoutKey != "" {
		fields = append(fields, keyed(f.TimeoutKey, ":", fmt.Sprint(f.SlowTimeout)))
	}
	if e.Setting != "" {
		fields = append(fields, e.Setting)
	}
	return "{" + strings.Join(fields, ",") + "}"
}

func (f Settings) grouped(handler string) string {
	if f.Grouped {
		return `{"hooks":[` + handler + `]}`
	}
	return handler
}

// matches reports whether the handler got is the handler want. The user may choose its timeout and its label.
func (f Settings) matches(got, want string) bool {
	return reflect.DeepEqual(gjson.Parse(got).Value(), gjson.Parse(f.withChoices(want, got)).Value())
}

// hasForeignKey reports whether the handler got has a setting, such as "async", that may change how it runs.
func (f Settings) hasForeignKey(got, want string) bool {
	for key := range gjson.Parse(got).Map() {
		if !gjson.Get(want, key).Exists() && key != "args" && !slices.Contains(f.choices(), key) {
			return true
		}
	}
	return false
}

// withChoices returns the handler want with the timeout and label that the user gave the handler got.
func (f Settings) withChoices(want, got string) string {
	for _, key := range f.choices() {
		chosen, usual := gjson.Get(got, key), gjson.Get(want, key)
		switch {
		case chosen.Exists() && usual.Exists():
			want = want[:usual.Index] + chosen.Raw + want[usual.Index+len(usual.Raw):]
		case chosen.Exists():
			want = strings.TrimSuffix(want, "}") + "," + keyed(key, ":", chosen.Raw) + "}"
		}
	}
	return want
}

// choices returns the keys of a handler that are the user's to set.
func (f Settings) choices() []string {
	return []string{cmp.Or(f.TimeoutKey, "timeout"), "statusMessage", "description"}
}

// handlers returns our handlers in d, in the file's order.
func (f Settings) handlers(h Host, d *document) []handler {
	hooks, ok := d.member(nil, "hooks")
	if !ok {
		return nil
	}
	var found []handler
	for i, event := range items(d.at(hooks)) {
		for g := range items(event.value) {
			at := hooks.then(i).then(g)
			if !f.Grouped {
				found = f.collect(found, h, d, handler{Entry: Entry{Event: event.key, Index: g}, at: at})
				continue
			}
			list, ok := d.member(at, "hooks")
			if !ok {
				continue
			}
			matcher := gjson.Get(d.plain(at), "matcher").String()
			count := len(items(d.at(list)))
			for n := range count {
				found = f.collect(found, h, d, handler{
					Entry:    Entry{Event: event.key, Group: g, Index: n},
					at:       list.then(n),
					alone:    count == 1,
					filtered: !slices.Contains([]string{"", "*", ".*"}, matcher),
				})
			}
		}
	}
	return found
}

// collect adds c to found if it is ours.
func (f Settings) collect(found []handler, h Host, d *document, c handler) []handler {
	c.json = d.plain(c.at)
	command := gjson.Get(c.json, f.Commands[0].Key).String()
	args := gjson.Get(c.json, "args").Array()
	if len(args) > 0 {
		command = `"` + command + `"`
		for _, arg := range args {
			command += " " + arg.String()
		}
	}
	if !h.isOurs(command) {
		return found
	}
	e, wanted := h.event(c.Event)
	c.Program, c.Text = h.programIn(command), command
	want := f.handlerJSON(h, e, c.Program)
	c.Current = wanted && !c.filtered && f.matches(c.json, want)
	c.Broken = wanted && (c.filtered || f.hasForeignKey(c.json, want))
	return append(found, c)
}

func (f Settings) read(h Host, path string) ([]Entry, error) {
	d, _, err := f.open(h, path)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, c := range f.handlers(h, d) {
		c.File = path
		entries = append(entries, c.Entry)
	}
	return entries, nil
}

func (f Settings) register(h Host, path, program string, _ Scope) ([]Change, error) {
	d, change, err := f.open(h, path)
	if err != nil {
		return nil, err
	}
	_, ok := d.member(nil, "version")
	if f.Versioned && !ok {
		d.add(nil, "version", "1")
	}
	for _, e := range h.Events {
		if err := f.put(h, d, e, program); err != nil {
			return nil, inFile(path, err)
		}
	}
	f.drop(h, d, func(c handler, earlier []handler) bool {
		_, wanted := h.event(c.Event)
		return !wanted || c.filtered ||
			slices.ContainsFunc(earlier, func(o handler) bool { return o.Event == c.Event && !o.filtered })
	})
	return change.to(d), nil
}

// put makes the first handler of ours for e current, or adds one.
func (f Settings) put(h Host, d *document, e Event, program string) error {
	want := f.handlerJSON(h, e, program)
	for _, c := range f.handlers(h, d) {
		switch {
		case c.Event != e.Name, c.filtered && !c.alone:
			continue
		case c.filtered:
			d.replace(c.at[:len(c.at)-2], f.grouped(want))
		case !f.matches(c.json, want):
			d.replace(c.at, f.withChoices(want, c.json))
		}
		return nil
	}

	entry := f.grouped(want)
	hooks, ok := d.member(nil, "hooks")
	if !ok {
		d.add(nil, "hooks", "{"+keyed(e.Name, ":", "["+entry+"]")+"}")
		return nil
	}
	v := d.at(hooks)
	if v.Value.Kind() != '{' {
		return d.errorAt(v, `"hooks" is not an object`)
	}
	list, ok := d.member(hooks, e.Name)
	if !ok {
		d.add(hooks, e.Name, "["+entry+"]")
		return nil
	}
	v = d.at(list)
	if v.Value.Kind() != '[' {
		return d.errorAt(v, fmt.Sprintf("%q is not a list", e.Name))
	}
	d.add(list, "", entry)
	return nil
}

// drop removes the chosen handlers, last first, so that the routes to the
// others stay valid.
func (f Settings) drop(h Host, d *document, choose func(c handler, earlier []handler) bool) {
	all := f.handlers(h, d)
	for i, c := range slices.Backward(all) {
		if !choose(c, all[:i]) {
			continue
		}
		if f.Grouped && len(items(d.at(c.at[:len(c.at)-1]))) == 1 {
			c.at = c.at[:len(c.at)-2]
		}
		d.remove(c.at)
	}
}

func (f Settings) remove(h Host, path string) ([]Change, error) {
	d, change, err := openDocument(h, path)
	if err != nil || len(f.handlers(h, d)) == 0 {
		return nil, err
	}
	f.drop(h, d, func(handler, []handler) bool { return true })
	version, ok := d.member(nil, "version")
	if f.Versioned && ok && len(items(&d.root)) == 1 {
		d.remove(version)
	}
	if d.absent && isLink(path) { // deleting a link would lose it, and leave our entries in its target
		change.New = "{}" + d.newline
		return []Change{change}, nil
	}
	return change.to(d), nil
}

func (h Host) event(name string) (Event, bool) {
	i := slices.IndexFunc(h.Events, func(e Event) bool { return e.Name == name })
	if i < 0 {
		return Event{}, false
	}
	return h.Events[i], true
}

// open is openDocument for a file that the host must be able to read.
func (f Settings) open(h Host, path string) (*document, Change, error) {
	d, change, err := openDocument(h, path)
	if err == nil && f.Strict {
		err = inFile(path, d.standard())
	}
	return d, change, err
}

// openDocument also returns a change to the file, for [Change.to] to complete.
func openDocument(h Host, path string) (*document, Change, error) {
	change, err := h.edit(path)
	if err != nil {
		return nil, change, err
	}
	d, err := parseDocument(change.Old, change.Action != Create)
	return d, change, inFile(path, err)
}

// to returns the change that saves d, or none if the file already reads so.
func (c Change) to(d *document) []Change {
	switch {
	case d.absent:
		c.Action = Delete
	case d.String() == c.Old:
		return nil
	default:
		c.New = d.String()
	}
	return []Change{c}
}

// inFile adds the path to an error about a document.
func inFile(path string, err error) error {
	if e, ok := errors.AsType[*Error](err); ok {
		e.Path = path
	}
	return err
}
