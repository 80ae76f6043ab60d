package walk

import (
	"os"
	"strconv"
	"strings"
	"time"

	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
)

// A project may have megabytes of rules, and most events need none of their text. So the
// scope, size and hash of each rule are cached. An event then reads only the file's stamp,
// which is its size and times, to see that they still hold.

// A Cache keeps texts from one process to the next. It may lose a text, or return only its start.
type Cache interface {
	Load(key string) string
	Save(key, text string)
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
	// stored has each rule's metadata as text, after the stamp for which it holds.
	stored map[string]string
	grew   bool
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
	key := p.Root + "\n" + stampText(files.StampOf(program))
	parts := strings.Split(p.disk.cache.Load(key), "\x00")
	p.cached = &metadataCache{key: key, stored: make(map[string]string, len(parts)/2)}
	for ; len(parts) > 2; parts = parts[2:] {
		p.cached.stored[parts[0]] = parts[1]
	}
}

func stampText(s files.Stamp) string { return numbersText(s.Size, s.Modified, s.Changed) }

func numbersText(numbers ...int64) string {
	text := make([]byte, 0, 64)
	for _, n := range numbers {
		text = append(strconv.AppendInt(text, n, 16), ' ')
	}
	return string(text)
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
	name := l.cacheName(file, resolved, place)
	stored, isKnown := l.cached.stored[name]
	if !isKnown {
		return nil
	}
	stamp := files.StampOf(resolved)
	text, isCurrent := strings.CutPrefix(stored, stampText(stamp))
	metadata, isSound := decodeMetadata(text)
	if !isCurrent || !isSound {
		return nil
	}
	l.bytesRead += int(stamp.Size)
	r := rule.FromMetadata(file, metadata, func() *rule.Rule {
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
	if l.cached == nil || rule.IsMarkdown(rule.LinkTarget(r.Body())) {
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
	name := l.cacheName(r.File, r.Real, place)
	l.cached.stored[name] = stampText(stamp) + encodeMetadata(metadata)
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
	var text strings.Builder
	for name, stored := range c.stored {
		text.WriteString(name + "\x00" + stored + "\x00")
	}
	p.disk.cache.Save(c.key, text.String())
	c.grew = false
}

// encodeMetadata returns three numbers, a word of flags, the globs on lines of their own, and the blocks.
// The codec of the ledger would be shorter, but adds 0.5 ms to an event among 1,000 rules.
func encodeMetadata(o rule.Metadata) string {
	text := numbersText(int64(o.Hash), int64(o.Bytes), int64(o.Chars))
	if o.Manual {
		text += "m"
	}
	if o.Inherit {
		text += "i"
	}
	return text + " " + strings.Join(o.Paths, "\n") + "\n\n" + o.Blocks
}

func decodeMetadata(text string) (o rule.Metadata, ok bool) {
	var numbers [3]int64
	for i := range numbers {
		var word string
		var err error
		word, text, _ = strings.Cut(text, " ")
		numbers[i], err = strconv.ParseInt(word, 16, 64)
		if err != nil {
			return o, false
		}
	}
	o.Hash, o.Bytes, o.Chars = uint64(numbers[0]), int(numbers[1]), int(numbers[2])
	text, o.Blocks, ok = strings.Cut(text, "\n\n")
	flags, globs, _ := strings.Cut(text, " ")
	o.Manual, o.Inherit = strings.Contains(flags, "m"), strings.Contains(flags, "i")
	if globs != "" {
		o.Paths = strings.Split(globs, "\n")
	}
	return o, ok
}
