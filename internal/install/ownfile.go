package install

import (
	"errors"
	"io/fs"
	"os"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// signature marks a file as aireadme's. It is in users' repositories: later releases must recognise it.
const signature = `# Written by "aireadme init", removed by "aireadme uninstall".`

const shebang = "#!/bin/sh\n"

// isSigned reports whether a text has the signature, in a comment of any language.
func isSigned(text string) bool { return strings.Contains(text, strings.TrimPrefix(signature, "#")) }

// An ownFile is a file that is all aireadme's, such as a script, with the text that init gives it
// so that it starts program on an event. Without a program, the file should not be there.
type ownFile struct{ path, event, program, text string }

// entry describes the file if its text is got.
func (f ownFile) entry(got string) Entry {
	// Git may have changed the line ends, which only sh on Unix minds.
	runsAsProgram := strings.HasPrefix(f.text, shebang)
	isForSh := !onWindows && (runsAsProgram || strings.HasSuffix(f.path, ".sh"))
	isSame := withUnixLines(got) == withUnixLines(f.text)
	broken := isForSh && strings.Contains(got, "\r\n") || !isSame && f.isDamaged(withUnixLines(got), isForSh)
	return Entry{
		File: f.path, Event: f.event, Program: f.program, Text: got, Broken: broken,
		Current:       isSame && !broken,
		NotExecutable: runsAsProgram && !isExecutable(f.path),
	}
}

// isDamaged reports whether a text that differs from the file's own cannot work: it is cut
// short, or has a merge conflict or a syntax error. Any other may be that of another release.
func (f ownFile) isDamaged(got string, isForSh bool) bool {
	whole := strings.TrimSpace(withUnixLines(f.text))
	if len(got) < len(whole) && strings.HasPrefix(whole, got) || strings.Contains(got, "\n<<<<<<< ") {
		return true
	}
	if !isForSh {
		return strings.Count(got, "{") != strings.Count(got, "}") // there is no parser for the others
	}
	_, err := syntax.NewParser().Parse(strings.NewReader(got), f.path)
	return err != nil
}

// complete finishes a change that starts from the file as it is. It returns none if there is nothing to do.
func (f ownFile) complete(c Change) []Change {
	c.New, c.executable = f.text, strings.HasPrefix(f.text, shebang)
	switch entry := f.entry(c.Old); {
	case entry.Current && entry.NotExecutable:
		c.Action, c.New = MakeExecutable, c.Old
	case entry.Current:
		return nil
	}
	return []Change{c}
}

// write returns the change that gives the file its text, or deletes it. It leaves a file of the user's alone.
func (f ownFile) write(s Site, owner string) ([]Change, error) {
	c, err := s.edit(f.path)
	switch removes := f.program == ""; {
	case removes && isSigned(c.Old):
		return []Change{{Action: Delete, Path: f.path, Old: c.Old}}, nil
	case removes && !errors.Is(err, fs.ErrPermission): // a file that may not be read may be ours
		return nil, nil
	case err == nil && !isSigned(c.Old) && strings.TrimSpace(c.Old) != "":
		err = &Error{Path: f.path, Problem: "aireadme's " + owner + " needs this name",
			Cure: "rename the file, then try again"}
	}
	return f.complete(c), err
}

func isExecutable(path string) bool {
	info, err := os.Stat(path)
	return onWindows || err == nil && info.Mode()&0o100 != 0
}

// withUnixLines undoes what git and editors may have done to a file on Windows.
func withUnixLines(text string) string {
	return strings.ReplaceAll(strings.TrimPrefix(text, byteOrderMark), "\r\n", "\n")
}

// powerShellFile marks a script as UTF-8 if Windows PowerShell would misread it as ANSI.
func powerShellFile(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r > 127 }) {
		return byteOrderMark + text
	}
	return text
}
