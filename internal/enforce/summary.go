package enforce

import (
	"slices"
	"strconv"
	"strings"

	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
)

// A Summary stands for a version of a file whose text is not kept. It has enough to
// tell what a later version adds. Where it cannot tell, nothing counts as added.
type Summary struct {
	// Digest is equal for equal content, and empty if the content is not known.
	Digest string
	// Checks identifies the expressions that the text was searched for. Marks has a hash
	// of each line that is forbidden or meets a condition, and of each required one that was missing.
	Checks []uint64
	Marks  []Mark
	// Incomplete says that Marks is left out, since the text was too large or had too many.
	Incomplete bool
	// Settings is what the file enforces, if it is a rule or the configuration.
	Settings string
	// SameAsDisk says that the content is not known, but is that of the file on the disk.
	SameAsDisk bool
}

// maxMarks bounds the offending lines that a summary remembers.
const maxMarks = 200

// Digest returns a short text that is equal for equal versions, and empty if the
// content is not known.
func (v Version) Digest() string {
	switch {
	case !v.Exists:
		return "none"
	case v.Summary != nil:
		return v.Summary.Digest
	case v.Unknown:
		return ""
	}
	return strconv.FormatUint(hash(strconv.FormatBool(v.Link), v.Text), 36)
}

// sameAs reports whether a later version is certain to have this one's content.
func (v Version) sameAs(later Version) bool {
	if v.Summary == nil {
		return v == later && !later.Unknown
	}
	return v.Summary.SameAsDisk || (v.Digest() != "" && v.Digest() == later.Digest())
}

// Summarize returns what is to be remembered of a version of a file. via is the file's path
// through a link, if a call spelled it so, since the rules along that path apply too.
func (p *Policy) Summarize(path, via string, v Version) Summary {
	s := Summary{Digest: v.Digest(), Checks: p.Checks(path, via), Settings: p.settingsOf(path, v)}
	s.Marks = p.Lines(path, via).Marks(path, v)
	for _, value := range p.conditionsOn(path, via) {
		s.Marks = append(s.Marks, v.matching(value)...)
	}
	for _, f := range p.Lacking(path, v) {
		s.Marks = append(s.Marks, f.Mark)
	}
	if v.Unknown || len(s.Marks) > maxMarks {
		s.Marks, s.Incomplete = nil, true
	}
	return s
}

// Checks identifies the expressions that a file is searched for. A summary with other
// checks was made under other rules.
func (p *Policy) Checks(path, via string) (checks []uint64) {
	lines := p.Lines(path, via)
	for _, ban := range lines.bans {
		checks = append(checks, checkOf(ban.Key.Code, ban.Text))
	}
	if lines.Stubs {
		checks = append(checks, checkOf(Stub, ""))
	}
	if checks != nil {
		checks = append(checks, checkOf(NewSilence, "")) // a comment that would silence one of those
	}
	for _, value := range p.conditionsOn(path, via) {
		checks = append(checks, checkOf(condition, value.Text))
	}
	for r := range (Judge{Before: p, After: p}).obliging(path, via) {
		for _, value := range r.Enforced {
			if value.Key.AboutContent {
				checks = append(checks, checkOf(value.Key.Code, value.Text))
			}
		}
	}
	return checks
}

// checkOf identifies an expression by the code of its findings and its text.
func checkOf(code, expression string) uint64 { return hash(code, expression) }

// IsNoStub reports whether the mark is of anything else than a placeholder for code.
func (m Mark) IsNoStub() bool { return m.Check != checkOf(Stub, "") }

// knows reports whether the version shows all the findings of one check that it had.
func (v Version) knows(check uint64) bool {
	s := v.Summary
	return s == nil || !v.Exists || (slices.Contains(s.Checks, check) && !s.Incomplete)
}

// lacked reports whether a version had no match of a required expression. If so, or
// if it was never searched for one, later versions may lack it too.
func (v Version) lacked(required keys.Value) bool {
	if v.Summary == nil {
		return v.Exists && !required.MatchesIn(v.Text)
	}
	check := checkOf(required.Key.Code, required.Text)
	return !v.knows(check) || slices.ContainsFunc(v.Summary.Marks, func(m Mark) bool { return m.Check == check })
}

// settingsOf returns the part of a file that decides what is enforced: all of the
// configuration or of a link, and of a rule its front matter, blocks and imports.
func (p *Policy) settingsOf(path string, v Version) string {
	if !v.Exists || !p.MayHoldPolicy(path) {
		return ""
	}
	if v.Summary != nil {
		return v.Summary.Settings
	}
	if v.Link || p.isConfig(path) || rule.IsMarkdown(rule.LinkTarget(v.Text)) {
		return v.Text
	}
	r := rule.Parse(path, v.Text)
	settings := ""
	if len(r.Content().Fields) > 0 && (enforces(r) || p.isRuleFile(path)) {
		settings = strings.TrimSuffix(v.Text, r.Content().Body)
	}
	for part := range r.Parts() {
		if part.Line > 0 {
			settings += "\n" + part.Content().Comment
		}
	}
	imports, _ := r.Imports()
	for _, mention := range imports {
		settings += "\n@" + mention.Name
	}
	return settings
}

// OnlySettings returns a version without the text that has no bearing on what it enforces.
func (p *Policy) OnlySettings(path string, v Version) Version {
	settings := p.settingsOf(path, v)
	return Version{Exists: v.Exists, Link: v.Link, Text: settings, Unknown: v.Unknown && v.Summary == nil}
}
