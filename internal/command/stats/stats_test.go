package stats

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"aireadme/internal/platform/term"
	"aireadme/internal/store/journal"
	"aireadme/internal/walk"
)

// fromLog returns the report of a project whose log has these halves, the older first.
func fromLog(t *testing.T, since time.Time, halves ...[]journal.Record) Logged {
	t.Helper()
	t.Setenv("AIREADME_STATE_DIR", t.TempDir())
	dir := t.TempDir()
	finder := walk.New(dir)
	project := finder.Project(dir)
	path, _ := journal.Path(project.Root)
	for i, records := range halves {
		if i > 0 {
			if err := os.Rename(path, path+".1"); err != nil {
				t.Fatal(err)
			}
		}
		for _, r := range records {
			if err := journal.Append("", project.Root, r); err != nil {
				t.Fatal(err)
			}
		}
	}
	logged, err := FromLogs(finder, project, since)
	if err != nil {
		t.Fatal(err)
	}
	return logged
}

const hardRule, softRule = "db/_ai_readme_hard.md", "_ai_readme.md"

// shortLog has a hold, a silent event and a refusal.
var shortLog = []journal.Record{
	{Time: time.UnixMilli(1000), Host: "claude", Session: "s1", Tool: "Write", Tokens: 105, Acts: []journal.Act{
		{Verb: journal.Delivered, Rule: hardRule, File: "db/1.sql", Why: "first touch"},
		{Verb: journal.Reminded, Rule: softRule, File: "db/1.sql", Why: "it is unread"},
		{Verb: journal.Held, Rule: hardRule, File: "db/1.sql", Why: "the rule had not been seen"},
	}},
	{Time: time.UnixMilli(1022), Host: "claude", Session: "s1"},
	{Time: time.UnixMilli(1048), Host: "claude", Session: "s1", Tool: "Write", Tokens: 120, Acts: []journal.Act{
		{Verb: journal.Refused, Rule: hardRule, File: "db/1.sql", Why: "forbidden-line"},
		{Verb: journal.Reminded, Rule: softRule, File: "db/1.sql", Why: "it is unread"},
	}},
}

func TestALogIsCounted(t *testing.T) {
	logged := fromLog(t, time.Time{}, shortLog)
	if len(logged.Rules) != 2 || !logged.CompleteFrom.IsZero() {
		t.Fatalf("%+v", logged)
	}
	hard, soft := logged.Rules[0], logged.Rules[1]
	if hard.Holds != 1 || hard.Deliveries != 1 || hard.Refusals != 1 || hard.Values[0].Text != "forbidden-line" {
		t.Errorf("%+v", hard)
	}
	if soft.Deliveries != 2 || hard.Tokens != logged.Totals.Tokens {
		t.Errorf("%+v and %+v of %d tokens", hard, soft, logged.Totals.Tokens)
	}
}

func TestALogThatHasBeenFullSaysWhereItBegins(t *testing.T) {
	logged := fromLog(t, time.Time{}, shortLog, shortLog)
	if !logged.CompleteFrom.Equal(logged.From) || logged.Totals.Holds != 2 {
		t.Errorf("%+v", logged)
	}
	later := fromLog(t, logged.From.Add(time.Millisecond), shortLog, shortLog)
	if !later.CompleteFrom.IsZero() || later.Totals.Holds != 0 || later.Totals.Refusals != 2 {
		t.Errorf("%+v", later)
	}
}

func TestARuleIsChargedForItsOwnText(t *testing.T) {
	c := NewCounter()
	c.Add(journal.Record{Session: "s", Tokens: 1150, Acts: []journal.Act{
		{Verb: journal.Delivered, Rule: "long", Tokens: 1000},
		{Verb: journal.Repeated, Rule: "short", Tokens: 100},
		{Verb: journal.Reminded, Rule: "named", Tokens: 10},
		{Verb: journal.Credited, Rule: "free"},
	}})
	for path, want := range map[string]int{"long": 1020, "short": 120, "named": 10, "free": 0} {
		if got := c.rule(path).Tokens; got != want {
			t.Errorf("%s has %d tokens, want %d", path, got, want)
		}
	}
}

func TestUsersTextStaysTextAndFits(t *testing.T) {
	const text = "\x1b[2J\n表%s"
	long := strings.Repeat("directory/", 8) + text
	refusal := Refusal{File: text, Host: text, Conversation: text}
	value := &Value{Text: strings.Repeat(long, 3), Enforcement: Enforcement{Refusals: 1}, refused: []Refusal{refusal}}
	report := Report{
		Rules:      []*Rule{{Path: long, Tokens: 123_456_789, Retries: 12_345, Values: []*Value{value}}},
		NeverFired: []string{text},
		Busy:       []Dir{{text, 3}},
	}
	var printed strings.Builder
	out := term.New(&printed)
	out.Width = Columns
	Print(out, report, "", WouldHave)
	for line := range strings.SplitSeq(printed.String(), "\n") {
		if strings.ContainsRune(line, '\x1b') || strings.HasPrefix(line, "表") || term.Width(line) > Columns {
			t.Errorf("%q", line)
		}
	}
}

func TestParseSince(t *testing.T) {
	now := time.Date(2026, 3, 15, 12, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"12h": "2026-03-15 00:00:00", "7d": "2026-03-08 12:00:00", "2w": "2026-03-01 12:00:00",
		"2026-01-02": "2026-01-02 00:00:00",
	} {
		if got, err := ParseSince(text, now); err != nil || got.Format(time.DateTime) != want {
			t.Errorf("%s gives %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"7", "d", "-1d", "1.5d", "3m", "99999w", "2026-13-01"} {
		if got, err := ParseSince(text, now); err == nil {
			t.Errorf("%s gives %v", text, got)
		}
	}
}

func TestTheRefusalsThatAreNotListedAreAllCounted(t *testing.T) {
	logged := fromLog(t, time.Time{}, slices.Repeat(shortLog, 250))
	var text strings.Builder
	out := term.New(&text)
	out.Width = Columns
	Print(out, logged.Report, "", Happened)
	if !strings.Contains(text.String(), "refused 250 calls") || !strings.Contains(text.String(), "and 246 more") {
		t.Error(text.String())
	}
}

func TestACopyFiresWithItsRuleAndAWarningDoesNot(t *testing.T) {
	root := t.TempDir()
	texts := map[string]string{"a": "held", "b": "held too", "c": "held", "d": "only warned of", "e": ""}
	for dir, text := range texts {
		if err := os.Mkdir(filepath.Join(root, dir), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(root, dir, softRule), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	c := NewCounter()
	c.Add(journal.Record{Session: "s", Acts: []journal.Act{
		{Verb: journal.Held, Rule: "a/" + softRule}, {Verb: journal.Held, Rule: "b/" + softRule},
		{Verb: journal.Warned, Rule: "d/" + softRule},
	}})
	if got := c.NeverFired(walk.New(root).Project(root)); !slices.Equal(got, []string{"d/" + softRule}) {
		t.Errorf("never fired: %q", got)
	}
}
