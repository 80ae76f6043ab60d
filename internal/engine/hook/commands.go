package hook

import (
	"path/filepath"
	"strings"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
	"aireadme/internal/shell"
	"aireadme/internal/store/journal"
	"aireadme/internal/walk"
)

// A Match is one of a call's commands, and a rule's pattern that matches it.
type Match struct {
	Command shell.Command
	Value   keys.Value
	Rule    *rule.Rule
	// Project is the one whose rules govern the command.
	Project *walk.Project
}

// MatchCommands tries the command patterns of the rules on the call's commands.
// A command is under every rule from its directory up to the root, whatever files
// those rules are about. Outside any project it is under the rules of the root.
func MatchCommands(ctx *Context, commands []shell.Command, reply *Reply) []Match {
	var matches []Match
	chains := map[string]walk.Chain{}
	for i, command := range commands {
		chain, known := chains[command.Dir]
		if !known {
			chain = chainOfCommands(ctx, command.Dir)
			chains[command.Dir] = chain
			reportBadPatterns(chain, reply)
		}
		for _, r := range rule.PartsOf(chain.Along) {
			for _, value := range r.Enforced {
				// The conditions of a step are about the change that calls for it.
				if Catches(r, value, command, chain.Project.Root) &&
					(value.Key.IsStep || r.Holds(keys.Situation{Branch: branchFor(commands[:i+1])})) {
					matches = append(matches, Match{Command: command, Value: value, Rule: r, Project: chain.Project})
				}
			}
		}
	}
	return matches
}

// Catches reports whether a value of a rule is a pattern that matches a command, and the rule does not excuse it.
// Outside the project's root, as after "cd /tmp", an operand also stands for its whole path.
func Catches(r *rule.Rule, value keys.Value, command shell.Command, root string) bool {
	if value.Key.Syntax != keys.Commands || !command.Matches(value.Pattern) {
		return false
	}
	outside := ""
	if _, inside := files.Rel(root, command.Dir); !inside && !command.DirUnknown {
		outside = filepath.ToSlash(command.Dir)
	}
	return !r.Enforced.ExcuseCommand(value, command.Words, outside)
}

func chainOfCommands(ctx *Context, dir string) walk.Chain {
	chain := ctx.Finder().Chain(dir)
	if chain.Project != nil {
		return chain
	}
	return ctx.Finder().Chain(ctx.Project().Root)
}

// reportBadPatterns tells the user of the patterns that could not be tried.
func reportBadPatterns(chain walk.Chain, reply *Reply) {
	for _, problem := range chain.Problems {
		if problem.Code == diag.BadPattern {
			reportEach(chain.Project, []diag.Problem{problem}, reply)
		}
	}
}

// Words returns what the model or the user is told of the match.
func (m Match) Words() keys.Words {
	facts := m.Rule.Cite(m.Value)
	facts.Command = strings.Join(m.Command.Words, " ")
	return m.Value.Key.Tell(facts)
}

// Act returns the match as it is logged.
func (m Match) Act(verb journal.Verb) journal.Act {
	return journal.Act{Verb: verb, Rule: m.Rule.Path, Why: journal.Value(m.Value.Key.Name, m.Value.Text)}
}
