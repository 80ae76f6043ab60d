package keys

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"aireadme/internal/rule/glob"
)

// MissingChange is the code of a breach of [ChangesWith].
const MissingChange = "missing-change"

// ChangesWith obliges a companion to change along with a file. A companion is
// any file that the globs match, with "%" standing for the changed file's path
// without its extension.
var ChangesWith = Key{
	Name:            "changes_with",
	Syntax:          Globs,
	MayMatchNothing: true,
	Statement:       "when you change a file that this rule is about, a file that matches %s must change too.",
	Label:           "changes with",
	Unmet:           missingCompanion,
	Words:           changesWithWords,
	Code:            MissingChange,
	Meaning:         "A file changed without the companion that a rule names",
}

const stemStatement = ", where % is the changed file's path without its extension."

// missingCompanion returns one value, whose text names the file's own companions.
func missingCompanion(own Values, c Change) Values {
	if isCompanion(own, c.Path) {
		return nil
	}
	stem := strings.TrimSuffix(c.Path, path.Ext(c.Path))
	if strings.HasPrefix(path.Base(c.Path), ".") && strings.Count(path.Base(c.Path), ".") == 1 {
		stem = c.Path // a name such as .env has no extension
	}
	if !c.Exists && !leavesCompanion(own, stem, c) {
		return nil
	}
	companions := withStem(own, glob.Quote(stem))
	// Most of the changed files can be ruled out without trying a glob on them.
	allHaveStem := !slices.ContainsFunc(own, func(v Value) bool { return !strings.Contains(v.Text, "%") })
	for _, other := range c.Changed {
		if (!allHaveStem || strings.Contains(other, stem)) && matchesFromAnywhere(companions, other) {
			return nil
		}
	}
	missing := own.cited(func(Value) bool { return true })
	missing.Text = strings.ReplaceAll(missing.Text, "%", stem)
	return Values{missing}
}

// withStem puts a glob in the place of "%".
func withStem(own Values, stem string) glob.Set {
	var set glob.Set
	for _, g := range own.Texts() {
		if strings.HasPrefix(g, "%") {
			g = "/" + g // without a slash, it would match at any depth
		}
		set = append(set, strings.ReplaceAll(g, "%", stem))
	}
	return set
}

func isCompanion(own Values, file string) bool {
	return withStem(own, "*").Match(file) || withStem(own, "*/**/*").Match(file)
}

// leavesCompanion reports whether a deleted file leaves a companion behind. A
// file that never had one of its own owes none.
func leavesCompanion(own Values, stem string, c Change) bool {
	return slices.ContainsFunc(own.Texts(), func(g string) bool {
		if strings.HasPrefix(g, "!") {
			return false
		}
		return !strings.Contains(g, "%") || c.Has(strings.ReplaceAll(g, "%", stem))
	})
}

// matchesFromAnywhere lets a file outside the rule's directory match only a glob
// that itself leads out of it.
func matchesFromAnywhere(set glob.Set, file string) bool {
	if !strings.HasPrefix(file, "../") {
		return set.Match(file)
	}
	return set.Match(file) && slices.ContainsFunc(set, func(g string) bool {
		return strings.HasPrefix(g, "../") && glob.Set{g}.Match(file)
	})
}

func changesWithWords(b Breach) Words {
	return Words{
		Problem: "another file should change with this one",
		Fact:    fmt.Sprintf("changed, so %s asks that %s changes too.", b.Rule, b.Value),
		Advice:  "Update it, or create it.",
		Message: fmt.Sprintf("it changed without %s, which %s asks to change with it", b.Value, b.Rule),
		Cure:    "update that file too",
	}
}
