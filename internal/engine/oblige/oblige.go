// Package oblige follows what a change leaves to be done: the steps of
// before_commit and before_finish, and the debts of require and changes_with.
//
// The model hears of an obligation when it arises. One that is still open stops a
// commit, or the end of the turn, twice at most. Then it is let go, and the user
// is told. Nothing is run here: a step is met by a command of the agent's own.
package oblige

import (
	"slices"

	"aireadme/internal/engine/step"
	"aireadme/internal/hookio"
	"aireadme/internal/rule/keys"
	"aireadme/internal/store/journal"
)

// An obligation is a step that is due, or a debt of a changed file.
type obligation struct {
	// id is the same for as long as the obligation stays open.
	id  string
	key *keys.Key
	// stepID is set for a step.
	stepID string
	// file is the absolute path of the change that it arose from.
	file  string
	words string
	// act is its entry in the log, without a verb.
	act journal.Act
}

func (o obligation) log(verb journal.Verb, reply *step.Reply) {
	o.act.Verb = verb
	reply.Log(o.act)
}

// Before stops a commit, or a tool that ends the turn, while an obligation is open.
func Before(ctx *step.Context, effects step.Effects, reply *step.Reply) {
	recordChanges(ctx, landedChanges(ctx, effects), reply)
	// A call that follows a held one is about to be held, and is no attempt yet.
	if !reply.CanRefuse() || step.FollowsHold(ctx, effects) {
		return
	}
	if ctx.Call().Finishes {
		stopFinishingTool(ctx, reply)
	} else {
		stopCommit(ctx, effects, reply)
	}
}

// Expect notes what is needed to judge a call by its result. It comes after every
// step that may stop the call.
func Expect(ctx *step.Context, effects step.Effects, reply *step.Reply) {
	if reply.Refused() {
		return
	}
	for _, match := range effects.Matches {
		if match.Value.Key.IsStep {
			// The change that calls for this step may be found only after it has run.
			ctx.Ledger().Obligations().KnowStep(stepOf(match.Project, match.Rule, match.Value))
		}
	}
	coming := comingChanges(effects)
	expectSteps(ctx, coming)
	recordOrigins(ctx, coming)
	if len(landedChanges(ctx, effects)) > 0 {
		tell(ctx, reply)
	}
}

// After notes the obligations that a call has raised or met, and tells the model
// of those that are new to it.
func After(ctx *step.Context, effects step.Effects, reply *step.Reply) {
	confirmSteps(ctx, reply)
	changes := landedChanges(ctx, effects)
	followSteps(ctx, effects, changes, reply)
	recordDebts(ctx, changes, reply)
	recordCommits(ctx, effects)
	for _, touch := range effects.Touches {
		ctx.Agent().EndAwaitedChange(touch.Path)
	}
	// A subagent answers for its own changes, and the main agent for those of all.
	if len(changes) > 0 || !ctx.InSubagent() {
		tell(ctx, reply)
	}
}

// Remind tells a context of the open obligations that it lacks, as after a compaction.
func Remind(ctx *step.Context, reply *step.Reply) {
	if !ctx.InSubagent() {
		tell(ctx, reply)
	}
}

// Stop keeps the turn going while an obligation is open.
func Stop(ctx *step.Context, effects step.Effects, reply *step.Reply) {
	confirmSteps(ctx, reply)
	recordChanges(ctx, landedChanges(ctx, effects), reply)
	if !ctx.InSubagent() {
		stopTurnEnd(ctx, reply)
	}
}

// landedChanges returns the changes that this event shows the agent to have made:
// those of a call that has run, and those that were observed.
func landedChanges(ctx *step.Context, effects step.Effects) []step.Touch {
	// A file tool that fails has written nothing, but a command may have.
	call := ctx.Call()
	ran := ctx.Kind() == hookio.AfterTool && (!call.Failed || len(call.Commands) > 0)
	return changesAmong(effects, func(touch step.Touch) bool { return ran || touch.Observed })
}

// comingChanges returns the changes that a call is about to make.
func comingChanges(effects step.Effects) []step.Touch {
	return changesAmong(effects, func(touch step.Touch) bool { return !touch.Observed })
}

func changesAmong(effects step.Effects, wanted func(step.Touch) bool) (changes []step.Touch) {
	for _, touch := range effects.Touches {
		isOwnFile := touch.Chain.Project != nil && !touch.Chain.Dependency && !touch.Dir
		if touch.Op.Changes() && isOwnFile && wanted(touch) {
			changes = append(changes, touch)
		}
	}
	return changes
}

// recordChanges raises and settles obligations for changes that no command of this
// event stands between.
func recordChanges(ctx *step.Context, changes []step.Touch, reply *step.Reply) {
	for _, touch := range changes {
		callForSteps(ctx, touch, reply)
	}
	recordDebts(ctx, changes, reply)
}

// tell names the open obligations that the agent has not heard of.
func tell(ctx *step.Context, reply *step.Reply) {
	unheard := func(id string) bool { return !ctx.Agent().HeardOf(id) }
	if ctx.Host().ContextMax == 0 || !slices.ContainsFunc(openIDs(ctx), unheard) {
		return
	}
	reviewSteps(ctx, reply)
	open := slices.Concat(dueSteps(ctx), openDebts(ctx))
	news := slices.DeleteFunc(open, func(o obligation) bool { return !unheard(o.id) })
	if len(news) > 0 && reply.Tell(noticeOf(news)) {
		recordHeard(ctx, news)
	}
}

func recordHeard(ctx *step.Context, obligations []obligation) {
	for _, o := range obligations {
		ctx.Agent().RecordHeardOf(o.id)
	}
}

// openIDs returns the id of each open obligation, and reads no file for that.
func openIDs(ctx *step.Context) (ids []string) {
	record := ctx.Ledger().Obligations()
	for _, s := range record.Steps() {
		if s.File != "" {
			ids = append(ids, dueID(s))
		}
	}
	for _, file := range record.Files() {
		for _, debt := range file.Debts {
			ids = append(ids, debtID(file.Path, debt))
		}
	}
	return ids
}
