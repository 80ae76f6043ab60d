package gemini

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
)

// Gemini corrects the path of a file tool, and shows a hook only what the model wrote.

// correctedPath returns the path that read_file and write_file take. They drop the
// "@" of a mention, unless a file is really called so, and decode "%20" and its like.
func correctedPath(cwd, path string) string {
	path = strings.ReplaceAll(path, "\x00", "")
	rest, mentioned := strings.CutPrefix(path, "@")
	if mentioned {
		first, _, _ := strings.Cut(filepath.ToSlash(path), "/")
		rest = strings.TrimLeft(rest, `/\`)
		if rest != "" && !files.Exists(filepath.Join(cwd, first)) {
			path = rest
		}
	}
	decoded, _ := url.PathUnescape(path)
	return cmp.Or(decoded, path)
}

// pathToEdit returns the file in which replace looks for its old text. For a relative
// path that leads nowhere, that is a file further down whose path ends so.
func pathToEdit(p *wire.Envelope, path string) string {
	if path == "" || filepath.IsAbs(path) || files.Exists(filepath.Join(p.Cwd, path)) {
		return path
	}
	for _, folder := range append([]string{p.Cwd}, workspaceFolders(p.Transcript)...) {
		found := nearestEndingIn(folder, path)
		if found != "" {
			return found
		}
	}
	return path
}

// maxSearched is well above the 50 directories that Gemini searches, since it does not
// count those that git ignores. Where it finds no file or several, the call fails.
const maxSearched = 1000

// nearestEndingIn returns the least deep file below a folder whose path has an ending and that
// git does not ignore, or "".
func nearestEndingIn(folder, ending string) string {
	ending = filepath.FromSlash(strings.ReplaceAll(ending, `\`, "/"))
	var found []string
	queue := []string{folder}
	for i := 0; i < min(len(queue), maxSearched); i++ {
		entries, _ := os.ReadDir(queue[i])
		for _, entry := range entries {
			path := filepath.Join(queue[i], entry.Name())
			switch {
			case entry.IsDir() && entry.Name() != ".git" && entry.Name() != "node_modules":
				queue = append(queue, path)
			case entry.Type().IsRegular() && entry.Name() == filepath.Base(ending) && strings.HasSuffix(path, ending):
				found = append(found, path)
			}
		}
	}
	ignored := git.IgnoredAround(folder, found)
	found = slices.DeleteFunc(found, func(path string) bool { return slices.Contains(ignored, path) })
	return cmp.Or(found...)
}

// workspaceFolders returns the directories of the conversation, as Gemini last listed them to the model.
func workspaceFolders(transcript string) []string {
	const heading = "- **Workspace Directories:**"
	for line := range wire.LinesNewestFirst(transcript) {
		if !strings.Contains(line, heading) {
			continue
		}
		folders := wire.ListedFolders(gjson.Get(line, "content.0.text").Str, heading)
		if folders != nil && gjson.Get(line, "type").Str == "user" {
			return folders
		}
	}
	return nil
}
