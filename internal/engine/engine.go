// Package engine turns an event into a reply. All of aireadme's policy is here
// and in the packages below, and runHandlers says what happens on each kind of
// event. The engine names no host, and asks only what a host can do.
package engine

import (
	"time"

	"aireadme/internal/engine/deliver"
	"aireadme/internal/engine/followup"
	"aireadme/internal/engine/guard"
	"aireadme/internal/engine/hook"
	"aireadme/internal/engine/oblige"
	"aireadme/internal/engine/record"
	"aireadme/internal/engine/tally"
	"aireadme/internal/hookio"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

// runHandlers is the whole of what the hook does. The rules come late because they
// alone can wait for a later reply when this one is full.
func runHandlers(ctx *hook.Context, changes *record.Record, reply *hook.Reply) {
	var effects hook.Effects
	switch ctx.Kind() {
	case hookio.Start:
		effects = hook.EffectsOfPaths(ctx, hookio.None, ctx.Event().Cwd)
		followup.Start(ctx, reply)
		oblige.Remind(ctx, changes, reply)
		deliver.Send(ctx, effects, reply)

	case hookio.Prompt:
		effects = hook.EffectsOfPaths(ctx, hookio.Read, ctx.Event().Mentions...)
		guard.Prompt(ctx, effects, reply)
		if reply.Aborted() {
			return
		}
		if !reply.Refused() {
			changes.Prompt()
			followup.Prompt(ctx, reply)
			oblige.Remind(ctx, changes, reply)
			deliver.Prompt(ctx, effects, reply)
		}

	case hookio.BeforeTool:
		call, correction := guard.Rewrite(ctx, reply)
		effects = hook.EffectsOfCall(ctx, call, reply)
		unrefused, warnings := guard.Before(ctx, effects, changes, reply)
		if reply.Aborted() || call.ByHost {
			return
		}
		news := changes.Prepare(effects)
		guard.BeforeGate(ctx, effects, changes, news, reply)
		oblige.Before(ctx, effects, changes, news, reply)
		planned := effects
		effects = effects.WithLanded(news.Touches)
		followup.Before(ctx, effects, changes, reply)
		deliver.Before(ctx, guard.WithoutUndoing(effects, changes), reply)
		guard.Warn(ctx, planned, warnings, reply)
		guard.AnnounceRewrite(ctx, correction, reply)
		changes.Expect(planned, unrefused)

	case hookio.AfterTool:
		guard.AdviseOnCommands(ctx, reply)
		effects = hook.EffectsOfCall(ctx, ctx.Call(), reply)
		news := changes.After(effects)
		guard.After(ctx, effects, changes, news, reply)
		oblige.After(ctx, effects, changes, news, reply)
		effects = effects.WithLanded(news.Touches)
		followup.After(ctx, effects, changes, reply)
		deliver.After(ctx, effects, reply)

	case hookio.JobEnded:
		oblige.JobEnded(ctx, changes, reply)
		return

	case hookio.Stop:
		news := changes.AtEnd()
		guard.Stop(ctx, changes, news, reply)
		oblige.Stop(ctx, changes, news, reply)
		effects = effects.WithLanded(news.Touches)
		deliver.Stop(ctx, effects, reply)
		followup.Stop(ctx, effects, changes, reply)
	}
	tally.Note(ctx, effects, inputDigest, reply)
	guard.ReportUnasked(ctx, effects, reply)
	tellPostponed(ctx, reply)
	hook.ReportProblems(ctx, effects, reply)
}

// Handle answers one event, which arrived at the given time, by calling send at
// most once. What the reply holds is recorded only after send has succeeded.
func Handle(ev hookio.Event, arrived time.Time, send func(hookio.Reply) error) {
	if ev.Lacks != "" {
		hook.RecordMiss(ev.Host, ev.Name, "", "the host's event lacked "+ev.Lacks)
	}
	if ev.Kind == hookio.Ignored || ev.Session == "" {
		return
	}
	book, err := ledger.Open(ev.Session)
	defer book.Close() //nolint:staticcheck // Open returns a ledger with its error too
	ev, place, ok := placeEvent(ev, book, arrived)
	if !ok {
		return
	}

	ctx, reply := answer(ev, arrived, place, book, nil, err)
	result := reply.Result()
	if result.Silent() || send(result) == nil {
		hook.Commit(ctx, reply)
	}
}

// Replay answers an event that is only played through, and returns what the hook would have
// logged. The ledger must be imaginary. For a past conversation, the place's finder has a Past.
func Replay(
	ev hookio.Event, arrived time.Time, place hook.Place, book *ledger.Ledger, imaginary record.Trees,
) (hookio.Reply, journal.Record) {
	ctx, reply := answer(ev, arrived, place, book, imaginary, nil)
	return reply.Result(), hook.RecordOf(ctx, reply)
}

func answer(
	ev hookio.Event, arrived time.Time, place hook.Place, book *ledger.Ledger, imaginary record.Trees, ledgerErr error,
) (*hook.Context, *hook.Reply) {
	ctx := hook.NewContext(attribute(ev, book), arrived, place, book)
	reply := hook.NewReply(ctx)
	reply.ReportLedgerError(ledgerErr)
	if advance(ctx) {
		changes := record.New(ctx, reply, imaginary)
		ctx.BeforeUnlock = changes.Close
		runHandlers(ctx, changes, reply)
		changes.Close()
		settle(ctx, reply)
	}
	return ctx, reply
}

// tellPostponed passes on text that an earlier reply had no room for.
func tellPostponed(ctx *hook.Context, reply *hook.Reply) {
	text := ctx.Outbox().Postponed
	if text != "" && ctx.Kind() != hookio.Stop && reply.Tell(text) {
		ctx.Outbox().Postponed = ""
	}
}
