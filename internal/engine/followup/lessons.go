package followup

import (
	"slices"

	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/store/journal"
)

const (
	// The quotes are single, since between double ones the shell would run what a lesson has in backticks.
	lessonRequest = "If that taught you something lasting about this project, " +
		"which the code and its rules do not say, " +
		"record it with the shell command: aireadme learn PATH 'one sentence'. " +
		"PATH is the file concerned, or the nearest directory. If it taught you nothing, record nothing."
	// A headless run prints only the last message, which must not be "Noted".
	lessonWords = hook.Speaker + " saw the work meet a refusal or a failure. " + lessonRequest +
		" Then close with your full answer again, since the user may see only your last message."
	lessonWordsEarly = hook.Speaker + " saw the work meet a failure. Go on with your task. " + lessonRequest +
		" Do so before you finish."
)

// recordOutcome notes how the call ended. A success after that tool's failure is friction,
// since something had to be put right. A read that finds nothing is no failure.
func recordOutcome(ctx *hook.Context) {
	call, turn := ctx.Call(), &ctx.Ledger().Turn
	switch changes := func(a hookio.Access) bool { return a.Op.Changes() }; {
	case len(call.Commands) == 0 && !slices.ContainsFunc(call.Files, changes):
	case call.Failed:
		turn.LastFailedTool = call.Tool
	case call.Tool == turn.LastFailedTool:
		turn.MetFriction = true
	}
}

// claimLessons reports whether to ask for lessons now, and if so records that
// they have been asked for.
func claimLessons(ctx *hook.Context, reply *hook.Reply) bool {
	book := ctx.Ledger()
	isWorthAsking := book.Turn.ChangedFiles && book.Turn.MetFriction && book.LessonPause == 0
	if !ctx.Project().Config.Memory.AskLessons || ctx.InSubagent() || !isWorthAsking || !ctx.ReserveLedger(reply, 1) {
		return false
	}
	book.LessonPause = 2 // this turn and the next
	reply.Log(journal.Act{Verb: journal.Asked, Why: "for lessons"})
	return true
}
