package check

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/config"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/walk/scan"
)

// nearMisses reports the files that were probably meant to be a rule or the
// configuration.
func (l *linter) nearMisses(d *scan.Dir) {
	for _, e := range d.Entries {
		name := e.Name()
		meant := ""
		if isText(name) {
			meant = l.ruleNameLike(name)
		}
		if d.Rel == "" && name != config.Name && isConfigLike(name) {
			meant = config.Name
		}
		if d.Rel != "" && name == config.Name && !d.Ignores(e) {
			l.onlyAtRoot(d.Path, config.Name, "move its settings to the root")
		}
		if meant == "" || e.IsDir() || d.Ignores(e) {
			continue
		}
		file := filepath.Join(d.Path, name)
		_, isRule := l.project.PlaceOf(file)
		if isRule {
			continue
		}
		switch {
		case meant == name:
			l.warn(file, 0, NearMissName, "it is no rule here: the configuration replaces the usual names",
				"add its name to rules.soft or rules.hard")
		case strings.EqualFold(meant, name):
			l.warn(file, 0, NearMissName, "it has no effect where letter case counts, as on Linux",
				"rename it to "+meant)
		default:
			l.warn(file, 0, NearMissName, "it has no effect under this name", "rename it to "+meant)
		}
	}
}

// onlyAtRoot reports a file or folder of ours in a directory below the root, unless that is
// a submodule or clone, where it has an effect when a host is started there.
func (l *linter) onlyAtRoot(dir, name, cure string) {
	if !files.Exists(filepath.Join(dir, ".git")) {
		const message = "it has no effect here: it is read only at the project's root"
		l.warn(filepath.Join(dir, name), 0, NearMissName, message, cure)
	}
}

// isText runs on every file of the project, so it only looks at the ending.
func isText(name string) bool {
	switch ext := path.Ext(name); len(ext) {
	case 0, len(name):
		return true
	case len(".md"):
		return strings.EqualFold(ext, ".md")
	default:
		return ext == ".txt" || ext == ".mdc" || ext == ".markdown"
	}
}

func isConfigLike(name string) bool {
	stem, ext, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(name), "."), ".")
	likelyEndings := []string{"toml", "toml.txt", "tml", "yml", "yaml", "json"}
	return diag.Typos(letters(stem), "aireadme") <= 1 && slices.Contains(likelyEndings, ext)
}

// A ruleName is a name that rule files have, or have by default.
type ruleName struct {
	name, stem string
	// isWord marks a name such as AGENTS.md, which in lower case is an ordinary page.
	isWord bool
}

func ruleNames(c config.Config) (names []ruleName) {
	usual := config.Default().Rules
	for _, name := range slices.Concat(c.Rules.Hard, c.Rules.Soft, usual.Hard, usual.Soft) {
		stem := stemOf(name)
		if len(stem) > 3 && !strings.Contains(name, "/") {
			names = append(names, ruleName{name, letters(stem), letters(stem) == stem})
		}
	}
	return names
}

// ruleNameLike returns the rule's name that a file's name comes close to.
func (l *linter) ruleNameLike(name string) (meant string) {
	start := strings.TrimLeft(name, "._- ")
	for _, n := range l.names {
		// The first two letters must agree: API_README.md and ui_readme.md are no slips.
		if len(start) < 2 || !strings.EqualFold(start[:2], n.stem[:2]) {
			continue
		}
		stem, want := letters(stemOf(name)), n.stem
		if !n.isWord {
			stem, want = strings.ToLower(stem), strings.ToLower(want)
		}
		if n.name == name || (diag.Typos(stem, want) <= 1 && (meant == "" || (n.name[0] == '_') == (name[0] == '_'))) {
			meant = n.name
		}
	}
	return meant
}

func stemOf(name string) string {
	name = strings.TrimPrefix(name, ".")
	for isText(name) && path.Ext(name) != "" {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	return name
}

func letters(s string) string {
	return strings.Map(func(c rune) rune {
		if strings.ContainsRune("._- ", c) {
			return -1
		}
		return c
	}, s)
}
