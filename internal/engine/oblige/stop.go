package oblige

import (
	"path/filepath"
	"slices"
	"strconv"

	"aireadme/internal/engine/step"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
	"aireadme/internal/rule/keys"
	"aireadme/internal/shell"
	"aireadme/internal/store"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

// This file stops a commit or the end of a turn, and lets go.

// maxStops is how often one commit, or the end of one turn, is stopped. The count
// belongs to the attempt and not to an obligation, so that obligations which raise
// one another cannot keep it up.
const maxStops = 2

// stopCommit refuses a call if an obligation would be open at one of its commits.
func stopCommit(ctx *step.Context, effects step.Effects, reply *step.Reply) {
	if !slices.ContainsFunc(effects.Commands, func(command shell.Command) bool { return command.Commits }) {
		return
	}
	open := openAtCommit(ctx, effects, reply)
	// With no record of the refusal, the retry would look like a first attempt.
	if len(open) == 0 || !ctx.ReserveLedger(reply, 1) {
		return
	}
	// A second registration of the hook must give the same answer, and count nothing.
	isFirstVisit := ctx.ClaimOnce("commit")
	message := ctx.Event().Agent + "/" + strconv.Itoa(ctx.Message().Number)
	switch {
	case !isFirstVisit && !ctx.WasRefused():
	case !isFirstVisit || ctx.Ledger().Obligations().StopCommit(message, digestOfCommands(ctx), maxStops):
		reply.Refuse(commitWords(open))
		recordStop(ctx, journal.Refused, open, reply)
	default:
		letGo(ctx, committing, open, reply)
	}
}

func digestOfCommands(ctx *step.Context) string {
	var texts []string
	for _, command := range ctx.Call().Commands {
		texts = append(texts, command.Text)
	}
	return store.Digest(texts...)
}

// openAtCommit plays a call through, and returns the obligations that are open at
// the first of its commits that has any.
func openAtCommit(ctx *step.Context, effects step.Effects, reply *step.Reply) []obligation {
	base := "HEAD"
	if slices.ContainsFunc(effects.Commands, func(command shell.Command) bool { return command.Amends }) {
		base = "HEAD^"
	}
	reviewSteps(ctx, reply)
	reviewDebts(ctx, base, reply)
	order := orderOf(effects.Commands, comingChanges(effects))
	plan := newPlan(ctx)
	for _, path := range ctx.Agent().AwaitedChanges() {
		plan.change(touchOf(ctx, path))
	}
	coming := order.first
	for _, touch := range order.first {
		plan.change(touch)
	}
	for i, command := range effects.Commands {
		if command.Commits {
			open := slices.Concat(plan.dueAt(command), debtsAfter(ctx, coming))
			stopping := stoppingCommit(ctx, command, open)
			if len(stopping) > 0 {
				return stopping
			}
		}
		for _, touch := range order.byCommand[i] {
			plan.change(touch)
			coming = append(coming, touch)
		}
		plan.run(i, command)
	}
	return nil
}

// A plan is the steps that are due at one place in a call that has yet to run.
type plan struct {
	ctx *step.Context
	due []*plannedStep
}

type plannedStep struct {
	obligation
	step ledger.Step
	// runs has the index of each command that has run the step since it became due.
	runs []int
}

func newPlan(ctx *step.Context) *plan {
	p := &plan{ctx: ctx}
	steps := ctx.Ledger().Obligations().Steps()
	for _, o := range dueSteps(ctx) {
		i := slices.IndexFunc(steps, func(s ledger.Step) bool { return s.ID == o.stepID })
		p.due = append(p.due, &plannedStep{obligation: o, step: steps[i]})
	}
	return p
}

func (p *plan) change(touch step.Touch) {
	for _, file := range filesUnderSteps(p.ctx, touch) {
		for _, d := range demandsOf(file.Path, file.Chain) {
			i := slices.IndexFunc(p.due, func(s *plannedStep) bool { return s.stepID == d.step.ID })
			if i >= 0 {
				p.due[i].runs = nil
				continue
			}
			d.step.File = file.Path
			p.due = append(p.due, &plannedStep{obligation: d.obligation(p.ctx, d.step), step: d.step})
		}
	}
}

func (p *plan) run(index int, command shell.Command) {
	for _, s := range p.due {
		if runs(p.ctx, command, s.step) {
			s.runs = append(s.runs, index)
		}
	}
}

// dueAt leaves out the steps without whose success the commit would not run.
func (p *plan) dueAt(commit shell.Command) (due []obligation) {
	for _, s := range p.due {
		if !slices.ContainsFunc(s.runs, commit.Needs) {
			due = append(due, s.obligation)
		}
	}
	return due
}

// stoppingCommit returns those of the open obligations that a commit must wait for.
func stoppingCommit(ctx *step.Context, commit shell.Command, open []obligation) []obligation {
	return slices.DeleteFunc(open, func(o obligation) bool {
		return o.key == &keys.BeforeFinish || !mayCommit(ctx, commit, o.file)
	})
}

// mayCommit reports whether a commit is made in the working tree that holds a file.
func mayCommit(ctx *step.Context, commit shell.Command, file string) bool {
	finder := ctx.Finder()
	dir := finder.Resolve(commit.Dir)
	if finder.Project(dir) != finder.Project(filepath.Dir(file)) {
		return false
	}
	repo, ok := git.Around(dir)
	return !ok || files.Within(repo.Root, finder.Resolve(file))
}

// openAtFinish returns the obligations that the end of a turn must wait for.
func openAtFinish(ctx *step.Context, reply *step.Reply) []obligation {
	reviewSteps(ctx, reply)
	reviewDebts(ctx, "HEAD", reply)
	open := slices.Concat(dueSteps(ctx), openDebts(ctx))
	return slices.DeleteFunc(open, func(o obligation) bool { return o.key == &keys.BeforeCommit })
}

// stopFinishingTool refuses a tool that would end the turn. Once it may not, the
// event that follows the tool lets go.
func stopFinishingTool(ctx *step.Context, reply *step.Reply) {
	if ctx.InSubagent() {
		return
	}
	open := openAtFinish(ctx, reply)
	if len(open) == 0 || !ctx.ReserveLedger(reply, 1) || !ctx.ClaimOnce("obligations") {
		return
	}
	if ctx.Ledger().Obligations().StopFinish(maxStops) {
		reply.Prolong(finishWords(open))
		recordStop(ctx, journal.Prolonged, open, reply)
	}
}

func stopTurnEnd(ctx *step.Context, reply *step.Reply) {
	open := openAtFinish(ctx, reply)
	if len(open) == 0 {
		return
	}
	if reply.CanProlong() && ctx.ReserveLedger(reply, 1) && ctx.Ledger().Obligations().StopFinish(maxStops) {
		reply.Prolong(finishWords(open))
		recordStop(ctx, journal.Prolonged, open, reply)
	} else {
		letGo(ctx, finishing, open, reply)
	}
}

func recordStop(ctx *step.Context, verb journal.Verb, open []obligation, reply *step.Reply) {
	recordHeard(ctx, open)
	for _, o := range open {
		o.log(verb, reply)
	}
}

// letGo gives up on obligations, and tells the user.
func letGo(ctx *step.Context, moment string, open []obligation, reply *step.Reply) {
	record := ctx.Ledger().Obligations()
	for _, o := range open {
		o.log(journal.Waived, reply)
		if o.key.IsStep {
			record.CloseStep(o.stepID)
		} else {
			record.ForgetFile(o.file)
		}
	}
	reply.NotifySoon(waiverWords(moment, open, record.CountWaiver()))
}
