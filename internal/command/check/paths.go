package check

import (
	"fmt"
	"os"
	"path/filepath"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
)

// A selection is the files and directories that were asked for. The zero
// selection is the whole project.
type selection struct {
	named map[string]bool
	above map[string]bool // the directories that hold them
}

func (c *run) setPaths(paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	c.paths = selection{named: map[string]bool{}, above: map[string]bool{}}
	for _, given := range paths {
		path := c.finder.Resolve(given)
		if !files.Within(c.Root, path) {
			// A link that leads out is still a file of this project.
			path = filepath.Join(c.finder.Resolve(filepath.Dir(given)), filepath.Base(given))
		}
		if !files.Within(c.Root, path) {
			err := fmt.Errorf("%s is outside the project %s", given, c.Root)
			return diag.WithHint(err, "check one project at a time")
		}
		// A change may have deleted the path.
		if _, err := os.Lstat(given); err != nil && !c.judgesChanges() && !c.source.has(path) {
			return fmt.Errorf("%s: %s", given, files.Cause(err))
		}
		c.paths.named[path] = true
		addDirsAbove(c.paths.above, path)
	}
	return nil
}

// addDirsAbove adds the directories above an absolute path to a set that holds only such chains.
func addDirsAbove(dirs map[string]bool, path string) {
	for dir := filepath.Dir(path); !dirs[dir]; dir = filepath.Dir(dir) {
		dirs[dir] = true
	}
}

// selects reports whether a path is, or lies below, one that was asked for.
func (c *run) selects(path string) bool {
	for dir := range files.Upwards(path) {
		if c.paths.named == nil || c.paths.named[dir] {
			return true
		}
	}
	return false
}

// bearsOn reports whether a directory's rules can apply to what was asked for.
func (c *run) bearsOn(dir string) bool { return c.selects(dir) || c.paths.above[dir] }
