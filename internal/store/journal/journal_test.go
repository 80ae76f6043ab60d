package journal

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const root = "/project"

func scratch(t *testing.T) (path string) {
	t.Helper()
	t.Setenv("AIREADME_STATE_DIR", t.TempDir())
	path, err := Path(root)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func add(t *testing.T, records ...Record) {
	t.Helper()
	for _, r := range records {
		if err := Append("", root, r); err != nil {
			t.Error(err)
		}
	}
}

func read(t *testing.T) []Record {
	t.Helper()
	records, err := Read(root)
	if err != nil {
		t.Fatal(err)
	}
	return records
}

func at(second int) time.Time { return time.UnixMilli(1_700_000_000_000 + int64(second)*1000) }

// large returns a record of about 8 KB, numbered by its tokens.
func large(n int) Record {
	return Record{Time: at(n), Tokens: n, Acts: slices.Repeat([]Act{{Verb: Held, Rule: strings.Repeat("r", 500)}}, 16)}
}

func FuzzRecordsComeBackAsTheyWere(f *testing.F) {
	for _, text := range []string{"", "db/a.sql", "a\tb\nc\r", `"quoted"`, `\`, `\n\\n`, "\xff", "表"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		decode(text) // must not panic
		text = text[:min(len(text), 4096)]
		acts := []Act{{Held, text, text, text, text, 41, "", 3}, {Verb: Ran}}
		want := Record{at(1), time.Millisecond, text, text, text, text, 7, acts, []Act{{Verb: Unruled, File: text}}}
		line := string(encode(want))
		got, ok := decode(strings.TrimSuffix(line, "\n"))
		if !ok || !reflect.DeepEqual(got, want) || strings.Count(line, "\n") != 1 {
			t.Errorf("%q gave %+v", line, got)
		}
	})
}

func TestASilentRecordIsSmall(t *testing.T) {
	r := Record{
		Time: at(0), Took: time.Millisecond,
		Host: "claude", Session: strings.Repeat("s", 36), Agent: "agent", Tool: "Read",
	}
	if line := encode(r); len(line) > 60 {
		t.Errorf("%d bytes: %q", len(line), line)
	}
}

func TestHooksAtOnceLoseNothingAcrossARotation(t *testing.T) {
	path := scratch(t)
	const hooks, each = 16, 24
	var busy sync.WaitGroup
	for h := range hooks {
		busy.Go(func() {
			for i := range each {
				add(t, large(h*each+i))
			}
		})
	}
	busy.Wait()
	seen := map[int]bool{}
	for _, r := range read(t) {
		seen[r.Tokens] = true
	}
	if len(seen) != hooks*each {
		t.Errorf("%d of %d records", len(seen), hooks*each)
	}
	if _, err := os.Stat(path + olderSuffix); err != nil {
		t.Error("the log was not rotated:", err)
	}
}

func TestTheLogIsBoundedAndKeepsTheLatest(t *testing.T) {
	path := scratch(t)
	for n := range 1000 {
		add(t, large(n))
	}
	records := read(t)
	for i, r := range records {
		if want := 1000 - len(records) + i; r.Tokens != want {
			t.Fatalf("got record %d, want %d", r.Tokens, want)
		}
	}
	for _, file := range []string{path, path + olderSuffix} {
		if info, err := os.Stat(file); err != nil || info.Size() > maxSize+int64(len(encode(large(999)))) {
			t.Errorf("%s: %v, %v", file, info, err)
		}
	}
}

func TestTornLinesAreSkipped(t *testing.T) {
	path := scratch(t)
	add(t, Record{Time: at(1), Host: "a"})
	whole, _ := os.ReadFile(path)
	damaged := slices.Concat([]byte("junk\n\x00\t\t\t\n"), whole, whole[:len(whole)-1])
	if err := os.WriteFile(path, damaged, 0o600); err != nil {
		t.Fatal(err)
	}
	if got := read(t); len(got) != 1 || got[0].Host != "a" {
		t.Errorf("got %+v", got)
	}
}

func TestIdleProjectsArePruned(t *testing.T) {
	path := scratch(t)
	for name, age := range map[string]time.Duration{"idle": maxAge + time.Hour, "busy": maxAge - time.Hour} {
		other, _ := Path(name)
		_ = os.MkdirAll(filepath.Dir(path), 0o700)
		_ = os.WriteFile(other, encode(Record{Time: at(0)}), 0o600)
		_ = os.Chtimes(other, time.Time{}, time.Now().Add(-age))
	}
	add(t, Record{Time: at(0)})
	for name, want := range map[string]int{"idle": 0, "busy": 1} {
		if records, err := Read(name); err != nil || len(records) != want {
			t.Errorf("%s has %d records, %v", name, len(records), err)
		}
	}
}

func TestConversationsAndTotals(t *testing.T) {
	all := Conversations([]Record{
		{Time: at(1), Session: "resumed", Took: 1000, Tokens: 10,
			Acts: []Act{{Verb: Held, Rule: "0"}, {Verb: Held, Rule: "1"}}},
		{Time: at(2), Session: "short", Took: 2000, Tokens: 5, Acts: []Act{{Verb: Refused}, {Verb: Warned, Rule: "3"}}},
		{Time: at(3), Session: "resumed", Took: 4000},
		{Time: at(4)},
	})
	if len(all) != 2 || all[1].ID != "resumed" {
		t.Fatalf("got %+v", all)
	}
	got, want := all[0].Totals, (Totals{Calls: 3, Silent: 1, Tokens: 15, Holds: 1, Refusals: 1, Milliseconds: 0.007})
	got.Add(all[1].Totals)
	if got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestARecordThatWouldCrowdOutTheOthersIsLeftOut(t *testing.T) {
	scratch(t)
	add(t, Record{Time: at(1), Host: "a"}, Record{Time: at(2), Session: strings.Repeat("s", maxSize)})
	if got := read(t); len(got) != 1 || len(Files(root)) != 1 {
		t.Errorf("%d records in %q", len(got), Files(root))
	}
}
