package replay

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"aireadme/internal/enforce"
	"aireadme/internal/hookio"
	"aireadme/internal/hookio/patch"
	"aireadme/internal/platform/git"
	"aireadme/internal/walk"
)

// maxKept bounds the bytes of the files that are remembered.
const maxKept = 8 << 20

// A past is the [walk.Past] of one conversation. Today's disk is the wrong thing to
// judge an old call against: it has the call's own lines already, and its new files
// are committed. So a file is, by preference,
//
//  1. what the transcript says it was before the call,
//  2. what the conversation's earlier calls made of it,
//  3. what the last commit before that moment had, or
//  4. if the call's edits fit none of these, just the lines that they replace.
//
// The engine asks only about the files that some key governs.
type past struct {
	now time.Time

	kept      map[string]enforce.Version
	keptBytes int
	// coming has the edits of the call that is being judged, by the file that they start from.
	coming map[string][]hookio.Edit
	// guessed says that the call was judged against a file that is not known.
	guessed bool
}

// Head implements [walk.Past].
func (p *past) Head(repo git.Repo) string {
	name, _ := repo.Commits().Before(p.now)
	return name
}

// File implements [walk.Past].
func (p *past) File(path string) (walk.Version, bool) {
	v := p.fitting(path, p.coming[path])
	delete(p.coming, path)
	p.keep(path, v)
	return walk.Version{Exists: v.Exists, IsLink: v.Link, Text: v.Text}, !v.Unknown
}

// fitting returns the best version of a file that the edits can be made in.
func (p *past) fitting(path string, edits []hookio.Edit) enforce.Version {
	if slices.ContainsFunc(edits, func(e hookio.Edit) bool { return e.FromDisk }) {
		p.guessed = true
		return enforce.OnDisk(path) // the result was worked out from that
	}
	var replaced []string
	for _, e := range edits {
		if e.Kind == hookio.Overwrite {
			break
		}
		old := e.Old.String()
		if old != "" {
			replaced = append(replaced, strings.TrimSuffix(old, "\n")+"\n")
		}
	}
	fits := func(v enforce.Version) bool {
		_, exact := patch.Apply(v.Text, edits)
		return exact || replaced == nil
	}
	kept, isKept := p.kept[path]
	if isKept && fits(kept) {
		p.guessed = p.guessed || kept.Unknown
		return kept
	}
	v, known := p.committed(path)
	if known && fits(v) {
		return v
	}
	p.guessed = true
	if replaced == nil {
		return enforce.Version{} // it is taken for a new file
	}
	return enforce.Version{Exists: true, Text: strings.Join(replaced, ""), Unknown: true}
}

// committed returns a file as the last commit had it, and whether there was a commit.
func (p *past) committed(path string) (enforce.Version, bool) {
	repo, ok := git.Around(path)
	if !ok {
		return enforce.Version{}, false
	}
	commit, ok := repo.Commits().Before(p.now)
	objects := repo.Objects()
	defer objects.Close()
	return enforce.VersionOfBlob(objects, path, objects.FileIn(commit, path, enforce.MaxBytes), false), ok
}

func (p *past) keep(path string, v enforce.Version) {
	old, known := p.kept[path]
	if known && old == v {
		return
	}
	if p.keptBytes += len(v.Text) - len(old.Text); p.keptBytes > maxKept {
		p.kept, p.keptBytes = map[string]enforce.Version{}, len(v.Text)
	}
	v.Text = strings.Clone(v.Text)
	p.kept[strings.Clone(path)] = v
}

// expect prepares for a call that makes these changes.
func (p *past) expect(finder *walk.Finder, changes []hookio.Access, original *hookio.Original) {
	p.coming, p.guessed = map[string][]hookio.Edit{}, false
	if original != nil && len(changes) == 1 {
		p.keep(finder.Resolve(changes[0].Path), enforce.Version{Exists: original.Exists, Text: original.Text})
		return
	}
	for _, change := range changes {
		path := finder.Resolve(cmp.Or(change.From, change.Path))
		p.coming[path] = append(p.coming[path], change.Edits...)
	}
}

// land makes the changes of a call that ran, in the files that a key governs.
func (p *past) land(finder *walk.Finder, project *walk.Project, changes []hookio.Access) {
	var others []string
	governed := enforce.NewCall(finder, project, changes).Changes(func(t *enforce.Target) bool {
		isGoverned := t.Policy != nil && (t.Policy.MayHoldPolicy(t.Path) || t.Policy.Follows(t.Path, t.Via))
		if !isGoverned {
			others = append(others, t.Path)
		}
		return isGoverned
	})
	for _, path := range others {
		p.keptBytes -= len(p.kept[path].Text)
		delete(p.kept, path)
	}
	for _, change := range governed {
		p.keep(change.Path, change.New)
	}
	p.coming = nil
}
