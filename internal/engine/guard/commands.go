package guard

import (
	"cmp"
	"slices"

	"aireadme/internal/engine/step"
	"aireadme/internal/rule/keys"
	"aireadme/internal/store/journal"
)

// forbiddenCommands keeps a forbidden command from running. What it does cannot be undone.
func forbiddenCommands(effects step.Effects) *step.Verdict {
	var reasons []string
	var acts []journal.Act
	var headline string
	for _, match := range effects.Matches {
		if match.Value.Key != &keys.ForbidCommands {
			continue
		}
		if reason := match.Words().Refusal; !slices.Contains(reasons, reason) {
			reasons, acts = append(reasons, reason), append(acts, match.Act(journal.Refused))
			headline = cmp.Or(headline, headlineForCommand(match))
		}
	}
	if reasons == nil {
		return nil
	}
	return &step.Verdict{
		Force: step.Prevent, Acts: acts,
		Refusal: headline + step.Speaker + " refused this command. No part of it ran, and a retry will be refused too.\n" +
			step.Lines(reasons) + "\nDo not work around this. If the task cannot be done otherwise, tell the user.",
		Cause:       "a call was about to run a forbidden command.\n" + step.Lines(reasons) + "\n",
		Advice:      "Another such call would end it again.",
		UsersAdvice: "The agent must do without that command.",
	}
}
