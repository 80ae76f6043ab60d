package enforce

import (
	"slices"
	"strings"

	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
)

// This file tries one rule on an example. A condition that the example cannot show counts as met.

// CatchesText reports whether a rule objects to a text as the content of a new file. If the
// rule has no key about text, it reports whether the text meets its conditions: as an
// added line, or else as a removed one.
func CatchesText(r *rule.Rule, path, text string) bool {
	v := Version{Exists: true, Text: text}
	judgesText := r.Enforced.AboutLines() || r.Enforced.AboutContent()
	for _, key := range keys.Conditions() {
		own := r.AllConditions().Of(key)
		// One line does not show what else its file holds, and an added line not what is removed.
		isShown := key == &keys.IfAdded ||
			(key == &keys.IfContains && (strings.Contains(text, "\n") || !judgesText && !hasChangedLines(r))) ||
			(key == &keys.IfRemoved && !judgesText && r.AllConditions().Of(&keys.IfAdded) == nil)
		matches := func(value keys.Value) bool { return len(v.matching(value)) > 0 }
		if isShown && len(own) > 0 && !slices.ContainsFunc(own, matches) {
			return false
		}
	}
	var lines Lines
	for _, value := range r.Enforced {
		if value.Key.BrokenByLine != nil {
			lines.add(demand{&value, r})
		} else if value.Key.AboutContent && !value.MatchesIn(text) {
			return true
		}
	}
	return !judgesText || len(lines.Added(path, nil, v)) > 0
}

func hasChangedLines(r *rule.Rule) bool {
	return len(r.AllConditions().Of(&keys.IfAdded))+len(r.AllConditions().Of(&keys.IfRemoved)) > 0
}

// CatchesFile reports whether a rule has a say when a file is added or changed.
func CatchesFile(r *rule.Rule, path string) bool {
	rel, _ := files.Rel(r.Dir, path)
	selects := func(v keys.Value) bool {
		if v.Key.BrokenByChange != nil {
			return r.Applies(path, false) && r.Enforced.Of(v.Key).Globs().MatchFile(rel)
		}
		return v.Key.IsStep && r.Reaches(path, false)
	}
	owed := r.Enforced.Of(&keys.ChangesWith).Unmet(keys.Change{Path: rel, Existed: true, Exists: true})
	return slices.ContainsFunc(r.Enforced, selects) || (r.Applies(path, false) && (owed != nil || r.IsAdvice()))
}
