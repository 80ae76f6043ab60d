package oblige

import (
	"slices"

	"aireadme/internal/engine/hook"
	"aireadme/internal/engine/record"
	"aireadme/internal/hookio"
	"aireadme/internal/rule/keys"
	"aireadme/internal/rule/pattern"
	"aireadme/internal/shell"
	"aireadme/internal/shell/tasks"
	"aireadme/internal/store"
	"aireadme/internal/store/journal"
)

// This file stops a commit, a push or the end of a turn, and lets go.

// maxStops returns how often one commit, one push or the end of one turn is stopped. The
// count belongs to the attempt and not to an obligation, so that obligations which raise
// one another cannot keep it up. changes_with is only a guess, which the model may decline.
func maxStops(open []obligation) int {
	if slices.ContainsFunc(open, func(o obligation) bool { return o.key != &keys.ChangesWith }) {
		return 2
	}
	return 1
}

// stopCommit stops a call if an obligation would be open at one of its commits.
func (k keeper) stopCommit(effects hook.Effects) {
	for _, commit := range k.changes.Commits(effects) {
		open := k.openAt(commit, commit.Index, effects)
		k.stopCall(committing, effects, only(obligation.stopsCommit, open))
	}
}

// stopPush stops a call if a step of before_push would be open at one of its pushes: for
// the commits that wait to be pushed, or for one that the call makes first.
func (k keeper) stopPush(effects hook.Effects) {
	for i, command := range effects.Commands {
		if !isPush(command) {
			continue
		}
		open := slices.DeleteFunc(k.dueSteps(k.changes.Unpushed(command)), func(o obligation) bool {
			isOwed := func(c *record.Change) bool { return k.changes.OwesAtHead(c, o.id) }
			return k.isAssured(o, effects.Commands, 0, i) || !slices.ContainsFunc(o.changes, isOwed)
		})
		for _, commit := range k.changes.Commits(effects) {
			if commit.Index < i {
				open = withNew(open, k.openAt(commit, i, effects))
			}
		}
		k.stopCall(pushing, effects, only(obligation.stopsPush, open))
	}
}

// Gates reports whether an open obligation of a key stops a command.
func Gates(key *keys.Key, command shell.Command) bool {
	if key == &keys.BeforePush {
		return isPush(command)
	}
	return (key == &keys.BeforeCommit || key.Unmet != nil) && matches(command, "git commit")
}

// isPush reports whether a command publishes commits.
func isPush(command shell.Command) bool {
	switch {
	case slices.Contains(command.Words, "push"):
		return matches(command, "git push") && !matches(command, "git -n|--dry-run|-d|--delete|-h|--help")
	case slices.Contains(command.Words, "pr"):
		return matches(command, "gh pr create") && !matches(command, "gh --dry-run|-h|--help")
	}
	return false
}

func matches(command shell.Command, text string) bool {
	p, _ := pattern.Parse(text)
	return p.Match(command.Words, false)
}

// stopCall stops a commit or a push for some obligations, or lets them go.
func (k keeper) stopCall(moment string, effects hook.Effects, open []obligation) {
	// With no record of the refusal, the retry would look like a first attempt.
	if len(open) == 0 || k.reply.Refused() || !k.ctx.ReserveLedger(k.reply, 1) {
		return
	}
	k.review()
	var texts []string
	for _, command := range k.ctx.Call().Commands {
		texts = append(texts, command.Text)
	}
	if !k.ctx.Ledger().Turn.StopCommit(k.ctx.MessageName(), store.Digest(texts...), maxStops(open)) {
		k.letGo(moment, open)
		return
	}
	k.reply.Apply(callVerdict(moment, open, effects.Opaque))
	k.recordHeard(open)
}

// afterPush makes the next commit or push a new attempt. Where the push could not be
// stopped, it has the model make up for a step, and tells the user.
func (k keeper) afterPush(effects hook.Effects) {
	i := slices.IndexFunc(effects.Commands, isPush)
	if i < 0 || effects.OutcomeOf(k.ctx.Call(), i) == hookio.Failed {
		return
	}
	k.ctx.Ledger().Turn.RecordCommit()
	if k.ctx.Host().Refuses() {
		return
	}
	committed := slices.DeleteFunc(k.changes.Own(), func(c *record.Change) bool { return !c.Committed })
	open := only(obligation.stopsPush, k.dueSteps(committed))
	if len(open) > 0 {
		k.reply.Tell(skippedWords(pushing, open))
		k.letGo(pushing, open)
	}
}

// openAt returns the obligations that would be open at a commit: those of the changes that
// it holds, and of those that the call, or another of its message, makes before it. It
// leaves out the steps that the command with the index gate depends on.
func (k keeper) openAt(commit record.Commit, gate int, effects hook.Effects) []obligation {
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
			if !effects.Changes.Meets(s.Rule, path, nil) {
				continue
			}
			arising = append(arising, k.stepFor(s, path))
			changedAt[s.ID] = max(changedAt[s.ID], lastChange(earlier, path))
		}
		open = withNew(open, arising)
	}
	return slices.DeleteFunc(open, func(o obligation) bool {
		return k.isAssured(o, effects.Commands, changedAt[o.id], gate)
	})
}

// isAssured reports whether a step is as good as met at the command with the index gate,
// since that would not run without the step's success. Only runs from the index first count.
func (k keeper) isAssured(o obligation, commands []shell.Command, first, gate int) bool {
	return o.key.IsStep && slices.ContainsFunc(k.runsOf(o.step, commands), func(i int) bool {
		task := tasks.New(o.step.Pattern, o.step.Rule.Dir)
		isMissed := func(c *record.Change) bool { return !task.Reaches(commands[i], c.Path) }
		return i >= first && commands[gate].Needs(i) && !slices.ContainsFunc(o.changes, isMissed)
	})
}

// withNew adds those of more to some obligations that they lack.
func withNew(open, more []obligation) []obligation {
	for _, o := range more {
		if !slices.ContainsFunc(open, func(known obligation) bool { return known.id == o.id }) {
			open = append(open, o)
		}
	}
	return open
}

// comingNeeds returns what a file will need that has yet to change before a commit.
func (k keeper) comingNeeds(commit record.Commit, path string, more []string) (needs []obligation) {
	companions := append(k.changes.Companions(nil), more...)
	was := k.changes.Files.Read(path)
	for _, f := range k.owed(path, "", &was, commit.Version(path), companions) {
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
	turn := &k.ctx.Ledger().Turn
	open := slices.DeleteFunc(k.openIn(news.Committed, nil, k.changes.Files.Read), func(o obligation) bool {
		return !o.stopsCommit() || turn.LetGo.Has(o.id)
	})
	if len(open) > 0 {
		moment := committedMeanwhile
		if news.CommitIsCertain() {
			moment = committing
		}
		k.reply.Tell(skippedWords(moment, open))
		k.letGo(moment, open)
	}
	turn.RecordCommit()
	k.changes.EndCommitted(news)
}

// stopFinish keeps the turn going for the obligations that its end must wait for. If it
// may not, it returns them.
func (k keeper) stopFinish() []obligation {
	if len(only(obligation.stopsFinish, k.review())) == 0 {
		return nil
	}
	k.changes.Verify()
	open := only(obligation.stopsFinish, k.review())
	if len(open) == 0 {
		return nil
	}
	turn := &k.ctx.Ledger().Turn
	if turn.FinishStops >= maxStops(open) || !k.reply.Apply(finishVerdict(open)) {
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
	for _, o := range open {
		o.log(journal.Waived, k.reply)
		delete(k.ctx.Ledger().Obligations.Open, o.id)
		if moment == committing || moment == committedMeanwhile {
			k.ctx.Ledger().Turn.LetGo.Add(o.id)
		}
		for _, c := range o.changes {
			c.Meet(o.step.ID)
			c.Needs = slices.DeleteFunc(c.Needs, func(need uint64) bool { return need == o.need })
		}
	}
	k.reply.NotifyAlways(waiverWords(moment, open))
}
