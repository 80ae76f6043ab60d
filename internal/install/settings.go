package install

import (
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
	filtered bool // its group's matcher keeps calls from it
}

func (f Settings) handlerJSON(t target, e Event, program string) string {
	t.StartsAnywhere = t.StartsAnywhere && !slices.Contains(t.RootOnly, t.scope)
	var fields []string
	if f.Named {
		fields = append(fields, `"name":"aireadme"`)
	}
	fields = append(fields, `"type":"command"`)
	for _, c := range f.Commands {
		fields = append(fields, keyed(c.Key, ":", jsonString(t.Command(c.Shell, program, e))))
	}
	if e.Setting != "" {
		fields = append(fields, e.Setting)
	}
	return "{" + strings.Join(fields, ",") + "}"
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
func corrections(got, want string) (needed []correction) {
	for key, value := range gjson.Parse(want).All() {
		present := gjson.Get(got, key.Str)
		if !present.Exists() || present.String() != value.String() && !strings.HasPrefix(key.Str, "timeout") {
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
func (f Settings) handlers(t target, d *document) (found []handler) {
	hooks, ok := d.member(nil, "hooks")
	if !ok {
		return nil
	}
	for i, event := range items(d.at(hooks)) {
		for g := range items(event.value) {
			c := handler{Entry: Entry{File: t.path, Event: event.key, Group: g}, at: hooks.then(i).then(g)}
			if !f.Grouped {
				found = f.collect(found, t, d, c)
			} else if list, ok := d.member(c.at, "hooks"); ok {
				c.filtered = isLimit(gjson.Get(d.plain(c.at), "matcher"))
				for n := range items(d.at(list)) {
					c.Index, c.at = n, list.then(n)
					found = f.collect(found, t, d, c)
				}
			}
		}
	}
	return found
}

// collect adds c to found if it is ours, and fills in how far it is from what init writes.
func (f Settings) collect(found []handler, t target, d *document, c handler) []handler {
	c.Text = d.plain(c.at)
	command := gjson.Get(c.Text, f.Commands[0].Key).String()
	args := gjson.Get(c.Text, "args").Array()
	if len(args) > 0 {
		command = `"` + command + `"`
		for _, arg := range args {
			command += " " + arg.String()
		}
	}
	if !t.isOurs(command) {
		return found
	}
	e, wanted := t.event(c.Event)
	c.Program = t.programIn(command)
	want := f.handlerJSON(t, e, c.Program)
	c.Current = wanted && !c.filtered && corrections(c.Text, want) == nil
	// A host that needs one command would hand the event to the wrong part of a longer line.
	c.Broken = c.filtered || t.NeedsOneCommand && regexp.MustCompile(`; |\|\|`).MatchString(command) && !c.Current
	for key, value := range gjson.Parse(c.Text).All() {
		c.Broken = wanted && (c.Broken || slices.Contains(limitingKeys, key.Str) && isLimit(value))
		isHarmless := slices.Contains([]string{"timeout", "timeoutSec", "statusMessage", "description"}, key.Str)
		c.HasOwnKeys = c.HasOwnKeys || !isHarmless && !gjson.Get(want, key.Str).Exists()
	}
	return append(found, c)
}

// ownGroup returns the route to the group of a handler that has it to itself, or else to the handler.
func (f Settings) ownGroup(d *document, c handler) (route, bool) {
	if f.Grouped && len(items(d.at(c.at[:len(c.at)-1]))) == 1 {
		return c.at[:len(c.at)-2], true
	}
	return c.at, false
}

func (f Settings) read(t target) (entries []Entry, err error) {
	d, err := f.open(t)
	if err != nil {
		return nil, err
	}
	for _, c := range f.handlers(t, d) {
		entries = append(entries, c.Entry)
	}
	return entries, nil
}

// write has the file hold one handler of ours for each event. To take them all out is
// to register no event, and that works in a file that the host cannot read too.
func (f Settings) write(t target, program string) ([]Change, error) {
	if program == "" {
		t.Events, f.Strict = nil, false
	}
	d, err := f.open(t)
	if err != nil || program == "" && f.handlers(t, d) == nil {
		return nil, err
	}
	if _, ok := d.member(nil, "version"); f.Versioned && !ok && program != "" {
		d.add(nil, "version", "1")
	}
	for _, e := range t.Events {
		if err := f.put(t, d, e, program); err != nil {
			return nil, err
		}
	}
	// The last goes first, so that the routes to the others stay valid.
	all := f.handlers(t, d)
	for i, c := range slices.Backward(all) {
		_, wanted := t.event(c.Event)
		isSecond := slices.ContainsFunc(all[:i], func(o handler) bool { return o.Event == c.Event && !o.filtered })
		if !wanted || c.filtered || isSecond {
			at, _ := f.ownGroup(d, c)
			d.remove(at)
		}
	}
	if version, ok := d.member(nil, "version"); f.Versioned && ok && len(items(&d.root)) == 1 {
		d.remove(version)
	}
	return d.changes(), nil
}

// put brings the first handler of ours for e up to date, or adds one. It prefers a handler
// that no matcher narrows, since that is the one that stays.
func (f Settings) put(t target, d *document, e Event, program string) error {
	want := f.handlerJSON(t, e, program)
	entry := want
	own := slices.DeleteFunc(f.handlers(t, d), func(c handler) bool { return c.Event != e.Name })
	if len(own) > 0 {
		c := own[max(0, slices.IndexFunc(own, func(c handler) bool { return !c.filtered }))]
		for _, correction := range corrections(c.Text, want) {
			d.set(c.at, correction.key, correction.value)
		}
		group, isAlone := f.ownGroup(d, c)
		if c.filtered && isAlone {
			d.set(group, "matcher", "")
		}
		if !c.filtered || isAlone {
			return nil
		}
		entry = d.plain(c.at) // the matcher stays for the others, so the handler moves to a group of its own
	}
	if f.Grouped {
		entry = `{"hooks":[` + entry + `]}`
	}
	hooks, hasHooks := d.member(nil, "hooks")
	switch list, hasList := d.member(hooks, e.Name); {
	case !hasHooks:
		d.add(nil, "hooks", "{"+keyed(e.Name, ":", "["+entry+"]")+"}")
	case d.at(hooks).Value.Kind() != '{':
		return d.errorAt(d.at(hooks).StartOffset, `"hooks" is not an object`)
	case !hasList:
		d.add(hooks, e.Name, "["+entry+"]")
	case d.at(list).Value.Kind() != '[':
		return d.errorAt(d.at(list).StartOffset, fmt.Sprintf("%q is not a list", e.Name))
	default:
		d.add(list, "", entry)
	}
	return nil
}

func (h Host) event(name string) (Event, bool) {
	i := slices.IndexFunc(h.Events, func(e Event) bool { return e.Name == name })
	if i < 0 {
		return Event{}, false
	}
	return h.Events[i], true
}

// open returns the file, unless the host could not read it.
func (f Settings) open(t target) (*document, error) {
	d, err := t.site.openDocument(t.path)
	if err == nil && f.Strict {
		err = d.standard()
	}
	return d, err
}
