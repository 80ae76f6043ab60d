package ledger

import (
	"fmt"
	"strings"
	"testing"
)

// A story follows one rule of one agent.
type story struct {
	Agent
	hash uint64
}

func (s *story) entry() *Entry {
	return s.Rules.Track(Identity{Root: "/root", Path: "rule.md", Hash: s.hash}, s.Message.Number)
}

// play makes the transition with this name.
func (s *story) play(t *testing.T, name string) {
	var count int
	if _, err := fmt.Sscanf(name, "count=%d", &count); err == nil {
		s.RecordCount(count)
		return
	}
	e := s.entry()
	message, now := s.Message.Number, s.Size.Now
	withCall := Delivery{At: now, Call: "c"}
	lose := func(lost func(*Entry) bool) func() { return func() { s.Rules.Unsend(message, lost) } }
	transitions := map[string]func(){
		"whole":           func() { e.SendWhole(withCall) },
		"whole-refusal":   func() { e.SendWhole(Delivery{At: now, Call: "c", InRefusal: true}) },
		"whole-opening":   func() { e.SendWhole(Delivery{At: now, BeforePrompt: true}) },
		"repeat":          func() { e.SendRepeat(withCall) },
		"remind":          func() { e.Remind(message, withCall) },
		"credit":          e.Credit,
		"hold":            func() { e.Holds.Own.Add(message) },
		"edit":            func() { s.hash++ },
		"end":             s.EndMessage,
		"finish":          func() { s.Rules.RecordFinished("c") },
		"lose-call":       lose(func(e *Entry) bool { return e.Sending.Call == "c" }),
		"lose-other-call": lose(func(e *Entry) bool { return e.Sending.Call == "other" }),
		"interrupt":       lose(func(e *Entry) bool { return !e.Sending.Finished }),
		"refusal-hidden":  lose(func(e *Entry) bool { return e.Sending.InRefusal }),
		"all-gone":        s.Rules.MarkAllGone,
		"clear":           s.Clear,
		"compact":         func() { s.Compact(now.Count) },
		"await":           func() { s.Size.AwaitsSummary = true },
		"take":            func() { s.Rules.TakeCompacted() },
	}
	if transitions[name] == nil {
		t.Fatalf("no transition %q", name)
	}
	transitions[name]()
}

// describe says in words all that a caller can learn of the rule.
func (s *story) describe() string {
	e := s.entry()
	words := []string{[...]string{"unseen", "sent", "seen"}[e.State]}
	add := func(when bool, word string) {
		if when {
			words = append(words, word)
		}
	}
	const longAgo = 1 << 20
	age := s.Size.Since(e.Text.Latest.Growth)
	add(e.Text.Gone, "gone")
	add(e.Text.Outdated, "changed")
	add(e.Text.CompactedAway, "to-come-back")
	add(e.Holds.Own.Count > 0, fmt.Sprint("holds=", e.Holds.Own.Count))
	add(e.Reminders.Count > 0, fmt.Sprint("reminders=", e.Reminders.Count))
	add(age >= longAgo, "faded")
	add(age > 0 && age < longAgo, fmt.Sprint("age=", age))
	// A usable text can stand in for another rule that says the same.
	add(s.Rules.SameText(&Entry{Identity: Identity{Hash: s.hash}}) == e, "usable")
	return strings.Join(words, " ")
}

func TestTransitions(t *testing.T) {
	tests := []struct{ name, story, want string }{
		{"a new rule", "", "unseen"},
		{"sent is not seen", "whole", "sent usable"},
		{"the end of the message", "whole end", "seen usable"},
		{"a refusal may be hidden, so its text cannot stand in for a duplicate yet", "whole-refusal", "sent"},
		{"a refusal that was shown", "whole-refusal end", "seen usable"},
		{"a refusal that was hidden", "whole-refusal refusal-hidden end", "unseen"},
		{"context beside a hidden refusal", "whole refusal-hidden end", "seen usable"},
		{"a lost call", "whole lose-call", "unseen"},
		{"another call is lost", "whole lose-other-call", "sent usable"},
		{"an earlier message cannot be lost", "whole end lose-call", "seen usable"},
		{"an interrupt before the result", "whole interrupt end", "unseen"},
		{"an interrupt after the result", "whole finish interrupt end", "seen usable"},
		{"a lost repetition is due again", "whole end repeat lose-call", "seen faded usable"},
		{"a text that was gone comes again", "whole end all-gone whole", "seen usable"},
		{"and is still gone if that is lost", "whole end all-gone whole lose-call", "seen gone faded"},
		{"but not if an earlier one arrived", "whole end all-gone whole end repeat lose-call", "seen faded usable"},

		{"an edit of a known rule", "whole end edit", "unseen changed"},
		{"an edit of an unknown rule", "hold edit", "unseen holds=1"},
		{"two edits", "whole end edit hold edit", "unseen changed holds=1"},
		{"the new text", "whole end edit whole", "sent usable"},
		{"the new text is lost", "whole end edit whole lose-call", "unseen changed"},
		{"its author has seen it", "whole credit", "seen usable"},
		{"the host loaded it", "count=100 remind end count=400 credit", "seen reminders=1 age=300 usable"},

		{"holds count messages", "hold hold end hold", "unseen holds=2"},
		{"reminders count messages", "remind remind end remind", "unseen reminders=2"},
		{"a lost reminder", "remind end remind lose-call", "unseen reminders=1"},
		{"the text ends the reminders", "remind end whole", "sent usable"},
		{"a reminder of a text that is gone", "whole end all-gone remind", "unseen reminders=1"},

		{"a cleared context", "whole end clear", "unseen"},
		{"a compaction", "whole end compact", "unseen to-come-back"},
		{"two compactions", "whole end compact compact", "unseen to-come-back"},
		{"a compaction of a reminder", "remind end compact", "unseen"},
		{"it comes back once", "whole end compact take", "unseen"},

		{"growth", "count=1000 whole end count=6000", "seen age=5000 usable"},
		{"a repetition is fresh", "count=1000 whole end count=6000 repeat", "seen usable"},
		{"the first count dates what came before", "whole end count=9000", "seen usable"},
		{"a stale count after a compaction", "count=90000 compact whole end count=90000 count=5000", "seen usable"},
		{"the old context grows on", "count=80000 compact await whole end count=90000 count=5000", "seen usable"},
		{"growth after it", "compact await whole end count=90000 count=5000 count=6000", "seen age=1000 usable"},
		{"a rewind after the summary", "count=90000 compact await count=9000 whole end count=5000", "seen gone"},
		{"a count that falls a little", "count=9000 whole end count=8993", "seen usable"},
		{"a rewind to before the text", "count=9000 whole end count=5000", "seen gone"},
		{"a rewind to just after it", "count=9000 whole end count=20000 count=10000", "seen gone age=1000"},
		{"a rewind to well after it", "count=9000 whole end count=20000 count=15000", "seen age=6000 usable"},
		{"no rewind reaches the start", "count=9000 whole-opening end count=20000 count=10000", "seen age=1000 usable"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var s story
			for _, name := range strings.Fields(test.story) {
				s.play(t, name)
			}
			if got := s.describe(); got != test.want {
				t.Errorf("after %q it is %q, not %q", test.story, got, test.want)
			}
		})
	}
}

func TestADuplicateTakesItsOriginalsState(t *testing.T) {
	var a Rules
	original := a.Track(Identity{Root: "/root", Path: "a.md", Hash: 1}, 0)
	duplicate := a.Track(Identity{Root: "/root", Path: "b.md", Hash: 1}, 0)
	original.SendWhole(Delivery{Call: "c"})
	duplicate.SendSameAs(original)
	if duplicate.State != Sent {
		t.Errorf("the copy of a sent rule is in state %d", duplicate.State)
	}
	a.Unsend(0, func(e *Entry) bool { return e.Sending.Call == "c" })
	if duplicate.State != Unseen {
		t.Errorf("the copy of a lost rule is in state %d", duplicate.State)
	}
}
