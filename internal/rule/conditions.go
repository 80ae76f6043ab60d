package rule

import (
	"slices"
	"strings"

	"aireadme/internal/rule/keys"
)

// This file says when a rule holds, and what brings its text.

// Holds reports whether the rule's conditions are met, and for a block those of its file too.
func (r *Rule) Holds(s keys.Situation) bool {
	return !r.neverHolds && r.Conditions.Hold(s) && (r.Parent == nil || r.Parent.Holds(s))
}

// HoldsWhenever reports whether the rule's conditions are certainly met whenever another's are.
func (r *Rule) HoldsWhenever(other *Rule) bool {
	if other.neverHolds || (other.Parent != nil && other.Parent.neverHolds) {
		return true
	}
	isImplied := r.Conditions.HoldWhenever(other.Conditions) ||
		(other.Parent != nil && r.Conditions.HoldWhenever(other.Parent.Conditions))
	return !r.neverHolds && isImplied && (r.Parent == nil || r.Parent.HoldsWhenever(other))
}

// AllConditions returns the rule's conditions, after those of its file if it is a block.
func (r *Rule) AllConditions() keys.Values {
	if r.Parent == nil || len(r.Parent.Conditions) == 0 {
		return r.Conditions
	}
	return slices.Concat(r.Parent.Conditions, r.Conditions)
}

// IsConditional reports whether [Rule.Holds] can be false.
func (r *Rule) IsConditional() bool {
	return r.neverHolds || len(r.Conditions) > 0 || (r.Parent != nil && r.Parent.IsConditional())
}

// Terms tells apart two rules with the same value, of which one only warns or holds at other times.
func (r *Rule) Terms() string {
	terms := r.AllConditions().Descriptions(false)
	if r.Warns {
		terms = append(terms, "only warns")
	}
	return strings.Join(terms, "; ")
}

// OnlyOnCue reports whether the rule is about commands or prompts, and no file. That is a
// rule with on_command or on_prompt, unless it has paths or a key that judges files.
func (r *Rule) OnlyOnCue() bool {
	isAboutFiles := func(v keys.Value) bool {
		return v.Key.Syntax != keys.Commands && !v.Key.Delivers && v.Key.Excuses == nil
	}
	return len(r.Paths) == 0 && len(r.Cues()) > 0 && !slices.ContainsFunc(r.Enforced, isAboutFiles)
}

// Cues returns the values of on_command and on_prompt.
func (r *Rule) Cues() keys.Values {
	return slices.Concat(r.Enforced.Of(&keys.OnCommand), r.Enforced.Of(&keys.OnPrompt))
}

// IsAdvice reports whether the rule is a block that checks nothing. Its sentence is then
// delivered by itself, for the files of its paths when its conditions hold.
func (r *Rule) IsAdvice() bool {
	return r.Line > 0 && len(r.Enforced) == len(r.Cues()) && len(r.Conditions)+len(r.Paths) > 0
}

// TakeTermsOf makes an imported rule hold where and when its importer does. It takes that rule's
// `enforce` and conditions, unless it has its own.
func (r *Rule) TakeTermsOf(importer *Rule) {
	r.Paths, r.Inherit = importer.Paths, importer.Inherit
	r.Manual, r.WhyManual = importer.Manual, importer.WhyManual
	if !r.IsConditional() {
		r.Conditions, r.neverHolds = importer.Conditions, importer.neverHolds
	}
	if importer.Warns && !r.Content().setsEnforce() {
		for _, part := range append([]*Rule{r}, r.blocks...) {
			part.Warns = part.Warns || !part.Content().setsEnforce()
		}
	}
	r.Enforced = slices.Concat(r.Enforced, importer.Cues())
	r.describeEnforced()
}

func (c *Content) setsEnforce() bool {
	_, isSet := c.Field("enforce")
	return isSet
}
