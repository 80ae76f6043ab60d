package deliver

import (
	"slices"
	"time"

	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
	"aireadme/internal/walk"
)

// A FirstWrite is what the first write to a path brings.
type FirstWrite struct {
	Text string
	// Shares has the tokens of each rule's part of the text, and Loaded the rules
	// that the host brings by itself. Both go by the rule's Path.
	Shares map[string]int
	Loaded map[string]bool
	// Sent has the rules whose text comes, nearest first. The others are only named.
	Sent []string
}

// Preview returns what a first write to an absolute path brings, on a host with no
// limit of its own. It decides as the hook does, and leaves no record. loads is the
// host's, as in [hookio.Event]. What it announces for the start is taken to be there.
func Preview(finder *walk.Finder, path string, loads func(hookio.NativeRule) hookio.Loading) FirstWrite {
	project := finder.Project(path)
	if project == nil {
		return FirstWrite{}
	}
	const unlimited = 1 << 30
	write := hookio.Event{Kind: hookio.BeforeTool, Can: hookio.Abilities{ContextMax: unlimited, RefusalMax: unlimited}}
	write.Loads = loads
	place := hook.Place{Cwd: project.Root, Finder: finder, Project: project}
	ctx := hook.NewContext(write, time.Time{}, place, ledger.Imaginary())
	reply := hook.NewReply(ctx)
	Before(ctx, hook.EffectsOfPaths(ctx, hookio.Write, path), reply)

	first := FirstWrite{
		Text:   reply.Result().Refusal + reply.Result().Context,
		Shares: map[string]int{},
		Loaded: map[string]bool{},
	}
	for _, act := range hook.RecordOf(ctx, reply).Acts {
		switch act.Verb {
		case journal.Credited:
			first.Loaded[act.Rule] = true
		case journal.Delivered, journal.Reminded:
			first.Shares[act.Rule] += act.Tokens
			if act.Verb == journal.Delivered && !slices.Contains(first.Sent, act.Rule) {
				first.Sent = append(first.Sent, act.Rule)
			}
		}
	}
	return first
}
