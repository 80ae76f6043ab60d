package install

import (
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

// Module is the format of a host whose hooks are JavaScript: one file, all of it
// aireadme's, which serves every event.
type Module struct {
	// Source is the file's text. It must have a comment with the signature that marks a file as ours,
	// and the line `const program = "aireadme"`, in which the program to run is filled in.
	Source string
}

func programLine(program string) string { return "const program = " + jsonString(program) }

func (f Module) text(program string) string {
	return strings.Replace(withUnixLines(f.Source), programLine(ByName), programLine(program), 1)
}

// withUnixLines undoes what git and editors may have done to a file on Windows.
func withUnixLines(text string) string {
	return strings.ReplaceAll(strings.TrimPrefix(text, byteOrderMark), "\r\n", "\n")
}

func isOurModule(c Change) bool { return strings.Contains(c.Old, strings.TrimPrefix(signature, "#")) }

func (f Module) read(h Host, path string) ([]Entry, error) {
	c, err := h.edit(path)
	if err != nil || !isOurModule(c) {
		return nil, err
	}
	program := ByName
	m := regexp.MustCompile(`(?m)^const program = (".*")`).FindStringSubmatch(c.Old)
	if m != nil {
		program = gjson.Parse(m[1]).Str
	}
	var entries []Entry
	for _, e := range h.Events {
		current := withUnixLines(c.Old) == f.text(program)
		entries = append(entries, Entry{File: path, Event: e.Name, Program: program, Current: current})
	}
	return entries, nil
}

func (f Module) register(_ Host, path, program string, _ Scope) ([]Change, error) {
	c, err := edit(path)
	if err != nil {
		return nil, err
	}
	if !isOurModule(c) && strings.TrimSpace(c.Old) != "" {
		return nil, &Error{Path: path, Problem: "aireadme's plugin belongs here, but this file is not it",
			Cure: "rename the file, then try again"}
	}
	c.New = f.text(program)
	if withUnixLines(c.Old) == c.New {
		return nil, nil
	}
	return []Change{c}, nil
}

func (Module) remove(_ Host, path string) ([]Change, error) {
	c, err := edit(path)
	if err != nil || !isOurModule(c) {
		return nil, err
	}
	return []Change{{Action: Delete, Path: path, Old: c.Old}}, nil
}
