// Package tasks knows a command by its other names. "pnpm lint" is "pnpm run lint", and
// a script of package.json or mise.toml is also what it runs.
package tasks

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/platform/files"
	"aireadme/internal/rule/pattern"
	"aireadme/internal/shell"
)

// maxDepth bounds the scripts that are followed into one another.
const maxDepth = 4

// A Task is a command that a rule asks for.
type Task struct {
	pattern pattern.Pattern
	dir     string
	// bodies has what the pattern expands to, if it names a script of one command. If that
	// command is such a script too, its expansion follows.
	bodies [][]string
}

// New returns the task that a pattern stands for in a directory.
func New(p pattern.Pattern, dir string) Task {
	t := Task{pattern: p, dir: dir}
	command := shell.Command{Words: strings.Fields(p.String()), Dir: dir}
	for range maxDepth {
		body := slices.DeleteFunc(scriptOf(command).Commands, func(c shell.Command) bool { return c.Wraps })
		if len(body) != 1 {
			break
		}
		command = body[0]
		t.bodies = append(t.bodies, command.Words)
	}
	return t
}

// IsRunBy reports whether the task has passed if a command succeeds.
func (t Task) IsRunBy(command shell.Command) bool { return t.isRunBy(command, maxDepth) }

func (t Task) isRunBy(command shell.Command, depth int) bool {
	if depth == 0 || t.checksNothing(command.Words) {
		return false
	}
	spelled := command
	spelled.Words = withRun(command.Words)
	hasAll := func(body []string) bool {
		isMissing := func(arg string) bool { return !slices.Contains(spelled.Words[1:], arg) }
		return program(body) == program(command.Words) && !slices.ContainsFunc(body[1:], isMissing)
	}
	runsIt := func(inner shell.Command) bool { return inner.Proven && t.isRunBy(inner, depth-1) }
	return spelled.Matches(t.pattern) || slices.ContainsFunc(t.bodies, hasAll) ||
		slices.ContainsFunc(t.commandsRunBy(command), runsIt)
}

// commandsRunBy returns what a runner's command runs: a script, or else a program that the
// project has installed, as in "pnpm eslint".
func (t Task) commandsRunBy(command shell.Command) []shell.Command {
	words := withRun(command.Words)
	inAll := slices.ContainsFunc([]string{"-r", "--recursive", "--workspaces"}, func(option string) bool {
		return slices.Contains(words, option)
	})
	if (inAll || filtersOf(words) != nil) && files.Within(command.Dir, t.dir) {
		command.Dir = t.dir // use the rule's package; Reaches checks that the filter selects it
	}
	if script := scriptOf(command); script.Commands != nil {
		return script.Commands
	}
	i := verbAt(words)
	if i == 0 || words[i] != "run" || program(words) == "npm" || program(words) == "mise" {
		return nil
	}
	if words = words[i+1:]; len(words) > 0 && words[0] == "exec" {
		words = words[1:]
	}
	if len(words) == 0 {
		return nil
	}
	return []shell.Command{{Words: words, Dir: command.Dir, Proven: true}}
}

// checksNothing reports whether a command succeeds without doing its work: it asks for
// help or a list, is a dry run, or manages packages. Words that stand in the task itself are exempt.
func (t Task) checksNothing(words []string) bool {
	idle := []string{
		"--help", "--dry-run", "--dry", "--just-print", "--no-run", "--collect-only", "--co",
		"--list", "-list", "--list-tests", "--listTests", "--showConfig", "--print-config",
	}
	switch program(words) {
	case "make", "gmake":
		idle = append(idle, "-n", "-q", "-t", "--recon", "--question", "--touch")
	case "go", "task":
		idle = append(idle, "-n")
	case "just", "mise": // after the task's name, an option is the task's
		if i := slices.Index(words, "-n"); i == 1 || (i == 2 && words[1] == "run") {
			return true
		}
	}
	own := append(slices.Concat(t.bodies...), strings.Fields(strings.ReplaceAll(t.pattern.String(), "|", " "))...)
	for i, word := range words[1:] {
		name, _, _ := strings.Cut(word, "=")
		isLast := i+2 == len(words)
		saysIdle := slices.Contains(idle, name) || (i == 0 && word == "help") ||
			(isLast && (word == "-h" || word == "--version")) || (i+1 == verbAt(words) && managesPackages(word))
		if saysIdle && !slices.Contains(own, word) {
			return true
		}
	}
	return false
}

// Reaches reports whether a run of the task is about a file. It is not if the command,
// unlike the task, picks packages of a workspace, and the file is in none of them. Nor is it if
// a script runs in a package below the task's directory, and the file is in a package beside that.
func (t Task) Reaches(command shell.Command, file string) bool {
	filters := filtersOf(command.Words)
	if filtersOf(strings.Fields(t.pattern.String())) != nil {
		return true
	}
	if filters == nil {
		if verbAt(command.Words) == 0 {
			return true
		}
		own, other := packageOf(command.Dir), packageOf(filepath.Dir(file))
		isBeside := own != "" && other != "" && !files.Within(own, other) && !files.Within(other, own)
		isNamed := strings.Contains(t.pattern.String(), filepath.Base(own))
		return !isBeside || isNamed || files.Within(other, t.dir)
	}
	for dir := filepath.Dir(file); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		name := manifestIn(dir).Get("name").Str
		place, _ := filepath.Rel(command.Dir, dir)
		names := []string{name, filepath.Base(cmp.Or(name, dir)), filepath.ToSlash(place)}
		if slices.ContainsFunc(filters, func(filter string) bool { return selects(filter, names) }) {
			return true
		}
		if dir == command.Dir {
			break
		}
	}
	return false
}
