package walk

import (
	"io/fs"
	"path/filepath"
	"strings"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule/foreign"
)

// loadFolder loads the rules in a folder, if the directory has it.
func (l *loader) loadFolder(place Place) {
	if l.disk.leadsToDir(filepath.Join(place.Dir, place.Folder)) {
		walk := folderWalk{loader: l, place: place, format: foreign.FormatOf(place.Folder), entered: map[string]bool{}}
		walk.enterLink(".")
	}
}

// A folderWalk goes through one imported folder. Its paths start at that folder.
type folderWalk struct {
	*loader
	place   Place
	format  foreign.Format
	entered map[string]bool // the directories that links have led to
	listed  int             // the entries so far
}

func (w *folderWalk) spelled(sub string) string {
	return filepath.Join(w.place.Dir, w.place.Folder, sub)
}

// enterLink enters a subfolder that may be a link, unless another link has led there before.
func (w *folderWalk) enterLink(sub string) {
	resolved, ok := w.resolve(w.spelled(sub), w.spelled(sub))
	if ok && !w.entered[resolved] {
		w.entered[resolved] = true
		w.enter(sub, resolved)
	}
}

func (w *folderWalk) enter(sub, resolved string) {
	entries, err := w.disk.list(resolved)
	if err != nil {
		w.fail(w.spelled(sub), diag.UnreadableRule, "it cannot be read: "+files.Cause(err), "correct its permissions")
	}
	w.listed += len(entries)
	if w.listed >= manyEntries {
		w.openCache()
	}
	spelled := w.spelled(sub)
	for _, e := range entries {
		if w.isFull(len(w.rules)) {
			w.fail(w.spelled("."), diag.IgnoredRule,
				"the rest of it is ignored: "+dirLimit, "import a smaller folder")
			return
		}
		if strings.EqualFold(e.Name(), ".git") {
			continue // the folder is a clone or a submodule
		}
		// These paths are clean already, and a folder may have a thousand entries.
		name := strings.TrimPrefix(sub+"/"+e.Name(), "./")
		realPath := resolved + string(filepath.Separator) + e.Name()
		file := realPath
		if spelled != resolved {
			file = filepath.Join(spelled, e.Name())
		}
		w.visit(name, file, realPath, e.Type())
	}
}

// visit takes one entry: by its name from the folder, by its path as the project
// spells it, and by its real path, which has no link above its last name.
func (w *folderWalk) visit(name, file, realPath string, fileType fs.FileMode) {
	switch {
	case fileType.IsDir():
		w.enter(name, realPath)
	case fileType&fs.ModeSymlink != 0 && w.format.MayHoldRules(name) && w.disk.leadsToDir(realPath):
		w.enterLink(name)
	case !w.format.IsRule(name):
		return
	case fileType.IsRegular():
		w.add(w.readResolved(file, realPath, w.place), w.place)
	default:
		w.add(w.read(file, w.place), w.place)
	}
}
