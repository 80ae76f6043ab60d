package replay

import (
	"hash/maphash"
	"iter"
	"path/filepath"
	"slices"
	"time"

	"aireadme/internal/command/stats"
	"aireadme/internal/enforce"
	"aireadme/internal/engine"
	"aireadme/internal/engine/hook"
	"aireadme/internal/engine/record"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/shell"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

// A player hands the events of a transcript to the engine. Where the engine would have held a
// call or kept a turn going, the player repeats the event as a model would.
type player struct {
	root    string
	since   time.Time
	counter *stats.Counter
	result  *Result
	past    *past
	place   hook.Place
	// finderBudget is about how many more bytes the finder may cache before it is replaced.
	finderBudget int
	// played has a hash of each call so far. A fork or a resumed conversation copies
	// its past, which is played again and not counted again.
	played map[uint64]bool
	seed   maphash.Seed

	// The rest is about one conversation.
	host   string
	ledger *ledger.Ledger
	trees  record.Trees
	agents map[string]*agent
	// runs has the latest commands, and changedAt the time of each file's last change.
	runs      []pastRun
	changedAt map[string]time.Time
}

// An agent is what the player remembers of the main agent or of a subagent.
type agent struct {
	// copied says that its last call stands in an earlier transcript too.
	copied bool
	// held has the calls of its open message that ran, and would have been held.
	held []call
	// prolonged is its last Stop, if that would have kept the turn going.
	prolonged *hookio.PastEvent
}

func newPlayer(root string, since time.Time, result *Result) *player {
	return &player{
		root: root, since: since, result: result, counter: stats.NewCounter(), past: &past{},
		played: map[uint64]bool{}, seed: maphash.MakeSeed(),
	}
}

func (p *player) play(host string, moments iter.Seq[hookio.PastEvent]) {
	p.host, p.ledger, p.agents = host, ledger.Imaginary(), map[string]*agent{"": {}}
	p.trees, p.runs, p.changedAt = record.Trees{}, nil, map[string]time.Time{}
	*p.past = past{kept: map[string]enforce.Version{}}
	for m := range moments {
		if p.agents[m.Agent] == nil {
			p.agents[m.Agent] = &agent{}
		}
		a := p.agents[m.Agent]
		switch m.Kind {
		case hookio.BeforeTool:
			a.prolonged = nil
			p.playCall(a, m)
			continue
		case hookio.Prompt:
			p.endTurn(a)
		}
		p.retryHeld(a)
		reply, record := p.send(m.Event, m.Time)
		p.count(a, record)
		if m.Kind == hookio.Stop {
			a.prolonged = nil
			if reply.Context != "" {
				a.prolonged = &m
			}
		}
	}
	p.endTurn(p.agents[""])
}

// send returns the engine's reply to an event, and what the hook would have logged.
func (p *player) send(ev hookio.Event, at time.Time) (hookio.Reply, journal.Record) {
	// A finder remembers every path, so it is replaced now and then.
	const bytesPerFinder, bytesPerEvent = 8 << 20, 2 << 10
	if p.finderBudget <= 0 {
		p.finderBudget = bytesPerFinder
		p.place, _ = hook.Locate(p.root, nil)
		p.place.Finder.Past = p.past
	}
	p.finderBudget -= bytesPerEvent + len(ev.Input)
	p.past.now = at
	ev.Host = p.host
	place := p.place
	if filepath.IsAbs(ev.Cwd) {
		place.Cwd = place.Finder.Spell(filepath.Clean(ev.Cwd))
	}
	project := place.Finder.Project(place.Cwd)
	if project != nil {
		place.Project = project
	}
	return engine.Replay(ev, at, place, p.ledger, p.trees)
}

func (p *player) counts(a *agent, at time.Time) bool { return !a.copied && !at.Before(p.since) }

func (p *player) count(a *agent, record journal.Record) {
	if p.counts(a, record.Time) {
		for i, act := range record.Acts {
			if act.Verb == journal.Refused || act.Verb == journal.Prolonged {
				record.Acts[i].Cause = p.causeOf(act)
			}
		}
		p.counter.Add(record)
	}
}

func (p *player) playCall(a *agent, m hookio.PastEvent) {
	hash := maphash.Comparable(p.seed, [2]string{m.Call.ID, m.Input})
	a.copied, p.played[hash] = p.played[hash], true
	c := newCall(m)
	if p.counts(a, m.Time) {
		p.result.addCall(c)
	}
	if m.Incomplete || m.Unanswered {
		return
	}
	p.attempt(a, c)

	const mostCalls = 32
	if len(a.held) >= mostCalls {
		p.retryHeld(a)
	}
}

func (r *Result) addCall(c call) {
	switch {
	case c.Incomplete:
		r.Unjudged.Incomplete++
	case c.Unanswered:
		r.Unjudged.Unanswered++
	case c.opaque && c.Result != nil:
		r.Unjudged.Opaque++
		r.Calls++
	default:
		r.Calls++
	}
}

// attempt plays a call, and its result if it ran.
func (p *player) attempt(a *agent, c call) {
	// A rule that is too long for one hold takes several.
	const mostRetries = 32
	p.past.expect(p.place.Finder, c.changes, c.Original)
	reply, record := p.send(c.Event, c.Time)
	if c.Result == nil {
		p.count(a, record)
		return
	}
	if c.retries > 0 {
		record.Notes = nil // nobody knows whether the model would have changed it
	}
	isHeld := record.Did(journal.Held) && c.retries < mostRetries
	isRefused := reply.Refusal != "" && !isHeld
	p.count(a, p.withoutRuleEdits(a, record))
	if isHeld {
		a.held = append(a.held, c)
		return
	}
	if isRefused && c.commits {
		p.insist(a, c.Event, c.Time)
	}
	if !c.Result.Call.Failed || c.Call.Commands != nil {
		p.past.land(p.place.Finder, p.place.Project, c.changes)
	}
	p.remember(c)
	if p.past.guessed && p.counts(a, c.Time) {
		p.result.Unjudged.Guessed++
	}
	result := *c.Result
	result.Call.ID = c.Call.ID
	if isRefused {
		result.Call.ID += " after all" // the engine ignores the result of a call that it refused
	}
	_, record = p.send(result, c.Time)
	p.count(a, record)
}

// withoutRuleEdits drops the refusal of an edit to a rule or the configuration. An old
// version lacks what has been added since, and so always seems to weaken today's.
func (p *player) withoutRuleEdits(a *agent, record journal.Record) journal.Record {
	weakens := func(act journal.Act) bool { return act.Why == enforce.WeakenedRule }
	if slices.ContainsFunc(record.Acts, weakens) && p.counts(a, record.Time) {
		p.result.Unjudged.RuleEdits++
		record.Acts, record.Tokens = slices.DeleteFunc(record.Acts, weakens), 0
	}
	return record
}

// retryHeld makes the held calls again in a message of their own, as a model would.
func (p *player) retryHeld(a *agent) {
	for len(a.held) > 0 {
		held := a.held
		a.held = nil
		p.endMessage(held[0].Event, held[0].Time)
		for _, c := range held {
			if c.retries == 0 && p.counts(a, c.Time) {
				p.result.Unjudged.Retries++
			}
			c.retries++
			c.Call.ID += "+"
			p.attempt(a, c)
		}
	}
}

func (p *player) endMessage(ev hookio.Event, at time.Time) {
	ev.Kind, ev.Call, ev.Input, ev.Can.ContextMax = hookio.Boundary, hookio.Call{}, "", 0
	p.send(ev, at)
}

// endTurn ends a turn where it really ended, although the hook would have kept it going.
func (p *player) endTurn(a *agent) {
	p.retryHeld(a)
	stop := a.prolonged
	if stop != nil {
		stop.Prolonged = true
		p.insist(a, stop.Event, stop.Time)
		a.prolonged = nil
	}
}

// insist repeats a commit or the end of a turn until the engine no longer stops it, since it
// really happened. Of these repeats, only the obligations that the engine gives up are counted.
func (p *player) insist(a *agent, ev hookio.Event, at time.Time) {
	const mostTries = 3
	for range mostTries {
		p.endMessage(ev, at)
		ev.Call.ID += "!"
		reply, record := p.send(ev, at)
		record.Tokens, record.Notes = 0, nil
		record.Acts = slices.DeleteFunc(record.Acts, func(act journal.Act) bool { return act.Verb != journal.Waived })
		p.count(a, record)
		if reply.Refusal == "" && (ev.Kind != hookio.Stop || reply.Context == "") {
			return
		}
	}
}

// A call is the moment of a call, with what the player must know of it before the engine does.
type call struct {
	hookio.PastEvent
	// changes has its writes and deletions, with absolute paths.
	changes         []hookio.Access
	opaque, commits bool
	// runs has the commands that may be steps.
	runs []shell.Command
	// retries counts how often the player has made it again.
	retries int
}

func newCall(m hookio.PastEvent) call {
	c := call{PastEvent: m, opaque: m.Call.Opaque}
	abs := func(path string) string { return files.Abs(m.Cwd, path) }
	accesses := slices.Clone(m.Call.Files)
	for _, command := range m.Call.Commands {
		// A line that cannot be analysed to its end is opaque.
		found, _ := shell.DialectOf(command).Analyze(command.Text, abs(command.Dir))
		accesses = append(accesses, found.Files...)
		c.opaque = c.opaque || found.Opaque
		for _, s := range found.Commands {
			if len(s.Words) > 0 && !s.OnlyLooks() && !s.Commits {
				c.runs = append(c.runs, shell.Command{Words: s.Words, Dir: s.Dir})
			}
		}
		c.commits = c.commits || slices.ContainsFunc(found.Commands, func(s shell.Command) bool { return s.Commits })
	}
	for _, access := range accesses {
		access.Path = abs(access.Path)
		if access.From != "" {
			access.From = abs(access.From)
		}
		if access.Op.Changes() {
			c.changes = append(c.changes, access)
		}
	}
	return c
}
