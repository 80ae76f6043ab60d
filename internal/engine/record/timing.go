package record

import (
	"slices"

	"aireadme/internal/enforce"
	"aireadme/internal/platform/files"
)

// This file works out who has changed a file, by comparing the time of its last change
// with the times at which the agents' tool calls ran.

// callsDuring returns the calls that were running at a time, among those whose effects only
// "git status" shows. With sinceLastLook, the change is known to be later than the last
// status, so a call that began right after a status counts even if the time is earlier:
// a file in a directory that was moved keeps its old time.
func (r *recorder) callsDuring(t *tree, at int64, sinceLastLook bool) (calls []*call) {
	for _, c := range t.Calls {
		afterStart := at >= c.Began-int64(clockTick(at)) || (sinceLastLook && c.FollowsLook)
		beforeEnd := at <= c.Ended || (c.isRunning() && (r.who.isSelf(c.Author) || at < c.Began+int64(longestCall)))
		if c.NeedsLook && afterStart && beforeEnd {
			calls = append(calls, c)
		}
	}
	return calls
}

// possibleWriters returns the calls that may have made a file's last change. Another
// agent's call without a result may never have run, and is left out.
func (r *recorder) possibleWriters(t *tree, path string) []*call {
	return slices.DeleteFunc(r.callsDuring(t, files.LastChange(path), false), func(c *call) bool {
		return c.isRunning() && !c.Background && !r.who.isSelf(c.Author)
	})
}

// attributeTo returns a change together with its possible authors: the agents of those calls
// that may have written or committed the file. There are none if the calls only ran other git commands.
func attributeTo(change *Change, calls []*call) agentChange {
	a := agentChange{change: change, keepsSteps: true}
	for _, c := range calls {
		if writes := c.Opaque || c.Files[change.Path].Certain; writes || c.Commits {
			a.authors = withAll(a.authors, []string{c.Author})
			a.keepsSteps = a.keepsSteps && !writes
			a.sources = withAll(a.sources, c.Sources)
		}
	}
	return a
}

// refresh records who has changed some files since the record last saw them. It goes by
// the files' times, and does not run "git status".
func (r *recorder) refresh(t *tree, changes []*Change) {
	var agentChanges []agentChange
	for _, c := range changes {
		if !r.Files.hasChanged(c) || t.writerOf(c.Path) != nil {
			continue
		}
		calls := r.possibleWriters(t, c.Path)
		switch a := attributeTo(c, calls); {
		case len(calls) == 0:
			r.recordUserChange(t, c)
		case a.authors == nil:
			r.recordProgramChange(c)
		default:
			agentChanges = append(agentChanges, a)
		}
	}
	r.recordAgentChanges(t, agentChanges)
}

// changeOf returns the change of a file that is about to be written, with the file's
// present state. It starts one if there is none.
func (r *recorder) changeOf(t *tree, path, via string) *Change {
	c := t.Changes[path]
	if c == nil {
		c = &Change{Path: path, Via: via}
		if len(r.possibleWriters(t, path)) > 0 && files.Exists(path) {
			c.Was = r.stateAtLastLook(t, c) // a call that still waits for its look may have changed it
		} else {
			c.Was = r.Files.searched(c, r.Files.read(c))
		}
		c.Is = c.Was
		t.Changes[path] = c
	}
	c.At = r.ctx.Now().UnixNano()
	if writer := t.writerOf(path); writer != nil {
		// An earlier call has had no result yet, and its work is about to be overwritten.
		made := agentChange{change: c, authors: []string{writer.Author}, write: write{Certain: true}}
		r.recordAgentChanges(t, []agentChange{made})
	}
	r.refresh(t, []*Change{c})
	return c
}

// stateAtLastLook returns a file as the last "git status" found it, or else as HEAD has it.
func (r *recorder) stateAtLastLook(t *tree, c *Change) State {
	if seen, ok := t.lastSeen()[c.Path]; ok {
		return seen
	}
	v := r.Files.versionIn("HEAD", c.Path)
	return r.Files.searched(c, reading{State{Exists: v.Exists, Summary: enforce.Summary{Digest: v.Digest()}}, v})
}
