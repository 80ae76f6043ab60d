// Package tally takes note of what the agent does, for "aireadme stats": how it
// repeats a held call, where it writes without a rule, and when it commits.
//
// It changes no reply, and reads no file.
package tally

import (
	"path/filepath"
	"slices"

	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

// Note comes after every handler that may stop a call. digest is equal for calls that
// do the same, and is asked only around a hold.
func Note(ctx *hook.Context, effects hook.Effects, digest func(*hook.Context) string, reply *hook.Reply) {
	switch ctx.Kind() {
	case hookio.Prompt:
		*ctx.Retries() = nil
	case hookio.BeforeTool:
		if len(*ctx.Retries()) > 0 || reply.Held() {
			input := digest(ctx)
			noteRetry(ctx, effects, input, reply)
			awaitRetry(ctx, input, reply)
		}
	case hookio.AfterTool:
		noteCommit(ctx, effects, reply)
	}
	noteUnruled(ctx, effects, reply)
}

func awaitRetry(ctx *hook.Context, input string, reply *hook.Reply) {
	call := ledger.HeldCall{Input: input, Message: ctx.Message().Number}
	for _, act := range reply.Acts() {
		if act.Verb == journal.Held && act.Rule != "" {
			call.Rules = append(call.Rules, act.Rule)
			call.Files = append(call.Files, act.File)
		}
	}
	if call.Rules != nil {
		ctx.Retries().Await(call)
	}
}

// noteRetry takes a call for the retry of a held one if it is the same, or else if
// it changes the same file or runs a command of the same rule.
func noteRetry(ctx *hook.Context, effects hook.Effects, input string, reply *hook.Reply) {
	retries, message := ctx.Retries(), ctx.Message().Number
	verb := journal.Insisted
	held, found := retries.Take(message, func(call ledger.HeldCall) bool { return call.Input == input })
	if !found {
		verb = journal.Amended
		held, _ = retries.Take(message, func(call ledger.HeldCall) bool { return aimsAtSame(call, effects) })
	}
	for _, path := range held.Rules {
		reply.Note(journal.Act{Verb: verb, Rule: path})
	}
}

func aimsAtSame(held ledger.HeldCall, effects hook.Effects) bool {
	changesFile := func(touch hook.Touch) bool {
		project := touch.Chain.Project
		return touch.Op.Changes() && project != nil && slices.Contains(held.Files, project.Rel(touch.Chain.Path))
	}
	runsCommand := func(match hook.Match) bool {
		return match.Value.Key == &keys.OnCommand && slices.Contains(held.Rules, match.Rule.Path)
	}
	return slices.ContainsFunc(effects.Touches, changesFile) || slices.ContainsFunc(effects.Matches, runsCommand)
}

func noteCommit(ctx *hook.Context, effects hook.Effects, reply *hook.Reply) {
	for i, command := range effects.Commands {
		if command.Commits && effects.OutcomeOf(ctx.Call(), i) != hookio.Failed {
			reply.Note(journal.Act{Verb: journal.Committed})
		}
	}
}

// noteUnruled notes the directories of the writes that no rule governs, other than
// those which govern the whole project.
func noteUnruled(ctx *hook.Context, effects hook.Effects, reply *hook.Reply) {
	const mostDirs = 8 // a generator may write to thousands
	var dirs []string
	for _, touch := range effects.Landed(ctx) {
		chain := touch.Chain
		if touch.Op != hookio.Write || touch.Dir || len(dirs) == mostDirs {
			continue
		}
		dir := filepath.Dir(chain.Path)
		isOwn := func(r *rule.Rule) bool { return r.IsLocalTo(dir, chain.Project.Root) }
		if !slices.ContainsFunc(chain.Rules, isOwn) && !slices.Contains(dirs, dir) {
			dirs = append(dirs, dir)
			reply.Note(journal.Act{Verb: journal.Unruled, File: chain.Project.Rel(dir)})
		}
	}
}
