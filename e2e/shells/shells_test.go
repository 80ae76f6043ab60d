//go:build e2e && linux

// Package shells runs commands of the kinds that agents use in real bash, zsh and
// pwsh, between the hook's events as Claude Code sends them. It compares what the
// model is told with what changed on the disk, and prints the totals under -v.
//
// Bash and zsh both run testdata/common.txt, and each shell has a file of its own.
// In these a blank line ends a case. Each line is the command of one model
// message, and a line that starts with a tab continues it.
// These prefixes mean something else:
//
//	also:   one more command in the same message
//	user:   what the user does meanwhile, in bash. "edit" changes a file under each rule
//	turn:   the turn ends, and the next begins
//	limit:  a documented limit, because of which the case must be misjudged
package shells

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"aireadme/internal/hooktest"
)

var binary string

func TestMain(m *testing.M) { hooktest.Main(m, &binary) }

func TestNoWriteGoesUntold(t *testing.T) {
	if err := hooktest.DependOnSources(); err != nil {
		t.Fatal(err)
	}
	template := newTemplate(t)
	for _, shell := range []shell{bash, zsh, startPwsh(t)} {
		t.Run(shell.name(), func(t *testing.T) {
			totals := &table{}
			t.Cleanup(func() { t.Log(totals) })
			cases := readCases(t, shell.name()+".txt")
			if shell == bash || shell == zsh {
				maps.Copy(cases, readCases(t, "common.txt"))
			}
			for place, steps := range cases {
				t.Run(place, func(t *testing.T) {
					t.Parallel()
					c := newConversation(t, template, shell)
					c.play(steps)
					c.judge(totals)
					if t.Failed() {
						t.Log("\n" + c.transcript.String())
					}
				})
			}
		})
	}
}

// readCases returns the steps of each case, by the place of its first line.
func readCases(t *testing.T, file string) map[string][]string {
	text, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	cases := map[string][]string{}
	start := 1
	for i, line := range strings.Split(string(text), "\n") {
		place := fmt.Sprint(file, ":", start)
		switch steps := cases[place]; {
		case line == "" || line[0] == '#':
			start = i + 2
		case line[0] == '\t':
			steps[len(steps)-1] += "\n" + line[1:]
		default:
			cases[place] = append(steps, line)
		}
	}
	return cases
}

// The kinds of fact, which are the table's rows.
const (
	underHardRule = "a write under a hard rule"
	protected     = "a protected file changed"
	forbidden     = "a forbidden line was added"
)

// The table's columns, from the best outcome to the worst.
const (
	stoppedBefore = iota
	toldAfter
	neverTold
)

// A fact is what the agent did to one file.
type fact struct{ kind, file string }

// accusations find, in the hook's words, the facts that it lays at the agent's door.
var accusations = map[string]*regexp.Regexp{
	underHardRule: regexp.MustCompile(
		`(?m)(?:after your change to |^)((?:db|src|web)/[^,\n]*?\.\w+)(?:[.,]| changed while)`),
	protected: regexp.MustCompile(`(db/\S+) is committed.*`),
	forbidden: regexp.MustCompile("(src/[^:\n]+?)(?::\\d+)? (?:matches |has `)FIXME.*"),
}

// alsoAccused finds the further files of which the same is said, each with its line if it has one.
var alsoAccused = regexp.MustCompile(`(?:The same goes for|,) ((?:db|src)/[^:,\n]+?\.\w+)(?::\d+)?\b`)

// toldToUser finds a forbidden line in an ignored file, of which only the user hears.
var toldToUser = regexp.MustCompile(`cannot be copied .*: a rule forbids this line \((src/[^:]+):`)

func accused(text string) (facts []fact) {
	for _, match := range toldToUser.FindAllStringSubmatch(text, -1) {
		facts = append(facts, fact{forbidden, match[1]})
	}
	for kind, pattern := range accusations {
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			facts = append(facts, fact{kind, match[1]})
			if start := strings.Index(match[0], "The same goes for"); start >= 0 {
				for _, other := range alsoAccused.FindAllStringSubmatch(match[0][start:], -1) {
					facts = append(facts, fact{kind, other[1]})
				}
			}
		}
	}
	return facts
}

func (c *conversation) outcomeOf(f fact) int {
	dir, _, _ := strings.Cut(f.file, "/")
	rule := "The rule of " + dir
	switch {
	case f.kind == underHardRule && strings.Contains(c.refusals, rule), slices.Contains(c.prevented, f):
		return stoppedBefore
	case f.kind == underHardRule && strings.Contains(c.told, rule), slices.Contains(accused(c.told), f):
		return toldAfter
	}
	return neverTold
}

// judge compares what the hook has said with what happened, and adds the case to the totals.
func (c *conversation) judge(totals *table) {
	var faults []string
	worst := map[string]int{}
	for _, f := range slices.Concat(c.happened, c.prevented) {
		outcome := c.outcomeOf(f)
		worst[f.kind] = max(worst[f.kind], outcome)
		if outcome == neverTold {
			faults = append(faults, fmt.Sprintf("never told: %s: %s", f.kind, f.file))
		}
	}
	blamed := false
	for _, f := range accused(c.told) {
		if !slices.Contains(c.happened, f) {
			blamed = true
			faults = append(faults, fmt.Sprintf("wrongly blamed: %s: %s", f.kind, f.file))
		}
	}
	if c.limit == "" && faults != nil {
		c.Error(strings.Join(faults, "\n"))
	}
	if c.limit != "" && faults == nil {
		c.Errorf("this is no longer a limit:%s", c.limit)
	}
	if len(worst) == 0 && !c.othersChanged {
		c.Error("the case changes nothing under a rule, so it tests nothing")
	}
	totals.add(c, worst, blamed)
}

// A table counts cases. One with several files of a kind counts as its worst.
type table struct {
	sync.Mutex
	rows                            map[string][3]int
	cases, commands, others, blamed int
}

func (t *table) add(c *conversation, worst map[string]int, blamed bool) {
	t.Lock()
	defer t.Unlock()
	if t.rows == nil {
		t.rows = map[string][3]int{}
	}
	for kind, outcome := range worst {
		row := t.rows[kind]
		row[outcome]++
		t.rows[kind] = row
	}
	t.cases++
	t.commands += c.commands
	if c.othersChanged {
		t.others++
	}
	if blamed {
		t.blamed++
	}
}

func (t *table) String() string {
	text := fmt.Sprintf("%d commands in %d cases\n", t.commands, t.cases) +
		"| What happened | Total | Stopped before | Told after | Never told |\n|---|--:|--:|--:|--:|\n"
	for _, kind := range []string{underHardRule, protected, forbidden} {
		row := t.rows[kind]
		text += fmt.Sprintf("| %s | %d | %d | %d | %d |\n",
			kind, row[0]+row[1]+row[2], row[stoppedBefore], row[toldAfter], row[neverTold])
	}
	return text + fmt.Sprintf("Cases with a change by the user or git: %d. With wrong blame: %d.", t.others, t.blamed)
}
