package oblige

import (
	"slices"

	"aireadme/internal/engine/record"
	"aireadme/internal/engine/step"
	"aireadme/internal/rule/keys"
	"aireadme/internal/store"
	"aireadme/internal/store/journal"
)

// This file stops a commit or the end of a turn, and lets go.

// maxStops is how often one commit, or the end of one turn, is stopped. The count
// belongs to the attempt and not to an obligation, so that obligations which raise
// one another cannot keep it up.
const maxStops = 2

// stopCommit stops a call if an obligation would be open at one of its commits.
func (k keeper) stopCommit(effects step.Effects) {
	for _, commit := range k.changes.Commits(effects) {
		open := k.openAt(commit, effects)
		// With no record of the refusal, the retry would look like a first attempt.
		if len(open) == 0 || !k.ctx.ReserveLedger(k.reply, 1) {
			continue
		}
		k.review()
		var texts []string
		for _, command := range k.ctx.Call().Commands {
			texts = append(texts, command.Text)
		}
		if !k.ctx.Ledger().Turn().StopCommit(k.ctx.MessageName(), store.Digest(texts...), maxStops) {
			k.letGo(committing, open)
			continue
		}
		k.reply.Apply(commitVerdict(open))
		k.recordHeard(open)
		return
	}
}

// openAt returns the obligations that would be open at a commit: those of the changes that
// it holds, and of those that the call, or another of its message, makes before it.
func (k keeper) openAt(commit record.Commit, effects step.Effects) []obligation {
	earlier := effects.Commands[:commit.Index]
	coming := k.changes.BeingWritten()
	for _, target := range effects.Changes.Targets() {
		if lastChange(earlier, target.Path) >= 0 {
			coming = append(coming, target.Path)
		}
	}
	more := append(commit.Amended(), coming...)
	coming = slices.DeleteFunc(coming, func(path string) bool { return !commit.Holds(path, true) })

	open := k.openIn(commit.Changes(), more, commit.Version)
	changedAt := map[string]int{} // the index of the last command that calls for each step
	for _, path := range coming {
		arising := k.comingNeeds(commit, path, more)
		for _, s := range k.stepsOf(path, "") {
			arising = append(arising, k.stepFor(s, path))
			changedAt[s.ID] = max(changedAt[s.ID], lastChange(earlier, path))
		}
		for _, o := range arising {
			if !slices.ContainsFunc(open, func(known obligation) bool { return known.id == o.id }) {
				open = append(open, o)
			}
		}
	}
	return slices.DeleteFunc(open, func(o obligation) bool {
		// A step is as good as met if the commit would not run without its success.
		for i := changedAt[o.id]; o.key.IsStep && i < commit.Index; i++ {
			if k.runs(earlier[i], o.step) && commit.Needs(i) {
				return true
			}
		}
		return o.key == &keys.BeforeFinish
	})
}

// comingNeeds returns what a file will need that has yet to change before a commit.
func (k keeper) comingNeeds(commit record.Commit, path string, more []string) (needs []obligation) {
	companions := append(k.changes.Companions(nil), more...)
	for _, f := range k.owed(path, "", k.changes.Files.Read(path), commit.Version(path), companions) {
		needs = append(needs, k.needOf(f))
	}
	return needs
}

// reportSkipped speaks up if a commit has passed an obligation by, because it could not
// be foreseen or stopped. It has the model make up for that, and tells the user.
func (k keeper) reportSkipped(news record.News) {
	if len(news.Committed) == 0 {
		return
	}
	turn := k.ctx.Ledger().Turn()
	open := slices.DeleteFunc(k.openIn(news.Committed, nil, k.changes.Files.Read), func(o obligation) bool {
		return o.key == &keys.BeforeFinish || slices.Contains(turn.LetGo, o.id)
	})
	if len(open) > 0 {
		k.reply.Tell(skippedWords(open))
		k.letGo(committing, open)
	}
	turn.RecordCommit()
	k.changes.EndCommitted(news)
}

// stopFinish keeps the turn going for the obligations that its end must wait for. If it
// may not, it returns them.
func (k keeper) stopFinish() []obligation {
	isForCommit := func(o obligation) bool { return o.key == &keys.BeforeCommit }
	if len(slices.DeleteFunc(k.review(), isForCommit)) == 0 {
		return nil
	}
	k.changes.Verify()
	open := slices.DeleteFunc(k.review(), isForCommit)
	if len(open) == 0 {
		return nil
	}
	turn := k.ctx.Ledger().Turn()
	if turn.FinishStops >= maxStops || !k.reply.Apply(finishVerdict(open)) {
		return open
	}
	turn.FinishStops++
	k.recordHeard(open)
	return nil
}

func actsOf(open []obligation) (acts []journal.Act) {
	for _, o := range open {
		acts = append(acts, o.act)
	}
	return acts
}

// letGo gives up on obligations, and tells the user.
func (k keeper) letGo(moment string, open []obligation) {
	known := k.ctx.Ledger().Obligations()
	for _, o := range open {
		o.log(journal.Waived, k.reply)
		known.Drop(o.id)
		if moment == committing {
			k.ctx.Ledger().Turn().RecordLetGo(o.id)
		}
		for _, c := range o.changes {
			c.Meet(o.step.ID)
			c.Needs = slices.DeleteFunc(c.Needs, func(need uint64) bool { return need == o.need })
		}
	}
	known.Waivers++
	k.reply.NotifySoon(waiverWords(moment, open, known.Waivers))
}
