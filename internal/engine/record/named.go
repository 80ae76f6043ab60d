package record

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/shell"
)

// This file is about the files that a call writes or names, which are compared one by
// one and need no git.

// maxNamed is how many of the files that an opaque call only names are compared.
const maxNamed = 200

// A namedFile is a file of a call that is about to run.
type namedFile struct {
	path, via string
	write
}

// namedFiles returns the files of a call that anything depends on.
func (r *Record) namedFiles(effects hook.Effects, unrefused []enforce.Finding) (named []namedFile) {
	isFileTool := r.ctx.Call().Commands == nil
	listed := map[string]bool{}
	for _, target := range effects.Changes.Targets() {
		listed[target.Path] = true
		i := slices.IndexFunc(unrefused, func(f enforce.Finding) bool { return f.File == target.Path })
		isAgreed := i >= 0 && unrefused[i].NeedsConsent() && r.reply.CanRefuse()
		isUnrefused := i >= 0 && !isAgreed
		// A file tool writes nothing but what it says, and that has been judged.
		isClear := target.Foreseen() && !isUnrefused
		isJudged := isClear && isFileTool && !target.TooLarge()
		matters := r.Files.follows(target.Path, target.Via, isJudged) && (!isJudged || !r.isHarmless(target))
		if !matters || r.isWrittenEarly(target) {
			continue
		}
		w := write{Certain: true, ByHand: target.ByHand(), From: target.From(), Answers: isFileTool || isUnrefused}
		// While the call's other programs run, the user may save the file too.
		w.Answers = w.Answers || (!isClear && !slices.ContainsFunc(effects.Commands, func(c shell.Command) bool {
			return c.Opaque && !slices.Contains(c.Changes, target.Path)
		}))
		w.Unrefused, w.Agreed = isUnrefused, isAgreed
		w.Judged = isJudged && r.ctx.Host().Refuses() && !r.Files.Policy(target.Path).Config.Stubs
		named = append(named, namedFile{target.Path, target.Via, w})
	}
	for _, touch := range effects.Touches {
		path := touch.Chain.Path
		isCandidate := effects.Opaque && touch.Op == hookio.Name && !touch.Chain.IsDir && !listed[path]
		if isCandidate && len(listed) < maxNamed && !r.ctx.Replayed() && r.Files.follows(path, "", false) {
			listed[path] = true
			named = append(named, namedFile{path: path})
		}
	}
	return named
}

// isSettledBeforehand reports whether all that is enforced on a file is settled once a file
// tool's write to it has not been refused.
func (r *Record) isSettledBeforehand(path, via string) bool {
	policy := r.Files.Policy(path)
	return r.ctx.Host().Refuses() && !policy.Config.Stubs && !policy.CallsForMore(path, via)
}

// isHarmless reports whether a write that breaks nothing can do without the record, which
// spares most edits a lock and a write. It cannot if it takes out a forbidden line, which
// the agent may want to put back, or while any breach is on record that it could hide.
func (r *Record) isHarmless(target *enforce.Target) bool {
	lines := target.Policy.Lines(target.Path, target.Via)
	removesForbidden := func(edit hookio.Edit) bool {
		if edit.Kind == hookio.Overwrite {
			return lines.Forbids() && lines.MayBeIn(r.Files.Read(target.Path).Text)
		}
		return lines.MayBeIn(edit.Old.String())
	}
	root := r.Files.rootOf(filepath.Dir(target.Path))
	return r.isSettledBeforehand(target.Path, target.Via) && !target.Deleted() && target.From() == "" &&
		!slices.ContainsFunc(target.Edits(), removesForbidden) &&
		!r.ctx.Ledger().Trees.Busy.Has(root) && !hasBreachesOnRecord(root)
}

// landUnforeseen records the writes that were on the disk before the hook heard of them.
// What the file was is then a guess, so only the lines that the edits show count.
func (r *Record) landUnforeseen(effects hook.Effects, foreseen []string) {
	call := r.ctx.Call()
	for _, touch := range effects.Touches {
		path := touch.Chain.Path
		readsFile := touch.Op == hookio.Read && !touch.Chain.IsDir
		if readsFile && r.ctx.Host().WritesEarly && r.Files.follows(path, "", true) {
			r.recorder.changeOf(r.trees.treeOf(path), path, "") // this may be the last sight of it before a write
		}
		isWrite := touch.Op.Changes() && call.Commands == nil && !call.Failed
		if !isWrite || slices.Contains(foreseen, path) || !r.Files.follows(path, "", !r.ctx.Host().WritesEarly) {
			continue
		}
		if r.isSettledBeforehand(path, "") {
			continue
		}
		t := r.trees.treeOf(path)
		c := t.Changes[path]
		if c == nil {
			c = &Change{Path: path}
			c.Was = r.recorder.stateAtLastLook(t, c)
			c.Is = c.Was
		}
		w := write{Certain: true, ByHand: true, Answers: true}
		edits := append([]hookio.Edit{}, touch.Edits...) // not nil, so that without edits no line counts
		made := agentChange{change: c, authors: []string{r.who.self}, write: w, edits: edits}
		r.recorder.recordAgentChanges(t, []agentChange{made})
	}
}

// isWrittenEarly reports whether an editor has saved a file tool's edits before it asked
// the hook. It did so after the last event, if at all.
func (r *Record) isWrittenEarly(target *enforce.Target) bool {
	if !r.ctx.Host().WritesEarly || r.ctx.Call().Commands != nil {
		return false
	}
	const coarsestFileTime = 2 * time.Second
	info, err := os.Stat(target.Path)
	if err != nil || info.ModTime().Before(r.ctx.Agent().LastEvent.Time.Add(-coarsestFileTime)) {
		return false
	}
	text, edits := r.Files.Read(target.Path).Text, target.Edits()
	isMissing := func(edit hookio.Edit) bool {
		was, is := edit.Old.String(), edit.New.String()
		if edit.Kind == hookio.Overwrite {
			// The editor also creates a new file, empty, before it asks.
			return text != "" && strings.TrimSpace(text) != strings.TrimSpace(is)
		}
		return !strings.Contains(text, is) || (strings.Contains(text, was) && !strings.Contains(is, was))
	}
	return len(edits) > 0 && !slices.ContainsFunc(edits, isMissing)
}
