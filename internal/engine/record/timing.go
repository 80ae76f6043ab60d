package record

import (
	"slices"

	"aireadme/internal/enforce"
	"aireadme/internal/platform/files"
)

// This file tells, by a file's time, during whose calls it has changed.

// callsDuring returns the calls that need a look and were running at a time, which is a
// file's. trustsLook allows for a file whose time is older than its change, as one in a
// directory that was moved.
func (r *recorder) callsDuring(t *tree, at int64, trustsLook bool) (calls []*call) {
	for _, c := range t.Calls {
		afterStart := at >= c.Began-int64(clockTick(at)) || (trustsLook && c.FollowsLook)
		beforeEnd := at <= c.Ended || (c.isRunning() && (r.who.isSelf(c.Author) || at < c.Began+int64(longestCall)))
		if c.NeedsLook && afterStart && beforeEnd {
			calls = append(calls, c)
		}
	}
	return calls
}

// callsBehind returns the calls that may have made a file's last change. Another agent's
// that has had no result may never have run, and is left out.
func (r *recorder) callsBehind(t *tree, path string) []*call {
	return slices.DeleteFunc(r.callsDuring(t, files.LastChange(path), false), func(c *call) bool {
		return c.isRunning() && !c.Background && !r.who.isSelf(c.Author)
	})
}

// timedLanding returns the landing of a change that any of some calls may have made. It
// has no authors if they all ran git and nothing else.
func timedLanding(change *Change, calls []*call) landing {
	l := landing{change: change, keepsSteps: true}
	for _, c := range calls {
		if writes := c.Opaque || c.Files[change.Path].Certain; writes || c.Commits {
			l.authors = withAll(l.authors, []string{c.Author})
			l.keepsSteps = l.keepsSteps && !writes
			l.sources = withAll(l.sources, c.Sources)
		}
	}
	return l
}

// refresh accounts, without git's status, for what has happened to some files since the
// record last saw them.
func (r *recorder) refresh(t *tree, changes []*Change) {
	var landings []landing
	for _, c := range changes {
		if !r.Files.hasChanged(c) || t.writerOf(c.Path) != nil {
			continue
		}
		calls := r.callsBehind(t, c.Path)
		switch l := timedLanding(c, calls); {
		case len(calls) == 0:
			r.adoptUsers(t, c)
		case l.authors == nil:
			r.adoptPrograms(c)
		default:
			landings = append(landings, l)
		}
	}
	r.land(t, landings)
}

// changeOf returns the change of a file that is about to be written, with the file's
// present state. It starts one if there is none.
func (r *recorder) changeOf(t *tree, path, via string) *Change {
	c := t.Changes[path]
	if c == nil {
		c = &Change{Path: path, Via: via}
		if len(r.callsBehind(t, path)) > 0 && files.Exists(path) {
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
		r.land(t, []landing{{change: c, authors: []string{writer.Author}, write: write{Certain: true}}})
	}
	r.refresh(t, []*Change{c})
	return c
}

// stateAtLastLook returns the best that is known of a file that has changed unseen.
func (r *recorder) stateAtLastLook(t *tree, c *Change) State {
	if seen, ok := t.lastSeen()[c.Path]; ok {
		return seen
	}
	v := r.Files.versionIn("HEAD", c.Path)
	return r.Files.searched(c, reading{State{Exists: v.Exists, Summary: enforce.Summary{Digest: v.Digest()}}, v})
}
