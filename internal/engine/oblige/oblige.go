// Package oblige follows what a change leaves to be done: the steps of before_commit,
// before_push and before_finish, the lines of require and the companions of changes_with.
// What each change calls for stands in the record of change.
//
// The model hears of an obligation when it arises. One that is still open stops a
// commit, a push or the end of the turn, twice at most. Then it is let go, and the user
// is told. Nothing is run here: a step is met by a command of the agent's own.
package oblige

import (
	"maps"
	"slices"

	"aireadme/internal/engine/hook"
	"aireadme/internal/engine/record"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

// Before stops a commit, a push or a tool that ends the turn, while an obligation is open.
func Before(ctx *hook.Context, effects hook.Effects, changes *record.Record, news record.News, reply *hook.Reply) {
	k := keeper{ctx, changes, reply}
	k.reportSkipped(news)
	// A call that follows a held one is about to be held, and is no attempt yet.
	switch {
	case !reply.CanRefuse() || hook.FollowsHold(ctx, effects):
	case !ctx.Call().Finishes:
		k.stopCommit(effects)
		k.stopPush(effects)
	case reply.CanContinue() && !ctx.InSubagent():
		k.stopFinish() // if that may not be done again, the event that follows the tool lets go
	}
}

// After notes the steps that a call has met, and tells the model of the obligations
// that are new to it.
func After(ctx *hook.Context, effects hook.Effects, changes *record.Record, news record.News, reply *hook.Reply) {
	k := keeper{ctx, changes, reply}
	hasChanged := len(news.Touches)+len(news.Committed) > 0
	if k.confirmRuns() || hasChanged {
		ctx.Ledger().Obligations.Unreviewed = true
	}
	k.finishJobs()
	k.followRuns(effects, news)
	k.reportSkipped(news)
	k.afterPush(effects)
	// A subagent answers for its own changes, and the main agent for those of all.
	if hasChanged || !ctx.InSubagent() {
		k.tell()
	}
}

// JobEnded notes the steps that a command in the background has met.
func JobEnded(ctx *hook.Context, changes *record.Record, reply *hook.Reply) {
	keeper{ctx, changes, reply}.finishJobs()
}

// Remind tells a context of the open obligations that it lacks, as after a compaction.
func Remind(ctx *hook.Context, changes *record.Record, reply *hook.Reply) {
	if !ctx.InSubagent() {
		keeper{ctx, changes, reply}.tell()
	}
}

// Stop keeps the turn going while an obligation is open.
func Stop(ctx *hook.Context, changes *record.Record, news record.News, reply *hook.Reply) {
	if ctx.InSubagent() {
		return
	}
	k := keeper{ctx, changes, reply}
	k.confirmRuns()
	k.reportSkipped(news)
	if k.isWaiting() {
		return
	}
	if open := k.stopFinish(); open != nil {
		k.letGo(finishing, open)
	}
}

// A keeper does one event's work on the obligations.
type keeper struct {
	ctx     *hook.Context
	changes *record.Record
	reply   *hook.Reply
}

// tell names the open obligations that the agent has not heard of.
func (k keeper) tell() {
	known := &k.ctx.Ledger().Obligations
	isUnheard := func(o ledger.Obligation) bool { return !k.ctx.Agent().Heard.Has(o.Occurrence()) }
	hasNews := k.ctx.Host().ContextMax > 0 && slices.ContainsFunc(slices.Collect(maps.Values(known.Open)), isUnheard)
	if !known.Unreviewed && !hasNews {
		return
	}
	news := slices.DeleteFunc(k.review(), func(o obligation) bool { return !isUnheard(known.Open[o.id]) })
	if len(news) > 0 && k.reply.Tell(noticeOf(news)) {
		k.recordHeard(news)
	}
}

func (k keeper) recordHeard(obligations []obligation) {
	for _, o := range obligations {
		k.ctx.Agent().Heard.Add(k.ctx.Ledger().Obligations.Open[o.id].Occurrence())
	}
}

// review returns the obligations that this conversation's changes leave open. It logs
// those that have arisen or been met since it last did so.
func (k keeper) review() []obligation {
	known := &k.ctx.Ledger().Obligations
	all := k.openIn(k.changes.Own(), nil, k.changes.Files.Read)
	open, now := all[:min(len(all), maxOpen)], map[string]ledger.Obligation{}
	for _, o := range open {
		entry, isKnown := known.Open[o.id]
		if !isKnown {
			entry = ledger.Obligation{ID: o.id, Since: k.ctx.Arrived().UnixNano(), Warns: o.warns}
			if o.warns {
				o.log(journal.Reported, k.reply)
			} else {
				o.log(journal.Obliged, k.reply)
			}
		}
		entry.Act = o.act
		now[o.id] = entry
	}
	for _, id := range slices.Sorted(maps.Keys(known.Open)) {
		isUnconfirmed := func(run ledger.Run) bool { return run.Step == id && run.Job == "" }
		switch entry := known.Open[id]; {
		case slices.ContainsFunc(all, func(o obligation) bool { return o.id == id }):
		case slices.ContainsFunc(known.Runs, isUnconfirmed):
			k.ctx.Agent().Heard.Add(entry.Occurrence())
			now[id] = entry // it is met only if the host confirms the run
		case !entry.Warns: // a warning also ends when it is passed over
			entry.Act.Verb = journal.Met
			k.reply.Log(entry.Act)
		}
	}
	known.Open, known.Unreviewed = now, false
	return open
}

// maxOpen bounds the obligations that a conversation is told of at one time.
const maxOpen = 256
