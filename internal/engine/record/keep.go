package record

import (
	"fmt"
	"os"
	"path/filepath"

	"aireadme/internal/engine/step"
	"aireadme/internal/platform/files"
	"aireadme/internal/store"
)

// Copies makes sure that nothing is lost, whatever a model does with a file that it was told of.
type Copies struct {
	ctx   *step.Context
	reply *step.Reply
	Files *Files
	// keptBytes is the size of the copies that this event has made.
	keptBytes int
}

// maxKeptBytes bounds the copies that one event makes.
const maxKeptBytes = 64 << 20

// A Copy is a file's content as it was when a model was asked to mend it, or was about
// to overwrite it against a rule. It lies in the state directory for seven days.
type Copy struct {
	Path, Digest string
	// Announce says that it may hold the user's uncommitted work, so that the user must
	// learn of it if the file is overwritten.
	Announce bool
	// Renew says that the model may still act on what it was told in this turn, so that
	// what the user saves meanwhile is kept too.
	Renew bool
}

// Keep copies the files of some breaches, before a model hears of them. It returns the
// breaches that are safe to tell, and those in files that cannot be kept.
func (k *Copies) Keep(breaches []Breach) (safe, unsafe []Breach) {
	var changes []*Change
	mayBeUsers := map[*Change]bool{}
	for _, b := range breaches {
		changes = append(changes, b.Change)
		mayBeUsers[b.Change] = mayBeUsers[b.Change] || !b.Certain
	}
	k.Files.AskIgnored(changes)
	kept := map[*Change]bool{}
	for c, inDoubt := range mayBeUsers {
		kept[c] = c.Committed || k.keep(c, inDoubt || k.Files.wasUncommitted(c))
	}
	for _, b := range breaches {
		if kept[b.Change] {
			safe = append(safe, b)
		} else {
			unsafe = append(unsafe, b)
		}
	}
	return safe, unsafe
}

// keep copies a file as it is, and reports whether its content is now safe. A secret, a
// file that git ignores and a huge one are never copied.
func (k *Copies) keep(c *Change, announce bool) bool {
	k.Files.AskIgnored([]*Change{c})
	policy := k.Files.Policy(c.Path)
	if policy.Config.IsSecret(policy.Rel(c.Path)) || c.IsIgnored() {
		return false
	}
	if k.ctx.Replayed() || !c.Is.Exists {
		return true
	}
	data, err := files.ReadBytes(c.Path, maxFileBytes)
	if target, linkErr := os.Readlink(c.Path); linkErr == nil {
		data, err = []byte(target), nil
	}
	k.keptBytes += len(data)
	if err != nil || k.keptBytes > maxKeptBytes {
		return false
	}
	path, err := store.Path("kept", string(data), "-"+filepath.Base(c.Path))
	if err != nil || writeFile(path, data) != nil {
		return false
	}
	store.Prune(filepath.Dir(path), lifetime)
	announce = announce || (c.Copy != nil && c.Copy.Announce)
	c.Copy = &Copy{Path: path, Digest: c.Is.digest(), Announce: announce, Renew: true}
	return true
}

// announceCopy tells the user where the content lies that an agent has just replaced.
func (k *Copies) announceCopy(c *Change) {
	if c.Copy != nil && c.Copy.Announce && c.Copy.Digest == c.Is.digest() {
		c.Copy.Announce = false
		k.reply.NotifyAlways(fmt.Sprintf("the agent has replaced uncommitted content of %s. It is kept for seven days in %s",
			k.ctx.Project().Rel(c.Path), c.Copy.Path))
	}
}
