// Package stats adds up records of the hook, rule by rule. The records come from the
// log for "aireadme stats", and from package replay for "aireadme replay".
package stats

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"aireadme/internal/rule/keys"
	"aireadme/internal/store/journal"
)

// A Report is the JSON of both commands, which later releases may only add to.
type Report struct {
	// From and To are the times of the first and the last event that was counted.
	From time.Time `json:"from,omitzero"`
	To   time.Time `json:"to,omitzero"`

	Totals Totals `json:"totals"`
	// Rules has those that played a part, the costliest first.
	Rules []*Rule `json:"rules"`
	// Guards has the refusals that came from no rule, such as those of secrets.
	Guards       []*Value  `json:"guards"`
	RefusedCalls []Refusal `json:"refused_calls"`
	// ContinuedTurns has the ends of turns at which the agent was sent back to work.
	ContinuedTurns []Refusal `json:"continued_turns,omitempty"`
	NeverFired     []string  `json:"never_fired"`
	Busy           []Dir     `json:"busy_directories"`
}

// Totals count calls, so a call that two rules held counts once.
type Totals struct {
	Conversations int `json:"conversations"`
	Tokens        int `json:"tokens"`
	Holds         int `json:"holds"`
	Refusals      int `json:"refusals"`
	Commits       int `json:"commits"`
}

// A Rule is one row of the report.
type Rule struct {
	Path string `json:"path"`
	// Deliveries counts the rule's text, its repetitions and the reminders of it.
	Deliveries int `json:"deliveries"`
	// Credits counts how often it came by another way, such as the host's own loading.
	Credits int `json:"credits"`
	// Tokens is its own text, and its share of the words that came with it.
	Tokens         int `json:"tokens"`
	Holds          int `json:"holds"`
	Retries        int `json:"retries"`
	ChangedRetries int `json:"changed_retries"`
	Enforcement
	Values []*Value `json:"values"`
}

// Enforcement is what the keys of a rule did, or one value of a key.
type Enforcement struct {
	Refusals int `json:"refusals"`
	// Reports counts the breaches that were found only afterwards.
	Reports   int `json:"reports"`
	Questions int `json:"questions"`
	Met       int `json:"met"`
	LetGo     int `json:"let_go"`
}

// A Value is one expression, pattern or list of globs, as "key: value".
type Value struct {
	Text string `json:"value"`
	Enforcement
	// Commits counts the commits that were first tried while it was unmet.
	Commits int `json:"stopped_commits"`
	// Turns counts how often it sent the agent back at the end of a turn.
	Turns int `json:"continued_turns,omitempty"`

	refused, continued []Refusal
}

// A Refusal is one refused call. File is empty for a command.
type Refusal struct {
	Rule         string    `json:"rule,omitempty"`
	Value        string    `json:"value"`
	File         string    `json:"file,omitempty"`
	Time         time.Time `json:"time"`
	Host         string    `json:"host"`
	Conversation string    `json:"conversation"`
	Line         int       `json:"line,omitempty"`
	// Cause is known only in a replay, for a step.
	Cause string `json:"cause,omitempty"`
}

// A Dir is a directory that has no rule of its own.
type Dir struct {
	Path   string `json:"path"`
	Writes int    `json:"writes"`
}

// A Counter takes records one by one, and keeps none of them.
type Counter struct {
	report  Report
	rules   map[string]*Rule // those of the guards are under ""
	unruled map[string]int
	// stopping has, for each conversation, the values that have stopped its next commit.
	stopping map[string][]*Value
}

// NewCounter returns a Counter that has counted nothing.
func NewCounter() *Counter {
	return &Counter{rules: map[string]*Rule{}, unruled: map[string]int{}, stopping: map[string][]*Value{}}
}

// Add counts a record. Those of one conversation must come in their order.
func (c *Counter) Add(r journal.Record) {
	if r.Session == "" {
		return
	}
	_, known := c.stopping[r.Session]
	if !known {
		c.stopping[r.Session] = nil
	}
	if c.report.From.IsZero() || r.Time.Before(c.report.From) {
		c.report.From = r.Time
	}
	if r.Time.After(c.report.To) {
		c.report.To = r.Time
	}
	totals := r.Totals()
	c.report.Totals.Tokens += totals.Tokens
	c.report.Totals.Holds += totals.Holds
	c.report.Totals.Refusals += totals.Refusals

	c.shareTokens(r)
	for i, act := range r.Acts {
		c.addAct(r, act, r.Acts[:i])
	}
	for _, note := range r.Notes {
		c.addNote(r, note)
	}
}

func (c *Counter) rule(path string) *Rule {
	if c.rules[path] == nil {
		c.rules[path] = &Rule{Path: path, Values: []*Value{}}
	}
	return c.rules[path]
}

func (r *Rule) value(text string) *Value {
	i := slices.IndexFunc(r.Values, func(v *Value) bool { return v.Text == text })
	if i < 0 {
		i = len(r.Values)
		r.Values = append(r.Values, &Value{Text: text})
	}
	return r.Values[i]
}

// valueOf returns what an act is about.
func valueOf(act journal.Act) string {
	if strings.HasPrefix(act.Why, keys.ChangesWith.Name+":") {
		return keys.ChangesWith.Name // the log has the companion of one file, and not the rule's globs
	}
	return cmp.Or(act.Value, act.Why)
}

// shareTokens gives each rule its own text. The rest of the reply is shared equally by
// the rules that it is about, which are those of its reminders only if it has no others.
func (c *Counter) shareTokens(r journal.Record) {
	var sharing, reminded []*Rule
	rest := r.Tokens
	for _, act := range r.Acts {
		if act.Rule == "" || !costsTokens(act.Verb) {
			continue
		}
		row := c.rule(act.Rule)
		row.Tokens += act.Tokens
		rest -= act.Tokens
		if act.Verb == journal.Reminded {
			reminded = append(reminded, row)
		} else if !slices.Contains(sharing, row) {
			sharing = append(sharing, row)
		}
	}
	if sharing == nil {
		sharing = reminded
	}
	for i, row := range sharing {
		share := max(rest, 0) / (len(sharing) - i)
		row.Tokens += share
		rest -= share
	}
}

func costsTokens(verb journal.Verb) bool {
	return !slices.Contains([]journal.Verb{journal.Credited, journal.Warned, journal.Met, journal.Waived}, verb)
}

func (c *Counter) addAct(r journal.Record, act journal.Act, earlier []journal.Act) {
	if act.Verb == journal.Warned || (act.Rule == "" && act.Verb != journal.Refused) {
		return
	}
	row := c.rule(act.Rule)
	sameRule := func(other journal.Act) bool { return other.Verb == act.Verb && other.Rule == act.Rule }
	sameValue := func(other journal.Act) bool { return sameRule(other) && valueOf(other) == valueOf(act) }
	switch act.Verb {
	case journal.Delivered, journal.Repeated, journal.Reminded:
		row.Deliveries++
	case journal.Credited:
		row.Credits++
	case journal.Held:
		row.Holds++
	case journal.Met, journal.Waived:
		row.add(act.Verb)
		row.value(valueOf(act)).add(act.Verb)
	case journal.Refused, journal.Reported, journal.Asked, journal.Prolonged:
		// One call may break a rule on many lines.
		if !slices.ContainsFunc(earlier, sameRule) {
			row.add(act.Verb)
		}
		if !slices.ContainsFunc(earlier, sameValue) {
			row.value(valueOf(act)).add(act.Verb)
			c.addRefusal(r, act, row.value(valueOf(act)))
		}
	}
}

func (e *Enforcement) add(verb journal.Verb) {
	switch verb {
	case journal.Refused:
		e.Refusals++
	case journal.Reported:
		e.Reports++
	case journal.Asked:
		e.Questions++
	case journal.Met:
		e.Met++
	case journal.Waived:
		e.LetGo++
	}
}

// maxRefusals is how many of a value's latest refusals are kept.
const maxRefusals = 100

func (c *Counter) addRefusal(r journal.Record, act journal.Act, value *Value) {
	stop := Refusal{act.Rule, value.Text, act.File, r.Time, r.Host, r.Session, act.Line, act.Cause}
	if act.Verb == journal.Prolonged {
		value.Turns++
		value.continued = withLatest(value.continued, stop)
	}
	if act.Verb != journal.Refused {
		return
	}
	value.refused = withLatest(value.refused, stop)
	if IsObligation(value.Text) && !slices.Contains(c.stopping[r.Session], value) {
		c.stopping[r.Session] = append(c.stopping[r.Session], value)
	}
}

// withLatest adds stops to a list in the order of time, which keeps the latest.
func withLatest(stops []Refusal, more ...Refusal) []Refusal {
	stops = append(stops, more...)
	slices.SortStableFunc(stops, func(a, b Refusal) int { return a.Time.Compare(b.Time) })
	return stops[max(0, len(stops)-maxRefusals):]
}

func (c *Counter) addNote(r journal.Record, note journal.Act) {
	switch note.Verb {
	case journal.Amended:
		c.rule(note.Rule).ChangedRetries++
		c.rule(note.Rule).Retries++
	case journal.Insisted:
		c.rule(note.Rule).Retries++
	case journal.Unruled:
		c.unruled[note.File]++
	case journal.Committed:
		c.report.Totals.Commits++
		for _, value := range c.stopping[r.Session] {
			value.Commits++
		}
		c.stopping[r.Session] = nil
	}
}
