package walk

import (
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
)

// maxImportDepth is how many @file references in a row are followed.
const maxImportDepth = 5

// A reachedRule is a rule that a file brings in: the file itself, or an import.
type reachedRule struct {
	rule *rule.Rule
	// route has the references that lead to the rule, and is empty for the file itself.
	route []reference
	// onlyImports marks a rule that holds nothing but imports, and so gives way to them.
	onlyImports bool
}

// A reference is one @file in a rule's text.
type reference struct {
	rule.Mention
	in   *rule.Rule
	file string // where it leads, with links not yet followed
}

// appendWithImports adds a rule and then those that it imports, depth first.
func (l *loader) appendWithImports(all []reachedRule, r *rule.Rule, route []reference) []reachedRule {
	self := len(all)
	all = append(all, reachedRule{rule: r, route: route})
	mentions, onlyImports := r.Imports()
	for _, m := range mentions {
		longer := append(slices.Clip(route), reference{m, r, l.MentionedFile(r, m)})
		imported := l.readImport(longer, len(l.rules)+len(all))
		if imported == nil {
			onlyImports = false
			continue
		}
		all = l.appendWithImports(all, imported, longer)
	}
	all[self].onlyImports = onlyImports
	return all
}

// MentionedFile returns the file that a mention in a rule stands for, or "" if
// there is none inside the project. The name may start at the rule's file, at the
// directory that the rule governs, or at any above that up to the root. It may
// leave out ".md".
func (p *Project) MentionedFile(in *rule.Rule, m rule.Mention) string {
	names := []string{m.Name}
	if filepath.Ext(m.Name) == "" {
		names = []string{m.Name + ".md", m.Name}
	}
	starts := p.PathStarts(in)
	if strings.HasPrefix(m.Name, "/") {
		starts = []string{p.Root}
	}
	for _, dir := range starts {
		for _, name := range names {
			file := filepath.Join(dir, name)
			if files.Within(p.top, file) && p.disk.exists(file) && !p.disk.leadsToDir(file) {
				return file
			}
		}
	}
	return ""
}

// PathStarts returns the directories that a path in a rule's text may start at,
// the likeliest first.
func (p *Project) PathStarts(r *rule.Rule) []string {
	starts := []string{filepath.Dir(r.Real)}
	for dir := range files.Upwards(r.Dir) {
		starts = append(starts, dir)
		if dir == p.Root || !files.Within(p.Root, dir) {
			break
		}
	}
	return slices.Compact(starts)
}

// readImport reads the rule at the end of a route, which takes the kind and scope
// of the rule at its start. It returns nil if there is none, if the route runs in
// a circle, or at a limit. count is the number of rules that the directory has so far.
func (l *loader) readImport(route []reference, count int) *rule.Rule {
	origin, last := route[0].in, route[len(route)-1]
	if !rule.IsMarkdown(last.file) {
		return nil
	}
	resolved := l.disk.resolve(last.file)
	switch {
	case slices.ContainsFunc(route, func(ref reference) bool { return ref.in.Real == resolved }):
		return nil
	case len(route) > maxImportDepth:
		l.notFollowed(last, "imports go five levels deep at most", "import it from a file nearer to the rule")
		return nil
	case l.isFull(count):
		l.notFollowed(last, dirLimit, "import fewer files")
		return nil
	}
	place := Place{Dir: origin.Dir, Kind: origin.Kind}
	r := l.followTextLink(l.read(last.file, place), place)
	if r == nil {
		return nil
	}
	r.TakeTermsOf(origin)
	r.Importers = append(slices.Clip(origin.Importers), origin.File)
	return r
}

func (l *loader) notFollowed(ref reference, why, cure string) {
	l.problems = append(l.problems, diag.Problem{
		File: ref.in.Real, Line: ref.in.Content().LineOf(ref.Offset), Code: diag.IgnoredImport, Warning: true,
		Message: "@" + ref.Name + " is not followed: " + why, Cure: cure,
	})
}
