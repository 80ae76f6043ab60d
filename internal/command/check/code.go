package check

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"aireadme/internal/enforce"
	"aireadme/internal/platform/files"
	"aireadme/internal/walk/scan"
)

// A job is one file to search, and then what was found in it.
type job struct {
	path  string
	lines enforce.Lines
	found []enforce.Finding
	err   error
}

// code holds every line of the chosen files to `forbid`, and each file to
// `require`. It opens no file that no expression applies to.
func (c *checker) code() error {
	var jobs []job
	var inIndex []string
	unfetched := c.unfetchedRules(c.bearsOn)
	for _, path := range c.filesUnderForbid() {
		lines := c.forbiddenLines(path)
		switch {
		case !lines.Forbids() && !c.policy.Requires(path):
		case c.source.lacks(path):
			unfetched = append(unfetched, path)
		case c.source.has(path):
			inIndex = append(inIndex, path)
		default:
			jobs = append(jobs, job{path: path, lines: lines})
			if c.policy.Requires(path) {
				c.lacking(path, enforce.OnDisk(path))
			}
		}
	}
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for batch := range slices.Chunk(jobs, 64) {
		workers.Go(func() error { search(batch); return nil })
	}
	_ = workers.Wait() // each job keeps its own error
	for _, j := range jobs {
		c.collect(j)
	}
	c.warnOfUnfetched(unfetched)
	return c.source.readEach(inIndex, func(path string, v enforce.Version) {
		c.collect(job{path: path, found: c.forbiddenLines(path).Find(path, v)})
		c.lacking(path, v)
	})
}

func (c *checker) forbiddenLines(path string) enforce.Lines {
	lines := c.policy.Lines(path, "")
	lines.Stubs = false // only a stub that a change adds is a fault
	return lines
}

func search(jobs []job) {
	for i, j := range jobs {
		data, err := files.ReadBytes(j.path, enforce.MaxBytes)
		jobs[i].found, jobs[i].err = j.lines.Find(j.path, enforce.VersionOf(data)), err
	}
}

func (c *checker) collect(j job) {
	c.Files++
	if j.err != nil {
		c.unreadable(j.path, files.Cause(j.err))
	}
	for _, f := range j.found {
		if f.Silenced {
			c.Silenced++
		} else if f.Key != nil {
			c.breach(f)
		}
	}
}

func (c *checker) unreadable(path, cause string) {
	c.warn(path, 0, UnreadableFile, "it was not checked: "+cause,
		"make it readable, or leave it out with .gitignore or the rule's paths")
}

// filesUnderForbid lists the regular files in the directories that a `forbid`
// reaches. A path that is named counts even if it is ignored.
func (c *checker) filesUnderForbid() (paths []string) {
	dirs := c.tree.Dirs
	for path := range c.paths.named {
		info, err := os.Lstat(path)
		switch {
		case err != nil: // it lies outside a sparse checkout, and the tree has it
		case info.Mode().IsRegular():
			paths = append(paths, path)
		case info.IsDir() && c.tree.Ignored(path, true):
			dirs = slices.Concat(dirs, scan.Below(c.project, path).Dirs)
		}
	}
	c.warnOfUnreadable(dirs)
	var ignoreErr error
	for _, d := range dirs {
		if !c.bearsOn(d.Path) || !c.forbidsIn(d.Path) {
			continue
		}
		ignoreErr = cmp.Or(ignoreErr, d.IgnoreErr)
		for _, e := range d.Entries {
			if path := filepath.Join(d.Path, e.Name()); e.Type().IsRegular() && c.selects(path) && !d.Ignores(e) {
				paths = append(paths, path)
			}
		}
	}
	if ignoreErr != nil {
		c.warn(c.Root, 0, UnreadableFile, "what git ignores could not be left out: "+ignoreErr.Error(),
			`see that "git ls-files" works here`)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func (c *checker) warnOfUnreadable(dirs []*scan.Dir) {
	for _, d := range dirs {
		if d.Err != nil && c.bearsOn(d.Path) {
			c.unreadable(d.Path, files.Cause(d.Err))
		}
	}
}

// forbidsIn reports whether any rule at or above a directory judges the text of files.
func (c *checker) forbidsIn(dir string) bool {
	return slices.ContainsFunc(c.forbidding, func(top string) bool { return files.Within(top, dir) })
}

// lacking reports what a file must hold and does not. A comment anywhere in the
// file can silence that.
func (c *checker) lacking(path string, version enforce.Version) {
	for _, f := range c.policy.Lacking(path, version) {
		if !c.silence(strings.Split(version.Text, "\n"), 0, f.Code) {
			c.breach(f)
		}
	}
}
