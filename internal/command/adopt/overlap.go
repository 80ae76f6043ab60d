package adopt

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/rule"
)

// maxPointer is the size of a file that only says "see AGENTS.md".
const maxPointer = 300

// known says which source has each passage, and each file's name, among the rules of a directory.
type known map[inDir]string

// An inDir is a passage's key or a file's name, in one directory.
type inDir struct{ dir, key string }

func (k known) add(source string, rules []*rule.Rule) {
	for _, r := range rules {
		for _, p := range append(slices.Clip(r.Content().Passages()), &rule.Passage{Key: filepath.Base(r.File)}) {
			k[inDir{r.Dir, p.Key}] = cmp.Or(k[inDir{r.Dir, p.Key}], source)
		}
	}
}

// originalOf returns the source that says all that a rule does, or "" if the rule
// has anything of its own. Headings say nothing by themselves.
func (k known) originalOf(r *rule.Rule) (source string) {
	if r.Enforces() && r.Real == r.File && r.Importers == nil {
		return ""
	}
	for _, p := range r.Content().Passages() {
		if p.IsHeading() {
			continue
		}
		source = k[inDir{r.Dir, p.Key}]
		if source == "" && len(r.Text()) <= maxPointer && !strings.Contains(p.Text, "\n") {
			source = k.namedIn(r.Dir, p.Text)
		}
		if source == "" {
			return ""
		}
	}
	return source
}

// namedIn returns the source of a directory's rule file that a line names, or "".
func (k known) namedIn(dir, line string) (source string) {
	endsName := func(c rune) bool { return strings.ContainsRune(" `*[]()/,@", c) }
	for word := range strings.FieldsFuncSeq(line, endsName) {
		if word = strings.TrimRight(word, "."); rule.IsMarkdown(word) {
			source = cmp.Or(source, k[inDir{dir, word}])
		}
	}
	return source
}
