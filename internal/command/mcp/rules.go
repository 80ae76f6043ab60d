package mcp

import (
	"fmt"
	"slices"
	"strings"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/term"
	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
)

// maxRulesBytes keeps an answer under the size at which hosts cut a tool's result.
const maxRulesBytes = 40_000

// runRules gives the rules of some paths, each once. A server cannot know what
// the model has already seen, so it gives them every time.
func runRules(p project, in input) (string, error) {
	p.finder.WithUserRules()
	var lines []string
	var all, along []*rule.Rule
	problems := slices.Clone(p.Config.Problems)
	for _, path := range in.Paths {
		chain := p.finder.Chain(path)
		lines = append(lines, p.describePath(path, chain.Rules))
		problems = append(problems, chain.Problems...)
		all, along = append(all, chain.Rules...), append(along, chain.Along...)
	}
	whole, toRead := p.texts(rule.Distinct(all))
	paragraphs := slices.Concat(
		list("The rules for each path, nearest first. The nearer rule wins a conflict.", lines),
		whole,
		list("Read these before you change files there:", toRead),
		list("Before you run one of these commands, read its rule:", p.commandRules(rule.Distinct(along))),
		list("Tell the user that these files have faults, so rules may be missing:", p.faults(problems)),
	)
	return strings.Join(paragraphs, "\n\n"), nil
}

// list returns a paragraph with each item once, or none if there are no items.
func list(opening string, items []string) []string {
	if len(items) == 0 {
		return nil
	}
	for i, item := range items {
		if !slices.Contains(items[:i], item) {
			opening += "\n- " + term.Safe(item)
		}
	}
	return []string{opening}
}

func (p project) describePath(path string, rules []*rule.Rule) string {
	name := p.Rel(p.finder.Resolve(path))
	var names []string
	for _, r := range rules {
		names = append(names, p.Rel(r.Real))
	}
	line := name + ": " + strings.Join(names, ", ")
	switch {
	case len(rules) == 0 && files.IsDir(path):
		line += "none for the whole directory. Name a file, since a rule may apply to some files only"
	case len(rules) == 0:
		line += "none"
	}
	if p.Config.IsSecret(name) || (p.Config.IsSecretDir(name) && files.IsDir(path)) {
		line += ". It is a secret: do not read it"
	}
	return line
}

// texts returns each hard rule whole. A soft rule, and one that does not fit, is named.
func (p project) texts(rules []*rule.Rule) (whole, toRead []string) {
	room := maxRulesBytes
	for _, r := range rules {
		if r.Kind == rule.Hard && len(r.Whole()) <= room {
			whole = append(whole, "=== "+term.Safe(p.Rel(r.Real))+" ===\n"+r.Whole())
			room -= len(r.Whole())
		} else {
			toRead = append(toRead, p.Rel(r.Real)+": "+r.Summary())
		}
	}
	return whole, toRead
}

// commandRules names the rules that a hook would deliver before a command. The server
// sees no command, so this is the model's one chance to hear of them.
func (p project) commandRules(rules []*rule.Rule) (lines []string) {
	for _, r := range rule.PartsOf(rules) {
		if commands := r.Enforced.Of(&keys.OnCommand); len(commands) > 0 {
			lines = append(lines, commands.String()+": "+p.Rel(r.Real))
		}
	}
	return lines
}

func (p project) faults(problems []diag.Problem) (lines []string) {
	for _, fault := range problems {
		lines = append(lines, fmt.Sprintf("%s: %s (%s)", fault.Place(p.Rel(fault.File)), fault.Message, fault.Cure))
	}
	return lines
}
