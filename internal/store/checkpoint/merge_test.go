package checkpoint

import (
	"testing"
	"time"
)

func TestMergeKeepsTheLaterEntryOfEachConversation(t *testing.T) {
	day := func(n int) time.Time { return time.Date(2026, 1, n, 0, 0, 0, 0, time.UTC) }
	c := newestFirst([]Entry{
		{Session: "a", Saved: day(2)},
		{Session: "b", Saved: day(1), Task: "old"},
		{Session: "b", Saved: day(3), Task: "new"},
	})
	if len(c.Entries) != 2 || c.Entries[0].Task != "new" || c.Entries[1].Session != "a" {
		t.Errorf("got %+v", c.Entries)
	}
}
