package cline

import (
	"cmp"
	"net/url"
	"path/filepath"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/install"
	"aireadme/internal/platform/files"
)

// foldersOpenWith returns the folders of the editor's workspaces that begin with this
// one. The SDK engine knows only the first folder of a window, so the editor's own
// list of the workspaces that it has opened must tell the others.
func foldersOpenWith(first string) (folders []string) {
	for _, editor := range editorDirs() {
		// A desktop editor writes workspace.json, and a remote one meta.json.
		records, _ := filepath.Glob(filepath.Join(editor, "User", "workspaceStorage", "*", "*.json"))
		for _, path := range records {
			record := install.ReadJSON(path)
			uri, err := url.Parse(cmp.Or(record.Get("workspace").Str, record.Get("configuration").Str))
			if err != nil {
				continue
			}
			workspace := foldersOfWorkspace(wire.FromURI(uri.Path))
			if len(workspace) > 0 && files.Within(first, workspace[0]) {
				folders = append(folders, workspace[1:]...)
			}
		}
	}
	return folders
}

// foldersOfWorkspace returns the folders that a .code-workspace file lists.
func foldersOfWorkspace(file string) (folders []string) {
	for _, folder := range install.ReadJSON(file).Get("folders.#.path").Array() {
		folders = append(folders, wire.Abs(filepath.Dir(file), folder.Str))
	}
	return folders
}
