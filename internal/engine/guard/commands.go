package guard

import (
	"slices"

	"aireadme/internal/engine/hook"
	"aireadme/internal/rule/keys"
	"aireadme/internal/store/journal"
)

// forbiddenCommands keeps a forbidden command from running. What it does cannot be undone.
func forbiddenCommands(effects hook.Effects) *hook.Verdict {
	verdict := &hook.Verdict{
		Force: hook.Prevent, Next: hook.NoWayRound, UsersAdvice: "The agent must do without that command.",
	}
	for _, match := range effects.Matches {
		act := match.Act(journal.Refused)
		if match.Value.Key == &keys.ForbidCommands && !match.Rule.Warns && !slices.Contains(verdict.Acts, act) {
			verdict.Points, verdict.Acts = append(verdict.Points, match.Words()), append(verdict.Acts, act)
		}
	}
	if verdict.Points == nil {
		return nil
	}
	return verdict
}
