package install

import (
	"errors"
	"fmt"
	"regexp"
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

// limitingKeys are the keys of a handler that, if they are set, keep some events from the
// hook, or keep it from refusing a call.
var limitingKeys = []string{"async", "asyncRewake", "once", "if", "matcher"}

// isLimit reports whether the value of a matcher, or of another of the limitingKeys, limits anything.
func isLimit(value gjson.Result) bool {
	return !slices.Contains([]string{"", "*", ".*", "false"}, value.String())
}

// A correction gives one key of a handler another value, as JSON, or with "" removes the key.
type correction struct{ key, value string }

// corrections returns what the handler got needs in order to work like the handler want.
// Its timeout, and keys that init does not know, are the user's own.
func (f Settings) corrections(got, want string) (needed []correction) {
	for key, value := range gjson.Parse(want).All() {
		present := gjson.Get(got, key.Str)
		if !present.Exists() || present.String() != value.String() && key.Str != f.TimeoutKey {
			needed = append(needed, correction{key.Str, value.Raw})
		}
	}
	for _, key := range append(slices.Clip(limitingKeys), "args") { // the command holds the arguments
		if isLimit(gjson.Get(got, key)) {
			needed = append(needed, correction{key, ""})
		}
	}
	return needed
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
			count := len(items(d.at(list)))
			for n := range count {
				found = f.collect(found, h, d, handler{
					Entry:    Entry{Event: event.key, Group: g, Index: n},
					at:       list.then(n),
					alone:    count == 1,
					filtered: isLimit(gjson.Get(d.plain(at), "matcher")),
				})
			}
		}
	}
	return found
}

// collect adds c to found if it is ours, and fills in how far it is from what init writes.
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
	c.Program, c.Text = h.programIn(command), c.json
	want := f.handlerJSON(h, e, c.Program)
	c.Current = wanted && !c.filtered && f.corrections(c.json, want) == nil
	// A host that needs one command would hand the event to the wrong part of a longer line.
	c.Broken = c.filtered || h.NeedsOneCommand && regexp.MustCompile(`; |\|\|`).MatchString(command) && !c.Current
	for key, value := range gjson.Parse(c.json).All() {
		c.Broken = wanted && (c.Broken || slices.Contains(limitingKeys, key.Str) && isLimit(value))
		isHarmless := slices.Contains([]string{"timeout", "timeoutSec", "statusMessage", "description"}, key.Str)
		c.HasOwnKeys = c.HasOwnKeys || !isHarmless && !gjson.Get(want, key.Str).Exists()
	}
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

// put brings the first handler of ours for e up to date, or adds one.
func (f Settings) put(h Host, d *document, e Event, program string) error {
	want := f.handlerJSON(h, e, program)
	for _, c := range f.handlers(h, d) {
		switch {
		case c.Event != e.Name, c.filtered && !c.alone:
			continue
		case c.filtered:
			d.replace(c.at[:len(c.at)-2], f.grouped(want))
		default:
			for _, correction := range f.corrections(c.json, want) {
				d.set(c.at, correction.key, correction.value)
			}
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
