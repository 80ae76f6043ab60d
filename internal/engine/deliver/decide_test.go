package deliver

import (
	"testing"

	"aireadme/internal/store/ledger"
)

// hardRule returns the facts of a small hard rule, with those given on top.
func hardRule(f facts) facts {
	f.hard, f.inFull, f.fitsContext = true, true, true
	return f
}

func TestWhatIsDue(t *testing.T) {
	const sent, seen = ledger.Sent, ledger.Seen
	tests := []struct {
		name  string
		facts facts
		want  due
	}{
		{"a first touch", hardRule(facts{}), whole},
		{"the call is about to read the rule", hardRule(facts{readsRule: true, resultFollows: true}), nothing},
		{"the call read only a part of it", hardRule(facts{readsRule: true}), whole},
		{"the host is to load it", hardRule(facts{coming: true}), nothing},
		{"a copy of a fresh rule", hardRule(facts{hasFreshDuplicate: true}), sameAs},
		{"it is fresh", hardRule(facts{state: seen}), nothing},
		{"it has faded", hardRule(facts{state: seen, faded: true}), repeat},
		{"it is unread beside large results", hardRule(facts{state: sent, faded: true}), nothing},
		{"it is wanted with every call", hardRule(facts{state: sent, faded: true, repeatsAlways: true}), repeat},
		{"it is gone before it was read", hardRule(facts{state: sent, faded: true, gone: true}), whole},
		{"it is gone", hardRule(facts{state: seen, faded: true, gone: true}), whole},
		{"it may be gone", hardRule(facts{state: seen, faded: true, mayBeGone: true}), whole},
		{"it may be gone, and only a refusal has room",
			facts{hard: true, inFull: true, state: seen, faded: true, mayBeGone: true}, repeat},
		{"a part of it is on its way", hardRule(facts{partComing: true}), nothing},
		{"a search under a short rule", hardRule(facts{onlyBrowses: true}), whole},
		{"a search under a long rule", hardRule(facts{onlyBrowses: true, long: true}), nameOnly},
		{"a second search", hardRule(facts{onlyBrowses: true, long: true, reminders: 1}), nothing},
		{"a search, once faded", hardRule(facts{onlyBrowses: true, long: true, state: seen, faded: true}), nothing},
		{"a search under a copy", hardRule(facts{onlyBrowses: true, long: true, hasFreshDuplicate: true}), sameAs},
		{"the host would load it again", hardRule(facts{writes: true, loadedAgain: true}), request},
		{"the model did not read it", hardRule(facts{writes: true, loadedAgain: true, requested: true}), whole},
		{"it is too large to deliver", facts{hard: true}, reminder},

		{"a soft rule", facts{}, reminder},
		{"a soft rule that is being read", facts{readsRule: true}, nothing},
		{"a soft rule that was read", facts{state: seen}, nothing},
		{"a soft rule that was read long ago", facts{state: seen, faded: true}, reminder},
		{"a second read", facts{reminders: 1}, nothing},
		{"a write after a reminder", facts{writes: true, reminders: 1}, reminder},
		{"a second write in one message", facts{writes: true, reminders: 1, remindedNow: true}, nothing},
		{"a write after three reminders", facts{writes: true, reminders: 3}, nothing},
		{"three reminders long ago", facts{reminders: 3, faded: true}, reminder},
		{"a soft rule where every rule holds", facts{writes: true, inFull: true}, whole},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := whatIsDue(test.facts); got != test.want {
				names := [...]string{"nothing", "whole", "repeat", "sameAs", "reminder", "nameOnly", "request"}
				t.Errorf("got %s, want %s", names[got], names[test.want])
			}
		})
	}
}

func TestMustWait(t *testing.T) {
	tests := []struct {
		name  string
		facts facts
		want  bool
	}{
		{"a first write", hardRule(facts{writes: true}), true},
		{"a read", hardRule(facts{}), false},
		{"a soft rule", facts{writes: true}, false},
		{"the text is sent and not read", hardRule(facts{writes: true, state: ledger.Sent}), true},
		{"the text is read", hardRule(facts{writes: true, state: ledger.Seen}), false},
		{"the text is read and has faded", hardRule(facts{writes: true, state: ledger.Seen, faded: true}), false},
		{"a copy is read", hardRule(facts{writes: true, hasSeenDuplicate: true}), false},
		{"a third message", hardRule(facts{writes: true, holds: 2}), true},
		{"another call of the third message", hardRule(facts{writes: true, holds: 3, heldNow: true}), true},
		{"a fourth message", hardRule(facts{writes: true, holds: 3}), false},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := mustWait(test.facts, usualHolds); got != test.want {
				t.Errorf("got %v", got)
			}
		})
	}
}

func TestServesAsOriginal(t *testing.T) {
	const seen = ledger.Seen
	tests := []struct {
		name       string
		facts      facts
		awaitedToo bool
		want       bool
	}{
		{"it is read", hardRule(facts{state: seen}), false, true},
		{"it is in this reply", hardRule(facts{state: ledger.Sent}), true, true},
		{"it is unread", hardRule(facts{}), true, false},
		{"it is coming, and the write waits for it", hardRule(facts{coming: true}), true, true},
		{"it is coming for another path", hardRule(facts{coming: true}), false, false},
		{"only a part of it is coming", hardRule(facts{partComing: true}), true, false},
		{"it is gone", hardRule(facts{state: seen, gone: true}), true, false},
		{"it may be gone", hardRule(facts{state: seen, mayBeGone: true}), true, false},
		{"it lacks its own original", hardRule(facts{state: seen, lacksOriginal: true}), false, false},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if got := servesAsOriginal(test.facts, test.awaitedToo); got != test.want {
				t.Errorf("got %v", got)
			}
		})
	}
}
