package engine

import (
	"slices"
	"strconv"
	"strings"

	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/store"
	"aireadme/internal/store/ledger"
)

// A delegate is a subagent whose calls the host does not tell from the main agent's. The
// calls between the start and the result of the tool that runs it are taken to be its own.

// attribute returns the event as that of the agent which really caused it, with
// the way in which that agent's messages end.
func attribute(ev hookio.Event, book *ledger.Ledger) hookio.Event {
	if ev.Can.MessageEnd == hookio.EndNotPromised && book.SawMessageEnd {
		ev.Can.MessageEnd = hookio.EndSignalled // a host that has signalled once will do so again
	}
	switch {
	case ev.Kind == hookio.Prompt || ev.Kind == hookio.Stop || ev.Kind == hookio.Start:
		book.Delegates = nil
	case ev.Kind == hookio.AfterTool && ev.Call.Delegates:
		ends := func(id string) bool { return strings.HasPrefix(id, delegatePrefix(ev)) }
		book.Delegates = slices.DeleteFunc(book.Delegates, ends)
	case ev.Agent == "" && len(book.Delegates) > 0 && !ev.Call.Delegates:
		ev.Agent = book.Delegates[len(book.Delegates)-1]
		// The counts and signals of the event may be the parent's.
		ev.Tokens, ev.Loads, ev.Message, ev.Epoch = nil, nil, "", ""
		if ev.Can.MessageEnd == hookio.EndSignalled {
			ev.Can.MessageEnd = hookio.EndNotPromised
		}
	}
	return ev
}

func startDelegate(ctx *hook.Context) {
	id := delegatePrefix(ctx.Event()) + strconv.FormatInt(ctx.Arrived().UnixMilli(), 36)
	ctx.Ledger().Delegates = append(ctx.Ledger().Delegates, id)
}

// delegatePrefix is the same in both events of the tool that runs a delegate.
func delegatePrefix(ev hookio.Event) string { return "delegate-" + store.Digest(ev.Input) + "-" }
