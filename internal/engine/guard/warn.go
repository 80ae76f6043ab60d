package guard

import (
	"slices"
	"strings"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/hook"
	"aireadme/internal/engine/record"
	"aireadme/internal/rule/keys"
	"aireadme/internal/store"
	"aireadme/internal/store/journal"
)

// This file is for the rules with "enforce: warn". They stop nothing, and the model hears once
// of each command or line that goes against one.

type warning struct {
	id    string
	words keys.Words
	act   journal.Act
}

// Warn tells the model of the foreseen findings that only warn, and of the commands that
// such a rule matches. A call that does not run needs no warning.
func Warn(ctx *hook.Context, effects hook.Effects, foreseen []enforce.Finding, reply *hook.Reply) {
	warnings := warningsOf(ctx, foreseen)
	for _, match := range effects.Matches {
		if key := match.Value.Key; match.Rule.Warns && (key == &keys.ForbidCommands || key.Asks) {
			id := store.Digest(match.Rule.Path, key.Name, match.Value.Text)
			warnings = append(warnings, warning{id, match.Words(), match.Act(journal.Reported)})
		}
	}
	if !reply.Refused() {
		tellWarnings(ctx, warnings, reply)
	}
}

// warnOfLanded tells the model of the changes that were found to go against a rule that only warns.
func warnOfLanded(ctx *hook.Context, breaches []record.Breach, reply *hook.Reply) {
	var findings []enforce.Finding
	for _, b := range breaches {
		findings = append(findings, b.Finding)
	}
	tellWarnings(ctx, warningsOf(ctx, findings), reply)
}

func warningsOf(ctx *hook.Context, findings []enforce.Finding) (warnings []warning) {
	const most = 100
	for _, f := range findings {
		if f.OnlyWarns() && len(warnings) < most {
			warnings = append(warnings, warning{record.IDOf(f), wordsFor(ctx, f), actOf(ctx, f)})
		}
	}
	return warnings
}

func tellWarnings(ctx *hook.Context, warnings []warning, reply *hook.Reply) {
	warnings = slices.DeleteFunc(warnings, func(w warning) bool { return ctx.Agent().Heard.Has(w.id) })
	if len(warnings) == 0 {
		return
	}
	points := hook.Points(warnings, func(w warning) keys.Words {
		w.words.Advice = "" // the change may be the user's own, and may stay
		return w.words
	})
	text := hook.Speaker + " warns, and stops nothing:\n" + hook.Facts(points) +
		"\nIf that is your doing, follow the rule unless you have a reason not to."
	// It goes with this reply if that has room, and else with the next.
	ctx.Outbox().Postponed = strings.TrimSpace(ctx.Outbox().Postponed + hook.Paragraph + text)
	for i, w := range warnings {
		ctx.Agent().Heard.Add(w.id)
		if w.act.Verb = journal.Reported; i < hook.MaxListed {
			reply.Log(w.act)
		}
	}
}
