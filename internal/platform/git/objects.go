package git

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/hex"
	"io"
	"math"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"time"

	"aireadme/internal/platform/files"
)

// Objects reads a repository's objects one at a time, all through one git process.
// That process starts with the first question, and Close ends it.
type Objects struct {
	// Err is git's first failure. After it, no object is found.
	Err error

	repo      Repo
	cmd       *exec.Cmd
	ctx       context.Context
	stop      context.CancelFunc
	stderr    strings.Builder
	questions io.WriteCloser
	answers   *bufio.Reader
	// filtered has the tracked files with a filter in .gitattributes. It is filled on first use.
	filtered map[string]bool
	// trees has the answers of entriesOf.
	trees map[string]map[string][]treeEntry
	// ignoresCase asks git, once.
	ignoresCase func() bool
}

// An Object is a file's content or a commit, as git stores it. The zero Object is none.
type Object struct {
	// Name is git's hash of it.
	Name   string
	IsFile bool
	// Data is nil if the object has more bytes than the caller wanted.
	Data []byte
}

// A treeEntry is a file or a directory in one of git's trees.
type treeEntry struct {
	name, hash string
	isDir      bool
}

// Objects returns a reader of the repository's objects. It runs nothing yet.
func (r Repo) Objects() *Objects {
	trees := map[string]map[string][]treeEntry{}
	return &Objects{repo: r, trees: trees, ignoresCase: sync.OnceValue(r.ignoresCase)}
}

// InIndex returns the object that the index has for a changed file, without reading it.
func (o *Objects) InIndex(d Difference) Object { return o.Read(":0:"+d.name, 0) }

// FileIn returns the object that a commit has for the file at an absolute path. With a
// maxBytes of 0, the file is not read.
func (o *Objects) FileIn(commit, file string, maxBytes int) Object {
	name, inRoot := files.Rel(o.repo.Root, file)
	if !inRoot || commit == "" {
		return Object{}
	}
	blob := o.blobAt(commit+":", name)
	if blob == "" || maxBytes == 0 {
		return Object{Name: blob, IsFile: blob != ""}
	}
	return o.Read(blob, maxBytes)
}

// blobAt returns the hash of the file at a path below a tree, or "". Git may have a name in
// another Unicode form than the disk, and also in another case if the disk ignores that.
func (o *Objects) blobAt(tree, path string) (blob string) {
	name, below, isDir := strings.Cut(path, "/")
	for _, entry := range o.entriesOf(tree)[files.Folded(name)] {
		if entry.isDir != isDir || files.Composed(entry.name) != files.Composed(name) && !o.ignoresCase() {
			continue
		}
		found := entry.hash
		if isDir {
			found = o.blobAt(entry.hash, below)
		}
		if found != "" && (blob == "" || entry.name == name) {
			blob = found
		}
	}
	return blob
}

// entriesOf returns the entries of a tree by their [files.Folded] names. Asked for each
// file by its path, git would unpack the whole directory every time.
func (o *Objects) entriesOf(revision string) map[string][]treeEntry {
	if entries, isKnown := o.trees[revision]; isKnown {
		return entries
	}
	entries, tree := map[string][]treeEntry{}, o.Read(revision, math.MaxInt)
	// Each entry is a mode, a blank, a name, a zero byte and the bytes of a hash.
	const directoryMode = "40000"
	hashSize := hex.DecodedLen(len(tree.Name))
	for rest := tree.Data; ; {
		entry, after, found := bytes.Cut(rest, []byte{0})
		if !found || len(after) < hashSize {
			break
		}
		if mode, name, _ := strings.Cut(string(entry), " "); mode != submoduleMode {
			key, hash := files.Folded(name), hex.EncodeToString(after[:hashSize])
			entries[key] = append(entries[key], treeEntry{name, hash, mode == directoryMode})
		}
		rest = after[hashSize:]
	}
	o.trees[revision] = entries
	return entries
}

// Read returns the object that a hash or a revision names.
func (o *Objects) Read(revision string, maxBytes int) Object {
	if o.Err != nil || strings.Contains(revision, "\n") {
		return Object{}
	}
	object, err := o.ask(revision, maxBytes)
	if err != nil {
		o.Err = o.repo.explain(o.ctx, "cat-file", cmp.Or(o.cmd.Err, o.cmd.Wait(), err), o.stderr.String())
	}
	return object
}

func (o *Objects) ask(revision string, maxBytes int) (Object, error) {
	if o.cmd == nil {
		if err := o.start(); err != nil {
			return Object{}, err
		}
	}
	if o.repo.Timeout > 0 {
		defer time.AfterFunc(o.repo.Timeout, o.stop).Stop()
	}
	if _, err := io.WriteString(o.questions, revision+"\n"); err != nil {
		return Object{}, err
	}
	header, err := o.answers.ReadString('\n')
	if err != nil {
		return Object{}, err
	}
	// The header is "NAME TYPE SIZE", or the question and a word such as "missing".
	words := strings.Fields(header)
	size, notFound := strconv.Atoi(words[len(words)-1])
	if notFound != nil {
		return Object{}, nil
	}
	object := Object{Name: words[0], IsFile: words[1] == "blob"}
	if size <= maxBytes {
		object.Data = make([]byte, size)
		_, err = io.ReadFull(o.answers, object.Data)
	}
	_, skipErr := o.answers.Discard(size - len(object.Data) + len("\n"))
	return object, cmp.Or(err, skipErr)
}

func (o *Objects) start() error {
	o.ctx, o.stop = context.WithCancel(context.Background())
	o.cmd = o.repo.command(o.ctx, "cat-file", "--batch")
	o.cmd.Stderr = &o.stderr
	var err error
	if o.questions, err = o.cmd.StdinPipe(); err != nil {
		return err
	}
	answers, err := o.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	o.answers = bufio.NewReader(answers)
	return o.cmd.Start()
}

// Close ends the git process, if one was started.
func (o *Objects) Close() {
	if o.cmd != nil {
		o.stop()
		_ = o.cmd.Wait() // it reports only that the process was ended
	}
}
