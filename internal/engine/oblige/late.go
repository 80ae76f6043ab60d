package oblige

import (
	"time"

	"aireadme/internal/engine/step"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

// This file is for a host that writes down how a command ended only after the hook
// has had its result. A run meets its step at once, so that a commit in the same
// message is not blamed, and the step opens again if the run turns out to have failed.

// confirmSteps judges the runs whose end the host has written down by now.
func confirmSteps(ctx *step.Context, reply *step.Reply) {
	lateResult := ctx.Event().LateResult
	record := ctx.Ledger().Obligations()
	for _, s := range record.Steps() {
		if lateResult == nil || s.Unconfirmed.File == "" {
			continue
		}
		call, known := lateResult(time.Unix(0, s.Unconfirmed.RanAt))
		if !known {
			continue
		}
		s.File = s.Unconfirmed.File
		record.SetUnconfirmed(s.ID, ledger.UnconfirmedRun{})

		effects := step.EffectsOfCall(ctx, call, reply)
		passed := true
		for i, command := range effects.Commands {
			if runs(ctx, command, s) {
				passed = isPass(ctx, call.Commands[effects.LineOf[i]].Outcome, command, s, reply)
			}
		}
		if passed {
			logStep(ctx, journal.Met, s, reply)
		} else {
			record.CallForStep(s.ID, s.File, ctx.Arrived().UnixNano())
			record.AddCause(s.ID, ledger.Cause{Path: s.File})
		}
	}
}
