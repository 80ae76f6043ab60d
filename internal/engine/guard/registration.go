package guard

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/hook"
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
func switchingOff(ctx *hook.Context, effects hook.Effects) *hook.Verdict {
	if ctx.Event().Registration == nil {
		return nil
	}
	cause := offCommand(ctx, effects)
	touched := touchesRegistration(ctx, effects)
	if cause == "" && (touched || isUnforeseen(ctx, effects)) {
		before := checkRegistration(ctx)
		if touched {
			after := ctx.Event().Registration.Faults(settingsRoots(ctx), foreseenTexts(ctx, effects))
			cause = firstNew(before, after)
		}
	}
	if cause == "" || !enforcesAnything(ctx) {
		return nil
	}
	return &hook.Verdict{
		Force: hook.Prevent, Acts: []journal.Act{{Why: "it would switch the hook off"}},
		Points: []keys.Words{{
			Problem: "only you may switch the hook off",
			Subject: "The call", Fact: "would switch aireadme off: " + cause + ".",
		}},
		Next: usersDecision + " Leave its entries as they are, and ask the user if they are in the way.",
	}
}

// reportSwitchingOff tells the model and the user of a call that has switched the hook
// off, while the host still calls it.
func reportSwitchingOff(ctx *hook.Context, effects hook.Effects, reply *hook.Reply) {
	before := ctx.Ledger().RegistrationCheck
	if before.Stamp == "" || ctx.Event().Registration == nil {
		return
	}
	if !isUnforeseen(ctx, effects) && !touchesRegistration(ctx, effects) {
		return
	}
	cause := firstNew(before.Faults, checkRegistration(ctx))
	if cause == "" || !enforcesAnything(ctx) {
		return
	}
	reply.Log(journal.Act{Verb: journal.Reported, Why: "the hook was switched off"})
	if !effects.GitBrings {
		reply.Tell(hook.Speaker + ": this call switched aireadme off: " + cause + ". " + usersDecision +
			" Put that back now, before anything else. If you did not make the change, leave it and tell the user.")
	}
	reply.NotifySoon("the hook was switched off during a call of the agent: " + cause + `. Run "aireadme doctor".`)
}

// offCommand returns a clause about a command of the call that turns the hook off, or "".
func offCommand(ctx *hook.Context, effects hook.Effects) string {
	for _, command := range effects.Commands {
		words := knownWords(command)
		if command.Wraps || slices.ContainsFunc(words, onlyShows) {
			continue
		}
		if runsOwnCommand(words, "uninstall") {
			return `"aireadme uninstall" takes the hook out`
		}
		program := programOf(words[0])
		if ctx.Event().Registration.IsCutBy(program, words[1:]) {
			return "this command of " + program + " turns the hook off"
		}
	}
	return ""
}

func onlyShows(flag string) bool { return flag == "--dry-run" || flag == "--help" }

// isUnforeseen reports whether a call may change any file, and is to be looked after.
func isUnforeseen(ctx *hook.Context, effects hook.Effects) bool {
	return effects.Opaque && ctx.Project().Config.Rules.Observe
}

// touchesRegistration reports whether a call changes a part of the registration, or a directory around one.
func touchesRegistration(ctx *hook.Context, effects hook.Effects) bool {
	mayTouch := func(touch hook.Touch) bool {
		return touch.Op.Changes() && (touch.Chain.IsDir || ctx.Event().Registration.MayInclude(touch.Chain.Path))
	}
	if !slices.ContainsFunc(effects.Touches, mayTouch) {
		return false
	}
	for _, path := range ctx.Event().Registration.Paths(settingsRoots(ctx)) {
		resolved := ctx.Finder().Resolve(path)
		overlaps := func(touch hook.Touch) bool {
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
func foreseenTexts(ctx *hook.Context, effects hook.Effects) func(string) (string, bool) {
	return func(path string) (string, bool) {
		resolved := ctx.Finder().Resolve(path)
		changes := effects.Changes.Changes(func(t *enforce.Target) bool { return t.Path == resolved })
		if changes != nil {
			return changes[0].New.Text, !changes[0].New.Unknown
		}
		return "", slices.ContainsFunc(effects.Touches, func(touch hook.Touch) bool {
			return touch.Op == hookio.Delete && (files.Within(touch.Path, path) || deletesDir(touch, resolved))
		})
	}
}

// deletesDir reports whether a deletion is of a directory around a file, and not of a link to one.
func deletesDir(touch hook.Touch, file string) bool {
	return files.Within(touch.Chain.Path, file) && !enforce.OnDisk(touch.Path).Link
}

// settingsRoots returns where hosts look for a project's settings: at its root, and in the open folders.
func settingsRoots(ctx *hook.Context) []string {
	roots := []string{ctx.Project().Root}
	for _, folder := range ctx.Event().Workspaces {
		resolved := ctx.Finder().Resolve(ctx.Abs(folder))
		if !slices.Contains(roots, resolved) {
			roots = append(roots, resolved)
		}
	}
	return roots
}

// checkRegistration records and returns the present faults. It reads the files only if one has changed.
func checkRegistration(ctx *hook.Context) []string {
	registration, roots := ctx.Event().Registration, settingsRoots(ctx)
	var stamps []string
	for _, path := range registration.Paths(roots) {
		stamps = append(stamps, path, fmt.Sprint(files.StampOf(ctx.Finder().Resolve(path))))
		inside, _ := os.ReadDir(path) // most are files, or are missing
		for _, entry := range inside {
			stamps = append(stamps, entry.Name(), fmt.Sprint(files.StampOf(filepath.Join(path, entry.Name()))))
		}
	}
	stamp := store.Digest(stamps...)
	if stamp != ctx.Ledger().RegistrationCheck.Stamp {
		faults := registration.Faults(roots, nil)
		ctx.Ledger().RegistrationCheck = ledger.RegistrationCheck{Stamp: stamp, Faults: faults}
	}
	return ctx.Ledger().RegistrationCheck.Faults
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
func enforcesAnything(ctx *hook.Context) bool {
	return enforce.Current(ctx.Finder(), ctx.Project()).EnforcesAnything()
}
