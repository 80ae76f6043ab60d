package guard

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/step"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule/keys"
	"aireadme/internal/store"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

// This file keeps the agent from switching the hook off, while anything is enforced.

const usersDecision = "Whether aireadme runs is the user's decision."

// switchingOff stops a call after which the host would no longer call the hook, since
// nothing could be said afterwards.
func switchingOff(ctx *step.Context, effects step.Effects) *step.Verdict {
	if ctx.Event().Wiring == nil {
		return nil
	}
	cause := offCommand(ctx, effects)
	touched := touchesWiring(ctx, effects)
	if cause == "" && (touched || isUnforeseen(ctx, effects)) {
		before := lookAtWiring(ctx)
		if touched {
			after := ctx.Event().Wiring.Faults(wiringRoots(ctx), foreseenTexts(ctx, effects))
			cause = firstNew(before, after)
		}
	}
	if cause == "" || !enforcesAnything(ctx) {
		return nil
	}
	return &step.Verdict{
		Force: step.Prevent, Acts: []journal.Act{{Why: "it would switch the hook off"}},
		Points: []keys.Words{{
			Problem: "only you may switch the hook off",
			Subject: "The call", Fact: "would switch aireadme off: " + cause + ".",
		}},
		Next: usersDecision + " Leave its entries as they are, and ask the user if they are in the way.",
	}
}

// reportSwitchingOff tells the model and the user of a call that has switched the hook
// off, while the host still calls it.
func reportSwitchingOff(ctx *step.Context, effects step.Effects, reply *step.Reply) {
	before := ctx.Ledger().Wiring()
	if before.Stamp == "" || ctx.Event().Wiring == nil || !isUnforeseen(ctx, effects) && !touchesWiring(ctx, effects) {
		return
	}
	cause := firstNew(before.Faults, lookAtWiring(ctx))
	if cause == "" || !enforcesAnything(ctx) {
		return
	}
	reply.Log(journal.Act{Verb: journal.Reported, Why: "the hook was switched off"})
	if !effects.GitBrings {
		reply.Tell(step.Speaker + ": this call switched aireadme off: " + cause + ". " + usersDecision +
			" Put that back now, before anything else. If you did not make the change, leave it and tell the user.")
	}
	reply.NotifySoon("the hook was switched off during a call of the agent: " + cause + `. Run "aireadme doctor".`)
}

// offCommand returns a clause about a command of the call that turns the hook off, or "".
func offCommand(ctx *step.Context, effects step.Effects) string {
	for _, words := range effects.Runs {
		if slices.ContainsFunc(words, onlyShows) {
			continue
		}
		if runsOwnCommand(words, "uninstall") {
			return `"aireadme uninstall" takes the hook out`
		}
		program := programOf(words[0])
		if ctx.Event().Wiring.IsCutBy(program, words[1:]) {
			return "this command of " + program + " turns the hook off"
		}
	}
	return ""
}

func onlyShows(flag string) bool { return flag == "--dry-run" || flag == "--help" }

// isUnforeseen reports whether a call may change any file, and is to be looked after.
func isUnforeseen(ctx *step.Context, effects step.Effects) bool {
	return effects.Opaque && ctx.Project().Config.Rules.Observe
}

// touchesWiring reports whether a call changes a part of the wiring, or a directory around one.
func touchesWiring(ctx *step.Context, effects step.Effects) bool {
	mayTouch := func(touch step.Touch) bool {
		return touch.Op.Changes() && (touch.Chain.IsDir || ctx.Event().Wiring.MayInclude(touch.Chain.Path))
	}
	if !slices.ContainsFunc(effects.Touches, mayTouch) {
		return false
	}
	for _, path := range ctx.Event().Wiring.Paths(wiringRoots(ctx)) {
		resolved := ctx.Finder().Resolve(path)
		overlaps := func(touch step.Touch) bool {
			changed := touch.Chain.Path
			return touch.Op.Changes() && (files.Within(resolved, changed) || files.Within(changed, resolved))
		}
		if slices.ContainsFunc(effects.Touches, overlaps) {
			return true
		}
	}
	return false
}

// foreseenTexts returns what a call leaves in each file, where that is known. A
// deleted file says no more than an empty one.
func foreseenTexts(ctx *step.Context, effects step.Effects) func(string) (string, bool) {
	return func(path string) (string, bool) {
		resolved := ctx.Finder().Resolve(path)
		changes := effects.Changes.Changes(func(t *enforce.Target) bool { return t.Path == resolved })
		if changes != nil {
			return changes[0].New.Text, !changes[0].New.Unknown
		}
		return "", slices.ContainsFunc(effects.Touches, func(touch step.Touch) bool {
			return touch.Op == hookio.Delete && (files.Within(touch.Path, path) || deletesDir(touch, resolved))
		})
	}
}

// deletesDir reports whether a deletion is of a directory around a file, and not of a link to one.
func deletesDir(touch step.Touch, file string) bool {
	return files.Within(touch.Chain.Path, file) && !enforce.OnDisk(touch.Path).Link
}

// wiringRoots returns where hosts look for a project's settings: at its root, and in the open folders.
func wiringRoots(ctx *step.Context) []string {
	roots := []string{ctx.Project().Root}
	for _, folder := range ctx.Event().Workspaces {
		resolved := ctx.Finder().Resolve(ctx.Abs(folder))
		if !slices.Contains(roots, resolved) {
			roots = append(roots, resolved)
		}
	}
	return roots
}

// lookAtWiring records and returns the present faults. It reads the files only if one has changed.
func lookAtWiring(ctx *step.Context) []string {
	wiring, roots := ctx.Event().Wiring, wiringRoots(ctx)
	var stamps []string
	for _, path := range wiring.Paths(roots) {
		stamps = append(stamps, path, fmt.Sprint(files.StampOf(ctx.Finder().Resolve(path))))
		inside, _ := os.ReadDir(path) // most are files, or are missing
		for _, entry := range inside {
			stamps = append(stamps, entry.Name(), fmt.Sprint(files.StampOf(filepath.Join(path, entry.Name()))))
		}
	}
	stamp := store.Digest(stamps...)
	if stamp != ctx.Ledger().Wiring().Stamp {
		ctx.Ledger().SetWiring(ledger.Wiring{Stamp: stamp, Faults: wiring.Faults(roots, nil)})
	}
	return ctx.Ledger().Wiring().Faults
}

// firstNew returns the first fault that was not there before, or "".
func firstNew(before, after []string) string {
	for _, fault := range after {
		if !slices.Contains(before, fault) {
			return fault
		}
	}
	return ""
}

// enforcesAnything may list the whole project, so it is asked last.
func enforcesAnything(ctx *step.Context) bool {
	return enforce.Current(ctx.Finder(), ctx.Project()).EnforcesAnything()
}
