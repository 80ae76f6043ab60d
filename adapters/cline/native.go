package cline

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
)

// A loader knows which instruction files Cline puts in its system prompt. Cline
// keeps no record of that, so the loader names only files that leave no doubt.
//
// The classic engine also takes nested AGENTS.md files, but only from the first
// 500 entries of its own listing of the project, so none can be counted on.
type loader struct {
	root     string // the first workspace
	subagent bool
	sdk      bool // the SDK ignores a rule's paths, and always loads it
}

func (l loader) loads(r hookio.NativeRule) hookio.Loading {
	inRules := filepath.Dir(r.Path) == filepath.Join(l.root, ".clinerules") && filepath.Ext(r.Path) == ".md"
	wanted := r.Path == filepath.Join(l.root, "AGENTS.md") || inRules && (l.sdk || !r.Scoped)
	if l.subagent || r.Imports || !wanted {
		return hookio.NotLoaded
	}
	// A link is passed over in the folder of rules.
	info, err := os.Lstat(r.Path)
	if err != nil || inRules && !info.Mode().IsRegular() {
		return hookio.NotLoaded
	}
	// Cline reads the bytes as UTF-8, so a file in UTF-16 does not hold the rule.
	text, _ := wire.Tail(r.Path, 1<<20)
	if !r.Within(text) || !hasSafeFrontMatter(files.Decode([]byte(text))) {
		return hookio.NotLoaded
	}
	return hookio.AtStart
}

// hasSafeFrontMatter reports whether a file has no front matter, or only a list of paths as
// Cline's manual writes it. Any other may be no valid YAML, or may switch the rule off, and
// Cline then drops the rule without a word.
func hasSafeFrontMatter(text string) bool {
	const listOfPaths = `^---\npaths:\n(  - "[^"\\\n]+"\n)+---\n`
	return !strings.HasPrefix(text, "---") || regexp.MustCompile(listOfPaths).MatchString(text)
}
