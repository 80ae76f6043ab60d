package ledger

import (
	"os"
	"testing"

	"aireadme/internal/store"
)

func TestAnotherReleaseKeepsItsOwnLedger(t *testing.T) {
	t.Setenv("AIREADME_STATE_DIR", t.TempDir())
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	const session, theirText = "a session", "what the first release remembers"
	theirs, err := store.Path("conversations", session, "")
	must(err)
	event := func() (sawEarlier bool) {
		l, err := Open(session)
		must(err)
		defer l.Close()
		sawEarlier = l.SawMessageEnd
		l.SawMessageEnd = true
		must(l.Save())
		return sawEarlier
	}

	event()
	must(os.WriteFile(theirs, []byte(theirText), 0o600))
	if !event() {
		t.Error("the other release has wiped this one's ledger")
	}
	if text, _ := os.ReadFile(theirs); string(text) != theirText {
		t.Error("this release has written over the other's ledger")
	}
}
