package walk

import (
	"path/filepath"
	"strings"

	"aireadme/internal/rule"
)

// followTextLink returns r, unless its file is a link that git has checked out
// as text, holding only the name of its target. Then it returns the rule there,
// or nil after reporting why there is none.
func (l *loader) followTextLink(r *rule.Rule, place Place) *rule.Rule {
	if r == nil {
		return nil
	}
	link := r.File
	for range maxLinks {
		target := l.textLinkTarget(r)
		if target == "" {
			return r
		}
		resolved, ok := l.resolve(link, target)
		if !ok {
			return nil
		}
		// A host that loads the link gets only the target's name. So the rule is the target
		// itself, and the link is listed as importing it.
		r = l.readResolved(resolved, resolved, place)
		if r == nil {
			return nil
		}
		r.Importers = []string{link}
	}
	l.brokenLink(link)
	return nil
}

func (l *loader) textLinkTarget(r *rule.Rule) string {
	if r.IsUnread() {
		return ""
	}
	name := rule.LinkTarget(r.Content().Body)
	if r.Content().Fields != nil || !rule.IsMarkdown(name) {
		return ""
	}
	target := filepath.Join(filepath.Dir(r.Real), name)
	// A sentence may end in a file's name too, but git writes no line end.
	isSurelyLink := !strings.ContainsAny(r.Content().Body, " \n")
	if isSurelyLink || l.disk.exists(target) {
		return target
	}
	return ""
}
