package walk

import (
	"path/filepath"
	"slices"

	"aireadme/internal/platform/files"
)

// AskForAdded gives f a way to learn of workspaces that it was not made with. The
// function returns the one that holds a path, or "". It may be slow, so it is asked
// only about a path that lies outside, and in what looks like a project.
func (f *Finder) AskForAdded(folderAround func(path string) string) { f.addedAround = folderAround }

// openAdded makes the added folder around a path a workspace, and reports whether it did.
func (f *Finder) openAdded(path string) bool {
	if f.addedAround == nil || !f.looksLikeProject(path) {
		return false
	}
	folder := f.addedAround(path)
	if folder == "" || slices.Contains(f.workspaces, f.Spell(files.Clean(folder))) {
		return false
	}
	f.open(folder)
	return true
}

func (f *Finder) looksLikeProject(path string) bool {
	ruleNames := slices.Concat(f.User.Rules.Hard, f.User.Rules.Soft)
	for dir := range files.Upwards(path) {
		isThere := func(name string) bool { return files.Exists(filepath.Join(dir, name)) }
		if f.layoutAt(dir).CommonDir != "" || hasConfig(dir) || slices.ContainsFunc(ruleNames, isThere) {
			return true
		}
	}
	return false
}
