package record

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/hook"
	"aireadme/internal/platform/files"
	"aireadme/internal/store"
)

// Copies makes sure that nothing is lost, whatever a model does with a file that it was told of.
type Copies struct {
	ctx   *hook.Context
	reply *hook.Reply
	Files *Files
	trees *treeSet
	// keptBytes is the size of the copies that this event has made.
	keptBytes int
}

const (
	// maxKeptBytes bounds the copies that one event makes.
	maxKeptBytes = 64 << 20
	// mendingTime is how long a model may still act on what it was told of a file. What
	// the user saves there meanwhile is kept too.
	mendingTime = time.Hour
)

// A fileCopy is a file's content as it was when a model heard of a breach in it, or was
// about to overwrite it against a rule. It lies in the state directory for seven days.
type fileCopy struct {
	// Path is empty if there was no file to copy.
	Path string
	// Announce says that it may hold the user's uncommitted work, so that the user must
	// learn of it if the file is overwritten.
	Announce bool
	// ToldAt is when a model last heard of the file, in nanoseconds since 1970.
	ToldAt int64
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
		_, kept[c] = k.keep(c, !c.Committed && (inDoubt || k.Files.wasUncommitted(c)))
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

// keep copies a file that a model is about to hear of. It returns the copy's path, and
// whether the content is now safe.
func (k *Copies) keep(c *Change, announce bool) (path string, isSafe bool) {
	copies := k.trees.treeOf(c.Path).Copies
	kept := copies[c.Path]
	kept.Announce, kept.ToldAt = kept.Announce || announce, k.ctx.Now().UnixNano()
	if kept.Path, isSafe = k.write(c); isSafe {
		copies[c.Path] = kept
	}
	return kept.Path, isSafe
}

// write copies a file as it is. A secret, a file that git ignores and a huge one are never copied.
func (k *Copies) write(c *Change) (path string, isSafe bool) {
	k.Files.AskIgnored([]*Change{c})
	policy := k.Files.Policy(c.Path)
	if policy.Config.IsSecret(policy.Rel(c.Path)) || c.IsIgnored() {
		return "", false
	}
	if k.ctx.Replayed() || !files.Exists(c.Path) {
		return "", true
	}
	data, err := files.ReadBytes(c.Path, maxFileBytes)
	if target, linkErr := os.Readlink(c.Path); linkErr == nil {
		data, err = []byte(target), nil
	}
	k.keptBytes += len(data)
	if err != nil || k.keptBytes > maxKeptBytes {
		return "", false
	}
	path, err = store.Path("kept", string(data), "-"+filepath.Base(c.Path))
	if err != nil || store.WriteFile(path, data) != nil {
		return "", false
	}
	store.Prune(filepath.Dir(path), lifetime)
	return path, true
}

// announce comes after a file has changed during an agent's call. If that has dropped
// uncommitted lines, it tells the user where they lie.
func (k *Copies) announce(c *Change) {
	copies := k.trees.treeOf(c.Path).Copies
	if kept := copies[c.Path]; kept.Announce && dropsLines(enforce.OnDisk(kept.Path), k.Files.Read(c.Path)) {
		k.reply.NotifyAlways(fmt.Sprintf("uncommitted content of %s was replaced during a call of the agent. "+
			"It is kept for seven days in %s", k.ctx.Project().Rel(c.Path), kept.Path))
		copies[c.Path] = fileCopy{ToldAt: kept.ToldAt}
	}
}

// renew comes after a change that may be the user's. It takes the place of the earlier
// copy, for as long as a model may act on the file.
func (k *Copies) renew(c *Change) {
	copies := k.trees.treeOf(c.Path).Copies
	kept, wasTold := copies[c.Path]
	switch {
	case !wasTold:
	case k.ctx.Now().Sub(time.Unix(0, kept.ToldAt)) > mendingTime:
		delete(copies, c.Path)
	default:
		kept.Path, kept.Announce = k.write(c)
		copies[c.Path] = kept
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
