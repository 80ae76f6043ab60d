package oblige

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/hook"
	"aireadme/internal/engine/record"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/shell"
	"aireadme/internal/shell/tasks"
	"aireadme/internal/store/ledger"
)

// This file finds the runs of steps among the commands of a call, and what they have seen.

// followRuns meets the steps that a call has run and that have passed.
func (k keeper) followRuns(effects hook.Effects, news record.News) {
	if len(effects.Commands) == 0 {
		return
	}
	call, due := k.ctx.Call(), k.dueSteps(k.changes.InReach())
	steps := k.stepsInReach(effects, due)
	var runsOfSteps []int
	for _, s := range steps {
		runsOfSteps = append(runsOfSteps, k.runsOf(s, effects.Commands)...)
	}
	for _, s := range steps {
		for _, i := range k.runsOf(s, effects.Commands) {
			run := ledger.Run{Step: s.ID, View: viewIn(call, effects, i)}
			sawAll := !changesUnseenAfter(effects.Commands, i, runsOfSteps)
			for _, c := range k.seenBy(s, effects.Commands, i, due) {
				isNews := func(touch hook.Touch) bool { return touch.Observed && touch.Path == c.Path }
				if sawAll || !slices.ContainsFunc(news.Touches, isNews) {
					run.Files = append(run.Files, c.Path)
				}
			}
			if effects.OutcomeOf(call, i) == hookio.Unfinished && call.Job != "" {
				run.Job, run.At = call.Job, k.ctx.Now().UnixNano()
				k.ctx.Ledger().Obligations.Await(run)
			} else if k.hasPassed(call, effects, i, s, len(news.Committed) > 0) {
				k.meet(run, func(*record.Change) bool { return true })
				if sawAll {
					k.changes.RecordPass(s.Root, s.ID)
				}
				if k.ctx.Event().LateResult != nil && run.Files != nil {
					run.At = k.ctx.Arrived().UnixNano()
					k.ctx.Ledger().Obligations.Await(run)
				}
			}
		}
	}
}

// stepsInReach returns the steps that are due, and those of the rules where the commands
// run. The change that calls for one of those may be found only after it has run.
func (k keeper) stepsInReach(effects hook.Effects, due []obligation) (steps []enforce.Step) {
	for _, o := range due {
		steps = append(steps, o.step)
	}
	if len(k.ctx.Ledger().Trees.Busy) == 0 {
		return steps
	}
	for i, command := range effects.Commands {
		if i > 0 && command.Dir == effects.Commands[i-1].Dir {
			continue
		}
		chain := k.ctx.Finder().Chain(command.Dir)
		for _, r := range rule.PartsOf(chain.Along) {
			for _, value := range r.Enforced {
				if !value.Key.IsStep || chain.Project == nil {
					continue
				}
				s := enforce.StepOf(chain.Project.Root, r, value)
				if !slices.ContainsFunc(steps, func(known enforce.Step) bool { return known.ID == s.ID }) {
					steps = append(steps, s)
				}
			}
		}
	}
	return steps
}

// seenBy returns the changes that a step is due for, and that its run by the command
// with an index has had before it.
func (k keeper) seenBy(s enforce.Step, commands []shell.Command, index int, due []obligation) []*record.Change {
	i := slices.IndexFunc(due, func(o obligation) bool { return o.id == s.ID })
	if i < 0 {
		return nil
	}
	task := tasks.New(s.Pattern, s.Rule.Dir)
	return slices.DeleteFunc(slices.Clone(due[i].changes), func(c *record.Change) bool {
		return lastChange(commands[index+1:], c.Path) >= 0 || !task.Reaches(commands[index], c.Path) ||
			!k.changes.WasSeen(c)
	})
}

// meet notes that a step has seen the wanted ones of the files of a run.
func (k keeper) meet(run ledger.Run, wanted func(*record.Change) bool) {
	for _, c := range k.changes.InReach() {
		if slices.Contains(run.Files, c.Path) && wanted(c) {
			c.Meet(run.Step)
			k.ctx.Ledger().Obligations.Unreviewed = true
		}
	}
}

func viewIn(call hookio.Call, effects hook.Effects, index int) ledger.View {
	return viewOf(effects.Commands, index, call.Commands[effects.LineOf[index]].Text)
}

// hasPassed reports whether the command with an index, which runs a step, has passed. It
// tells the model if that cannot be seen.
func (k keeper) hasPassed(call hookio.Call, effects hook.Effects, index int, s enforce.Step, hasCommitted bool) bool {
	outcome := effects.OutcomeOf(call, index)
	ledToCommit := func(c shell.Command) bool { return hasCommitted && c.Commits && c.Needs(index) }
	if slices.ContainsFunc(effects.Commands, ledToCommit) {
		return true
	}
	v := unproven
	if outcome != hookio.Unfinished {
		v = verdictOn(viewIn(call, effects, index), outcome, call.Output)
	}
	// It is said once while the step is due.
	entry := k.ctx.Ledger().Obligations.Open[s.ID]
	id := "unproven " + entry.Occurrence()
	if v == unproven && entry.ID != "" && !k.ctx.Agent().Heard.Has(id) && k.reply.Tell(unprovenWords(s.Text)) {
		k.ctx.Agent().Heard.Add(id)
	}
	return v == passed
}

// finishJobs meets the steps that have passed in the background, for the files that have
// not changed since they went there.
func (k keeper) finishJobs() {
	known := &k.ctx.Ledger().Obligations
	for _, job := range k.ctx.Event().Ended {
		known.Runs = slices.DeleteFunc(known.Runs, func(run ledger.Run) bool {
			if run.Job == job.ID && verdictOn(run.View, job.Outcome, job.Output) == passed {
				k.meet(run, func(c *record.Change) bool { return c.At <= run.At })
			}
			return run.Job == job.ID
		})
	}
}

// isWaiting reports whether the agent ends its turn only to wait for a subagent, or for a
// step in the background. Any other command there may be a server that never ends.
func (k keeper) isWaiting() bool {
	return slices.ContainsFunc(k.ctx.Event().Running, func(job hookio.Job) bool {
		isThisJob := func(run ledger.Run) bool { return run.Job == job.ID }
		return job.IsSubagent || slices.ContainsFunc(k.ctx.Ledger().Obligations.Runs, isThisJob)
	})
}

// confirmRuns is for a host that writes down how a command ended only after the hook has
// had its result. A run meets its step at once, so that a commit in the same message is not
// blamed, and the step opens again if the run turns out to have failed. It reports whether
// it has learned of any.
func (k keeper) confirmRuns() (learned bool) {
	lateResult, known := k.ctx.Event().LateResult, &k.ctx.Ledger().Obligations
	if lateResult == nil {
		return false
	}
	known.Runs = slices.DeleteFunc(known.Runs, func(run ledger.Run) bool {
		call, isWritten := lateResult(time.Unix(0, run.At))
		if isWritten {
			learned = true
			k.confirm(run, call)
		}
		return isWritten
	})
	return learned
}

func (k keeper) confirm(run ledger.Run, call hookio.Call) {
	effects := hook.EffectsOfCall(k.ctx, call, k.reply)
	hasPassed := true
	for _, s := range k.stepsOf(run.Files[0], "") {
		for _, i := range k.runsOf(s, effects.Commands) {
			if s.ID == run.Step {
				hasPassed = k.hasPassed(call, effects, i, s, false)
			}
		}
	}
	if !hasPassed {
		k.changes.Reopen(run.Step, run.Files)
		delete(k.ctx.Ledger().Obligations.Open, run.Step) // so that it is told anew
	}
}

// lastChange returns the index of the last command that is certain to change a file, or -1.
func lastChange(commands []shell.Command, path string) int {
	for i, command := range slices.Backward(commands) {
		if slices.ContainsFunc(command.Changes, func(changed string) bool { return files.Within(changed, path) }) {
			return i
		}
	}
	return -1
}

// changesUnseenAfter reports whether a command after the one with an index may change
// files that are not listed. Those that run steps do not count, nor those that they wrap.
func changesUnseenAfter(commands []shell.Command, index int, runsOfSteps []int) bool {
	for i := index + 1; i < len(commands); i++ {
		isPartOf := func(run int) bool { return run == i || (run < i && wraps(commands[run], commands[i])) }
		if commands[i].Opaque && !commands[i].Commits && !slices.ContainsFunc(runsOfSteps, isPartOf) {
			return true
		}
	}
	return false
}

// wraps reports whether a command starts a later one, as "uv run pytest" starts "pytest".
func wraps(outer, inner shell.Command) bool {
	return len(inner.Words) < len(outer.Words) && slices.Contains(outer.Words[1:], inner.Words[0])
}

// runsOf returns the indexes of the commands that run a step, other than while the line
// has stashed the changes.
func (k keeper) runsOf(s enforce.Step, commands []shell.Command) (indexes []int) {
	task, isStashed := tasks.New(s.Pattern, s.Rule.Dir), false
	for i, command := range commands {
		if command.GitBrings && slices.Contains(command.Words, "stash") {
			isStashed = !slices.Contains(command.Words, "pop") && !slices.Contains(command.Words, "apply")
		}
		if !isStashed && task.IsRunBy(command) && k.isInPlace(command, s) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// isInPlace reports whether a command runs in the step's project, and not in a directory
// beside the rule's, which may have a step of the same name, unless the step itself
// names that directory.
func (k keeper) isInPlace(command shell.Command, s enforce.Step) bool {
	dir := k.ctx.Finder().Resolve(command.Dir)
	project := k.ctx.Finder().Project(dir)
	onItsPath := files.Within(s.Rule.Dir, dir) || files.Within(dir, s.Rule.Dir)
	isNamed := namesDirectory(s.Text, command.Dir)
	if project == nil {
		return dir == s.Rule.Dir || isNamed
	}
	return dir == s.Rule.Dir || ((onItsPath || isNamed) && project.Root == s.Root)
}

// namesDirectory reports whether a step such as "make -C ../api test" has the
// directory as the value of an option.
func namesDirectory(text, dir string) bool {
	words := strings.Fields(strings.ReplaceAll(text, "=", " "))
	for i, word := range words[1:] {
		if strings.HasPrefix(words[i], "-") && filepath.Base(word) == filepath.Base(dir) {
			return true
		}
	}
	return false
}
