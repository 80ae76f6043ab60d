package deliver

import (
	"slices"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
	"aireadme/internal/store/ledger"
)

// This file is about the rules whose text comes only at certain moments: with a prompt
// that matches, or when their conditions hold.

// rulesFor returns the rules, and the blocks of advice, that the model needs for one access.
func rulesFor(ctx *hook.Context, effects hook.Effects, touch hook.Touch) []*rule.Rule {
	rules := slices.Clone(rulesOf(touch))
	for _, r := range touch.Chain.Along {
		for part := range r.Parts() {
			if part.IsAdvice() && !touch.Chain.Dependency && part.Applies(touch.Chain.Path, touch.Chain.IsDir) {
				rules = append(rules, part)
			}
		}
	}
	if !slices.ContainsFunc(rules, (*rule.Rule).IsConditional) {
		return rules
	}
	call := effects.Changes
	if touch.Observed {
		call = hook.ChangesOf(ctx, []hook.Touch{touch})
	} else if call == nil {
		call = enforce.NewCall(ctx.Finder(), ctx.Project(), nil)
	}
	var history enforce.History
	defer history.Close() // the guard has asked git first, and reports its failure
	return slices.DeleteFunc(rules, func(r *rule.Rule) bool {
		if !call.Meets(r, touch.Chain.Path, &history) {
			return true
		}
		if r.IsConditional() && ctx.Kind() == hookio.BeforeTool && ctx.Host().ContextMax == 0 {
			postpone(ctx, r, touch.Path) // with the result, the change can no longer be seen
		}
		return false
	})
}

// cueByPrompt notes the rules whose on_prompt matches the user's message. They are those
// from the working directory up to the root.
func cueByPrompt(ctx *hook.Context) {
	dir := ctx.Event().Cwd
	matches := func(v keys.Value) bool { return v.MatchesIn(ctx.Event().Text) }
	for _, r := range rule.PartsOf(ctx.Finder().Chain(dir).Along) {
		isCued := slices.ContainsFunc(r.Enforced.Of(&keys.OnPrompt), matches)
		if isCued && ctx.FromUser() && r.Holds(keys.Situation{Branch: enforce.BranchAt(dir)}) {
			postpone(ctx, r, dir)
		}
	}
}

// postpone has a rule of a path's chain sent with the first reply that can carry text.
func postpone(ctx *hook.Context, r *rule.Rule, path string) {
	if cue := (ledger.Cue{Rule: r.Name(), Path: path}); !slices.Contains(ctx.Outbox().Cues, cue) {
		ctx.Outbox().Cues = append(ctx.Outbox().Cues, cue)
	}
}

// takeCuedNeeds adds the postponed rules to the needs.
func takeCuedNeeds(ctx *hook.Context, needs []*neededRule) []*neededRule {
	for _, cue := range ctx.Outbox().Cues {
		chain := ctx.Finder().Chain(cue.Path)
		for _, r := range rule.PartsOf(chain.Along) {
			if r.Name() != cue.Rule {
				continue
			}
			var n *neededRule
			needs, n = withNeed(ctx, needs, r, chain.Project)
			n.op, n.isCued = max(n.op, hookio.Read), true
		}
	}
	ctx.Outbox().Cues = nil
	return needs
}
