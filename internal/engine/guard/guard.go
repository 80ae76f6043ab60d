// Package guard holds the steps that keep a call within bounds: rewrites of
// commands, the secrets guard, and the enforcing keys of rules.
//
// What can be foreseen is refused before the call. What cannot, or what the host
// cannot refuse, is reported after it. Package enforce gives the verdicts.
package guard

import (
	"aireadme/internal/engine/observe"
	"aireadme/internal/engine/step"
)

// Prompt keeps back a message of the user that would put a secret in the context.
func Prompt(ctx *step.Context, effects step.Effects, reply *step.Reply) {
	file := ctx.Ledger().SecretInHistory()
	if file != "" {
		withholdLaterPrompt(ctx, file, reply)
		return
	}
	withholdSecrets(ctx, effects, reply)
	if !reply.Aborted() {
		ctx.Agent().ClearBaselines() // the user may have edited files since the last turn
		takeAnswer(ctx)
		warnOfEndings(ctx, reply)
	}
}

// Before refuses a call that would read or stage a secret, change trust, switch the hook
// off or break a rule. It puts to the user one that needs consent.
func Before(ctx *step.Context, effects step.Effects, reply *step.Reply) {
	withholdSecrets(ctx, effects, reply)
	if !reply.Aborted() && !reply.Refused() {
		refuseStagedSecrets(ctx, effects, reply)
	}
	if reply.Aborted() {
		return
	}
	refuseTrust(ctx, effects, reply)
	if !reply.Refused() {
		refuseCommands(ctx, effects, reply)
	}
	if reply.Refused() || reply.Aborted() {
		return
	}
	call := changesOf(ctx, effects)
	refuseSwitchingOff(ctx, effects, call, reply)
	if reply.Refused() || reply.Aborted() {
		return
	}
	refuseBreaches(ctx, call, reply)
	if !reply.Refused() {
		askUser(ctx, effects, call, reply)
	}
}

// After has the model put right what Before could not refuse or foresee.
func After(ctx *step.Context, effects step.Effects, seen observe.Report, reply *step.Reply) {
	spendConsent(ctx, effects)
	reportTrust(ctx, effects, reply)
	reportSwitchingOff(ctx, effects, reply)
	stubs := reportBreaches(ctx, effects, seen, reply)
	stubs = append(stubs, reportObserved(ctx, seen.Breaches, reply)...)
	reportStubs(ctx, stubs, reply)
	if writesEarly(ctx) {
		recordReadFiles(ctx, effects)
	}
	warnOfEndings(ctx, reply)
}

// Stop has a breach that still stands put right, or tells the user of it.
func Stop(ctx *step.Context, seen observe.Report, reply *step.Reply) {
	reportAtEnd(ctx, seen.Breaches, reply)
	ctx.Agent().ClearBaselines() // the user may edit files between turns
}
