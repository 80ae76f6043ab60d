// Package foreign knows the rule files of other tools: what they are called,
// which folders hold them, and what their front matter means. Whether a host
// loads such a file by itself is for that host's adapter to say.
package foreign

import (
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/rule"
)

// FileNames returns the names under which other tools keep the rules of one
// directory. The one that most tools read comes first.
func FileNames() []string { return []string{"AGENTS.md", "CLAUDE.md", "GEMINI.md"} }

// FilePaths returns FileNames, and the paths from a directory at which tools
// also look for its rules.
func FilePaths() []string { return append(FileNames(), NestedFile) }

// NestedFile holds the rules of the directory above its own.
const NestedFile = ".claude/CLAUDE.md"

// BelongsAbove reports whether a file that is taken for the rule of a directory is that of its parent.
func BelongsAbove(file, dir string) bool { return file == filepath.Join(filepath.Dir(dir), NestedFile) }

// OverrideOf returns the name of the file that takes the place of a rule file
// when both lie in one directory, or "" if there is no such name.
func OverrideOf(name string) string {
	if name == "AGENTS.md" {
		return "AGENTS.override.md"
	}
	return ""
}

// Folders returns the folders in which other tools keep path-scoped rules.
func Folders() []string {
	var folders []string
	for _, format := range formats {
		folders = append(folders, format.folders...)
	}
	return folders
}

// A Format is one tool's way of keeping path-scoped rules in a folder.
type Format struct {
	// Tool is empty for aireadme's own format.
	Tool    string
	folders []string
	// Suffix ends the name of every rule. If it is empty, any Markdown file is one.
	Suffix string
	// otherContent lists the subfolders and files that hold something else than rules.
	otherContent []string
	// GlobsKey is the one key under which the tool looks for a rule's globs.
	GlobsKey string
	// globsPinned says that "*.go" matches only at the top.
	globsPinned bool
	// mode reads from a rule's front matter when the tool applies it.
	mode func(*frontMatter) mode
}

// FormatOf returns the format of a folder, given with slashes. A folder of no
// known tool holds rules in aireadme's own format.
func FormatOf(folder string) Format {
	// The folder may also lie within a tool's own, or that within another directory.
	path := "/" + folder + "/"
	for _, format := range formats {
		for _, known := range format.folders {
			if strings.Contains(path, "/"+known+"/") {
				return format
			}
		}
	}
	return Format{}
}

// IsRule reports whether a file, given from the folder, is one of its rules.
func (f Format) IsRule(path string) bool {
	if f.Suffix != "" {
		return strings.HasSuffix(path, f.Suffix)
	}
	return rule.IsMarkdown(path) && f.MayHoldRules(path)
}

// MayHoldRules reports whether a subfolder, given from the folder, is for rules.
func (f Format) MayHoldRules(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return !slices.Contains(f.otherContent, first)
}
