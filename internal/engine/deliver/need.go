package deliver

import (
	"slices"
	"strings"

	"aireadme/internal/config"
	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/store"
	"aireadme/internal/store/ledger"
	"aireadme/internal/walk"
)

// A neededRule is a rule that governs something the event touches, with the agent's record
// of it. A list of them is called needs.
type neededRule struct {
	rule     *rule.Rule
	entry    *ledger.Entry
	settings *config.Rules
	// chain has the rules of the first touched path that the rule governs.
	chain []*rule.Rule
	// op is the strongest operation on any path that the rule governs (a write is stronger
	// than a read), and file is that path.
	op   hookio.Op
	file string
	// command is the pattern of on_command that matched, if the rule is needed for a command, and
	// typed is that command, which must not be logged.
	command, typed string
	// readsRule says that the call reads the rule's own file.
	readsRule bool
	// observed says that no call named the change: it was found on the disk afterwards.
	observed bool
	// isCued says that the text comes in full at its moment, and that no write waits for it.
	isCued bool
	// host says whether the host is to deliver the rule by itself.
	host hostState
	// readAs is the rule file that a hold may ask the model to read. Unless the model reads it, the
	// host loads that file after the write, even if the hook has sent the rule already.
	readAs string
}

// trackNeeds returns the rules of all that the event touches, nearest first, and
// notes in the ledger that the agent is there.
func trackNeeds(ctx *hook.Context, effects hook.Effects) []*neededRule {
	var needs []*neededRule
	byEntry := map[*ledger.Entry]*neededRule{}
	for _, touch := range effects.Touches {
		for _, r := range rulesFor(ctx, effects, touch) {
			entry := track(ctx, r)
			n := byEntry[entry]
			if n == nil {
				chain := touch.Chain
				n = &neededRule{rule: r, entry: entry, settings: &chain.Project.Config.Rules, chain: chain.Rules}
				n.isCued = (r.IsConditional() || r.IsAdvice()) && (r.Kind == rule.Soft || r.Warns)
				needs = append(needs, n)
				byEntry[entry] = n
				entry.LastTouch = ledger.LastTouch{Path: touch.Path, Message: ctx.Message().Number}
			}
			if touch.Op > n.op || n.file == "" {
				n.op = touch.Op
				n.observed = touch.Observed
				n.file = touch.Chain.Project.Rel(touch.Chain.Path)
			}
			if touch.Op == hookio.Read && touch.Chain.Path == r.Real {
				n.readsRule = true
			}
		}
	}
	if len(effects.Touches) > 1 {
		// Chains that share their upper part are merged with that part last.
		slices.SortStableFunc(needs, func(a, b *neededRule) int { return depth(b.rule.Dir) - depth(a.rule.Dir) })
	}
	// A rule with keys but no prose is shown only when a call breaks it, unless the host cannot refuse calls.
	return slices.DeleteFunc(withCommandNeeds(ctx, effects, needs), func(n *neededRule) bool {
		return n.rule.Bytes() == 0 || (n.rule.OnlyEnforces() && ctx.Host().Refuses())
	})
}

// withNeed returns the need of a rule that belongs to no touched path, and adds it if it is new.
func withNeed(ctx *hook.Context, needs []*neededRule, r *rule.Rule, p *walk.Project) ([]*neededRule, *neededRule) {
	entry := track(ctx, r)
	if i := slices.IndexFunc(needs, func(n *neededRule) bool { return n.entry == entry }); i >= 0 {
		return needs, needs[i]
	}
	n := &neededRule{rule: r, entry: entry, settings: &p.Config.Rules}
	return append(needs, n), n
}

func depth(dir string) int { return strings.Count(dir, "/") + strings.Count(dir, `\`) }

// track returns the ledger's entry for a rule.
func track(ctx *hook.Context, r *rule.Rule) *ledger.Entry {
	dir, _ := files.Rel(r.Root, r.Dir)
	scope := dir + "\n" + strings.Join(r.Paths, "\n")
	if !r.Inherit {
		scope += "\n\nnot below"
	}
	if len(r.Paths) > 0 {
		scope = store.Digest(scope) // globs can be many
	}
	id := ledger.Identity{Root: r.Root, Path: r.Name(), Scope: scope, Hash: r.Hash()}
	return ctx.Rules().Track(id, ctx.Message().Number)
}

// rulesOf returns the rules that the model needs for one access.
func rulesOf(touch hook.Touch) []*rule.Rule {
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

// takeCompactedNeeds adds to the needs the hard rules (those sent in full) that a compaction
// took out of the context, the most recently used first.
func takeCompactedNeeds(ctx *hook.Context, needs []*neededRule) []*neededRule {
	for _, entry := range ctx.Rules().TakeCompacted() {
		chain := ctx.Finder().Chain(entry.LastTouch.Path)
		for _, r := range chain.Rules {
			if r.Path == entry.Path && r.Kind == rule.Hard {
				needs, _ = withNeed(ctx, needs, r, chain.Project)
			}
		}
	}
	return needs
}
