package record

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"aireadme/internal/enforce"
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
	Path string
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
		mayBeUsers[b.Change] = mayBeUsers[b.Change] || !b.Certain || !b.Change.ByHand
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
	c.Copy = &Copy{Path: path, Announce: announce, Renew: true}
	return true
}

// follow comes after a file has changed during an agent's call. If that has dropped
// uncommitted lines, it tells the user where they lie. mayBeUsers says that the new content
// may hold more of the user's work.
func (k *Copies) follow(c *Change, mayBeUsers bool) {
	if c.Copy == nil {
		return
	}
	if c.Copy.Announce && dropsLines(enforce.OnDisk(c.Copy.Path), k.Files.Read(c.Path)) {
		c.Copy.Announce = false
		k.reply.NotifyAlways(fmt.Sprintf("uncommitted content of %s was replaced during a call of the agent. "+
			"It is kept for seven days in %s", k.ctx.Project().Rel(c.Path), c.Copy.Path))
	}
	if c.Copy.Renew && mayBeUsers {
		k.keep(c, true)
	}
}

// dropsLines reports whether a later version lacks any line of an earlier one.
func dropsLines(earlier, later enforce.Version) bool {
	stays := map[string]bool{}
	for line := range strings.SplitSeq(later.Text, "\n") {
		stays[line] = true
	}
	for line := range strings.SplitSeq(earlier.Text, "\n") {
		if !stays[line] && line != "" {
			return true
		}
	}
	return false
}
