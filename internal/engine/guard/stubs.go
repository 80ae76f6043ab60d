package guard

import (
	"slices"

	"aireadme/internal/engine/hook"
	"aireadme/internal/engine/record"
	"aireadme/internal/platform/term"
	"aireadme/internal/store/journal"
)

// reportStubs names the placeholders that a call added. They are never refused,
// since a stub may be the right first move.
func reportStubs(ctx *hook.Context, stubs []record.Breach, reply *hook.Reply) {
	if len(stubs) == 0 {
		return
	}
	places := hook.List(stubs, func(f record.Breach) string {
		file := ctx.Project().Rel(f.File)
		if ctx.Project().Config.IsSecret(file) {
			return f.Place(file)
		}
		return f.Place(file) + ": " + term.Shorten(f.Text, maxQuotedLine)
	})
	opening, order := "this call left placeholders where code should be.", "Write"
	if !slices.ContainsFunc(stubs, func(b record.Breach) bool { return b.Change.Certain }) {
		opening = "while a command of yours ran, something left placeholders where code should be."
		order = "If it was that command, write"
	}
	words := opening + "\n" + places + "\n" + order +
		" the real code, and put back any that was left out. If something must stay undone, tell the user."
	if reply.Tell(hook.Speaker + ": " + words) {
		logAll(ctx, journal.Reported, stubs, reply)
	}
}
