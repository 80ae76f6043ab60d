package store

import (
	"encoding/json"
	"os"
	"path/filepath"

	"aireadme/internal/platform/files"
)

// The first release named a record after the project's path as it happened to be
// spelled. On a disk that ignores case, one project may therefore have several.

// mergedMark ends the name of an empty file, which says that a record has taken
// in those of the other spellings. They stay as they are, and count no longer.
const mergedMark = ".merged"

// spellerFor returns the function that spells paths as the disk of a project does,
// or nil if that has only one spelling.
var spellerFor = func(project string) func(string) string {
	if !files.UsuallyIgnoresCase && !files.IgnoresCase(project) {
		return nil
	}
	return files.NewSpeller().Spell
}

// otherSpellings returns those spellings of a project's path whose records its own has yet to take in.
func otherSpellings(folder, project string) (spellings []string) {
	spell := spellerFor(project)
	path, err := Path(folder, project, ".json")
	if spell == nil || err != nil || files.Exists(path+mergedMark) {
		return nil
	}
	entries, _ := os.ReadDir(filepath.Dir(path)) // without the folder there is nothing to merge
	for _, entry := range entries {
		text, _ := files.Read(filepath.Join(filepath.Dir(path), entry.Name()), maxBytes)
		var other header
		isRecord := json.Unmarshal([]byte(text), &other) == nil && other.Version == Version &&
			entry.Name() == Digest(other.Project)+".json"
		// No link is followed, or one could lead another project's trust here.
		if isRecord && other.Project != project && spell(other.Project) == project {
			spellings = append(spellings, other.Project)
		}
	}
	if spellings == nil {
		_ = markMerged(path) // this only spares later loads the search
	}
	return spellings
}

func markMerged(path string) error { return os.WriteFile(path+mergedMark, nil, FileMode) }
