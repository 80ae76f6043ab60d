// Package pattern gives the command patterns of rules their one meaning.
//
// A pattern is words. The first is the program, and each of the others must be
// among its arguments, in any order. Within a word, "a|b" is either and "*" is
// any text, line ends included. Quotes keep blanks and "|" within a word. So
// "git push -f|--force" matches "git -C web push origin main -f", and not
// "git push --force-with-lease". The short options of git and rm match however
// they are bundled, so it matches "git push -uf" too. And "git push" means that
// subcommand, so it does not match "git stash push".
//
// "!word" means that no argument matches, as in "go test !-tags*". Words before
// the program are about the variables that the command sets: "HUSKY=0 git commit".
//
// The package matches the words of one simple command. Finding those in a
// command line is the job of package shell.
package pattern

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
)

// A Pattern is a parsed command pattern. The zero Pattern matches nothing.
type Pattern struct {
	text      string
	variables []word
	program   word
	arguments []word
}

// A word is one word of a pattern.
type word struct {
	alternatives []string // what "|" separates
	negated      bool     // it opens with "!"
}

// Parse reads a pattern. Its error says what to write instead.
func Parse(text string) (Pattern, error) {
	p := Pattern{text: strings.TrimSpace(text)}
	if p.text == "" {
		return Pattern{}, errors.New("the command pattern is empty; write a program and its arguments")
	}
	if err := p.parseWords(); err != nil {
		return Pattern{}, fmt.Errorf("the command pattern `%s` %w", p.text, err)
	}
	return p, nil
}

func (p *Pattern) parseWords() error {
	for rest := p.text; rest != ""; {
		w, size, err := parseWord(rest)
		if err != nil {
			return err
		}
		err = checkWord(rest[:size], w)
		switch {
		case p.program.alternatives != nil:
			p.arguments = append(p.arguments, w)
		case isAssignment(w.alternatives[0]):
			err = cmp.Or(err, checkVariable(w))
			p.variables = append(p.variables, w)
		default:
			err = cmp.Or(err, checkProgram(rest[:size]))
			p.program = w
		}
		if err != nil {
			return err
		}
		rest = strings.TrimLeftFunc(rest[size:], unicode.IsSpace)
	}
	if p.program.alternatives == nil {
		return errors.New("has no program; add one after the variable, or * for any")
	}
	return nil
}

func isAssignment(text string) bool {
	name, _, found := strings.Cut(text, "=")
	return found && name != "" && !strings.ContainsAny(name, `-/\`)
}

// parseWord reads the word that text starts with, and returns its size in bytes.
func parseWord(text string) (w word, size int, err error) {
	var current strings.Builder
	var quote rune
	for i, char := range text + " " {
		switch {
		case quote != 0 && char == quote:
			quote = 0
		case quote != 0:
			current.WriteRune(char)
		case char == '"' || char == '\'':
			quote = char
		case char == '!' && i == 0:
			w.negated = true
		case char == '|':
			w.alternatives = append(w.alternatives, current.String())
			current.Reset()
		case unicode.IsSpace(char):
			w.alternatives = append(w.alternatives, current.String())
			return w, i, nil
		default:
			current.WriteRune(char)
		}
	}
	return word{}, 0, fmt.Errorf("has a %c that is not closed; close it, or write * in its place", quote)
}

// checkWord rejects shell syntax and regular expressions, which would never match.
func checkWord(typed string, w word) error {
	switch {
	case typed == "&&" || typed == "||" || typed == "&" || strings.HasSuffix(typed, ";"):
		return errors.New("is more than one command; give each its own entry in a list")
	case typed == "!" || strings.Contains(typed, "|!"):
		return errors.New("has a ! that opens no word; write !a|b for neither, and put a plain ! in quotes")
	case slices.Contains(w.alternatives, ""):
		return errors.New("has an empty word or alternative; write a|b without blanks for either, and no pipes")
	case strings.IndexAny(strings.TrimLeft(typed, "12&"), "<>") == 0:
		return fmt.Errorf("has %s, which is no argument; leave redirections out, and write * for any text", typed)
	case typed[0] == '(' || typed[0] == '^' || strings.Contains(typed, `\s+`) || strings.HasPrefix(typed, `\b`):
		return errors.New("looks like a regular expression; write plain words, with a|b for either and * for any text")
	}
	return nil
}

func checkVariable(w word) error {
	if slices.ContainsFunc(w.alternatives, func(text string) bool { return !isAssignment(text) }) {
		return errors.New("has an alternative that names no variable; repeat the name, as in A=0|A=false")
	}
	return nil
}

// checkProgram rejects what cannot be the name of a program.
func checkProgram(typed string) error {
	switch {
	case strings.HasSuffix(typed, ","):
		return errors.New("is not split on commas; write a|b for either program, or give each its own entry in a list")
	case typed[0] == '-' || typed[0] == '!':
		return fmt.Errorf("starts with %s; start with the program, or with * for any", typed)
	case typed[0] == '`' || typed == "$":
		return fmt.Errorf("starts with %c, which no program does; write the bare command", typed[0])
	case strings.HasPrefix(typed, "Bash(") || strings.HasPrefix(typed, "Shell("):
		return errors.New("is written as a host's permission; write the bare command, as in npm install")
	case isTool(typed):
		return errors.New("names a tool of the agent, and no program; deny that tool in the host's own settings")
	}
	return nil
}

// isTool reports whether a word is a tool as a host's permissions name it.
func isTool(typed string) bool {
	name, _, _ := strings.Cut(typed, "(")
	tools := []string{"Agent", "Edit", "Glob", "Grep", "NotebookEdit", "Read", "Task", "WebFetch", "WebSearch", "Write"}
	return slices.Contains(tools, name) || strings.HasPrefix(name, "mcp__")
}

// String returns the pattern as it was written.
func (p Pattern) String() string { return p.text }

// Match reports whether the pattern matches a simple command: the variables that
// it sets, as NAME=value, and then its program and arguments. With ignoreCase,
// letter case makes no difference, as in PowerShell's own commands.
func (p Pattern) Match(words []string, ignoreCase bool) bool {
	start := slices.IndexFunc(words, func(text string) bool { return !isAssignment(text) })
	if start < 0 {
		return false
	}
	variables, command := words[:start], words[start:]
	if !p.program.match(command[0], ignoreCase, matchProgram) || p.namesOtherSubcommand(command) {
		return false
	}
	for _, w := range p.variables {
		if w.matchAny(variables, ignoreCase) == w.negated {
			return false
		}
	}
	letters := bundledLetters(command)
	unknownAt, optionsEnd := slices.Index(command, unknown), slices.Index(command, "--")
	mayHaveAny := unknownAt > 0 && (optionsEnd < 0 || unknownAt < optionsEnd)
	for _, w := range p.arguments {
		isThere := w.matchAny(command[1:], ignoreCase) || w.isAmong(letters)
		if isThere == w.negated || (w.negated && mayHaveAny) {
			return false
		}
	}
	return true
}

// unknown is an argument of which nothing is known, such as $FLAGS. It may be any word,
// so no word is certainly missing, unless it stands behind "--".
const unknown = "\uFFFD"

// Operands returns the arguments of a command that are neither options nor spelled out in the pattern.
func (p Pattern) Operands(command []string) (operands []string) {
	optionsEnded := false
	for _, arg := range command[1:] {
		spells := func(w word) bool { return slices.Contains(w.alternatives, arg) }
		if optionsEnded || (!strings.HasPrefix(arg, "-") && !slices.ContainsFunc(p.arguments, spells)) {
			operands = append(operands, arg)
		}
		optionsEnded = optionsEnded || arg == "--"
	}
	return operands
}

func (w word) matchAny(texts []string, ignoreCase bool) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return w.match(text, ignoreCase, matchText) })
}

func (w word) match(text string, ignoreCase bool, match func(alternative, text string) bool) bool {
	if ignoreCase {
		text = strings.ToLower(text)
	}
	return slices.ContainsFunc(w.alternatives, func(alternative string) bool {
		if ignoreCase {
			alternative = strings.ToLower(alternative)
		}
		// In a host's permissions, "install:*" is "install" and whatever follows it.
		stem, isPrefix := strings.CutSuffix(alternative, ":*")
		return match(alternative, text) || (isPrefix && stem == text)
	})
}

// matchProgram compares the ends of two paths, so that "git" matches
// "/usr/bin/git" and "git.exe", and "./scripts/deploy" matches "scripts/deploy".
func matchProgram(alternative, program string) bool {
	want, got := programPath(alternative), programPath(program)
	parts := strings.Split(got, "/")
	last := parts[max(0, len(parts)-1-strings.Count(want, "/")):]
	return matchText(want, strings.Join(last, "/"))
}

// programPath returns a clean path with forward slashes, and without the
// extension that Windows adds to a program's name.
func programPath(program string) string {
	program = path.Clean(strings.ReplaceAll(program, `\`, "/"))
	switch extension := path.Ext(program); strings.ToLower(extension) {
	case ".exe", ".cmd", ".bat", ".ps1":
		return strings.TrimSuffix(program, extension)
	}
	return program
}

// matchText reports whether all of text matches, where each * is any text.
func matchText(alternative, text string) bool {
	prefix, rest, hasStar := strings.Cut(alternative, "*")
	if !hasStar {
		return alternative == text
	}
	text, ok := strings.CutPrefix(text, prefix)
	for ok {
		part, after, more := strings.Cut(rest, "*")
		if !more {
			return strings.HasSuffix(text, part)
		}
		_, text, ok = strings.Cut(text, part)
		rest = after
	}
	return false
}
