package guard

import (
	"fmt"
	"slices"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/hook"
	"aireadme/internal/engine/record"
	"aireadme/internal/hookio"
	"aireadme/internal/rule/keys"
	"aireadme/internal/store/journal"
)

// foreseenBreaches returns the enforcing keys that a call would break, those that ask, and the
// rules that would enforce less after it. To bring back what a file lately held breaks none.
func foreseenBreaches(
	ctx *hook.Context, effects hook.Effects, changes *record.Record, reply *hook.Reply,
) []enforce.Finding {
	if effects.Changes == nil {
		return nil
	}
	history := enforce.History{
		Earlier: func(path string) []enforce.Version { return changes.Breaches.Earlier(path, nil) },
	}
	findings := append(effects.Changes.Judge(&history), effects.Changes.Questions(&history)...)
	if err := history.Close(); err != nil {
		reply.Notify(err.Error())
	}
	for _, target := range effects.Changes.Targets() {
		if target.TooLarge() && target.Policy != nil && target.Policy.Lines(target.Path, target.Via).Forbids() {
			reply.Notify(fmt.Sprintf(
				`a write to %s is over %d MB, so it was not searched for forbidden lines first. Run "aireadme check".`,
				ctx.Project().Rel(target.Path), hookio.MaxEditBytes>>20))
		}
	}
	return slices.DeleteFunc(findings, func(f enforce.Finding) bool { return f.Code == enforce.Stub })
}

func refusalOf(ctx *hook.Context, breaches []enforce.Finding) *hook.Verdict {
	if len(breaches) == 0 {
		return nil
	}
	verdict := &hook.Verdict{Force: hook.Refuse, Next: hook.NoWayRound}
	verdict.Points = hook.Points(breaches, func(f enforce.Finding) keys.Words { return wordsFor(ctx, f) })
	for _, f := range breaches[:min(len(breaches), hook.MaxListed)] {
		verdict.Acts = append(verdict.Acts, actOf(ctx, f))
	}
	return verdict
}

// reportUnfollowed tells the user of the unrefused changes to the user's own rules and
// configuration. Those lie outside every project, where the record does not reach.
func reportUnfollowed(ctx *hook.Context, unrefused []enforce.Finding, changes *record.Record, reply *hook.Reply) {
	for _, f := range unrefused {
		if changes.Files.Policy(f.File) == nil {
			reply.NotifySoon("could not refuse a change to " + ctx.Project().Rel(f.File) + ", and " + f.Message + ".")
		}
	}
}

// actOf returns a finding as it is logged, without a verb.
func actOf(ctx *hook.Context, f enforce.Finding) journal.Act {
	act := journal.Act{Rule: f.RuleFile, File: ctx.Project().Rel(f.File), Why: f.Code}
	if f.Key != nil {
		act.Value = journal.Value(f.Key.Name, f.Detail)
	}
	if !f.AboutWholeFile() {
		act.Line = f.Line
	}
	return act
}
