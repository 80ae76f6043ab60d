package secret

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/hookio"
	"aireadme/internal/rule/glob"
)

// The bounds of the work for one call.
const (
	maxEntries = 5000 // below one directory
	maxSurveys = 20
)

// searched returns a secret that a search is aimed at, or would show a line of.
func (g *Guard) searched(a hookio.Access) string {
	aimedAt := g.behind(a.Path, mayBeDir(a.Path))
	if aimedAt != "" {
		return aimedAt
	}
	info, err := os.Stat(a.Path)
	if err == nil && !info.IsDir() {
		return ""
	}
	if g.behind(filepath.Join(a.Path, "any"), false) != "" {
		return a.Path // every file in the directory is a secret
	}
	s := newSearch(a, g.Finder)
	if a.Query == nil && !s.aimed {
		return "" // to refuse every search of the root would stop the agent's work
	}
	found := g.survey(s.root)
	i := slices.IndexFunc(found.secrets, s.shows)
	if i >= 0 {
		return found.secrets[i]
	}
	secret := ""
	for _, name := range s.globs {
		// A glob that spells a secret is refused if the survey may have missed that
		// file. So is a plain name, which may be meant for another directory.
		isPlainName := a.Query == nil && !strings.Contains(name, "*")
		if name[0] != '!' && (!found.complete || isPlainName) {
			secret = cmp.Or(secret, g.behind(filepath.Join(a.Path, strings.ReplaceAll(name, "*", "")), false))
		}
	}
	return secret
}

// globsOf splits the several globs that hosts take in one string.
func globsOf(list string) glob.Set {
	splitsAtCommas := !strings.Contains(list, "{")
	return strings.FieldsFunc(list, func(c rune) bool { return c == ' ' || (c == ',' && splitsAtCommas) })
}

// A survey is the secrets below a directory, and the links to any.
type survey struct {
	secrets  []string
	complete bool
}

// survey lists the secrets below a directory, the upper levels first. The
// directory's path must have no links in it.
func (g *Guard) survey(root string) survey {
	found, known := g.surveys[root]
	if known || len(g.surveys) == maxSurveys {
		return found
	}
	left := maxEntries
	for queue := []string{root}; len(queue) > 0 && left > 0; queue = queue[1:] {
		entries, project := list(queue[0], left), g.Finder.Project(queue[0])
		for _, entry := range entries {
			switch path := filepath.Join(queue[0], entry.Name()); {
			case entry.IsDir():
				if entry.Name() != ".git" && !g.Home.InDependency(path) {
					queue = append(queue, path)
				}
			case g.coveredBy(project, path, false), !entry.Type().IsRegular() && g.behind(path, mayBeDir(path)) != "":
				found.secrets = append(found.secrets, path)
			}
		}
		left -= len(entries)
	}
	found.complete = left > 0
	if g.surveys == nil {
		g.surveys = map[string]survey{}
	}
	g.surveys[root] = found
	return found
}

func list(path string, limit int) []os.DirEntry {
	dir, err := os.Open(path)
	if err != nil {
		return nil // nor can the search read it
	}
	defer dir.Close()
	entries, _ := dir.ReadDir(limit)
	return entries
}
