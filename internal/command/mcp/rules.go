package mcp

import (
	"encoding/json"
	"errors"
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
func runRules(p project, arguments json.RawMessage) (string, error) {
	var input struct {
		Paths []string `json:"paths"`
	}
	if err := decode(arguments, &input); err != nil {
		return "", err
	}
	if len(input.Paths) == 0 {
		return "", diag.WithHint(errors.New("no path was given"), "name the files that you are about to change")
	}
	paths, err := p.resolve(input.Paths...)
	if err != nil {
		return "", err
	}

	p.finder.WithUserRules()
	var lines []string
	var all, along []*rule.Rule
	problems := slices.Clone(p.Config.Problems)
	for _, path := range paths {
		chain := p.finder.Chain(path)
		lines = append(lines, "- "+p.describePath(path, chain.Rules))
		problems = append(problems, chain.Problems...)
		all = withNew(all, chain.Rules)
		along = withNew(along, chain.Along)
	}
	opening := "The rules for each path, nearest first. The nearer rule wins a conflict.\n" + strings.Join(lines, "\n")
	paragraphs := slices.Concat([]string{opening}, p.texts(all), p.commandRules(along), p.warnings(problems))
	return strings.Join(paragraphs, "\n\n"), nil
}

// withNew adds the rules whose files are not in a list yet.
func withNew(list, rules []*rule.Rule) []*rule.Rule {
	for _, r := range rules {
		if !slices.ContainsFunc(list, func(have *rule.Rule) bool { return have.Real == r.Real }) {
			list = append(list, r)
		}
	}
	return list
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
	if p.Config.IsSecret(name) {
		line += ". It is a secret: do not read it"
	}
	return term.Safe(line)
}

// texts returns each hard rule whole. A soft rule, and one that does not fit, is named.
func (p project) texts(rules []*rule.Rule) (paragraphs []string) {
	var toRead []string
	room := maxRulesBytes
	for _, r := range rules {
		name := term.Safe(p.Rel(r.Real))
		if r.Kind == rule.Hard && len(r.Whole()) <= room {
			paragraphs = append(paragraphs, "=== "+name+" ===\n"+r.Whole())
			room -= len(r.Whole())
		} else {
			toRead = append(toRead, "- "+name+": "+r.Summary())
		}
	}
	if len(toRead) > 0 {
		paragraphs = append(paragraphs, "Read these before you change files there:\n"+strings.Join(toRead, "\n"))
	}
	return paragraphs
}

// commandRules names the rules that a hook would deliver before a command. The server
// sees no command, so this is the model's one chance to hear of them.
func (p project) commandRules(rules []*rule.Rule) []string {
	var lines []string
	for _, r := range rule.PartsOf(rules) {
		if commands := r.Enforced.Of(&keys.OnCommand); len(commands) > 0 {
			lines = append(lines, term.Safe(fmt.Sprintf("- %s: %s", commands, p.Rel(r.Real))))
		}
	}
	if len(lines) == 0 {
		return nil
	}
	return []string{"Before you run one of these commands, read its rule:\n" + strings.Join(lines, "\n")}
}

func (p project) warnings(problems []diag.Problem) []string {
	var lines []string
	for _, problem := range problems {
		line := fmt.Sprintf("- %s: %s (%s)", problem.Place(p.Rel(problem.File)), problem.Message, problem.Cure)
		if !slices.Contains(lines, term.Safe(line)) {
			lines = append(lines, term.Safe(line))
		}
	}
	if len(lines) == 0 {
		return nil
	}
	const opening = "Tell the user that these files have faults, so rules may be missing:\n"
	return []string{opening + strings.Join(lines, "\n")}
}
