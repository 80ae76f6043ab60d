package record

import (
	"fmt"
	"slices"
	"strings"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule/keys"
)

// A recorder puts on record that a file has changed: an agent's change with what it
// breaks and calls for, and anybody else's without.
type recorder struct {
	ctx      *hook.Context
	reply    *hook.Reply
	who      identity
	Files    *Files
	Copies   *Copies
	Breaches *Breaches
}

// An agentChange is a file that agents have changed, or may have, with how that is known.
type agentChange struct {
	change  *Change
	authors []string
	write
	// edits, if set, are all that the agent is known to have written.
	edits []hookio.Edit
	// keepsSteps says that the change calls for no step, like the work of a commit's hooks.
	keepsSteps bool
	// head is the commit that the change was made on, if that may be HEAD no longer.
	head string
	// sources are commits that git may have brought some of the file's lines from.
	sources []string
}

// recordAgentChanges records what agents have changed in one tree.
func (r *recorder) recordAgentChanges(t *tree, agentChanges []agentChange) {
	r.carryMovedLines(agentChanges)
	var changes []*Change
	for _, a := range agentChanges {
		changes = append(changes, a.change)
	}
	judge := r.Breaches.newJudge(changes, func(c *Change) enforce.Version { return r.Files.Read(c.Path) })
	for _, a := range agentChanges {
		c := a.change
		now := r.Files.read(c)
		if c.Is.sameAs(now.state) {
			continue
		}
		r.Copies.announce(c)
		if !a.Judged && !c.Was.sameAs(now.state) {
			r.Copies.renew(c)
		}
		if r.unshelve(t, c, now.state) {
			continue
		}
		state := now.state
		if !a.Judged || len(c.Blames) > 0 {
			r.blame(a, judge.added(a, now.version))
			state = r.Files.searched(c, now)
			r.reportUnsearched(c, now.version)
		}
		r.callForSteps(t, a, judge.steps(c, now.version), state)
		c.At, c.Committed, c.Certain, c.ByHand = r.ctx.Now().UnixNano(), false, a.Certain, a.ByHand
		c.Authors, c.NewTo, c.Fresh = withAll(c.Authors, a.authors), withAll(c.NewTo, a.authors), true
		if a.Certain {
			c.WrittenBy, c.WrittenAt = a.authors[0], c.At
		}
		c.Needs = judge.needs(c, now.version)
		if c.Was.sameAs(c.Is) {
			c.takeBack()
		}
		t.Changes[c.Path] = c
	}
}

// blame notes who has caused the findings.
func (r *recorder) blame(a agentChange, findings []enforce.Finding) {
	const mostBlames = 100
	c := a.change
	for _, f := range findings {
		if a.edits != nil && !f.AboutWholeFile() && TimesAdded(a.edits, f.Text) <= 0 {
			continue
		}
		if r.ctx.Replayed() && f.Code != enforce.Stub {
			continue // history has gone on after a refusal, and that has been counted
		}
		blame := &Blame{ID: IDOf(f), Certain: a.Certain && a.Answers, Authors: a.authors}
		blame.NewTo = slices.Clone(a.authors)
		i := slices.IndexFunc(c.Blames, func(old *Blame) bool { return old.ID == blame.ID })
		switch {
		case i < 0 && len(c.Blames) < mostBlames:
			c.Blames = append(c.Blames, blame)
		case i < 0:
		case f.AboutWholeFile() && !blame.Certain && c.Altered() && slices.Equal(c.Blames[i].Authors, a.authors):
			// A second change to a protected file by the same agent's script is no news.
		default:
			blame.Certain = blame.Certain || (c.Blames[i].Certain && c.Altered())
			c.Blames[i] = blame
		}
	}
}

// TimesAdded returns how many more times some edits put a text in than they take it out.
func TimesAdded(edits []hookio.Edit, text string) (n int) {
	for _, e := range edits {
		n += strings.Count(e.New.String(), text) - strings.Count(e.Old.String(), text)
	}
	return n
}

// callForSteps gives a file its new state, and notes which steps have yet to see that.
func (r *recorder) callForSteps(t *tree, a agentChange, steps []enforce.Step, state State) {
	c := a.change
	if a.keepsSteps {
		c.become(state)
		return
	}
	for _, s := range steps {
		if c.Steps == nil {
			c.Steps = map[string]string{}
		}
		if _, known := c.Steps[s.ID]; !known {
			c.Steps[s.ID] = c.Is.digest()
		}
		// A look may find a change late: after the step that saw it, or that made it, as a formatter does.
		if !a.Certain && files.LastChange(c.Path) <= t.Passed[s.ID] {
			c.Steps[s.ID] = state.digest()
		}
	}
	c.Is = state
}

// reportUnsearched tells the user of a text file that is too large to be searched.
func (r *recorder) reportUnsearched(c *Change, now enforce.Version) {
	isTooLarge := now.Unknown && !r.ctx.Replayed()
	if isTooLarge && r.Files.Policy(c.Path).Lines(c.Path, c.Via).Forbids() && enforce.IsTextFile(c.Path) {
		r.reply.NotifySoon(fmt.Sprintf(`%s has changed and is over %d MB, so it was not searched for forbidden lines. `+
			`Run "aireadme check".`, r.ctx.Project().Rel(c.Path), maxFileBytes>>20))
	}
}

// recordUserChange records that a file has changed while no agent's call ran. Whatever it now
// holds is the user's. The steps that an agent's change called for stay as they are.
func (r *recorder) recordUserChange(t *tree, c *Change) {
	state := r.Files.searched(c, r.Files.read(c))
	r.Copies.renew(c)
	if r.unshelve(t, c, state) {
		return
	}
	if c.Was.sameAs(state) {
		c.takeBack()
	}
	c.become(state)
	c.Was, c.Blames, c.EarlierCopy, c.Committed = state, nil, "", false
}

// recordProgramChange records that git, or a command of [[run]], has changed a file. That is
// nobody's fault, and excuses nobody.
func (r *recorder) recordProgramChange(c *Change) {
	state := r.Files.searched(c, r.Files.read(c))
	if len(c.Authors) == 0 || c.Committed {
		c.Was = state
	}
	if c.Was.sameAs(state) {
		c.takeBack()
	}
	c.become(state)
	r.Copies.announce(c)
	r.Copies.renew(c)
}

// shelve records that a file is as git has it again, and remembers what it held.
func (r *recorder) shelve(t *tree, c *Change) {
	const mostShelved = 8
	r.Copies.announce(c)
	c.At, c.NewTo = r.ctx.Now().UnixNano(), nil
	shelved := *c
	if awaits := r.end(t, c); !awaits || !shelved.Committed {
		shelf := t.Shelved[c.Path]
		shelf = append(shelf, &shelved)
		t.Shelved[c.Path] = shelf[max(0, len(shelf)-mostShelved):]
	}
}

// end ends the change of a file that is as git has it again. It reports whether an entry
// stays for the steps that await a push.
func (r *recorder) end(t *tree, c *Change) bool {
	if c.takeBack(); len(c.Steps) == 0 {
		delete(t.Changes, c.Path)
		return false
	}
	state := r.Files.searched(c, r.Files.read(c))
	*c = Change{
		Path: c.Path, Via: c.Via, Was: state, Is: state, At: c.At, Authors: c.Authors, Steps: c.Steps, Committed: true,
	}
	return true
}

// unshelve gives a file its earlier record back, if it has content that was shelved.
func (r *recorder) unshelve(t *tree, c *Change, now State) bool {
	shelf := t.Shelved[c.Path]
	i := slices.IndexFunc(shelf, func(shelved *Change) bool { return shelved.Is.sameAs(now) })
	if i < 0 {
		return false
	}
	*c = *shelf[i]
	c.Is.Stamp, c.Is.Recent = now.Stamp, now.Recent
	t.Changes[c.Path], t.Shelved[c.Path] = c, slices.Delete(shelf, i, i+1)
	return true
}

// endCommitted leaves of a committed change only the steps that a push or the end of a turn
// waits for. If it broke a rule, what the file was stays known, so that it can be put back.
func (r *recorder) endCommitted(c *Change) {
	for _, s := range r.Files.Policy(c.Path).Steps(c.Path, c.Via) {
		if s.Key == &keys.BeforeCommit {
			delete(c.Steps, s.ID)
		} else if s.Key == &keys.BeforePush && c.Owes(s.ID) {
			c.Steps[s.ID] = awaitsPush
		}
	}
	if len(c.Blames) == 0 {
		c.Was = c.Is
	}
	c.Committed, c.Commit, c.Blames, c.Needs = true, nil, nil, nil
}
