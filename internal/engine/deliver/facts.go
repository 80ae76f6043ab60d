package deliver

import (
	"aireadme/internal/config"
	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/rule"
	"aireadme/internal/store/ledger"
)

// factsOf gathers what the decisions need to know of a rule just now.
func factsOf(ctx *hook.Context, n *neededRule) facts {
	host, entry, message := ctx.Host(), n.entry, ctx.Message().Number
	writes := n.op.Changes()
	canWrite := !ctx.Event().SearchOnly
	hard := n.rule.Kind == rule.Hard
	holdsAll := n.settings.Hold == config.HoldAll && writes && host.Refuses()
	requestedNow := entry.State == ledger.Unseen && entry.Host.Requests.Includes(message)
	f := facts{
		hard:          hard && canWrite,
		inFull:        (hard || holdsAll || n.isCued) && canWrite && !n.rule.TooLarge(),
		fitsContext:   host.ContextMax == 0 || fits(host, n.rule, host.ContextMax-wordsAroundRule),
		inParts:       !fits(host, n.rule, max(host.RefusalMax, host.ContextMax)-wordsAroundRule),
		long:          n.rule.Long(),
		lacksOriginal: len(ctx.Rules().MissingOriginals(entry)) > 0,
		coming:        n.host != notComing || requestedNow,
		partComing:    entry.Sending.UpTo > 0,
		requested:     entry.Host.Requests.Count > 0,
		onlyBrowses:   n.op > hookio.None && n.op < hookio.Read && host.Refuses() && n.settings.Hold != config.HoldOff,
		writes:        writes && !n.isCued,
		readsRule:     n.readsRule,
		resultFollows: ctx.Kind() == hookio.BeforeTool,
		state:         entry.State,
		faded:         hasFaded(ctx, entry, n.settings),
		repeatsAlways: n.settings.RefreshTokens == 0,
		gone:          entry.Text.Gone,
		// Some hosts drop old text without telling us. After two refresh periods, assume that they have.
		mayBeGone:   host.DropsOldText && outgrown(ctx.Size().Since(entry.Text.WholeAt), 2*n.settings.RefreshTokens),
		holds:       entry.Holds.Own.Count,
		anyHolds:    entry.Holds.Any.Count,
		heldNow:     entry.Holds.Own.Includes(message),
		reminders:   entry.Reminders.Count,
		remindedNow: entry.Reminders.Includes(message),
	}
	if f.state != ledger.Unseen {
		return f
	}
	duplicate := ctx.Rules().SameText(entry)
	if duplicate != nil {
		f.hasFreshDuplicate = !hasFaded(ctx, duplicate, n.settings)
		f.hasSeenDuplicate = duplicate.State == ledger.Seen
	}
	return f
}

// fits reports whether a rule is within a limit of the host's, without reading its text.
func fits(host hookio.Abilities, r *rule.Rule, limit int) bool {
	return r.Bytes() <= limit || (!host.CountsBytes && r.Chars() <= limit)
}

// hasFaded reports whether the context has outgrown a rule's latest text or reminder.
func hasFaded(ctx *hook.Context, entry *ledger.Entry, settings *config.Rules) bool {
	if settings.RefreshTokens > 0 {
		return entry.Text.Gone || outgrown(ctx.Size().Since(entry.Text.Latest.Growth), settings.RefreshTokens)
	}
	// The rule is wanted with every call, but only once for each. A call has two
	// events, and each of them may arrive twice.
	sentWith := entry.Sending.Call
	return sentWith == "" || (sentWith != ctx.Call().ID && ctx.Kind() != hookio.AfterTool)
}

// outgrown reports whether the growth has reached nine tenths of a period. Text
// that comes with a write is read only after it, so it has to come a little early.
func outgrown(growth, period int) bool { return growth*10 >= period*9 }
