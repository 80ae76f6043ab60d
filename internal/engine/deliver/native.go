package deliver

import (
	"slices"
	"time"

	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/store/ledger"
)

// A host may load a rule file, such as AGENTS.md, by itself. The adapter's prediction
// that it will only puts off our own copy. The rule counts as delivered once there is
// evidence, in an event or in the host's transcript, and no write passes before that.

// hostState says what is to be expected of the host for one rule.
type hostState int

const (
	notComing hostState = iota // the model has the rule, or it is ours to send
	onItsWay                   // it should come before the model's next message
	unproven                   // it should be there, and the host's transcript may be behind
)

// pollInterval is the pause between two reads of a transcript that may be behind.
const pollInterval = 40 * time.Millisecond

// creditedNeeds returns the rules of the event, after crediting those that the
// host has loaded. Before a write it lets a transcript that is behind catch up, which
// is quicker than a hold and saves a copy.
func creditedNeeds(ctx *hook.Context, effects hook.Effects, reply *hook.Reply) []*neededRule {
	holdsUpWrite := func(n *neededRule) bool { return n.host == unproven && n.op.Changes() && reply.CanRefuse() }
	deadline := time.Now().Add(ctx.Host().RecordLag)
	for {
		needs := trackNeeds(ctx, effects)
		for _, n := range needs {
			n.host = creditHost(ctx, n, reply)
			if holdsUpWrite(n) && (!ctx.Ledger().Stored() || time.Now().After(deadline)) {
				n.host = notComing
			}
		}
		forgetOrphanedCopies(ctx, needs)
		if !slices.ContainsFunc(needs, holdsUpWrite) {
			return needs
		}
		ctx.Unlocked(reply, func() { time.Sleep(pollInterval) })
	}
}

// creditHost credits a rule that the host has loaded by itself, and says what is
// to be expected of any other.
func creditHost(ctx *hook.Context, n *neededRule, reply *hook.Reply) hostState {
	entry, message := n.entry, ctx.Message().Number
	if ctx.Event().Loads == nil || n.rule.Line > 0 || entry.State != ledger.Unseen || entry.Text.Outdated ||
		entry.Host.Failed {
		return notComing
	}
	native, loading := hostLoading(ctx, n)
	expected := &entry.Host.Expected
	if loading == hookio.WithCall && expected.Count == 0 && !reply.Refused() && !ctx.Call().Failed {
		expected.Add(message)
		entry.Text.Latest = ctx.Size().Now
	}
	atStart := loading == hookio.AtStart
	// A host writes its transcript with its next request to the model.
	precedesRecord := (ctx.Kind() == hookio.Start || ctx.Kind() == hookio.Prompt) && ctx.Event().Proves != nil
	switch {
	case expected.Includes(message), atStart && precedesRecord:
		return onItsWay
	case expected.Count > 0, atStart:
		return creditOnEvidence(ctx, n, native, atStart, reply)
	case loading == hookio.InResult:
		entry.SendWhole(deliveryOf(ctx, false))
		logCredit(reply, n.rule, "the host loaded it")
	case loading == hookio.Later && !entry.Text.Gone: // the host loads a file only once
		n.readAs = native.Path
	}
	return notComing
}

// creditOnEvidence credits a rule that should be in the context by now, if it is.
// atStart says that it should stand before the first prompt.
func creditOnEvidence(
	ctx *hook.Context, n *neededRule, native hookio.NativeRule, atStart bool, reply *hook.Reply,
) hostState {
	evidence := hookio.Present
	if proves := ctx.Event().Proves; proves != nil {
		evidence = proves(native)
	}
	if evidence == hookio.Pending && n.entry.Host.MissedAt.IsZero() {
		n.entry.Host.MissedAt = time.Now()
	}
	switch {
	case evidence == hookio.Present:
		if atStart {
			n.entry.Text = ledger.Text{Latest: ledger.Stamp{Growth: ctx.Size().Began}, BeforePrompt: true}
		}
		n.entry.Credit()
		logCredit(reply, n.rule, "the host loaded it")
	case evidence == hookio.Pending && time.Since(n.entry.Host.MissedAt).Abs() < ctx.Host().RecordLag:
		return unproven
	default:
		n.entry.Host.Failed = true
	}
	return notComing
}

// hostLoading returns the earliest moment at which the host should load the rule,
// also through a link or an import, and the file by which it does so.
func hostLoading(ctx *hook.Context, n *neededRule) (hookio.NativeRule, hookio.Loading) {
	native := hookio.NativeRule{
		Path: n.rule.File, Root: n.rule.Root, Scoped: len(n.rule.Paths) > 0,
		Within: n.rule.Within, Op: n.op,
	}
	earliest := hookio.NotLoaded
	project := ctx.Finder().Project(n.rule.Dir)
	if project == nil {
		return native, earliest
	}
	for _, file := range project.InstructionFiles(n.rule) {
		viaFile := native
		viaFile.Path, viaFile.Imports = file.Path, file.Imports
		loading := ctx.Event().Loads(viaFile)
		if loading > earliest {
			native, earliest = viaFile, loading
		}
	}
	return native, earliest
}
