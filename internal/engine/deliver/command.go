package deliver

import (
	"slices"

	"aireadme/internal/engine/step"
	"aireadme/internal/hookio"
	"aireadme/internal/rule/keys"
)

// withCommandNeeds adds the rules whose on_command matches a command of the call. A command waits for
// its rule just as a write does.
func withCommandNeeds(ctx *step.Context, effects step.Effects, needs []*neededRule) []*neededRule {
	for _, match := range effects.Matches {
		if match.Value.Key != &keys.OnCommand {
			continue
		}
		entry := track(ctx, match.Rule)
		i := slices.IndexFunc(needs, func(n *neededRule) bool { return n.entry == entry })
		if i < 0 {
			i = len(needs)
			needs = append(needs, &neededRule{rule: match.Rule, entry: entry, settings: &match.Project.Config.Rules})
		}
		n := needs[i]
		if !n.op.Changes() {
			n.op, n.file, n.command = hookio.Write, "", match.Value.Text
		}
	}
	return needs
}

// subject returns the file or the command pattern for which the rule is needed.
func (n *neededRule) subject() string {
	if n.command != "" {
		return "`" + n.command + "`"
	}
	return n.file
}

// action returns what the model has done that the rule is about.
func (n *neededRule) action() string {
	if n.command != "" {
		return "you ran " + n.subject()
	}
	return "your change to " + n.file
}
