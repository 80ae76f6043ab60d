package deliver

import (
	"cmp"
	"slices"
	"strings"

	"aireadme/internal/config"
	"aireadme/internal/engine/step"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/store"
	"aireadme/internal/store/ledger"
)

// A need is one rule that governs something the event touches.
type need struct {
	rule     *rule.Rule
	entry    *ledger.Entry
	settings *config.Rules
	// chain has the rules of the first path that calls the rule up.
	chain []*rule.Rule
	// op is the gravest operation under the rule, and file is the path that it is on.
	op   hookio.Op
	file string
	// command is the pattern of on_command that calls the rule up, in place of a file.
	command string
	// readsRule says that the call reads the rule's own file.
	readsRule bool
	// landed says that the file was seen to have changed.
	landed bool
	// host says whether the host is to deliver the rule by itself.
	host hostState
	// readAs is the file that the host would load again if we sent the rule, and does
	// not if the model reads it.
	readAs string
}

// trackNeeds returns the rules of all that the event touches, nearest first, and
// notes in the ledger that the agent is there.
func trackNeeds(ctx *step.Context, effects step.Effects) []*need {
	var needs []*need
	byEntry := map[*ledger.Entry]*need{}
	for _, touch := range effects.Touches {
		for _, r := range rulesOf(touch) {
			entry := track(ctx, r)
			n := byEntry[entry]
			if n == nil {
				n = &need{rule: r, entry: entry, settings: &touch.Chain.Project.Config.Rules, chain: touch.Chain.Rules}
				needs = append(needs, n)
				byEntry[entry] = n
				entry.Touched = ledger.Touch{Path: touch.Path, Message: ctx.Message().Number}
			}
			if touch.Op > n.op || n.file == "" {
				n.op = touch.Op
				n.landed = touch.Observed
				n.file = touch.Chain.Project.Rel(touch.Chain.Path)
			}
			if touch.Op == hookio.Read && touch.Chain.Path == r.Real {
				n.readsRule = true
			}
		}
	}
	if len(effects.Touches) > 1 {
		// Chains that share their upper part are merged with that part last.
		slices.SortStableFunc(needs, func(a, b *need) int { return cmp.Compare(depth(b.rule.Dir), depth(a.rule.Dir)) })
	}
	return withCommandNeeds(ctx, effects, needs)
}

func depth(dir string) int { return strings.Count(dir, "/") + strings.Count(dir, `\`) }

func track(ctx *step.Context, r *rule.Rule) *ledger.Entry {
	dir, _ := files.Rel(r.Root, r.Dir)
	scope := dir + "\n" + strings.Join(r.Paths, "\n")
	if !r.Inherit {
		scope += "\n\nnot below"
	}
	if len(r.Paths) > 0 {
		scope = store.Digest(scope) // globs can be many
	}
	return ctx.Rules().Track(ledger.Identity{Root: r.Root, Path: r.Path, Scope: scope, Hash: r.Hash()}, ctx.Message().Number)
}

// rulesOf returns the rules that an access calls up.
func rulesOf(touch step.Touch) []*rule.Rule {
	chain := touch.Chain
	if chain.Dependency && !touch.Op.Changes() {
		return nil
	}
	if touch.Op != hookio.Delete || !chain.IsDir {
		return chain.Rules
	}
	// Deleting a directory deletes whatever its own scoped rules are about.
	var own []*rule.Rule
	for _, r := range chain.Along {
		if r.Dir == chain.Path && len(r.Paths) > 0 && !r.Manual {
			own = append(own, r)
		}
	}
	return append(own, chain.Rules...)
}

// takeCompactedNeeds returns the hard rules that a compaction took out of the
// context and that this event does not touch, the most recently used first.
func takeCompactedNeeds(ctx *step.Context, touched []*need) (needs []*need) {
	for _, entry := range ctx.Rules().TakeCompacted() {
		if slices.ContainsFunc(touched, func(n *need) bool { return n.entry == entry }) {
			continue
		}
		chain := ctx.Finder().Chain(entry.Touched.Path)
		for _, r := range chain.Rules {
			if r.Path == entry.Path && r.Kind == rule.Hard {
				needs = append(needs, &need{rule: r, entry: track(ctx, r), settings: &chain.Project.Config.Rules})
			}
		}
	}
	return needs
}
