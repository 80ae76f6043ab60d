package engine

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/store"
	"aireadme/internal/store/ledger"
)

// echoWindow is how soon an event without an identity must follow its like to
// count as the same one, from a hook that is registered twice.
const echoWindow = 2 * time.Second

// advance brings the ledger up to the moment of the event, before any handler runs.
// It returns false if the event calls for nothing, because it has been handled
// or is the result of a refused call.
func advance(ctx *hook.Context) bool {
	ev, agent := ctx.Event(), ctx.Agent()
	if ev.Kind == hookio.JobEnded {
		return true // it runs beside the other events, and is no part of their order
	}
	digest := eventDigest(ev)
	isEcho := digest != "" && digest == agent.LastEvent.Digest && sinceLastEvent(ctx) < echoWindow
	agent.LastEvent.Digest = digest
	if isEcho {
		return false
	}

	if ev.Message != "" && ev.Message != agent.Message.Label {
		agent.Message.Label = ev.Message
		if ev.OpensTurn {
			endInterruptedMessage(ctx)
		}
		endSignalledMessage(ctx)
	}
	if ev.Epoch != "" && ev.Epoch != agent.Epoch {
		agent.Epoch = ev.Epoch
		agent.Compact(0)
	}
	switch ev.Kind {
	case hookio.Start:
		startContext(ctx)
	case hookio.Boundary:
		endSignalledMessage(ctx)
	case hookio.Prompt:
		endInterruptedMessage(ctx)
		if ctx.FromUser() {
			ctx.Ledger().Turn = ledger.Turn{} // an interrupted turn has had no Stop
		}
	case hookio.Stop:
		agent.EndMessage()
	case hookio.BeforeTool:
		if isSecondVisit(ctx) {
			return false
		}
		if ev.Call.HiddenCall != "" {
			agent.Rules.UnsendHiddenCall(agent.Message.Number, ev.Call.HiddenCall)
		}
		if !ctx.WasRefused() && opensMessage(ctx) {
			agent.EndMessage()
		}
		agent.Message.Claims.Add(visitOf(ev))
	case hookio.AfterTool:
		if ctx.WasRefused() || isSecondVisit(ctx) {
			return false
		}
		agent.Message.Claims.Add(visitOf(ev))
		agent.Message.HasResults = true
	}

	if wasEmptied := ev.Kind == hookio.Start && ev.Origin != hookio.Resumed; ev.Tokens != nil && !wasEmptied {
		agent.RecordCount(ev.Tokens())
	}
	if ev.Kind == hookio.AfterTool {
		agent.Size.AddTraffic(len(ev.Input) + ev.Call.Output.Size) // no count of the host's has it yet
	}
	return true
}

// isSecondVisit reports whether an event of a call has been answered already, by another
// registration of the hook. One refusal is enough for every host, so the second says nothing.
func isSecondVisit(ctx *hook.Context) bool {
	// Where nothing signals a new message, a host may be using the ID again for a retry.
	isSignalled := ctx.Host().MessageEnd == hookio.EndSignalled
	mayBeRetry := ctx.Kind() == hookio.BeforeTool && !isSignalled && sinceLastEvent(ctx) >= modelPause
	return ctx.Call().ID != "" && !mayBeRetry && ctx.Message().Claims.Has(visitOf(ctx.Event()))
}

// visitOf identifies one event of one call.
func visitOf(ev hookio.Event) string {
	const enough = 256 // of the input, to tell calls apart if a host reuses an ID
	start := ev.Input[:min(len(ev.Input), enough)]
	return store.Digest(strconv.Itoa(int(ev.Kind)), ev.Call.ID, strconv.Itoa(len(ev.Input)), start)
}

// eventDigest tells apart the events that have no ID, and is "" for the others.
func eventDigest(ev hookio.Event) string {
	if ev.Kind != hookio.Start && ev.Kind != hookio.Prompt && ev.Kind != hookio.Stop {
		return ""
	}
	kind, origin := strconv.Itoa(int(ev.Kind)), strconv.Itoa(int(ev.Origin))
	return store.Digest(kind, origin, strconv.FormatBool(ev.Prolonged), ev.Text, strings.Join(ev.Mentions, "\n"))
}

func sinceLastEvent(ctx *hook.Context) time.Duration {
	return ctx.Arrived().Sub(ctx.Agent().LastEvent.Time)
}

func startContext(ctx *hook.Context) {
	ev, agent := ctx.Event(), ctx.Agent()
	switch ev.Origin {
	case hookio.Fresh:
		agent.Clear()
	case hookio.Resumed:
		unsendRefusals(ctx, nil)
		agent.EndMessage()
	case hookio.Compacted:
		staleCount := agent.Size.Now.Count
		if ev.Tokens != nil {
			staleCount = cmp.Or(ev.Tokens(), staleCount)
		}
		agent.Compact(staleCount)
		agent.Size.AwaitsSummary = ev.Can.CompactsInBackground
		if !ctx.InSubagent() {
			// Some hosts report a subagent's compaction without its identity.
			for _, subagent := range ctx.Ledger().Subagents() {
				subagent.Rules.MarkAllGone()
			}
		}
	}
}
