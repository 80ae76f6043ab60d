// Package mod answers the requests of a Mod: an extension inside a host that can
// put a question to a lighter model and edit the system prompt.
//
// The same calls arrive as ordinary events too, and are guarded and counted there.
package mod

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"aireadme/internal/config"
	"aireadme/internal/engine/guard"
	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

const defaultModel = "haiku"

// Handle answers one request, which arrived at the given time, by calling send
// at most once.
func Handle(request hookio.ModRequest, arrived time.Time, send func(hookio.ModReply) error) {
	ev := request.Event
	if ev.Lacks != "" {
		hook.RecordMiss(ev.Host, "", "", "the host's event lacked "+ev.Lacks)
		return
	}
	place, ok := hook.Locate(ev.Cwd, ev.Workspaces)
	if !ok {
		hook.RecordMiss(ev.Host, "", "", hook.NoFolderCause)
		return
	}
	book, err := ledger.Open(ev.Session)
	defer book.Close() //nolint:staticcheck // Open returns a ledger with its error too

	ctx := hook.NewContext(ev, arrived, place, book)
	reply := hook.NewReply(ctx)
	reply.ReportLedgerError(err)

	answer := answerRequest(ctx, request, reply)
	answer.Context = reply.Result().Context
	answer.Notice = cmp.Or(answer.Notice, reply.Result().Notice)
	if answer.Silent() || send(answer) == nil {
		hook.Commit(ctx, reply)
	}
}

func answerRequest(ctx *hook.Context, request hookio.ModRequest, reply *hook.Reply) (answer hookio.ModReply) {
	extras := hook.TrustedExtras(ctx.Project(), reply)
	switch {
	case request.Kind == hookio.ModSurvey:
		answer.Wants = wants(extras)
	case request.Kind == hookio.ModCompose:
		answer.Sections = applyDirectives(ctx, request.Sections, extras.Directive, reply)
	case request.Kind == hookio.ModReview && extras.Mod.Secretary:
		answer.Question = takeNotes(ctx, request, reply)
	case request.Kind == hookio.ModCall && len(ctx.Call().Commands) == 1 && extras.Mod.Corrector:
		answer = correctByModel(ctx, request.Answer, extras.Rewrite, reply)
	case len(ctx.Call().Files) == 1 && extras.Mod.StubJudge:
		answer.Question = judgeStubs(ctx, request.Answer, reply)
	}
	if answer.Question != nil {
		answer.Question.Model = cmp.Or(extras.Mod.Model, defaultModel)
	}
	return answer
}

func wants(extras config.Extras) hookio.Wants {
	return hookio.Wants{
		Compose:  len(extras.Directive) > 0,
		Commands: extras.Mod.Corrector && slices.ContainsFunc(extras.Rewrite, guard.OnlyHints),
		Writes:   extras.Mod.StubJudge,
		Review:   extras.Mod.Secretary,
	}
}

func logQuestion(role string, reply *hook.Reply) {
	reply.Log(journal.Act{Verb: journal.Asked, Why: "a lighter model, as " + role})
}

// unfenced takes off the Markdown that models put around an answer.
func unfenced(answer string) string {
	answer = strings.TrimSpace(answer)
	_, code, ok := strings.Cut(answer, "\n")
	if ok && strings.HasPrefix(answer, "```") {
		return strings.TrimSpace(strings.TrimSuffix(code, "```"))
	}
	if strings.HasPrefix(answer, "`") && strings.HasSuffix(answer, "`") {
		return strings.Trim(answer, "` ")
	}
	return answer
}
