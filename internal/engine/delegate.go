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

// attribute returns the event as that of the agent which really caused it, and
// the way in which that agent's messages end.
func attribute(ev hookio.Event, book *ledger.Ledger) (hookio.Event, hookio.MessageEnd) {
	switch {
	case ev.Kind == hookio.Prompt || ev.Kind == hookio.Stop || ev.Kind == hookio.Start:
		book.Delegates = nil
	case ev.Kind == hookio.AfterTool && ev.Call.Delegates:
		ends := func(id string) bool { return strings.HasPrefix(id, delegatePrefix(ev)) }
		book.Delegates = slices.DeleteFunc(book.Delegates, ends)
	case ev.Agent == "" && len(book.Delegates) > 0 && !ev.Call.Delegates:
		ev = asDelegate(ev, book.Delegates[len(book.Delegates)-1])
		return ev, ev.Can.MessageEnd
	}
	if ev.Can.MessageEnd == hookio.EndNotPromised && book.SawMessageEnd {
		return ev, hookio.EndSignalled // a host that has signalled once will do so again
	}
	return ev, ev.Can.MessageEnd
}

// asDelegate drops the counts and signals of an event, which may be the parent's.
func asDelegate(ev hookio.Event, name string) hookio.Event {
	ev.Agent = name
	ev.Tokens = nil
	ev.Loads = nil
	ev.Message = ""
	ev.Epoch = ""
	if ev.Can.MessageEnd == hookio.EndSignalled {
		ev.Can.MessageEnd = hookio.EndNotPromised
	}
	return ev
}

func startDelegate(ctx *hook.Context) {
	id := delegatePrefix(ctx.Event()) + strconv.FormatInt(ctx.Arrived().UnixMilli(), 36)
	ctx.Ledger().Delegates = append(ctx.Ledger().Delegates, id)
}

// delegatePrefix is the same in both events of the tool that runs a delegate.
func delegatePrefix(ev hookio.Event) string { return "delegate-" + store.Digest(ev.Input) + "-" }
