// Package shell finds what a command line reads, writes and deletes, and corrects
// its commands. It parses, and may look at the disk, but runs nothing. A command
// that is not wholly understood is opaque: the caller looks afterwards at what changed.
//
// Package core holds variables, branches, loops and what happens to files. The
// packages bash, powershell and inline (Python and Node) read their syntax and call
// it, and package programs knows what each program does with its arguments.
//
// The tests run written and generated commands in real bash and GNU sed, and
// compare the files they leave with the prediction. "make e2e" does the same
// with zsh, Python, Node and PowerShell 7.
package shell

import (
	"errors"

	"aireadme/internal/hookio"
	"aireadme/internal/shell/bash"
	"aireadme/internal/shell/core"
	"aireadme/internal/shell/powershell"
)

type (
	// A Command is one simple command of a line.
	Command = core.Command
	// A Staging is what a "git add" or a "git commit" puts in the index.
	Staging = core.Staging
)

// ErrSyntax says that a command is not valid shell. Any other error says that it exceeds a limit.
var ErrSyntax = core.ErrSyntax

// AppendCommands adds the commands of one more line to a list. The indexes that
// [Command.Needs] takes are then those of that list.
func AppendCommands(list, line []Command) []Command { return core.AppendCommands(list, line) }

// An Analysis is what a command would do if every part of it ran.
type Analysis struct {
	// Files has absolute, clean paths, in the command's order. An Op is Write
	// or Delete only if it is certain; a * then stands for what is not known of
	// the name. Successive edits of one file are one Write. Edits may read the
	// disk when decoded, so they hold only until the command has run.
	Files []hookio.Access
	// Commands has every simple command in the order in which they start, with
	// wrappers, and with those inside bash -c and substitutions.
	Commands []Command
	// Opaque says that something other than git may change files that Files does
	// not list: a script, a formatter, an unknown program, a target that is not
	// known, or a part of the line that could not be analysed.
	Opaque bool
	// GitBrings says that git may put content of its own into the working tree, as
	// in a checkout, pull, merge, rebase, stash or reset. It does not set Opaque.
	GitBrings bool
}

// A Dialect is the language in which a line is read.
type Dialect int

// The dialects.
const (
	Bash Dialect = iota
	PowerShell
)

// DialectOf returns the language of a command. Most hosts do not say which shell
// the user has chosen, so a line that calls one of PowerShell's commands for files
// is PowerShell wherever it comes from.
func DialectOf(command hookio.Command) Dialect {
	if command.PowerShell || powershell.CallsCmdlet(command.Text) {
		return PowerShell
	}
	return Bash
}

// Analyze is [Dialect.Analyze] for bash.
func Analyze(command, dir string) (Analysis, error) { return Bash.Analyze(command, dir) }

// Analyze works out what a line does when it starts in the absolute directory dir.
// With an error it still returns what it found up to the fault, since bash runs the
// lines above one that it cannot parse. What is not valid PowerShell is read as bash
// and is opaque, since a user on Windows may have chosen Git Bash.
func (d Dialect) Analyze(command, dir string) (found Analysis, err error) {
	line := core.NewLine(dir)
	sh := bash.New(line)
	line.FollowBash, line.FollowPowerShell = sh.FollowNested, powershell.Follow
	if d == PowerShell {
		err = powershell.Follow(line, command)
	}
	if d == Bash || errors.Is(err, ErrSyntax) {
		err = sh.Follow(command)
	}
	found.Files, err = line.Finish(err)
	found.Commands, found.Opaque, found.GitBrings = line.Commands, line.Opaque, line.GitBrings
	return found, err
}
