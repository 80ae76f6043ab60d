package install

import (
	"strings"

	"github.com/tidwall/gjson"
)

// This file reads a host's settings, and finds and undoes those that turn the hook off.

// A Switch is a setting in one of the host's files that turns the hook off.
type Switch struct {
	File string
	// Key leads to the setting, with dots: a boolean, or a position in a list of
	// disabled hooks.
	Key string
	// Fix is the command that undoes a setting which "init --enable" leaves alone, since
	// its file is not JSON, or it is the user's way to pause aireadme.
	Fix string
}

// ReadJSON is [Site.ReadJSON] for a file as it is on the disk.
func ReadJSON(path string) gjson.Result { return Site{}.ReadJSON(path) }

// Read returns the text of a host's file, which is empty if it cannot be read.
func (s Site) Read(path string) string {
	c, _ := s.edit(path)
	return c.Old
}

// ReadJSON returns a host's settings file. One that is missing or broken holds nothing.
func (s Site) ReadJSON(path string) gjson.Result {
	d, err := s.openDocument(path)
	if err != nil || d.root.Value == nil {
		return gjson.Result{}
	}
	return gjson.Parse(d.plain(nil))
}

// Setting returns the value of key in the first of files that has one.
func (s Site) Setting(key string, files ...string) (gjson.Result, Switch) {
	for _, file := range files {
		value := s.ReadJSON(file).Get(key)
		if value.Exists() {
			return value, Switch{File: file, Key: key}
		}
	}
	return gjson.Result{}, Switch{}
}

// SwitchedOff returns the setting key as a Switch if it turns the hook off, which it does
// when its value is offValue. The first of files that has the key decides.
func (s Site) SwitchedOff(key string, offValue bool, files ...string) []Switch {
	value, found := s.Setting(key, files...)
	if value.IsBool() && value.Bool() == offValue {
		return []Switch{found}
	}
	return nil
}

// Enable returns a plan that turns the hook on again: it flips the boolean, or removes the list's item.
func (s Switch) Enable(site Site) (Plan, error) {
	if err := site.checkLinks(s.File); err != nil {
		return Plan{}, err
	}
	d, err := site.openDocument(s.File)
	if err != nil {
		return Plan{}, err
	}
	var at route
	for key := range strings.SplitSeq(s.Key, ".") {
		next, ok := d.member(at, key)
		if !ok {
			return Plan{}, nil
		}
		at = next
	}
	switch d.at(at).Value.Kind() {
	case 't':
		d.replace(at, "false")
	case 'f':
		d.replace(at, "true")
	default:
		d.cut(at)
	}
	return Plan{Changes: d.changes()}.checked()
}
