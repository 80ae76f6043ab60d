package try

import (
	"slices"
	"time"

	"aireadme/internal/command/explain"
	"aireadme/internal/enforce"
	"aireadme/internal/engine"
	"aireadme/internal/engine/hook"
	"aireadme/internal/engine/oblige"
	"aireadme/internal/engine/record"
	"aireadme/internal/hookio"
	"aireadme/internal/install"
	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
	"aireadme/internal/shell"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
	"aireadme/internal/walk/scan"
)

// An Answer is the JSON of "aireadme try --command".
type Answer struct {
	// Verdict is "refused", "asks" or "passes".
	Verdict string `json:"verdict"`
	// Words are what the model is told or the user is asked, apart from the text of rules.
	Words string `json:"words"`
	// Rewritten is the command that would run in its place, if any.
	Rewritten string `json:"rewritten,omitempty"`
	// Held says that the call would first be held, and that the verdict is on its retry.
	Held bool `json:"held"`
	// Acts are what the log would have.
	Acts []journal.Act `json:"acts"`
	// Arising are the obligations that the command's changes would raise, each as "rule:line key: value".
	// MayStop are those that stop it whenever an agent's earlier change has left them open.
	Arising []string `json:"arising"`
	MayStop []string `json:"may_stop"`
}

// Command returns what the hook would do with a line of shell in a directory. The conversation
// has just begun, on a host that can do everything, and has the entries of the first of the hosts
// that is registered. Nothing is run, and nothing is stored.
func Command(dir, line string, hosts []explain.Host) Answer {
	const anySize = 1 << 30
	place, _ := hook.Locate(dir, nil)
	host := explain.Registered(hosts, place.Project.Root)[0]
	if host.Name == "" {
		host = hosts[0]
	}
	book, trees := ledger.Imaginary(), record.Trees{}
	send := func(kind hookio.Kind, id string) (hookio.Reply, journal.Record) {
		ev := hookio.Event{Kind: kind, Session: "try", Cwd: dir, Can: hookio.Abilities{
			ContextMax: anySize, RefusalMax: anySize, Rewrite: true, Asks: true, MessageEnd: hookio.EndSignalled,
		}}
		ev.Registration = install.Inspector(func() install.Host { return host.Host })
		if kind == hookio.BeforeTool {
			ev.Input, ev.Call = line, hookio.Call{ID: id, Commands: []hookio.Command{{Text: line}}}
		}
		return engine.Replay(ev, time.Now(), place, book, trees)
	}
	send(hookio.Start, "")
	reply, logged := send(hookio.BeforeTool, "first")
	answer := Answer{Verdict: "passes", Acts: append([]journal.Act{}, logged.Acts...)}
	answer.Arising, answer.MayStop = []string{}, []string{}
	answer.Held = logged.Did(journal.Held)
	if answer.Held {
		send(hookio.Boundary, "")
		reply, logged = send(hookio.BeforeTool, "retry")
		answer.Acts = append(answer.Acts, logged.Acts...)
	}
	switch {
	case reply.Refusal != "":
		answer.Verdict, answer.Words = "refused", reply.Refusal
	case reply.Question != "":
		answer.Verdict, answer.Words = "asks", reply.Question
	case !logged.Did(journal.Delivered):
		answer.Words = reply.Context
	}
	if reply.Commands != nil {
		answer.Rewritten = reply.Commands[0]
	}
	if answer.Verdict != "refused" {
		answer.addObligations(place, dir, line)
	}
	return answer
}

// addObligations adds what no reply before the call can show, since it depends on other calls.
func (a *Answer) addObligations(place hook.Place, dir, line string) {
	found, _ := shell.Analyze(line, dir) // of a faulty line, the hook too judges what it can read
	policy := enforce.Current(place.Finder, place.Project)
	judge := enforce.Judge{Before: policy, After: policy}
	call := enforce.NewCall(place.Finder, place.Project, found.Files)
	changes := call.Changes(func(*enforce.Target) bool { return true })
	add := func(list *[]string, rule string, key *keys.Key, value string) {
		if entry := rule + " " + key.Name + ": " + value; !slices.Contains(*list, entry) {
			*list = append(*list, entry)
		}
	}
	var paths []string
	for _, c := range changes {
		paths = append(paths, c.Path)
		for _, s := range policy.Steps(c.Path, c.Via) {
			if judge.Meets(s.Rule, c) {
				add(&a.Arising, s.Rule.Cite(s.Value).Rule, s.Key, s.Text)
			}
		}
	}
	for _, f := range judge.Owed(changes, paths) {
		add(&a.Arising, f.Rule, f.Key, f.Detail)
	}
	rules, _ := scan.Project(place.Project).Rules()
	for _, r := range rule.PartsOf(rules) {
		for _, f := range enforce.Demands(r) {
			isGated := func(c shell.Command) bool { return oblige.Gates(f.Key, c) }
			if !r.Warns && slices.ContainsFunc(found.Commands, isGated) {
				add(&a.MayStop, f.Rule, f.Key, f.Detail)
			}
		}
	}
}
