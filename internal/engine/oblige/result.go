package oblige

import (
	"slices"

	"aireadme/internal/engine/step"
	"aireadme/internal/hookio"
	"aireadme/internal/shell"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

// This file goes through a call that has run, in the order of its commands.

// followSteps raises and meets steps as the call's changes and commands follow
// one another.
func followSteps(ctx *step.Context, effects step.Effects, changes []step.Touch, reply *step.Reply) {
	order := orderOf(effects.Commands, changes)
	for _, touch := range order.first {
		callForSteps(ctx, touch, reply)
	}
	for i, command := range effects.Commands {
		if landedCommit(ctx, effects, i) {
			closeCommitSteps(ctx, command, reply)
		}
		for _, touch := range order.byCommand[i] {
			callForSteps(ctx, touch, reply)
		}
		for _, s := range ctx.Ledger().Obligations().Steps() {
			if runs(ctx, command, s) {
				recordRun(ctx, effects, i, s, reply)
			}
		}
	}
	for _, touch := range order.observed {
		callForSteps(ctx, touch, reply)
	}
	if len(order.observed) > 0 {
		reportUnforeseenSkip(ctx, effects, reply)
	}
}

// reportUnforeseenSkip speaks up if a script's changes went into a commit of the same
// call, as in "./fix.sh && git commit". Nobody knew of them in time to stop it.
func reportUnforeseenSkip(ctx *step.Context, effects step.Effects, reply *step.Reply) {
	for i, command := range effects.Commands {
		before, after := effects.Commands[:i], effects.Commands[i+1:]
		if landedCommit(ctx, effects, i) && changesUnseen(ctx, before) && !changesUnseen(ctx, after) {
			reportSkipped(ctx, skippedBy(ctx, command, reply), reply)
		}
	}
}

// An order sorts the changes of a call by when they are made.
type order struct {
	// first has those that precede every command, as a file tool's do.
	first []step.Touch
	// byCommand has those of each command, by its index.
	byCommand map[int][]step.Touch
	// observed has those whose place among the commands is not known.
	observed []step.Touch
}

func orderOf(commands []shell.Command, changes []step.Touch) order {
	byPath := map[string][]int{}
	for i, command := range commands {
		for _, path := range command.Changes {
			byPath[path] = append(byPath[path], i)
		}
	}
	o := order{byCommand: map[int][]step.Touch{}}
	for _, touch := range changes {
		switch {
		case touch.Observed:
			o.observed = append(o.observed, touch)
		case byPath[touch.Path] == nil:
			o.first = append(o.first, touch)
		default:
			for _, i := range byPath[touch.Path] {
				o.byCommand[i] = append(o.byCommand[i], touch)
			}
		}
	}
	return o
}

// outcomeOf returns how the line ended that holds the command with this index.
func outcomeOf(ctx *step.Context, effects step.Effects, index int) hookio.Outcome {
	if ctx.Call().Failed {
		return hookio.Failed
	}
	return ctx.Call().Commands[effects.LineOf[index]].Outcome
}

// isPass reports whether a run of a step has passed, and tells the model if that cannot be
// seen. Where the host does not tell how a command ended, that it ran is all that can be asked.
func isPass(ctx *step.Context, outcome hookio.Outcome, command shell.Command, s ledger.Step, reply *step.Reply) bool {
	passed := outcome == hookio.Untold || (outcome == hookio.Passed && command.Proven)
	if !passed && outcome != hookio.Failed && s.File != "" {
		tellUnproven(ctx, s, reply)
	}
	return passed
}

// recordRun meets a step if its run has passed.
func recordRun(ctx *step.Context, effects step.Effects, index int, s ledger.Step, reply *step.Reply) {
	record := ctx.Ledger().Obligations()
	if !isPass(ctx, outcomeOf(ctx, effects, index), effects.Commands[index], s, reply) {
		return
	}
	switch {
	case s.File == "":
	case ctx.Event().LateResult != nil:
		record.SetUnconfirmed(s.ID, ledger.UnconfirmedRun{File: s.File, RanAt: ctx.Arrived().UnixNano()})
	default:
		logStep(ctx, journal.Met, s, reply)
	}
	record.CloseStep(s.ID)
	if !changesUnseen(ctx, effects.Commands[index+1:]) {
		record.RecordPass(s.ID, ctx.Arrived().UnixNano())
	}
}

// changesUnseen reports whether any of the commands, other than a step, may change
// files that are not listed.
func changesUnseen(ctx *step.Context, commands []shell.Command) bool {
	steps := ctx.Ledger().Obligations().Steps()
	return slices.ContainsFunc(commands, func(command shell.Command) bool {
		isStep := slices.ContainsFunc(steps, func(s ledger.Step) bool { return runs(ctx, command, s) })
		return command.Opaque && !command.Commits && !isStep
	})
}

// tellUnproven says, once while a step is due, why its run does not count.
func tellUnproven(ctx *step.Context, s ledger.Step, reply *step.Reply) {
	id := "unproven/" + dueID(s)
	if !ctx.Agent().HeardOf(id) && reply.Tell(unprovenWords(s.Pattern)) {
		ctx.Agent().RecordHeardOf(id)
	}
}

func landedCommit(ctx *step.Context, effects step.Effects, index int) bool {
	return effects.Commands[index].Commits && outcomeOf(ctx, effects, index) != hookio.Failed
}

// closeCommitSteps ends the steps that a commit has passed by. A host that can
// refuse has had them let go before the call.
func closeCommitSteps(ctx *step.Context, commit shell.Command, reply *step.Reply) {
	skipped := skippedBy(ctx, commit, reply)
	if !ctx.Host().Refuses() {
		reportSkipped(ctx, skipped, reply)
	}
	for _, o := range skipped {
		ctx.Ledger().Obligations().CloseStep(o.stepID)
	}
}

func skippedBy(ctx *step.Context, commit shell.Command, reply *step.Reply) []obligation {
	reviewSteps(ctx, reply)
	return stoppingCommit(ctx, commit, dueSteps(ctx))
}

// reportSkipped has the model make up for the steps, and tells the user.
func reportSkipped(ctx *step.Context, skipped []obligation, reply *step.Reply) {
	if len(skipped) > 0 {
		reply.Tell(skippedWords(skipped))
		letGo(ctx, committing, skipped, reply)
	}
}

// recordCommits starts afresh with the files that a commit has settled.
func recordCommits(ctx *step.Context, effects step.Effects) {
	for i, command := range effects.Commands {
		if landedCommit(ctx, effects, i) {
			ctx.Ledger().Obligations().RecordCommit(func(path string) bool { return mayCommit(ctx, command, path) })
		}
	}
}
