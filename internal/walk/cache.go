package walk

import (
	"os"
	"strings"
	"time"

	"aireadme/internal/platform/codec"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
)

// A project may have megabytes of rules, and most events need none of their text. So the
// scope, size and hash of each rule are cached. An event then reads only the file's stamp,
// which is its size and times, to see that they still hold.

// A Cache keeps texts from one process to the next. It may lose a text, or return only its start.
type Cache interface {
	Load(key string) string
	Save(key, text string) error
}

// UseCache has f keep the metadata of the rules of projects that have many or long ones.
func (f *Finder) UseCache(cache Cache) { f.disk.cache = cache }

const (
	// A folder of so many entries, or a file of so many bytes, makes the cache worth opening.
	manyEntries = 12
	largeFile   = 8 << 10
	// maxCached is the size at which the cache starts anew, to forget the files that are gone.
	maxCached = 8192
	// settleTime is longer than the tick of any file system's clock. A file that
	// changed more recently could change again, and keep its stamp.
	settleTime = 3 * time.Second
)

// A metadataCache has the metadata of one project.
type metadataCache struct {
	key string
	// stored has the rules by the names of cacheName.
	stored map[string]cachedRule
	grew   bool
}

// A cachedRule is a rule's metadata, with the stamp of the file for which it holds.
type cachedRule struct {
	Stamp    files.Stamp
	Metadata rule.Metadata
}

// openCache makes the project's loaders use the cache from now on, if there is one.
func (p *Project) openCache() {
	if p.cached != nil || p.disk.cache == nil || p.disk.overlay != nil {
		return
	}
	program, err := os.Executable()
	if err != nil {
		return
	}
	// Another build may read the same front matter in another way.
	key := p.Root + "\n" + codec.Marshal(new(files.StampOf(program)))
	p.cached = &metadataCache{key: key, stored: *codec.Unmarshal[map[string]cachedRule](p.disk.cache.Load(key))}
	if p.cached.stored == nil {
		p.cached.stored = map[string]cachedRule{}
	}
}

// cacheName returns a file's key in the cache. The key also has what decides how its front
// matter is read: the folder that imports it, or its kind where hard rules are not inherited.
func (p *Project) cacheName(file, resolved string, place Place) string {
	how := place.Folder
	if how == "" && !p.Config.Rules.InheritHard {
		how = "\n" + p.kindAt(file, p.kindAt(resolved, place.Kind)).String()
	}
	return strings.TrimPrefix(file, p.Root) + "\n" + how
}

// recall returns a rule whose file is read only when its text is needed, or nil if
// the cache does not have the file as it is now.
func (l *loader) recall(file, resolved string, place Place) *rule.Rule {
	if l.cached == nil {
		return nil
	}
	stored, isKnown := l.cached.stored[l.cacheName(file, resolved, place)]
	if !isKnown || stored.Stamp != files.StampOf(resolved) {
		return nil
	}
	l.bytesRead += int(stored.Stamp.Size)
	r := rule.FromMetadata(file, stored.Metadata, func() *rule.Rule {
		// If the file has gone in this very moment, the next event finds that out.
		data, _ := l.disk.read(resolved, rule.MaxBytes)
		return l.parse(file, resolved, files.Decode(data), place)
	})
	l.put(r, resolved, place)
	return r
}

// remember keeps the metadata of a rule that has just been read.
func (l *loader) remember(r *rule.Rule, place Place) {
	// A link that git has checked out as text is no rule of its own.
	if l.cached == nil || rule.IsMarkdown(rule.LinkTarget(r.Content().Body)) {
		return
	}
	metadata, standsIn := r.Metadata()
	if !standsIn {
		return
	}
	stamp := files.StampOf(r.Real)
	if time.Since(time.Unix(0, max(stamp.Changed, stamp.Modified))) < settleTime {
		return
	}
	l.cached.stored[l.cacheName(r.File, r.Real, place)] = cachedRule{stamp, metadata}
	l.cached.grew = true
}

// saveCache stores the cache, if anything in it is new.
func (p *Project) saveCache() {
	c := p.cached
	if c == nil || !c.grew {
		return
	}
	if len(c.stored) > maxCached {
		clear(c.stored)
	}
	_ = p.disk.cache.Save(c.key, codec.Marshal(&c.stored)) // it only saves work
	c.grew = false
}
