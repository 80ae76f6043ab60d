package install

import (
	"regexp"
	"strings"

	"github.com/tidwall/gjson"
)

// Module is the format of a host whose hooks are JavaScript: one file, all of it
// aireadme's, which is the host's only Event.
type Module struct {
	// Source is the file's text. It must have a comment with the signature that marks a file as ours, the
	// words "aireadme hook HOST", and the line `const program = "aireadme"`, in which the program is filled in.
	Source string
}

func programLine(program string) string { return "const program = " + jsonString(program) }

func (f Module) file(path, program string) ownFile {
	return ownFile{path, strings.Replace(withUnixLines(f.Source), programLine(ByName), programLine(program), 1)}
}

func (f Module) read(h Host, path string) ([]Entry, error) {
	c, err := h.edit(path)
	if err != nil || !isSigned(c.Old) {
		return nil, err
	}
	program := ByName
	m := regexp.MustCompile(`(?m)^const program = (".*")`).FindStringSubmatch(c.Old)
	if m != nil {
		program = gjson.Parse(m[1]).Str
	}
	entry := f.file(path, program).entry(c.Old)
	entry.Event, entry.Program = h.Events[0].Name, program
	entry.Broken = entry.Broken || !strings.Contains(c.Old, " hook "+h.Name)
	return []Entry{entry}, nil
}

func (f Module) register(_ Host, path, program string, _ Scope) ([]Change, error) {
	return f.file(path, program).write("plugin")
}

func (Module) remove(_ Host, path string) ([]Change, error) { return removeSigned(path) }
