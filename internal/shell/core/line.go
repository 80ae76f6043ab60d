// Package core is what every language of a command line shares: the commands
// that have started ([Line]), variables, branches and loops ([Flow]), and what
// happens to files ([Files]). A language reads its own syntax and calls these.
//
// Nothing is run. What cannot be known is left open: in text as [Unknown], and in
// a line by marking it opaque, so that the caller looks afterwards at what
// changed. A language must do that whenever it does not wholly understand a
// command. It must never guess.
package core

import (
	"path/filepath"
	"slices"

	"aireadme/internal/hookio"
)

// A Line is one command line while it is followed from start to end.
type Line struct {
	Budget Budget
	Files  *Files
	Proofs Proofs
	// Shell has the variables of bash, which the programs that it starts inherit.
	// A value is a list of words, and "@" holds the arguments.
	Shell *Flow[[]string]

	// Commands has every simple command so far.
	Commands []Command
	// DiscardsOutput says that what the present command prints goes to /dev/null.
	DiscardsOutput bool

	// FollowBash and FollowPowerShell follow code that a program is given, as by
	// "bash -c". They are fields because those languages import the programs.
	FollowBash       func(code string, in Stream) Stream
	FollowPowerShell func(line *Line, code string) error

	// Opaque and GitBrings say that they hold for some part of the line so far.
	Opaque, GitBrings bool

	exported []string // the variables of Shell that programs get
	exited   bool     // the present branch has come to an exit, return, break or continue
	jumps    int      // how many break and continue statements were passed
}

// NewLine returns a line that starts in an absolute directory.
func NewLine(dir string) *Line {
	l := &Line{}
	l.Files = newFiles(l, filepath.Clean(dir))
	l.Shell = NewFlow(l, &l.Budget, []string{Unknown})
	return l
}

// Start records a simple command with its standard input, and returns its index.
func (l *Line) Start(argv []string, in Stream) int {
	c := Command{Words: make([]string, len(argv)), needs: l.Proofs.here}
	for i, arg := range argv {
		c.Words[i] = ShowUnknown(arg)
	}
	if len(in.parts) > 0 && !in.fromDisk { // what a file holds may be secret
		c.Input = in.Text()
	}
	for _, name := range l.exported {
		if values, isSet := l.Shell.Get(name); isSet && len(values) == 1 && l.Budget.Spend(len(name)+len(values[0])) {
			c.Variables = append(c.Variables, name+"="+ShowUnknown(values[0]))
		}
	}
	c.SetDir(l.Files.Dir)
	l.Commands = append(l.Commands, c)
	return len(l.Commands) - 1
}

// Export notes that programs get these variables of Shell, for as long as they are set.
func (l *Line) Export(names ...string) {
	const most = 256
	for _, name := range names {
		if len(l.exported) < most && !slices.Contains(l.exported, name) {
			l.exported = append(l.exported, name)
		}
	}
}

// Current returns the command that started last. What a bare redirection does
// before the first one belongs to no command.
func (l *Line) Current() *Command {
	if len(l.Commands) == 0 {
		return &Command{}
	}
	return &l.Commands[len(l.Commands)-1]
}

// MarkOpaque notes that files may change which are not listed.
func (l *Line) MarkOpaque() { l.Opaque, l.Current().Opaque = true, true }

// MarkGitBrings notes that git puts content of its own into the working tree.
func (l *Line) MarkGitBrings() { l.GitBrings, l.Current().GitBrings = true, true }

// Exit notes that the shell, or a function, ends here: with a failure, or perhaps with success.
func (l *Line) Exit(fails bool) {
	l.exited = true
	if !fails {
		l.Proofs.earlyExits++
	}
}

// A Redirection sends output of a command to a file.
type Redirection struct {
	Path            string // empty if the output goes to another descriptor
	Stdout, Appends bool
}

// Redirect follows a command whose output is redirected, and returns what is left of
// that output for the next command of a pipeline.
func (l *Line) Redirect(targets []Redirection, command func() Stream) Stream {
	outer, place, last := l.DiscardsOutput, l.Files.Place, -1
	l.DiscardsOutput = false
	for i, target := range targets {
		if target.Stdout {
			last, l.DiscardsOutput = i, target.Path == "/dev/null"
		}
	}
	first := len(l.Commands)
	out := command()
	after := l.Files.Place
	l.DiscardsOutput, l.Files.Place = outer, place // the files were opened before any cd
	for i, target := range targets {
		content := UnknownStream()
		if i == last {
			content, out = out, Stream{}
		}
		if target.Path != "" {
			l.divert(first, len(l.Commands), func(o *Output) { o.File = ShowUnknown(target.Path) })
		}
		if target.Appends {
			l.Files.Append(target.Path, content)
		} else {
			l.Files.Write(target.Path, content)
		}
	}
	l.Files.Place = after
	return out
}

// Pipe follows the next part of a pipeline that began with the command at an index.
func (l *Line) Pipe(first int, part func()) {
	next := len(l.Commands)
	if part(); next < len(l.Commands) {
		filter := l.Commands[next].Words
		l.divert(first, next, func(o *Output) { o.Filters = append(o.Filters, filter) })
	}
}

// OutOfSight follows code whose output may be missing from the result of the line.
func (l *Line) OutOfSight(body func()) {
	first := len(l.Commands)
	body()
	l.divert(first, len(l.Commands), func(o *Output) { o.MayBeMissing = true })
}

// divert changes the Output of a range of commands. Of a very long range only the first
// few are followed further, so that a long pipeline takes linear time.
func (l *Line) divert(first, end int, change func(*Output)) {
	const mostCommands = 64
	for i := first; i < min(end, first+mostCommands); i++ {
		change(&l.Commands[i].Output)
	}
}

// WithItems splits a stream into items, as xargs or a loop does, and hands them to use.
//
// For the output of find, use first gets patterns such as db/*/*.sql, which cost
// no look at the disk. Only if it changes those files, or reads them whatever
// their name, is it called again with the real paths.
func (l *Line) WithItems(in Stream, split func(string) []string, use func(items []string)) {
	items := split(in.Word())
	if len(items) > MaxItems {
		items = []string{Unknown}
	}
	unknownTargets, current := l.Files.unknownTargets, len(l.Commands)-1
	lineWasOpaque, currentWasOpaque := l.Opaque, l.Current().Opaque
	use(items)
	if in.Found == nil || l.Files.unknownTargets == unknownTargets {
		return
	}
	paths, complete := in.Found()
	if complete { // the patterns made these commands opaque, and the paths take their place
		l.Opaque = lineWasOpaque
		for i := max(0, current); i < len(l.Commands); i++ {
			l.Commands[i].Opaque = i == current && currentWasOpaque
		}
	}
	if complete || len(paths) > 0 {
		use(paths)
	}
}

// Finish ends the line, and returns what it does to files. An error says why not
// all of it was followed, and makes it opaque.
func (l *Line) Finish(syntaxErr error) ([]hookio.Access, error) {
	l.Budget.Fail(syntaxErr)
	if l.Files.sawLongPath {
		l.Budget.Fail(TooLarge(MaxPath, "bytes in one path"))
	}
	if l.Budget.Err != nil {
		l.MarkOpaque()
	} else {
		l.Proofs.markProven(l.Commands)
	}
	return l.Files.accesses, l.Budget.Err
}
