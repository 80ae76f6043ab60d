// Package secret decides whether an access would show, or copy to an unguarded
// place, a file that `[guard] secrets` covers. It opens such a file only to
// see whether a search would show a line of it, and keeps nothing of it.
package secret

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/walk"
)

// A Guard judges accesses. A path is covered by the patterns of the project
// that it lies in and by those of Home, the project that the agent works in.
type Guard struct {
	Finder *walk.Finder
	Home   *walk.Project

	surveys map[string]survey // by directory, since one command may search many times
}

// Exposed returns the secret that an access with absolute paths would give
// away, or "". Naming, listing, writing and deleting a secret give away nothing.
func (g *Guard) Exposed(a hookio.Access) string {
	switch {
	case a.Op == hookio.Write && a.From != "":
		isDir := mayBeDir(a.From)
		secret := g.behind(a.From, isDir)
		if secret != "" && g.behind(a.Path, isDir) == "" {
			return secret
		}
	case a.Op == hookio.Read:
		return g.behind(a.Path, mayBeDir(a.Path))
	case a.Op == hookio.Search && g.active(a.Path):
		return g.searched(a)
	}
	return ""
}

// mayBeDir is true of a missing path too, since the same call may move a directory there first.
func mayBeDir(path string) bool { return !files.IsFile(path) }

// active reports whether any patterns of secrets hold at a path.
func (g *Guard) active(path string) bool {
	if len(g.Home.Config.Secrets) > 0 {
		return true
	}
	p := g.Finder.Project(path)
	return p != nil && len(p.Config.Secrets) > 0
}

// behind returns the secret that a path is, or leads to through links, or "".
func (g *Guard) behind(path string, isDir bool) string {
	target := g.Finder.Resolve(path)
	link := filepath.Join(g.Finder.Resolve(filepath.Dir(path)), filepath.Base(path))
	spellings := []string{target, link}
	if files.Within(g.Home.Root, path) || g.Finder.Project(path) == nil {
		spellings = append(spellings, path)
	}
	for _, named := range g.namedPlaces() {
		if rel, inside := files.Rel(g.Finder.Resolve(named), target); inside {
			spellings = append(spellings, filepath.Join(named, rel))
		}
	}
	for _, s := range spellings {
		if g.coveredBy(g.Finder.Project(filepath.Dir(s)), s, isDir) {
			return s
		}
	}
	return ""
}

// namedPlaces returns the paths with which the patterns start, such as ~/.ssh for "~/.ssh/id_*".
// Each may be a link, or lie below one.
func (g *Guard) namedPlaces() (places []string) {
	home, _ := os.UserHomeDir()
	for _, pattern := range slices.Concat(g.Home.Config.Secrets...) {
		if wild := strings.IndexAny(pattern, "*?[{!"); wild >= 0 {
			pattern = pattern[:strings.LastIndexByte(pattern[:wild], '/')+1]
		}
		if rest, inHome := strings.CutPrefix(pattern, "~/"); inHome {
			places = append(places, filepath.Join(home, rest))
		} else if strings.Contains(pattern, "/") {
			places = append(places, filepath.Join(g.Home.Root, pattern))
		}
	}
	return places
}

// coveredBy reports whether the patterns of Home or of p cover a path. p is the
// project that the path lies in, or nil.
func (g *Guard) coveredBy(p *walk.Project, path string, isDir bool) bool {
	return coveredIn(g.Home, path, isDir) || (p != nil && p != g.Home && coveredIn(p, path, isDir))
}

func coveredIn(p *walk.Project, path string, isDir bool) bool {
	if len(p.Config.Secrets) == 0 {
		return false
	}
	name, inside := files.Rel(p.Root, path)
	if !inside {
		name = nameOutsideProject(path)
	}
	isSecret := p.Config.IsSecret
	if isDir {
		isSecret = p.Config.IsSecretDir
	}
	if !isSecret(name) {
		return false
	}
	// A Python environment is often called .env, and is not what that pattern means.
	for dir := path; dir != p.Root && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "pyvenv.cfg")); err == nil {
			name, _ = files.Rel(dir, path)
			return isSecret(name)
		}
	}
	return true
}

// nameOutsideProject spells a path so that only the patterns for any depth, and
// those that start with "~/", can match it.
func nameOutsideProject(path string) string {
	home, _ := os.UserHomeDir()
	name, inHome := files.Rel(home, path)
	if inHome {
		return "~/" + name
	}
	return strings.TrimPrefix(filepath.ToSlash(path), "/")
}
