package walk

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/config"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/rule/foreign"
)

// A single file is one that the configuration names from the root, as "/AGENTS.md".
// That settles its kind, by whatever route it is read, and makes it a rule if
// nothing else does.

// singleFiles are those of one project.
type singleFiles struct {
	// places goes by the absolute path. It also has the files that would override them.
	places map[string]Place
	// names has, for each directory that they govern, their paths from there.
	names map[string][]string
}

func (p *Project) findSingleFiles() singleFiles {
	s := singleFiles{map[string]Place{}, map[string][]string{}}
	// Backwards, since the first entry for a file wins.
	for _, single := range slices.Backward(p.Config.Rules.Single) {
		file, place := filepath.Join(p.Root, single.Path), p.placeOfSingle(single)
		s.places[file] = place
		name, _ := files.Rel(place.Dir, file)
		s.names[place.Dir] = slices.Insert(s.names[place.Dir], 0, name)
	}
	for file, place := range maps.Clone(s.places) {
		if override := p.overrideOf(filepath.Base(file)); override != "" {
			override = filepath.Join(filepath.Dir(file), override)
			s.places[override] = cmp.Or(s.places[override], place)
		}
	}
	return s
}

// kindAt returns the kind of a single file, and for any other file the usual one.
func (p *Project) kindAt(file string, usual rule.Kind) rule.Kind {
	if place, ok := p.singles.places[file]; ok {
		return place.Kind
	}
	return usual
}

// placeOfSingle returns the place of a single file that no name or folder makes a rule.
func (p *Project) placeOfSingle(single config.SingleFile) Place {
	rel := "/" + single.Path
	place := Place{Dir: filepath.Join(p.Root, path.Dir(rel)), Kind: single.Kind}
	for _, name := range foreign.FilePaths() {
		dir, ok := strings.CutSuffix(rel, "/"+name)
		if ok {
			place.Dir = filepath.Join(p.Root, dir)
		}
	}
	for _, folder := range foreign.Folders() {
		dir, _, ok := strings.Cut(rel, "/"+folder+"/")
		if ok {
			place.Dir, place.Folder = filepath.Join(p.Root, dir), folder
		}
	}
	return place
}

// loadSingleFiles adds those of a directory's single files that it does not have by now.
func (l *loader) loadSingleFiles(dir string) {
	for _, name := range l.singles.names[dir] {
		file := filepath.Join(dir, name)
		place := l.singles.places[file]
		_, isNamed := l.placeByName(filepath.ToSlash(file))
		isLoaded := slices.ContainsFunc(l.rules, func(r *rule.Rule) bool { return r.File == file })
		switch {
		case isNamed || isLoaded || !l.disk.exists(file):
		case place.Folder != "":
			l.add(l.read(file, place), place)
		default:
			l.loadNamed(dir, name)
		}
	}
	if len(l.singles.places) > 0 {
		slices.SortStableFunc(l.rules, func(a, b *rule.Rule) int { return cmp.Compare(b.Kind, a.Kind) })
	}
}
