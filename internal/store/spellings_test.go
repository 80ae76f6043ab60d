package store

import (
	"slices"
	"strings"
	"testing"
)

func TestRecordsOfOtherSpellingsAreMergedOnce(t *testing.T) {
	t.Setenv("AIREADME_STATE_DIR", t.TempDir())
	notes := Records[string]{Folder: "notes", List: "lines"}
	original := spellerFor
	t.Cleanup(func() { spellerFor = original })
	set := func(project string, lines ...string) {
		t.Helper()
		if err := notes.Update(project, func([]string) []string { return lines }); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(want ...string) {
		t.Helper()
		got, err := notes.Load("/proj")
		slices.Sort(got)
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %q, %v, want %q", got, err, want)
		}
	}

	spellerFor = func(string) func(string) string { return nil }
	set("/proj", "a")
	set("/PROJ", "b")
	set("/Proj", "c")
	set("/other", "d")
	expect("a")

	spellerFor = func(string) func(string) string { return strings.ToLower }
	expect("a", "b", "c")
	expect("a", "b", "c")
	set("/proj")
	expect()
}
