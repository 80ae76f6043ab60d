package deliver

import (
	"strings"

	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
	"aireadme/internal/shell"
)

// withCommandNeeds adds the rules whose on_command matches a command of the call. A command waits for
// its rule just as a write does.
func withCommandNeeds(ctx *hook.Context, effects hook.Effects, needs []*neededRule) []*neededRule {
	needs = withMatches(ctx, needs, effects.Matches, hookio.Write)
	return withMatches(ctx, needs, comingMatches(ctx, effects), hookio.Read)
}

// withMatches adds the rules of some matches of on_command, as an operation on a file would need them.
func withMatches(ctx *hook.Context, needs []*neededRule, matches []hook.Match, op hookio.Op) []*neededRule {
	for _, match := range matches {
		if match.Value.Key != &keys.OnCommand {
			continue
		}
		var n *neededRule
		needs, n = withNeed(ctx, needs, match.Rule, match.Project)
		n.isCued = n.isCued || match.Rule.Warns || (match.Rule.Line > 0 && match.Rule.Kind == rule.Soft)
		if n.op < op {
			n.op, n.file, n.command, n.typed = op, "", match.Value.Text, strings.Join(match.Command.Words, " ")
		}
	}
	return needs
}

// comingMatches returns, once a file has changed, the patterns that a plain commit or push
// would match. Their rules come now, so that those commands need not be held.
func comingMatches(ctx *hook.Context, effects hook.Effects) []hook.Match {
	if ctx.Kind() != hookio.AfterTool || ctx.InSubagent() || len(effects.Landed(ctx)) == 0 {
		return nil
	}
	dir := ctx.Event().Cwd
	commands := []shell.Command{
		{Words: []string{"git", "commit"}, Dir: dir},
		{Words: []string{"git", "push"}, Dir: dir},
	}
	return hook.MatchCommands(ctx, commands, hook.NewReply(ctx))
}

// subject returns the file or the command for which the rule is needed.
func (n *neededRule) subject() string {
	if n.command != "" {
		return "`" + n.typed + "`"
	}
	return n.file
}

// action returns what the model has done that the rule is about.
func (n *neededRule) action() string {
	if n.command != "" {
		return "you ran `" + n.command + "`"
	}
	return "your change to " + n.file
}
