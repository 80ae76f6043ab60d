package guard

import (
	"strconv"
	"time"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/step"
	"aireadme/internal/hookio"
	"aireadme/internal/store"
)

// recordBaselines keeps what reportBreaches will need to tell the call's work
// from what was there before.
func recordBaselines(ctx *step.Context, call *enforce.Call, breaches []enforce.Finding) {
	// A host that refuses calls gets here without breaches, and says truly whether
	// a file tool has failed. For any other, the file's content must tell.
	needsDigests := !ctx.Host().Refuses()
	for _, target := range call.Targets() {
		if recordLines(ctx, call, target) && needsDigests {
			ctx.Agent().ExpectChange(target.Path, contentDigest(call.Before(target.Path)), "")
		}
	}
	for _, f := range breaches {
		if f.AboutWholeFile() {
			ctx.Agent().ExpectChange(f.File, contentDigest(call.Before(f.File)), wordsFor(ctx, f).Undo)
		}
	}
}

// recordLines keeps the offending lines that a file has before a call, and reports
// whether anything is enforced there.
func recordLines(ctx *step.Context, call *enforce.Call, target *enforce.Target) bool {
	if target.Policy == nil || target.Deleted() {
		return false
	}
	lines := target.Lines()
	_, hasBaseline := ctx.Agent().Baseline(target.Path)
	switch {
	case hasBaseline && target.BeforeIsGuess():
		// What the agent last read or wrote there is better known than that.
	case !lines.Empty():
		// This spares an edit the cost of searching its whole file, before and after.
		onlyStubs := lines.Forbids() && isJudgedInFull(ctx, call, target)
		if onlyStubs {
			lines = lines.OnlyStubs()
		}
		var old []enforce.Mark
		if !lines.Empty() {
			old = lines.Marks(target.Path, call.Before(target.Path))
		}
		setBaseline(ctx, target.Path, append(old, call.Carried(target)...), onlyStubs)
	case hasBaseline || target.Policy.Protects(target.Path, target.Via):
		setBaseline(ctx, target.Path, nil, false)
	default:
		return false
	}
	return true
}

// isJudgedInFull reports whether a forbidden line would have been refused. That is
// so for a file tool whose result is known, since it writes nothing else.
func isJudgedInFull(ctx *step.Context, call *enforce.Call, target *enforce.Target) bool {
	return ctx.Host().Refuses() && ctx.Call().Commands == nil && !writesEarly(ctx) && call.Foresees(target)
}

// recordReadFiles keeps the offending lines of the files that a call has read. On
// a host that writes early, that may be the last look at them before a write.
func recordReadFiles(ctx *step.Context, effects step.Effects) {
	var asWrites []hookio.Access
	for _, touch := range effects.Touches {
		if touch.Op == hookio.Read {
			asWrites = append(asWrites, hookio.Access{Op: hookio.Write, Path: touch.Path})
		}
	}
	call := enforce.NewCall(ctx.Finder(), ctx.Project(), asWrites)
	for _, target := range call.Targets() {
		recordLines(ctx, call, target)
	}
}

// rewindEarlyWrite takes back, for judging, the edits that the host has already
// put on the disk. It did so after the last event, if at all.
func rewindEarlyWrite(ctx *step.Context, call *enforce.Call, history *enforce.History) {
	const coarsestFileTime = 2 * time.Second
	call.Rewind(history, ctx.Agent().LastEvent.Time().Add(-coarsestFileTime))
}

// writesEarly reports whether the event is about a file tool of a host that may
// write before it asks.
func writesEarly(ctx *step.Context) bool { return ctx.Host().WritesEarly && ctx.Call().Commands == nil }

func setBaseline(ctx *step.Context, path string, marks []enforce.Mark, onlyStubs bool) {
	var pairs [][2]uint64
	for _, m := range marks {
		pairs = append(pairs, [2]uint64{m.Line, m.Setting})
	}
	ctx.Agent().SetBaseline(path, pairs, onlyStubs)
}

// contentDigest differs between two versions of a file, and is never empty.
func contentDigest(v enforce.Version) string {
	return store.Digest(strconv.FormatBool(v.Exists), strconv.FormatBool(v.Link), v.Text)
}
