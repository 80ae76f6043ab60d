package hook

import (
	"time"

	"aireadme/internal/store/journal"
)

// Commit records what an event did, in the ledger and in the log. Call it only
// once the reply is out, so that nothing is on record that was not sent.
func Commit(ctx *Context, reply *Reply) {
	// If this fails the text is sent again. The reply is out, so nobody can be told.
	_ = ctx.ledger.Save()
	ctx.ledger.Close()
	// The log is a convenience, and doctor reports a state directory that is broken.
	_ = journal.Append(ctx.place.Project.Repository, ctx.place.Project.Root, RecordOf(ctx, reply))
}

// RecordOf returns what the log is to hold of an event.
func RecordOf(ctx *Context, reply *Reply) journal.Record {
	return journal.Record{
		Time:    ctx.arrived,
		Took:    time.Since(ctx.arrived),
		Host:    ctx.event.Host,
		Session: ctx.event.Session,
		Agent:   ctx.event.Agent,
		Tool:    ctx.event.Call.Tool,
		Tokens:  reply.Tokens(),
		Acts:    reply.loggedActs(),
		Notes:   reply.notes,
	}
}
