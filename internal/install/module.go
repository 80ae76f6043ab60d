package install

import (
	"cmp"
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

func (f Module) file(t target, program string) ownFile {
	text := strings.Replace(withUnixLines(f.Source), programLine(ByName), programLine(program), 1)
	return ownFile{t.path, t.Events[0].Name, program, text}
}

func (f Module) read(t target) ([]Entry, error) {
	c, err := t.site.edit(t.path)
	if err != nil || !isSigned(c.Old) {
		return nil, err
	}
	_, program, _ := strings.Cut(c.Old, "\nconst program = ")
	entry := f.file(t, cmp.Or(gjson.Parse(program).Str, ByName)).entry(c.Old)
	entry.Broken = entry.Broken || !strings.Contains(c.Old, " hook "+t.Name)
	return []Entry{entry}, nil
}

func (f Module) write(t target, program string) ([]Change, error) {
	return f.file(t, program).write(t.site, "plugin")
}
