// Package explain describes a project's rules for people: the whole map for
// "tree", and one path for "show". Its costs are those of the engine's own
// words.
//
// The types here are the JSON of both commands, which later releases may only
// add to. Paths are slash-separated and start at the root, which is ".".
package explain

import (
	"cmp"
	"slices"
	"strings"

	"aireadme/internal/platform/diag"
	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
	"aireadme/internal/walk"
)

// Manual is the kind of an imported rule that its own tool never applies by path.
const Manual = "manual"

// A Rule is one rule file or one of its blocks, and where it applies.
type Rule struct {
	Path string `json:"path"`
	// Line is set for a block, whose Summary is its sentence. Its scope narrows that of its file.
	Line int `json:"line,omitempty"`
	// Kind is "hard", "soft" or Manual, as the hook treats it.
	Kind    string `json:"kind"`
	Summary string `json:"summary"`
	// Tokens is the size of the whole text, which a soft rule costs only when
	// the agent reads it.
	Tokens  int      `json:"tokens"`
	Dir     string   `json:"dir"`
	Paths   []string `json:"paths,omitempty"`
	Inherit bool     `json:"inherit"`
	Protect []string `json:"protect,omitempty"`
	Forbid  []string `json:"forbid,omitempty"`
	// Enforced has the values of every enforcing key, those two included.
	// Enforces is the same as lines of text.
	Enforced []Enforced `json:"enforced,omitempty"`
	Enforces []string   `json:"-"`
	// Conditions say when it applies, and Warns that it stops nothing. Enforces has both too.
	Conditions []Enforced `json:"conditions,omitempty"`
	Warns      bool       `json:"warns,omitempty"`
	Blocks     []Rule     `json:"blocks,omitempty"`
	// Orders counts its sentences that command or forbid, and CheckedOrders those that a block checks.
	Orders        int `json:"orders,omitempty"`
	CheckedOrders int `json:"checked_orders,omitempty"`
	// Copies are links to it and files with the same text.
	Copies     []string `json:"copies,omitempty"`
	ImportedBy []string `json:"imported_by,omitempty"`

	// Cost is the most that it adds to a first write. Loaded says that it adds
	// nothing, since the host loads it by itself.
	Cost   int  `json:"cost"`
	Loaded bool `json:"loaded_by_host,omitempty"`
	// TooLarge marks a rule that is named as hard, and is soft for its size.
	TooLarge bool `json:"too_large,omitempty"`
	// WantsRepeat marks a long rule whose author should choose what comes back.
	WantsRepeat bool `json:"wants_repeat,omitempty"`
	// Repeat is what comes back of a long rule at one path, once it has faded.
	Repeat *Repeat `json:"repeat,omitempty"`

	// Untitled says that Summary only repeats the first of Enforces.
	Untitled bool `json:"-"`
	// Sent says that Cost is for some of its text, and not only for its name.
	Sent bool `json:"-"`

	source *rule.Rule
}

// A Repeat is the short form of a long rule.
type Repeat struct {
	// Form is "marked", "orders" or "headings".
	Form   string `json:"form"`
	Text   string `json:"text"`
	Tokens int    `json:"tokens"`
}

func repeatOf(short rule.Short) *Repeat {
	form := map[rule.Form]string{rule.Marked: "marked", rule.Orders: "orders", rule.Headings: "headings"}[short.Form]
	if form == "" {
		return nil
	}
	return &Repeat{Form: form, Text: short.Text, Tokens: rule.Tokens(len(short.Text))}
}

// Enforced is one value of an enforcing key, or of a condition.
type Enforced struct {
	Key     string `json:"key"`
	Value   string `json:"value"`
	Message string `json:"message,omitempty"`
	Line    int    `json:"line"`
}

// describe describes a rule with its blocks. With numbered, each value is told with its line.
func describe(p *walk.Project, r *rule.Rule, numbered bool) Rule {
	d := Rule{
		Path: p.Rel(r.Real), Line: r.Line, Kind: r.Kind.String(), Summary: r.Summary(),
		Tokens: rule.Tokens(len(r.Whole())), Dir: p.Rel(r.Dir), Paths: r.Paths, Inherit: r.Inherit,
		Protect: r.Enforced.Of(&keys.Protect).Texts(), Forbid: r.Enforced.Of(&keys.Forbid).Texts(),
		Enforced: valuesOf(r.Enforced), Conditions: valuesOf(r.Conditions), Warns: r.Warns,
		Enforces: slices.Concat(r.Conditions, r.Enforced).Descriptions(numbered),
		Untitled: r.OnlyEnforces() && r.Content().Description == "",
	}
	if r.Warns && len(r.Enforced) > 0 {
		d.Enforces = append(d.Enforces, "only warns")
	}
	for part := range r.Parts() {
		if part != r {
			d.Blocks = append(d.Blocks, describe(p, part, false))
		}
	}
	d.source = r
	if r.Kind == rule.Hard && r.TooLarge() {
		d.Kind, d.TooLarge = rule.Soft.String(), true
	}
	if r.Manual {
		d.Kind = Manual
	}
	if r.Line > 0 {
		return d // it comes by the same ways as its file
	}
	for _, file := range append([]string{r.File}, r.Copies...) {
		if file != r.Real {
			d.Copies = append(d.Copies, p.Rel(file))
		}
	}
	for _, file := range r.Importers {
		d.ImportedBy = append(d.ImportedBy, p.Rel(file))
	}
	return d
}

func valuesOf(values keys.Values) (described []Enforced) {
	for _, v := range values {
		described = append(described, Enforced{Key: v.Key.Name, Value: v.Text, Message: v.Message, Line: v.Line})
	}
	return described
}

// judgeText counts the orders and sets WantsRepeat. It reads the whole text, and so is left
// out where only costs are wanted.
func (r *Rule) judgeText() {
	unchecked, all := r.source.UncheckedOrders()
	r.Orders, r.CheckedOrders = all, all-len(unchecked)
	r.WantsRepeat = r.Kind == rule.Hard.String() && r.source.Long() &&
		rule.ShortForms([]*rule.Rule{r.source})[0].WantsMarks()
}

func whyManual(r *rule.Rule) string {
	return cmp.Or(r.WhyManual, "its own tool applies it only on request")
}

// Scope says how the rule is narrower than all that lies below its directory,
// and is empty if it is not.
func (r Rule) Scope() string {
	globs := strings.Join(r.Paths, ", ")
	switch {
	case r.Kind == Manual:
		return "never delivered: " + whyManual(r.source)
	case globs != "" && !r.Inherit:
		return "only " + globs + ", not in subdirectories"
	case globs != "":
		return "only " + globs
	case !r.Inherit:
		return "not in subdirectories"
	}
	return ""
}

// A Problem is a fault in a rule file or the configuration.
type Problem struct {
	File     string `json:"file"`
	Line     int    `json:"line,omitempty"`
	Code     string `json:"code"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
	Cure     string `json:"cure"`
	// Diag is the problem in the shape that is printed.
	Diag diag.Problem `json:"-"`
}

// problemsOf returns the configuration's problems and then more, each once.
func problemsOf(p *walk.Project, more []diag.Problem) []Problem {
	problems, seen := []Problem{}, map[diag.Problem]bool{}
	for _, d := range slices.Concat(p.Config.Problems, more) {
		severity := "error"
		if d.Warning {
			severity = "warning"
		}
		if !seen[d] {
			problems = append(problems, Problem{p.Rel(d.File), d.Line, d.Code, severity, d.Message, d.Cure, d})
		}
		seen[d] = true
	}
	return problems
}
