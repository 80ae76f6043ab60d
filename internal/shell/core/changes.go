package core

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/hookio"
)

// target returns the absolute path that a change goes to, or "" if the change is not
// certain. A name with unknown parts is still some file, so it is returned as a
// pattern. A name with wildcards may match nothing, so it is only recorded as named.
func (f *Files) target(arg string) string {
	abs := f.absOfPath(arg)
	if abs != "" && f.mayBeElsewhere {
		f.line.MarkOpaque()
	}
	if abs == "" || f.isCertain(abs) {
		return abs
	}
	f.unknownTargets++
	f.line.MarkOpaque()
	if !strings.ContainsAny(abs, "*?") && !f.mayBeAnywhere(abs) {
		return AsPattern(abs)
	}
	f.recordPassive(hookio.Write, abs)
	return ""
}

// add records a change of a path that target has returned.
func (f *Files) add(a hookio.Access) {
	if a.Path == "" {
		return
	}
	a.ByProgram = a.ByProgram && !f.ByHand
	f.changed[a.Path] = change{gone: a.Op == hookio.Delete, dir: a.Dir, write: len(f.accesses)}
	for dir := filepath.Dir(a.Path); a.Op == hookio.Write && !f.changed[dir].dir; dir = filepath.Dir(dir) {
		f.changed[dir] = change{dir: true} // "mkdir -p" and patches make the directories on the way
	}
	f.accesses = append(f.accesses, a)
	f.line.Current().Changes = append(f.line.Current().Changes, a.Path)
	f.line.Budget.Spend(len(a.Path) + 256)
}

// IsChanged reports whether the line has written or deleted a path, or written below it.
func (f *Files) IsChanged(arg string) bool {
	_, ok := f.changed[f.Abs(arg)]
	return ok
}

// Remove records that a path is deleted, with all below it.
func (f *Files) Remove(arg string) {
	if abs := f.target(arg); !f.changed[abs].gone {
		f.add(hookio.Access{Op: hookio.Delete, Path: abs, ByProgram: true})
	}
}

// RemoveIfEmpty records that a file is deleted, or a directory if nothing is left in it.
func (f *Files) RemoveIfEmpty(arg string) {
	abs := f.Abs(arg)
	remains := func(e fs.DirEntry) bool { return !f.changed[filepath.Join(abs, e.Name())].gone }
	if f.IsDir(abs) && !f.IsLink(abs) {
		if list, complete := f.entries(abs); !complete || slices.ContainsFunc(list, remains) {
			f.Record(hookio.Name, arg)
			return
		}
	}
	f.Remove(arg)
}

// MakeDir records that each directory is made, unless it is there.
func (f *Files) MakeDir(args ...string) {
	for _, arg := range args {
		if f.IsDir(arg) {
			f.Record(hookio.List, arg)
		} else {
			f.add(hookio.Access{Op: hookio.Write, Path: f.target(arg), Dir: true, ByProgram: true})
		}
	}
}

// Write records that a file's content is replaced.
func (f *Files) Write(arg string, content Stream) {
	if content.Committed != "" && content.Committed == f.Abs(arg) {
		f.Record(hookio.Name, arg) // this undoes a change, as "git restore" does
		f.line.MarkGitBrings()
		return
	}
	a := hookio.Access{Op: hookio.Write, Path: f.target(arg), From: content.File, ByProgram: content.IsGenerated()}
	if a.From == "" {
		a.Edits = content.Edits(hookio.Overwrite)
	}
	f.add(a)
}

// Append records that content is added at the end of a file.
func (f *Files) Append(arg string, content Stream) {
	f.edit(arg, content.IsGenerated(), content.Edits(hookio.Append))
}

// Touch records that a file is made if it is missing, and keeps its content.
func (f *Files) Touch(arg string) { f.Edit(arg, hookio.Edit{Kind: hookio.Append}) }

// Edit records edits of a file, on top of what the line has written there before.
// With no edits, the file changes in a way that is not known.
func (f *Files) Edit(arg string, edits ...hookio.Edit) { f.edit(arg, true, edits) }

func (f *Files) edit(arg string, byProgram bool, edits []hookio.Edit) {
	a := hookio.Access{Op: hookio.Write, Path: f.target(arg), Edits: slices.Clip(edits), ByProgram: byProgram}
	unknownEdit := []hookio.Edit{{Kind: hookio.Fragment}}
	if len(edits) == 0 {
		edits = unknownEdit
	}
	switch c, isChanged := f.changed[a.Path]; {
	case f.IsDir(a.Path):
		a.Dir, a.Edits = true, nil
	case c.gone:
		a.Edits = append([]hookio.Edit{{Kind: hookio.Overwrite}}, edits...)
	case isChanged:
		earlier := &f.accesses[c.write]
		if earlier.From == "" && earlier.Edits == nil {
			earlier.Edits = unknownEdit
		}
		earlier.Edits = append(earlier.Edits, edits...)
		earlier.ByProgram = earlier.ByProgram && byProgram && !f.ByHand
		f.line.Current().Changes = append(f.line.Current().Changes, a.Path)
		return
	}
	f.add(a)
}

// Into returns where a copy or move of from lands: within to if that is a directory, and else at to.
func (f *Files) Into(from, to string) string {
	if f.IsDir(to) || strings.HasSuffix(to, "/") && !f.IsDir(from) {
		return to + "/" + filepath.Base(from)
	}
	return to
}

// Copy records that to becomes a copy of a file or directory.
func (f *Files) Copy(from, to string) { f.transfer(hookio.Name, from, to) }

// Move records that a file or directory gets the path to.
func (f *Files) Move(from, to string) { f.transfer(hookio.Delete, from, to) }

func (f *Files) transfer(opOnSource hookio.Op, from, to string) {
	content, isDir := f.Content(from), f.IsDir(from)
	if to == "/dev/stdout" || to == "/dev/stderr" || to == "/dev/tty" {
		opOnSource = max(opOnSource, hookio.Read)
	}
	f.Record(opOnSource, from)
	if isDir {
		f.add(hookio.Access{Op: hookio.Write, Path: f.target(to), From: f.Abs(from), Dir: true, ByProgram: true})
	} else {
		f.Write(to, content)
	}
}

// Content returns what a file will hold when the line gets there.
func (f *Files) Content(arg string) Stream {
	abs := f.absOfPath(arg)
	c, isChanged := f.changed[abs]
	switch {
	case arg == "/dev/null":
		return Stream{}
	case abs == "" || !IsKnown(abs) || c.gone || c.dir:
		return UnknownStream()
	case !isChanged:
		return onDisk(abs)
	}
	write, content := f.accesses[c.write], UnknownStream()
	if write.From != "" || write.Edits != nil {
		content = onDisk(cmp.Or(write.From, write.Path))
	}
	if write.Edits != nil {
		if _, err := os.Lstat(content.File); err != nil && !f.line.Opaque && !f.line.GitBrings {
			content = Stream{} // the file is new, and no unknown program can have made it
		}
		content = content.edited(write.Edits)
		f.line.Budget.Spend(content.Text().Size / 4) // or a loop could double a file without end
	}
	content.ByHand = !write.ByProgram
	return content
}
