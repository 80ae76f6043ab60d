package check

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/rule/glob"
	"aireadme/internal/rule/keys"
	"aireadme/internal/walk/scan"
)

// globs reports the globs that match nothing.
func (l *ruleLinter) globs() {
	for _, f := range l.content.Fields {
		switch strings.ToLower(f.Key) {
		case "paths", "globs", "applyto", "filematchpattern":
			if l.rule.Importers == nil && !l.rule.Manual {
				l.sample = cmp.Or(l.globsOf(f, l.rule.Paths), l.sample)
			}
		default:
			key := keys.Named(f.Key)
			if key != nil && key.Syntax == keys.Globs && !key.MayMatchNothing {
				l.globsOf(f, l.rule.Enforced.Of(key).Globs())
			}
		}
	}
}

// globsOf reports the globs of one field that match nothing, and returns a file that another
// matches. set has them as they are in force. Lists often name more kinds of file than exist
// yet. So if one glob matches, "*.ext" is not reported, and in another tool's file none is.
func (l *ruleLinter) globsOf(f rule.Field, set glob.Set) (sample string) {
	var dead []rule.Value
	for _, g := range f.Globs() {
		i := slices.IndexFunc(set, func(s string) bool { return s == g.Text || s == "/"+g.Text })
		if i >= 0 && l.reportOnlyDirectory(f.Key, g) {
			continue
		}
		if i < 0 || g.Text[0] == '!' || (sample != "" && (!isOurs(l.rule) || isKindOfFile(g.Text))) {
			continue
		}
		match := l.firstMatch(l.rule.Dir, set[i])
		if match != "" {
			sample = match
		} else {
			dead = append(dead, g)
		}
	}
	for _, g := range dead {
		if sample == "" || (isOurs(l.rule) && !isKindOfFile(g.Text)) {
			l.warnAt(g.Line, DeadGlob,
				fmt.Sprintf("%s has %q, which matches no file", f.Key, g.Text), l.globCure(g.Text))
		}
	}
	return sample
}

// reportOnlyDirectory reports a glob such as "!templates*" that matches the name of a
// directory and no file. Since it ends in a wildcard, it does not reach what is below.
func (l *ruleLinter) reportOnlyDirectory(key string, g rule.Value) bool {
	plain := strings.TrimPrefix(g.Text, "!")
	if !isOurs(l.rule) || !strings.HasSuffix(plain, "*") || strings.HasSuffix(plain, "**") {
		return false
	}
	isIt := func(d *scan.Dir) bool {
		rel, _ := files.Rel(l.rule.Dir, d.Path)
		return rel != "." && glob.Set{plain}.Match(rel)
	}
	if !slices.ContainsFunc(l.tree.Dir(l.rule.Dir).Below(), isIt) || l.firstMatch(l.rule.Dir, plain) != "" {
		return false
	}
	l.warnAt(g.Line, DeadGlob, fmt.Sprintf("%s has %q, which matches a directory, but no file in it", key, g.Text),
		fmt.Sprintf("write %q for all that is below", g.Text+"/"))
	return true
}

func isKindOfFile(g string) bool {
	return strings.HasPrefix(strings.TrimPrefix(g, "**/"), "*.") && !isOtherSyntax(g)
}

// isOtherSyntax reports whether a glob reads as a regular expression, or as a list without commas.
func isOtherSyntax(g string) bool {
	return strings.ContainsAny(g, "|^;") || strings.Contains(g, " *") || strings.Contains(g, `\.`) ||
		strings.HasSuffix(g, "$")
}

const otherSyntaxCure = "write globs with commas between them, and {a,b} for either"

func (l *ruleLinter) globCure(g string) string {
	if isOtherSyntax(g) {
		return otherSyntaxCure
	}
	dir := l.project.Rel(l.rule.Dir)
	rest, ok := strings.CutPrefix(g, dir+"/")
	if ok && dir != "." {
		return fmt.Sprintf("globs start at %s/, so write %q", dir, rest)
	}
	if l.rule.Imported && !strings.Contains(g, "/") && l.firstMatch(l.rule.Dir, g) != "" {
		return fmt.Sprintf("in this folder a glob starts at the top, so write %q", "**/"+g)
	}
	return "correct it or remove it"
}

// startsAtRoot reports whether a glob was written from the project's root, and
// not from the rule's directory.
func (l *ruleLinter) startsAtRoot(g string) bool {
	dir := l.project.Rel(l.rule.Dir)
	return strings.HasPrefix(g, dir+"/") && !files.Exists(filepath.Join(l.rule.Dir, dir))
}
