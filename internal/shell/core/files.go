package core

import (
	"path/filepath"
	"strings"

	"aireadme/internal/hookio"
)

// Files records what a line does to files, and knows how the disk will look at the
// present place in the line. Its methods take paths as a command would: absolute,
// or relative to Dir, and perhaps with unknown parts.
type Files struct {
	Place
	// ByHand says that the present program changes files as the line spells out, as sed -i does.
	ByHand bool

	line     *Line
	accesses []hookio.Access
	seen     map[passiveAccess]bool
	changed  map[string]change // by absolute path

	looks          int  // how many files and directory entries were looked at
	unknownTargets int  // how many changes and reads went to paths that are not known
	sawLongPath    bool // a path was passed over for its length
	mayBeElsewhere bool // changes may go to other paths too: a cd may have failed, or a glob had **
}

// A passiveAccess is an access that changes nothing. Each is recorded only once.
type passiveAccess struct {
	op         hookio.Op
	path, glob string
}

// A change is what the line has done to a path so far.
type change struct {
	gone, dir bool
	write     int // for a file, the index of its latest Write among the accesses
}

func newFiles(line *Line, dir string) *Files {
	return &Files{Place: Place{Dir: dir}, line: line, seen: map[passiveAccess]bool{}, changed: map[string]change{}}
}

// absOfPath is Abs for an argument that is certainly meant as a path. It notes one
// that is passed over for its length.
func (f *Files) absOfPath(arg string) string {
	f.sawLongPath = f.sawLongPath || len(arg) > MaxPath
	return f.Abs(arg)
}

// isCertain reports whether abs is one known path, and no pattern that was left unexpanded.
func (f *Files) isCertain(abs string) bool {
	return IsKnown(abs) && (!strings.ContainsAny(abs, "*?") || f.Exists(abs))
}

// mayBeAnywhere reports whether the start of a path is unknown, so that it may be absolute.
func (f *Files) mayBeAnywhere(abs string) bool {
	return strings.HasPrefix(abs, filepath.Join(f.Dir, Unknown)) || !IsKnown(f.Dir)
}

// Record notes that the command does op to each argument. The result of a write is
// not known. An argument that is only named counts if it looks like a path.
func (f *Files) Record(op hookio.Op, args ...string) {
	for _, arg := range args {
		switch {
		case op == hookio.None || arg == "-":
		case op == hookio.Name:
			f.recordIfPath(arg)
		case op == hookio.Write:
			f.Edit(arg)
		case op == hookio.Delete:
			f.Remove(arg)
		default:
			f.recordPassive(op, f.absOfPath(arg))
		}
	}
}

// Source records that the shell itself reads a file.
func (f *Files) Source(arg string) {
	if abs := f.absOfPath(arg); abs != "" && f.isCertain(abs) {
		f.accesses = append(f.accesses, hookio.Access{Op: hookio.Read, Path: abs, Sourced: true})
	} else {
		f.Record(hookio.Read, arg)
	}
}

// recordPassive records an access that changes nothing. For a path with unknown
// parts it records the directory that it lies below, and the shape of its name.
func (f *Files) recordPassive(op hookio.Op, abs string) {
	if abs == "" || f.isCertain(abs) {
		f.addOnce(op, abs, "")
		return
	}
	shape := AsPattern(abs)
	dir, name := filepath.Dir(shape[:strings.IndexByte(shape, '*')+1]), filepath.Base(shape)
	if name == "*" && op == hookio.Read {
		f.unknownTargets++
	}
	switch {
	case name != "*" && (op == hookio.Read || op == hookio.Search):
		f.addOnce(hookio.Search, dir, name)
	case f.mayBeAnywhere(abs):
	case op.Changes() && name != "*" && dir == filepath.Dir(shape):
		f.addOnce(hookio.Name, shape, "") // so that the rules for such names apply
	case op.Changes():
		f.addOnce(hookio.Name, dir, "")
	default:
		f.addOnce(min(op, hookio.Search), dir, "")
	}
}

func (f *Files) addOnce(op hookio.Op, abs, glob string) {
	if access := (passiveAccess{op, abs, glob}); abs != "" && !f.seen[access] {
		f.seen[access] = true
		f.accesses = append(f.accesses, hookio.Access{Op: op, Path: abs, Glob: glob})
	}
}

// recordIfPath records an argument that may be a path: one that exists, or has a
// slash and lies in a directory that does.
func (f *Files) recordIfPath(arg string) {
	if len(arg) > 1024 || strings.Contains(arg, "\n") || strings.Contains(arg, "://") {
		return
	}
	arg = strings.TrimSuffix(strings.TrimPrefix(arg, "@"), "/...") // curl's @file, Go's ./pkg/...
	// A line or a test may follow the last name, as in file:12 and file::test. A drive's colon stays.
	lastName := strings.LastIndexAny(arg, `/\`) + 1
	if colon := strings.Index(arg[lastName:], ":"); colon > 0 {
		arg = arg[:lastName+colon]
	}
	abs := f.Abs(arg)
	switch dir := filepath.Dir(abs); {
	case abs == "" || abs == dir:
	case !f.isCertain(abs):
		i := strings.IndexAny(arg, "*?"+Unknown)
		if i > 0 && strings.Contains(arg[:i], "/") && f.IsDir(filepath.Dir(arg[:i+1])) {
			f.recordPassive(hookio.Name, abs)
		}
	case f.Exists(abs),
		strings.Contains(arg, "/") && !strings.Contains(arg, " ") && dir != filepath.Dir(dir) && f.IsDir(dir):
		f.addOnce(hookio.Name, abs, "")
	}
}

// NameStrings records as named those string literals of a script that are paths,
// unless the line is already known to read or change them.
func (f *Files) NameStrings(literals []string) {
	tries := 200 // each is a look at the disk
	for _, literal := range literals {
		if tries == 0 || len(literal) < 2 || !strings.ContainsAny(literal, "./") {
			continue
		}
		tries--
		if !f.IsChanged(literal) && !f.seen[passiveAccess{hookio.Read, f.Abs(literal), ""}] {
			f.recordIfPath(literal)
		}
	}
}

// Search records a search of a file, or of the files below a directory that match
// one of the globs. query says which lines it shows, and is nil if that is not known.
func (f *Files) Search(arg string, globs []string, query *hookio.Query) {
	abs := f.Abs(arg)
	exists, isDir := f.stat(abs)
	if abs == "" || !f.isCertain(abs) || !isDir && (exists || len(globs) == 0) {
		f.Record(hookio.Search, arg)
		return
	}
	if len(globs) == 0 {
		globs = []string{""}
	}
	for _, glob := range globs {
		glob = strings.ReplaceAll(glob, Unknown, "*")
		f.accesses = append(f.accesses, hookio.Access{Op: hookio.Search, Path: abs, Glob: glob, Query: query})
		f.line.Budget.Spend(len(abs) + 256)
	}
}
