package check

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"aireadme/internal/command/explain"
	"aireadme/internal/platform/term"
	"aireadme/internal/rule"
)

const splitCure = "move its parts into the directories that they concern"

func (l *ruleLinter) size() {
	if l.rule.Kind != rule.Hard || l.rule.Manual || !l.rule.Long() {
		return
	}
	if l.rule.TooLarge() {
		l.warnAt(0, RuleTooLarge,
			fmt.Sprintf("it has %s bytes; a hard rule over %s is treated as soft",
				term.Number(len(l.rule.Whole())), term.Number(rule.HardMax)), splitCure)
	}
	marked := utf8.RuneCountInString(l.content.MarkedParts())
	if marked > rule.RepeatMax {
		l.warnAt(0, RepeatTooLarge,
			fmt.Sprintf("its repeat parts have %s characters; over %s, the marks are ignored",
				term.Number(marked), term.Number(rule.RepeatMax)),
			"mark less between <!-- repeat --> and <!-- /repeat -->")
	}
}

// chains reports the rules to cut, where a first write takes more than one reply.
// Chains are counted for the first registered host, as adoption counts them. A single
// rule is counted for all, since what one host loads by itself, another may not.
func (l *linter) chains(rules []*rule.Rule) {
	if !l.mayOverload(rules) {
		return
	}
	byPath := map[string]*rule.Rule{}
	for _, r := range rules {
		byPath[r.Path] = r
	}
	for i, host := range explain.Registered(l.hosts, l.Root) {
		for _, o := range explain.Survey(l.finder, l.tree, host).Overloads {
			r := byPath[o.Rule]
			if r != nil && (i == 0 || o.Alone) {
				l.overload(r, o, host)
				delete(byPath, o.Rule) // a rule is named once, for the first host that it overloads
			}
		}
	}
}

func (l *linter) overload(r *rule.Rule, o explain.Overload, host explain.Host) {
	soften := fmt.Sprintf(`, or add "/%s" to rules.soft`, l.project.Rel(r.Real))
	inHost := ""
	if host.Title != "" {
		inHost = " in " + host.Title
	}
	if o.Alone {
		l.warn(r.Real, 0, RuleTooLarge,
			fmt.Sprintf("it costs %s%s; a hard rule over %s comes in parts, with a hold for each",
				term.Count(o.Tokens, "token"), inHost, term.Number(explain.ReplyTokens)), splitCure+soften)
		return
	}
	where := o.Where + inHost
	l.warn(r.Real, 0, ChainTooLarge,
		fmt.Sprintf("it is %s of the %s that a first write to %s costs; one reply holds %s",
			term.Number(o.RuleTokens), term.Count(o.Tokens, "token"), where, term.Number(explain.ReplyTokens)),
		"shorten it, narrow it with paths"+soften)
}

// mayOverload reports whether the whole texts of some rule's chain exceed one
// reply. That is far quicker to tell than what every file costs.
func (l *linter) mayOverload(rules []*rule.Rule) bool {
	total := func(rules []*rule.Rule) (bytes int) {
		for _, r := range rules {
			if r.Kind == rule.Hard && !r.Manual {
				bytes += len(r.Whole())
			}
		}
		return bytes
	}
	return total(rules) > rule.ReplyMax && slices.ContainsFunc(rules, func(r *rule.Rule) bool {
		return total(l.finder.Chain(cmp.Or(l.samples[r], r.Dir)).Rules) > rule.ReplyMax
	})
}
