package guard

import (
	"strings"
	"time"

	"aireadme/internal/engine/step"
	"aireadme/internal/store"
	"aireadme/internal/store/journal"
)

// endedNewsLasts is how long a new conversation is told why an earlier one ended.
const endedNewsLasts = time.Hour

// endTask ends the task. The reason is for the user, and news is the same for
// the model. A host may show the reason to nobody, so it also goes to the log, and
// the model gets the news with its next result: in this conversation, or in the one
// that the user starts instead.
func endTask(ctx *step.Context, reason, news string, reply *step.Reply) {
	howToGoOn := ctx.Host().AfterAbort
	if howToGoOn == "" {
		reply.Abort(reason) // the host will not really end the task
		return
	}
	reason += " " + howToGoOn
	reply.Abort(reason)
	reply.Log(journal.Act{Verb: journal.Ended, Why: reason})

	news = step.Speaker + " " + news + " The user may not have seen why, so tell them."
	ctx.Outbox().Postponed = news
	_ = store.LeaveNote(endedKey(ctx), conversationMark(ctx)+news) // if this fails, the log has it
}

// tellOfEndedTask passes on the news that endTask left in another conversation.
func tellOfEndedTask(ctx *step.Context, reply *step.Reply) {
	if ctx.Host().AfterAbort == "" || ctx.Host().ContextMax == 0 {
		return
	}
	note := store.TakeNote(endedKey(ctx), endedNewsLasts)
	_, news, found := strings.Cut(note, "\n")
	if found && !strings.HasPrefix(note, conversationMark(ctx)) {
		reply.Tell(news)
	}
}

func endedKey(ctx *step.Context) string { return "ended in " + ctx.Project().Root }

// conversationMark is the first line of a note, which says who left it.
func conversationMark(ctx *step.Context) string { return store.Digest(ctx.Event().Session) + "\n" }
