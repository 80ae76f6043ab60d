package core

import (
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/hookio"
)

// A Command is one simple command of a line. A wrapper and what it runs are one
// Command each: "sudo git push" and then "git push".
type Command struct {
	// Words are the program and its arguments, once expanded. U+FFFD stands for
	// text that cannot be known.
	Words []string
	// Wraps marks one that only runs the next command, as sudo and "python -m" do.
	Wraps bool
	// Variables are those that the line puts in its environment, as NAME=value.
	Variables []string
	// Input is the text that a here-document or the like gives it.
	Input hookio.Text
	// IgnoresCase marks PowerShell's own commands, whose words may be in any letter case.
	IgnoresCase bool
	// Dir is the absolute directory that it runs in, after an option such as -C.
	// If DirUnknown is set, Dir is only the last directory that is known on the way.
	Dir        string
	DirUnknown bool

	// Changes has the paths that are certainly written or deleted from the start
	// of this command to the start of the next. In the same stretch, Opaque says
	// that other files may change too, and GitBrings that git may put content of
	// its own into the working tree.
	Changes           []string
	Opaque, GitBrings bool

	// Commits marks a "git commit", and Amends one that replaces the last commit.
	// Stages is set if the command stages files.
	Commits, Amends bool
	Stages          *Staging

	// Output says what becomes of the text that it prints.
	Output Output

	// Proven says that if the whole line succeeds, this command has run and
	// succeeded. That holds in "lint && test", and not in "lint; test",
	// "lint || true" or "lint | tail".
	Proven bool
	needs  *proof // the commands without whose success it does not run
	offset int    // how many commands of other lines stand before this line's
}

// An Output is the way from a command to the result of its line.
type Output struct {
	// File is a file to which its output, or its errors, are redirected.
	File string
	// Filters has the words of the commands that it is piped through.
	Filters [][]string
	// MayBeMissing says that the command may not run at all, runs in the background,
	// or prints into a substitution.
	MayBeMissing bool
}

// A Staging is what a "git add" or a "git commit" puts in the index.
type Staging struct {
	// Pathspecs are as git takes them in [Command.Dir]. The whole working tree is
	// ":/", and * stands for what is not known of a name.
	Pathspecs []string
	// TrackedOnly says that no new file is added, as with "git commit -a".
	TrackedOnly bool
	// Force says that ignored files are added too.
	Force bool
	// Unknown says that there are more paths, of which nothing is known.
	Unknown bool
	// Covers reports whether the pathspecs select an absolute path. It does not ask
	// whether git tracks or ignores the file.
	Covers func(abs string) bool
}

// SetDir sets Dir and DirUnknown from an absolute path that may have unknown parts.
func (c *Command) SetDir(dir string) {
	c.Dir, _, c.DirUnknown = strings.Cut(dir, Unknown)
	if c.DirUnknown {
		c.Dir = filepath.Dir(c.Dir)
	}
}

// A Pattern tells commands by their words, as those of package rule/pattern do.
type Pattern interface {
	Match(words []string, ignoreCase bool) bool
}

// Matches reports whether the pattern matches the command. Its Input counts as one more argument.
func (c Command) Matches(p Pattern) bool {
	words := slices.Concat(c.Variables, c.Words)
	if input := strings.TrimRight(ShowUnknown(c.Input.String()), "\r\n"); strings.Trim(input, "\uFFFD") != "" {
		words = append(words, input)
	}
	return p.Match(words, c.IgnoresCase)
}

// OnlyLooks reports whether the command is known to do nothing but show what is
// there. That says more than that it changes no file, which is true of "git push" too.
func (c Command) OnlyLooks() bool {
	if len(c.Words) == 0 || len(c.Changes) > 0 || c.Opaque || c.GitBrings {
		return false
	}
	switch strings.ToLower(filepath.Base(c.Words[0])) {
	case "[", "ag", "awk", "basename", "cat", "cd", "cmp", "column", "cut", "date", "diff", "dirname", "du", "echo",
		"egrep", "fd", "fgrep", "file", "find", "grep", "head", "jq", "ls", "nl", "printf", "pwd", "readlink",
		"realpath", "rg", "sed", "sort", "stat", "tac", "tail", "test", "tr", "tree", "true", "uniq", "wc", "which",
		"xargs", "dir", "gc", "gci", "get-childitem", "get-content", "get-item", "get-location", "measure-object",
		"select-object", "select-string", "set-location", "sls", "sort-object", "test-path", "type", "write-output":
		return true
	case "git":
		for i, arg := range c.Words[1:] {
			if isVerb := !strings.HasPrefix(arg, "-") && c.Words[i] != "-C"; isVerb {
				return slices.Contains([]string{"blame", "cat-file", "check-ignore", "describe", "diff", "grep", "log",
					"ls-files", "ls-tree", "rev-parse", "shortlog", "show", "status"}, arg)
			}
		}
	}
	return false
}
