package try

import (
	"slices"
	"time"

	"aireadme/internal/engine"
	"aireadme/internal/engine/hook"
	"aireadme/internal/engine/record"
	"aireadme/internal/hookio"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

// An Answer is the JSON of "aireadme try --command".
type Answer struct {
	// Verdict is "refused", "asks" or "passes".
	Verdict string `json:"verdict"`
	// Words are what the model is told or the user is asked, apart from the text of rules.
	Words string `json:"words"`
	// Rewritten is the command that would run in its place, if any.
	Rewritten string `json:"rewritten,omitempty"`
	// Acts are what the log would have.
	Acts []journal.Act `json:"acts"`
}

// Command returns what the hook would do with a line of shell in a directory. The conversation
// has just begun, on a host that can do everything. Nothing is run, and nothing is stored.
func Command(dir, line string) Answer {
	const anySize = 1 << 30
	place, _ := hook.Locate(dir, nil)
	book, trees := ledger.Imaginary(), record.Trees{}
	send := func(kind hookio.Kind, id string) (hookio.Reply, journal.Record) {
		ev := hookio.Event{Kind: kind, Session: "try", Cwd: dir, Can: hookio.Abilities{
			ContextMax: anySize, RefusalMax: anySize, Rewrite: true, Asks: true, MessageEnd: hookio.EndSignalled,
		}}
		if kind == hookio.BeforeTool {
			ev.Input, ev.Call = line, hookio.Call{ID: id, Commands: []hookio.Command{{Text: line}}}
		}
		return engine.Replay(ev, time.Now(), place, book, trees)
	}
	send(hookio.Start, "")
	reply, logged := send(hookio.BeforeTool, "first")
	answer := Answer{Verdict: "passes", Acts: append([]journal.Act{}, logged.Acts...)}
	if slices.ContainsFunc(logged.Acts, func(act journal.Act) bool { return act.Verb == journal.Held }) {
		send(hookio.Boundary, "")
		reply, logged = send(hookio.BeforeTool, "retry")
		answer.Acts = append(answer.Acts, logged.Acts...)
	}
	switch {
	case reply.Refusal != "":
		answer.Verdict, answer.Words = "refused", reply.Refusal
	case reply.Question != "":
		answer.Verdict, answer.Words = "asks", reply.Question
	case !slices.ContainsFunc(logged.Acts, func(act journal.Act) bool { return act.Verb == journal.Delivered }):
		answer.Words = reply.Context
	}
	if reply.Commands != nil {
		answer.Rewritten = reply.Commands[0]
	}
	return answer
}
