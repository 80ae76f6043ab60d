package git

import (
	"bufio"
	"cmp"
	"context"
	"io"
	"os/exec"
	"strconv"
	"strings"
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
	// filtered has the tracked files that have a filter, once that has been asked.
	filtered map[string]bool
}

// An Object is a file's content or a commit, as git stores it. The zero Object is none.
type Object struct {
	// Name is git's hash of it.
	Name   string
	IsFile bool
	// Data is nil if the object has more bytes than the caller wanted.
	Data []byte
}

// Objects returns a reader of the repository's objects. It runs nothing yet.
func (r Repo) Objects() *Objects { return &Objects{repo: r} }

// InIndex stands for the index where a commit is asked for.
const InIndex = ":0"

// FileIn returns the object that a commit has for the file at an absolute path.
func (o *Objects) FileIn(commit, path string, maxBytes int) Object {
	name, inRoot := files.Rel(o.repo.Root, path)
	if !inRoot || commit == "" {
		return Object{}
	}
	object := o.Read(commit+":"+name, maxBytes)
	if !object.IsFile {
		return Object{}
	}
	return object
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
