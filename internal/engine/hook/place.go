package hook

import (
	"path/filepath"

	"aireadme/internal/platform/files"
	"aireadme/internal/walk"
)

// A Place is where an agent works.
type Place struct {
	// Cwd is the absolute directory that relative paths start from.
	Cwd     string
	Finder  *walk.Finder
	Project *walk.Project
}

// Locate returns the place that a working directory and the open folders make,
// or false if none of them is an absolute path.
func Locate(cwd string, openFolders []string) (Place, bool) {
	cwd = files.Native(cwd)
	var workspaces []string
	for _, folder := range openFolders {
		folder = files.Native(folder)
		if filepath.IsAbs(folder) {
			workspaces = append(workspaces, filepath.Clean(folder))
		}
	}
	switch {
	case workspaces == nil && !filepath.IsAbs(cwd):
		return Place{}, false
	case workspaces == nil:
		workspaces = []string{filepath.Clean(cwd)}
	case !filepath.IsAbs(cwd):
		cwd = workspaces[0]
	}
	finder := walk.New(workspaces...).WithUserRules()
	project := finder.Project(cwd)
	if project == nil {
		project = finder.Project(workspaces[0])
	}
	return Place{Cwd: finder.Spell(filepath.Clean(cwd)), Finder: finder, Project: project}, true
}
