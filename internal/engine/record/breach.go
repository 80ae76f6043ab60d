package record

import (
	"slices"

	"aireadme/internal/enforce"
)

// A Breach is a finding that still stands in an agent's change.
type Breach struct {
	enforce.Finding
	*Blame
	Change *Change
}

// Breaches asks package enforce what the changes on record break.
type Breaches struct {
	Files *Files
	trees *treeSet
}

// Standing returns those breaches of the changes that the files, as they are on the disk now, still have.
func (bs *Breaches) Standing(changes []*Change) []Breach {
	return bs.standing(changes, func(c *Change) enforce.Version { return bs.Files.Read(c.Path) })
}

// standing judges the changes again, each with its present version, and returns the
// findings that an agent was blamed for.
func (bs *Breaches) standing(changes []*Change, present func(*Change) enforce.Version) (breaches []Breach) {
	const mostPerFile = 20
	changes = slices.DeleteFunc(slices.Clone(changes), func(c *Change) bool {
		return len(c.Blames) == 0 || bs.Files.Policy(c.Path) == nil
	})
	judge := bs.newJudge(changes, present)
	for _, c := range changes {
		head := "" // for a change that is committed, the commit before it
		if c.Commit != nil {
			head = c.Commit.Parent
		}
		change := enforce.Change{Path: c.Path, Via: c.Via, Old: blank(c.Was), New: present(c), ByHand: c.ByHand}
		found := 0
		for _, f := range judge.findings(change, head, func() []enforce.Version { return bs.Earlier(c.Path, c) }) {
			id := IDOf(f)
			i := slices.IndexFunc(c.Blames, func(b *Blame) bool { return b.ID == id })
			if i >= 0 && found < mostPerFile {
				found++
				breaches = append(breaches, Breach{f.Detached(), c.Blames[i], c})
			}
		}
	}
	return breaches
}

// IsOwn reports whether an agent of this conversation is blamed for the breach.
func (r *Record) IsOwn(b Breach) bool { return slices.ContainsFunc(b.Authors, r.who.inConversation) }
