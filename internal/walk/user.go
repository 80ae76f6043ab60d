package walk

import (
	"path/filepath"

	"aireadme/internal/config"
	"aireadme/internal/rule"
)

// WithUserRules makes the user's own rules part of the root of every project that
// f returns from now on, and returns f. They are for the user's agent alone, so
// whatever speaks for the whole team, such as check, does without them.
func (f *Finder) WithUserRules() *Finder {
	f.userRulesDir = config.UserRulesDir()
	clear(f.projects)
	return f
}

// loadUserRules adds the user's own rules, with their globs starting at the root.
func (l *loader) loadUserRules() {
	if l.userRulesDir == "" {
		return
	}
	// They are read as a project of their own whose top is that of the disk. So their links
	// may lead anywhere, as into a repository of dotfiles, and their imports start beside them.
	home := l.disk.resolve(filepath.Dir(l.userRulesDir))
	volume := filepath.VolumeName(home) + string(filepath.Separator)
	own := newProject(home, volume, config.Config{}, l.disk).newLoader()
	own.loadFolder(Place{Dir: home, Kind: rule.Hard, Folder: filepath.Base(l.userRulesDir)})
	for _, r := range own.rules {
		r.Dir, r.Imported, r.Personal = l.Root, false, true
		l.rules = append(l.rules, r)
	}
	l.problems = append(l.problems, own.problems...)
}
