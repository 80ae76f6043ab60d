// Package draft makes the prompt with which the user's own agent turns a project's
// instructions into checks. The plugin's command and skill get the same text by running it.
package draft

import (
	_ "embed" // for the prompt
	"fmt"
	"slices"
	"strings"

	"aireadme/internal/command/adopt"
	"aireadme/internal/command/explain"
	"aireadme/internal/config"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/term"
	"aireadme/internal/rule"
	"aireadme/internal/walk/scan"
)

//go:embed draft.md
var lesson string

// maxBytes keeps the prompt within one argument of a command line, which may have 32,000
// characters on Windows, and within what an agent is shown of a command's output.
const maxBytes = 28_000

// Prompt returns the lesson, and what there is to do in the rule files at or below an absolute path.
func Prompt(tree *scan.Tree, path string) string {
	var text strings.Builder
	text.WriteString(lesson + "\n## This project\n\n")
	rules, _ := tree.Rules()
	if proposal := adopt.Propose(tree, []explain.Host{{}}); proposal != nil {
		text.WriteString("First run `aireadme init --adopt`, without which aireadme does not read all of the files " +
			"below. If it finds no agent, add `--host` with your own name.\n")
		for _, source := range proposal.Taken {
			rules = append(rules, source.Rules...)
		}
	}
	if !tree.Project.Config.Requires(config.BlocksVersion) {
		fmt.Fprintf(&text, "Blocks need `min_version = %q` as the first line of `%s` at the root, so write that.\n",
			config.BlocksVersion, config.Name)
	}
	rules = slices.DeleteFunc(rules, func(r *rule.Rule) bool {
		return r.Manual || r.Text() == "" || !files.Within(path, r.Real)
	})
	slices.SortFunc(rules, func(a, b *rule.Rule) int { return strings.Compare(a.Path, b.Path) })
	rules = slices.CompactFunc(rules, func(a, b *rule.Rule) bool { return a.Path == b.Path })
	if len(rules) == 0 {
		fmt.Fprintf(&text, noInstructions, term.Safe(tree.Project.Rel(path)))
	} else {
		text.WriteString("Work on these files. Below each are orders that have no block yet.\n")
		text.WriteString(listing(rules, maxBytes-text.Len()))
	}
	return text.String()
}

const noInstructions = `There is no instruction file in "%s" yet, so write the sentences too. Look for
evidence in the contributing guide, the linters' and CI's settings, generated code, and fixes that recur in
"git log". Pick five directories at most where a capable newcomer would go wrong, and give each a short
_ai_readme_hard.md. Write down nothing that you only suppose, and report the evidence.
`

// listing names each file with its orders that have no check. Each file has a fair share of the
// room, and leaves what it does not need to the files after it.
func listing(rules []*rule.Rule, room int) string {
	const leftOut = "\nAnd %s more. Run `aireadme draft DIRECTORY` for one part of the project at a time.\n"
	const longestOrder, lastLines = 160, 200
	room -= lastLines // for those that say what is left out
	var text strings.Builder
	for i, r := range rules {
		unchecked, all := r.UncheckedOrders()
		share := text.Len() + (room-text.Len())/(len(rules)-i)
		head := fmt.Sprintf("\n%s: %d of %s checked\n", term.Safe(r.Path), all-len(unchecked), term.Count(all, "order"))
		if text.Len()+len(head) > room {
			fmt.Fprintf(&text, leftOut, term.Count(len(rules)-i, "file"))
			break
		}
		text.WriteString(head)
		for j, order := range unchecked {
			line := "- " + term.Clip(order, longestOrder) + "\n"
			if text.Len()+len(line) > share {
				fmt.Fprintf(&text, "- and %d more\n", len(unchecked)-j)
				break
			}
			text.WriteString(line)
		}
	}
	return text.String()
}
