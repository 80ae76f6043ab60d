package enforce

import (
	"cmp"
	"slices"
	"strings"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/term"
	"aireadme/internal/rule"
	"aireadme/internal/rule/expr"
	"aireadme/internal/rule/keys"
)

// The codes of the findings that belong to no key.
const (
	WeakenedRule = "weakened-rule"
	Stub         = "stub"
	NewSilence   = "new-silence"
)

// A Finding is one breach. Its message and cure are worded for people, and
// [Finding.Words] words it for the model.
type Finding struct {
	diag.Problem
	// Key is the key that was broken. It is nil for a stub, a new silencing
	// comment and a weakened rule.
	Key *keys.Key
	// RuleFile is the path of the rule that was broken. Rule is the same with
	// the line of the front matter, as "path:line".
	RuleFile, Rule string
	// Detail is the expression, the globs, or what is no longer enforced.
	Detail string
	// Text is the offending line, which may hold anything, secrets included.
	Text string
	// Unknown says that the change may be harmless, but cannot be foreseen.
	Unknown bool
	// Silenced says that a comment silences it.
	Silenced bool
	Mark     Mark

	rule       *rule.Rule
	facts      keys.Breach
	expression *expr.Expression
}

// Detached returns the finding with its own copy of the line, so that it does not keep
// the text of a whole file in memory.
func (f Finding) Detached() Finding {
	const maxLine = 1000
	f.Text = strings.Clone(f.Text[:min(len(f.Text), maxLine)])
	return f
}

// Quotable returns the line that a key forbids, or "" if it may well hold a secret: its
// file is one, or the expression or the rule's reason speaks of secrets.
func (p *Policy) Quotable(f Finding) string {
	if f.Key == nil || f.Key.BrokenByLine == nil || p.Config.IsSecret(p.Rel(f.File)) {
		return ""
	}
	about := strings.ToLower(f.Detail + " " + f.facts.Message + " " + f.facts.Description)
	about = strings.NewReplacer(" ", "", "_", "", "-", "").Replace(about)
	for _, word := range []string{
		"secret", "passw", "credential", "token", "bearer", "apikey", "privatekey", "accesskey", "signingkey", "sshkey",
	} {
		if strings.Contains(about, word) {
			return ""
		}
	}
	return f.Detached().Text
}

// AboutWholeFile reports whether the finding is about a change to a file as a
// whole, and so cannot be found again by reading the file afterwards.
func (f Finding) AboutWholeFile() bool {
	return f.Code == WeakenedRule || (f.Key != nil && f.Key.BrokenByChange != nil)
}

// OnlyWarns reports whether the finding is of a rule with "enforce: warn", and so stops nothing.
func (f Finding) OnlyWarns() bool { return f.Key != nil && f.Warning }

// IsConditional reports whether the finding is of a rule with conditions.
func (f Finding) IsConditional() bool { return f.Key != nil && f.rule.IsConditional() }

// A demand is one value of a key, with the rule that it stands in.
type demand struct {
	*keys.Value // the rule's own, which must not be changed
	rule        *rule.Rule
}

// Demands returns all that a rule's findings may cite: each expression or pattern, and each key's
// globs together. Each is a finding about no file, whose Line is that in the rule's file.
func Demands(r *rule.Rule) (demands []Finding) {
	for group := range r.Enforced.Groups {
		d := demand{new(group[0]), r}
		d.Text = group.String()
		if d.Key.Words != nil {
			f := d.brokenBy("", false)
			f.Line = d.cited().Line
			demands = append(demands, f)
		}
	}
	return demands
}

// cited returns the value as a finding cites it. The globs of a key have the line of the key.
func (d demand) cited() keys.Value {
	value := *d.Value
	if d.Key.Syntax == keys.Globs {
		field, _ := d.rule.Content().Field(d.Key.Name)
		value.Line = field.Line
	}
	return value
}

// brokenBy returns the finding that a file breaks the demand. gone says that the
// file was moved or deleted. The caller adds the line.
func (d demand) brokenBy(file string, gone bool) Finding {
	facts := d.rule.Cite(d.cited())
	facts.File, facts.Gone = file, gone
	words := d.Key.Tell(facts)
	return Finding{
		Problem: diag.Problem{
			File:    file,
			Code:    d.Key.Code,
			Message: words.Message,
			Cure:    words.Cure,
			Warning: d.rule.Warns,
		},
		Key: d.Key, RuleFile: facts.RuleFile, Rule: facts.Rule, Detail: d.Text,
		facts: facts, expression: d.Expression, rule: d.rule,
	}
}

// errorsFirst sorts the demands that only warn to the end, so that they hide no other that says the same.
func errorsFirst(demands []demand) []demand {
	slices.SortStableFunc(demands, func(a, b demand) int { return cmp.Compare(a.rank(), b.rank()) })
	return demands
}

func (d demand) rank() int {
	if d.rule.Warns {
		return 1
	}
	return 0
}

// A Telling says how a finding is to be put to the model.
type Telling struct {
	// File is the name by which the model knows the finding's file.
	File string
	// Quote allows the offending part of the line to be shown. A line that the model did not
	// write itself may be a secret.
	Quote bool
	// ByCommand says that the call is a shell command, and not an edit.
	ByCommand bool
}

// Words returns what the model and the person are told of the finding. A stub has no words.
func (f Finding) Words(t Telling) keys.Words {
	const maxDetail, maxMatch = 200, 120
	f.Detail = term.Shorten(f.Detail, maxDetail)
	switch {
	case f.Code == WeakenedRule:
		return weakeningWords(f, t).At(keys.Breach{File: t.File})
	case f.Code == NewSilence:
		return silenceWords().At(keys.Breach{File: t.File, Line: f.Line})
	case f.Key == nil:
		return keys.Words{}
	}
	facts := f.facts
	facts.File, facts.Value = t.File, f.Detail
	if f.Key.BrokenByLine != nil {
		facts.Line = f.Line
		if t.Quote {
			facts.Match = term.Shorten(f.expression.Find(f.Text), maxMatch)
		}
	}
	return f.Key.Tell(facts)
}
