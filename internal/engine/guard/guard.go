// Package guard holds the handlers that keep a call within bounds: rewrites of
// commands, the secrets guard, and the enforcing keys of rules.
//
// What can be foreseen is refused before the call. What cannot, or what the host
// cannot refuse, is reported after it. Package enforce says what breaks a rule, and
// package record whose change that is.
package guard

import (
	"slices"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/hook"
	"aireadme/internal/engine/record"
)

// Prompt keeps back a message of the user that would put a secret in the context.
func Prompt(ctx *hook.Context, effects hook.Effects, reply *hook.Reply) {
	if !reply.Apply(secretInPrompt(ctx, effects, reply)) {
		takeAnswer(ctx)
		warnOfEndings(ctx, reply)
	}
}

// Before stops a call that would read or stage a secret, change trust, switch the hook
// off or break a rule, and puts to the user one that needs consent. It returns what the
// call will break because the host cannot refuse it or the user agrees, and what only warns.
func Before(
	ctx *hook.Context, effects hook.Effects, changes *record.Record, reply *hook.Reply,
) (unrefused, warnings []enforce.Finding) {
	stopped := reply.Refused() ||
		reply.Apply(exposedSecret(ctx, effects)) ||
		reply.Apply(stagedSecret(ctx, effects, reply)) ||
		reply.Apply(changeOfTrust(effects)) ||
		reply.Apply(forbiddenCommands(effects)) ||
		reply.Apply(switchingOff(ctx, effects))
	if stopped {
		return nil, nil
	}
	var breaches, asked []enforce.Finding
	for _, f := range foreseenBreaches(ctx, effects, changes, reply) {
		switch {
		case f.OnlyWarns():
			warnings = append(warnings, f)
		case (f.Key != nil && f.Key.Asks) || (f.NeedsConsent() && reply.CanRefuse()):
			asked = append(asked, f)
		default:
			breaches = append(breaches, f)
		}
	}
	if reply.Apply(refusalOf(ctx, breaches)) || reply.Apply(needOfConsent(ctx, effects, asked)) {
		return nil, nil
	}
	reportUnfollowed(ctx, breaches, changes, reply)
	loosened := slices.DeleteFunc(asked, func(f enforce.Finding) bool { return !f.NeedsConsent() })
	return append(breaches, loosened...), warnings
}

// BeforeGate stops a commit, or a tool that ends the turn, for what earlier calls have broken.
func BeforeGate(ctx *hook.Context, effects hook.Effects, changes *record.Record, news record.News, reply *hook.Reply) {
	if ctx.Call().Finishes && reply.CanContinue() {
		Stop(ctx, changes, news, reply)
	} else if reply.CanRefuse() && !hook.FollowsHold(ctx, effects) {
		stopCommit(ctx, effects, changes, reply)
		report(ctx, changes, news, reply)
	}
}

// After tells the model what Before could not refuse or foresee.
func After(ctx *hook.Context, effects hook.Effects, changes *record.Record, news record.News, reply *hook.Reply) {
	spendConsent(ctx, effects)
	reply.Apply(changeOfTrust(effects))
	reportSwitchingOff(ctx, effects, reply)
	report(ctx, changes, news, reply)
	warnOfEndings(ctx, reply)
}
