package wire

import (
	"iter"
	"path/filepath"
	"strings"
)

// LinesNewestFirst yields a file's last lines, newest first, and then its first. It serves for what a
// host records at the start of a conversation, and again when that changes.
func LinesNewestFirst(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range ManyLastLines(path) {
			if !yield(line) {
				return
			}
		}
		FirstLines(path)(yield)
	}
}

// ListedFolders returns the absolute paths in the indented list that follows a heading.
func ListedFolders(text, heading string) (folders []string) {
	_, list, _ := strings.Cut(text, heading+"\n")
	for line := range strings.Lines(list) {
		item, isItem := strings.CutPrefix(line, "  - ")
		if !isItem {
			break
		}
		folder := strings.Trim(item, "`\r\n")
		if filepath.IsAbs(folder) {
			folders = append(folders, folder)
		}
	}
	return folders
}
