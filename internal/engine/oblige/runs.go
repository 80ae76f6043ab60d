package oblige

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/record"
	"aireadme/internal/engine/step"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/shell"
	"aireadme/internal/store/ledger"
)

// This file finds the runs of steps among the commands of a call, and what they have seen.

// followRuns meets the steps that a call has run and that have passed.
func (k keeper) followRuns(effects step.Effects, news record.News) {
	if len(effects.Commands) == 0 {
		return
	}
	due := k.dueSteps(k.changes.InReach())
	for _, s := range k.stepsInReach(effects, due) {
		for i, command := range effects.Commands {
			if !k.runs(command, s) || !k.hasPassed(k.ctx.Call(), effects, i, s, len(news.Committed) > 0) {
				continue
			}
			later := effects.Commands[i+1:]
			changesUnseen := k.changesUnseen(later, due)
			if !changesUnseen {
				k.changes.RecordPass(s.Root, s.ID)
			}
			k.meet(s, due, func(c *record.Change) bool {
				isNews := func(touch step.Touch) bool { return touch.Observed && touch.Path == c.Path }
				return lastChange(later, c.Path) < 0 && !(changesUnseen && slices.ContainsFunc(news.Touches, isNews))
			})
		}
	}
}

// stepsInReach returns the steps that are due, and those of the rules where the commands
// run. The change that calls for one of those may be found only after it has run.
func (k keeper) stepsInReach(effects step.Effects, due []obligation) (steps []enforce.Step) {
	for _, o := range due {
		steps = append(steps, o.step)
	}
	if len(k.ctx.Ledger().Trees().Busy) == 0 {
		return steps
	}
	for _, match := range step.MatchCommands(k.ctx, effects.Commands, k.reply) {
		s := enforce.StepOf(match.Project.Root, match.Rule, match.Value)
		if s.Key.IsStep && !slices.ContainsFunc(steps, func(known enforce.Step) bool { return known.ID == s.ID }) {
			steps = append(steps, s)
		}
	}
	return steps
}

// meet notes that a step has seen the wanted ones of the changes that it was due for.
func (k keeper) meet(s enforce.Step, due []obligation, wanted func(*record.Change) bool) {
	i := slices.IndexFunc(due, func(o obligation) bool { return o.id == s.ID })
	if i < 0 {
		return
	}
	run := ledger.Run{Step: s.ID, At: k.ctx.Arrived().UnixNano()}
	for _, c := range due[i].changes {
		if wanted(c) {
			c.Meet(s.ID)
			run.Files = append(run.Files, c.Path)
		}
	}
	known := k.ctx.Ledger().Obligations()
	known.Unreviewed = true
	if k.ctx.Event().LateResult != nil && run.Files != nil {
		known.AwaitConfirmation(run)
	}
}

// hasPassed reports whether the command with an index, which runs a step, has passed. It
// tells the model if that cannot be seen. Where the host does not tell how a command ended,
// that it ran is all that can be asked.
func (k keeper) hasPassed(call hookio.Call, effects step.Effects, index int, s enforce.Step, hasCommitted bool) bool {
	outcome := effects.OutcomeOf(call, index)
	ledToCommit := func(c shell.Command) bool { return hasCommitted && c.Commits && c.Needs(index) }
	if outcome == hookio.Untold || (outcome == hookio.Passed && effects.Commands[index].Proven) ||
		slices.ContainsFunc(effects.Commands, ledToCommit) {
		return true
	}
	// It is said once while the step is due.
	entry := k.ctx.Ledger().Obligations().Find(s.ID)
	id := "unproven " + entry.Occurrence()
	if outcome != hookio.Failed && entry.ID != "" && !k.ctx.Agent().HeardOf(id) && k.reply.Tell(unprovenWords(s.Text)) {
		k.ctx.Agent().RecordHeardOf(id)
	}
	return false
}

// confirmRuns is for a host that writes down how a command ended only after the hook has
// had its result. A run meets its step at once, so that a commit in the same message is not
// blamed, and the step opens again if the run turns out to have failed. It reports whether
// it has learned of any.
func (k keeper) confirmRuns() (learned bool) {
	lateResult, known := k.ctx.Event().LateResult, k.ctx.Ledger().Obligations()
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
	effects := step.EffectsOfCall(k.ctx, call, k.reply)
	passed := true
	for _, s := range k.stepsOf(run.Files[0], "") {
		for i, command := range effects.Commands {
			if s.ID == run.Step && k.runs(command, s) {
				passed = k.hasPassed(call, effects, i, s, false)
			}
		}
	}
	if !passed {
		k.changes.Reopen(run.Step, run.Files)
		k.ctx.Ledger().Obligations().Drop(run.Step) // so that it is told anew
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

// changesUnseen reports whether any of the commands, other than a step, may change files that are not listed.
func (k keeper) changesUnseen(commands []shell.Command, due []obligation) bool {
	return slices.ContainsFunc(commands, func(command shell.Command) bool {
		isStep := func(o obligation) bool { return k.runs(command, o.step) }
		return command.Opaque && !command.Commits && !slices.ContainsFunc(due, isStep)
	})
}

// runs reports whether a command is a run of a step. It must run in the step's
// project, and not in a directory beside the rule's, which may have a step of the
// same name, unless the step itself names that directory.
func (k keeper) runs(command shell.Command, s enforce.Step) bool {
	if !command.Matches(s.Pattern) || onlyAsksAbout(command, s.Text) {
		return false
	}
	dir := k.ctx.Finder().Resolve(command.Dir)
	project := k.ctx.Finder().Project(dir)
	onItsPath := files.Within(s.Rule.Dir, dir) || files.Within(dir, s.Rule.Dir)
	isNamed := namesDirectory(s.Text, command.Dir)
	if project == nil {
		return dir == s.Rule.Dir || isNamed
	}
	return dir == s.Rule.Dir || ((onItsPath || isNamed) && project.Root == s.Root)
}

// onlyAsksAbout reports whether a command asks for a step's help or version, as
// "pytest --version" does, and so passes without doing its work.
func onlyAsksAbout(command shell.Command, pattern string) bool {
	last := command.Words[len(command.Words)-1]
	return (last == "--help" || last == "--version") && !strings.Contains(pattern, last)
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
