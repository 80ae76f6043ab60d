package core

import (
	"cmp"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/platform/files"
)

// maxLooks is how many files and directory entries are looked at for one line.
const maxLooks = 10000

// A Place is where a shell is.
type Place struct {
	Dir    string   // absolute, and perhaps with unknown parts
	Pushed []string // the stack of pushd
}

// Abs returns the absolute path that an argument names. It is empty for what is
// no file, and has unknown parts if the argument or the directory has.
func (p Place) Abs(arg string) string {
	if arg == "" || len(arg) > MaxPath || strings.HasPrefix(arg, "/dev/") && !strings.HasPrefix(arg, "/dev/shm/") {
		return ""
	}
	arg = files.Native(arg)
	switch {
	case filepath.IsAbs(arg):
	case arg[0] == '/':
		arg = filepath.VolumeName(p.Dir) + arg
	default:
		arg = p.Dir + string(filepath.Separator) + arg
	}
	clean := filepath.Clean(arg)
	if !IsKnown(arg) && IsKnown(clean) { // ".." removed the unknown part
		return filepath.Join(filepath.Dir(clean), Unknown, filepath.Base(clean))
	}
	return clean
}

// ChangeDir follows a cd. If the directory is not there, it is not certain where later changes go.
func (f *Files) ChangeDir(arg string) {
	f.Dir = cmp.Or(f.absOfPath(arg), f.Abs(Unknown))
	f.mayBeElsewhere = f.mayBeElsewhere || !f.IsDir(f.Dir)
}

// EndStatement decides where the commands after "cd missing;" run. start is where the statement began.
func (f *Files) EndStatement(start string) {
	if f.Dir == start || !IsKnown(f.Dir) || f.IsDir(f.Dir) {
		return
	}
	f.Dir = start
	if f.line.Opaque || f.line.GitBrings { // an earlier program may have made the directory
		f.Dir = f.Abs(Unknown)
	}
}

// stat reports what will be at a path when the line gets there.
func (f *Files) stat(arg string) (exists, isDir bool) {
	abs := f.Abs(arg)
	if c, ok := f.changed[abs]; ok {
		return !c.gone, c.dir
	}
	f.looks++
	if abs == "" || !IsKnown(abs) || f.looks > 2*maxLooks {
		return false, false
	}
	info, err := os.Stat(abs)
	return err == nil, err == nil && info.IsDir()
}

// Exists reports whether a path will exist when the line gets there.
func (f *Files) Exists(arg string) bool {
	exists, _ := f.stat(arg)
	return exists
}

// IsDir reports whether a path will be a directory when the line gets there.
func (f *Files) IsDir(arg string) bool {
	_, isDir := f.stat(arg)
	return isDir
}

// IsLink reports whether a path is a symbolic link on disk.
func (f *Files) IsLink(arg string) bool {
	_, err := os.Readlink(f.Abs(arg))
	return err == nil
}

// Repository returns the top of git's working tree around the present directory.
func (f *Files) Repository() string {
	for dir := f.Dir; IsKnown(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if f.Exists(filepath.Join(dir, ".git")) {
			return dir
		}
	}
	return Unknown
}

// entries lists a directory on disk by name. The list is not complete once maxLooks is used up.
func (f *Files) entries(abs string) (list []fs.DirEntry, complete bool) {
	if f.looks >= maxLooks || !IsKnown(abs) {
		return nil, false
	}
	if !f.IsDir(abs) {
		return nil, true // it is not opened, since a named pipe would hang
	}
	dir, err := os.Open(abs)
	if err != nil {
		return nil, true
	}
	defer dir.Close()
	list, _ = dir.ReadDir(max(1, maxLooks-f.looks))
	f.looks += len(list)
	slices.SortFunc(list, func(x, y fs.DirEntry) int { return strings.Compare(x.Name(), y.Name()) })
	return list, f.looks < maxLooks
}

// An Entry is a file that [Files.Walk] comes to.
type Entry struct {
	Below string // its path below the root, with a slash before each name
	Mode  fs.FileMode
}

// IsBulky reports whether a folder of this name holds many files that are not the project's own.
func IsBulky(name string) bool {
	return slices.Contains([]string{".git", "node_modules", ".venv", "venv", "__pycache__"}, name)
}

// Walk visits an absolute path on disk and, where visit returns true, what lies
// below it. It reports whether it could look at everything. Bulky folders come
// last, so that they do not hide the project's own files.
func (f *Files) Walk(root string, visit func(Entry) (descend bool)) (complete bool) {
	info, err := os.Lstat(root)
	if err != nil {
		return IsKnown(root)
	}
	queue, bulky, complete := []Entry{{Mode: info.Mode()}}, []Entry(nil), true
	for len(queue) > 0 {
		if e := queue[0]; visit(e) && e.Mode.IsDir() {
			list, ok := f.entries(filepath.Join(root, e.Below))
			complete = complete && ok
			for _, child := range list {
				entry := Entry{e.Below + "/" + child.Name(), child.Type()}
				if IsBulky(child.Name()) {
					bulky = append(bulky, entry)
				} else {
					queue = append(queue, entry)
				}
			}
		}
		queue = queue[1:]
		if len(queue) == 0 {
			queue, bulky = bulky, nil
		}
	}
	return complete
}

// Glob returns the paths that match a pattern, whose text without escapes is given
// too. With no match it returns that text, as bash does. likeWindows makes it match
// in any letter case, and names with a leading dot too.
func (f *Files) Glob(pattern, text string, likeWindows bool) []string {
	f.mayBeElsewhere = f.mayBeElsewhere || strings.Contains(pattern, "**")
	paths := []string{""}
	for segment := range strings.SplitAfterSeq(pattern, "/") {
		var next []string
		for _, dir := range paths {
			more, complete := f.globSegment(dir, segment, likeWindows)
			next = append(next, more...)
			if complete && len(next) <= MaxWords {
				continue
			}
			if len(next) > 0 && !strings.HasSuffix(segment, "/") {
				// There are too many matches to list, but it is certain that there are some.
				return []string{strings.ReplaceAll(text, "*", UnknownName)}
			}
			return []string{text}
		}
		paths = next
	}
	paths = slices.DeleteFunc(paths, func(p string) bool { return !f.Exists(p) })
	if len(paths) == 0 {
		return []string{text}
	}
	return paths
}

// directoriesFrom returns what **/ matches in zsh: a directory and all below it, but for
// hidden ones. In bash it is only one level, which is seldom what the author has meant.
func (f *Files) directoriesFrom(dir string) (paths []string, complete bool) {
	complete = f.Walk(f.Abs(dir+"."), func(e Entry) bool {
		name := path.Base(e.Below)
		matches := e.Below == "" || e.Mode.IsDir() && name[0] != '.' && !IsBulky(name)
		if matches {
			paths = append(paths, dir+(e.Below + "/")[1:])
		}
		return matches
	})
	return paths, complete
}

// globSegment matches one name of a pattern, with its slash if it has one, in a directory.
func (f *Files) globSegment(dir, segment string, likeWindows bool) (paths []string, complete bool) {
	if !strings.ContainsAny(segment, "*?[") {
		return []string{dir + Unescape(segment, `]\`)}, true
	}
	if segment == "**/" {
		return f.directoriesFrom(dir)
	}
	glob := strings.TrimSuffix(segment, "/")
	slash := segment[len(glob):]
	list, complete := f.entries(f.Abs(dir + "."))
	for _, entry := range list {
		name := entry.Name()
		matches := (name[0] != '.' || glob[0] == '.') && Match(glob, name) ||
			likeWindows && Match(strings.ToLower(glob), strings.ToLower(name))
		if matches && (slash == "" || f.IsDir(dir+name)) {
			paths = append(paths, dir+name+slash)
		}
	}
	return paths, complete
}
