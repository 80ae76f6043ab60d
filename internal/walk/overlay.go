package walk

import (
	"io/fs"
	"maps"
	"path/filepath"

	"aireadme/internal/config"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
)

// An Overlay holds past or future versions of some files, by their absolute
// paths. A path has no link above its last name.
type Overlay map[string]Version

// A Version is a file at one moment. The zero Version is no file.
type Version struct {
	Exists bool
	IsLink bool
	// Text is the decoded content, or a link's target.
	Text string
}

func (v Version) fileType() fs.FileMode {
	if v.IsLink {
		return fs.ModeSymlink
	}
	return 0
}

// WithOverlay returns one of the finder's projects as it would be if the
// overlay's versions were on disk. Its configuration and rules are found and
// read exactly as the real ones are. If p has an overlay, the new one lies over it.
func (f *Finder) WithOverlay(p *Project, overlay Overlay) *Project {
	if p.disk.overlay != nil {
		both := maps.Clone(p.disk.overlay)
		maps.Copy(both, overlay)
		overlay = both
	}
	d := newDisk(overlay, p.top)
	d.speller = p.disk.speller
	settings := p.Config

	configFile := filepath.Join(p.Root, config.Name)
	target := d.resolve(configFile)
	switch {
	case !overlay.has(configFile) && !overlay.has(target):
	case !files.InWorkingTree(p.Root, target):
		settings = f.User.WithProjectLinkedOut(p.Root, target)
	default:
		// A configuration that cannot be read sets nothing.
		data, _ := d.read(target, config.MaxBytes)
		settings = f.User.WithProjectText(p.Root, files.Decode(data))
	}
	changed := newProject(p.Root, p.top, settings, d)
	changed.Repository, changed.userRulesDir = p.Repository, p.userRulesDir
	return changed
}

// OverlaidRuleDirs returns the directories that the rule files in the project's
// overlay govern. A listing of the real disk may not show them.
func (p *Project) OverlaidRuleDirs() []string {
	var dirs []string
	for file := range p.disk.overlay {
		place, ok := p.PlaceOf(file)
		if ok {
			dirs = append(dirs, place.Dir)
		}
	}
	return dirs
}

func (o Overlay) has(path string) bool {
	_, ok := o[path]
	return ok
}

// ReadDir returns a function like [os.ReadDir] that sees the overlay's files.
func (o Overlay) ReadDir() func(dir string) ([]fs.DirEntry, error) { return newDisk(o, "").list }

// entries returns the overlay's files and the directories above them, as the
// type of each name in each directory.
func (o Overlay) entries() map[string]map[string]fs.FileMode {
	dirs := map[string]map[string]fs.FileMode{}
	for file, version := range o {
		if !version.Exists {
			continue
		}
		fileType := version.fileType()
		for path := range files.Upwards(file) {
			dir := filepath.Dir(path)
			if dirs[dir] == nil {
				dirs[dir] = map[string]fs.FileMode{}
			}
			dirs[dir][filepath.Base(path)] = fileType
			fileType = fs.ModeDir
		}
	}
	return dirs
}

// A Past stands in for the disk and for git's HEAD, as they were at the moment of a
// conversation that is being replayed.
type Past interface {
	// File returns the file at an absolute path, and whether all its text is known.
	File(path string) (v Version, whole bool)
	// Head returns the commit that was checked out.
	Head(git.Repo) string
}
