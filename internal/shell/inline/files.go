package inline

import (
	"slices"
	"strings"

	"aireadme/internal/hookio"
)

// An openFile is a file that the script has opened.
type openFile struct {
	path, mode string
	order      int // how many files had been opened for writing before
	branches   int // how many branches enclosed the place where it was opened
	written    bool
}

// open follows the opening of a file with a mode such as "r", "w" or "a+".
func (s *script) open(path, mode value) value {
	if !mode.isKnownText() {
		return value{}
	}
	f := &openFile{path: s.files.Abs(path.String()), mode: mode.text, order: len(s.writers), branches: s.branches}
	if !strings.ContainsAny(f.mode, "wax") {
		s.files.Record(hookio.Read, f.path)
	}
	if strings.ContainsAny(f.mode, "wax+") {
		s.writers = append(s.writers, f)
	}
	return value{kind: fileValue, file: f}
}

// read records that a file is read, and returns its content.
func (s *script) read(path value) value {
	return value{kind: contentValue, file: s.open(path, text("r")).file}
}

// write records one more write to a value, if that is a file open for writing.
func (s *script) write(opened, content value) value {
	f := opened.file
	if opened.kind != fileValue || !strings.ContainsAny(f.mode, "wax+") {
		return value{}
	}
	replaces := !f.written && strings.ContainsAny(f.mode, "wx")
	f.written = true
	switch {
	case s.branches != f.branches || strings.HasPrefix(f.mode, "r"):
		s.files.Edit(f.path)
	case content.isKnownText() && replaces:
		s.files.Edit(f.path, hookio.Edit{Kind: hookio.Overwrite, New: hookio.TextOf(content.text)})
	case content.isKnownText():
		s.files.Edit(f.path, hookio.Edit{Kind: hookio.Append, New: hookio.TextOf(content.text)})
	case content.kind == contentValue && replaces && s.isLatest(content.file, f):
		s.files.Edit(f.path, content.edits...)
	default:
		s.files.Edit(f.path)
	}
	return value{}
}

// isLatest reports whether what was read from source is what the file held until it was opened as target.
func (s *script) isLatest(source, target *openFile) bool {
	samePath := func(f *openFile) bool { return f.path == target.path }
	return samePath(source) && source.order <= target.order &&
		!slices.ContainsFunc(s.writers[source.order:target.order], samePath)
}
