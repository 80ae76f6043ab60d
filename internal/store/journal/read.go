package journal

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"aireadme/internal/platform/files"
	"aireadme/internal/store"
)

// Files returns those halves of the project's log that exist, the older first. A log
// has two once it has been full, and may then have lost its oldest records.
func Files(root string) []string {
	path, _ := Path(root) // without a state directory there is no log
	return slices.DeleteFunc([]string{path + olderSuffix, path}, func(half string) bool { return !files.Exists(half) })
}

// Read returns all that the project's log still holds, oldest first.
func Read(root string) (records []Record, err error) {
	for _, half := range Files(root) {
		data, err := store.ReadFile(half, 32*maxSize)
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // it may just have been rotated
			return nil, err
		}
		for line := range strings.Lines(string(data)) {
			line, isWhole := strings.CutSuffix(line, "\n") // or else it is still being written
			if r, ok := decode(line); ok && isWhole {
				records = append(records, r)
			}
		}
	}
	return records, nil
}

// Worktrees returns the roots of a repository's working trees in which the hook has lately
// begun a log. Git forgets a worktree that is removed, and agents remove theirs often. So the
// repository's git directory has a log of its own, with a record for each of those roots.
func Worktrees(repository string) (roots []string) {
	records, _ := Read(repository) // without them, git still knows the trees that exist
	for _, r := range records {
		for _, act := range r.Acts {
			roots = append(roots, act.File)
		}
	}
	return roots
}
