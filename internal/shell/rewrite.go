package shell

import (
	"slices"
	"strings"

	"aireadme/internal/shell/bash"
	"aireadme/internal/shell/core"
	"aireadme/internal/shell/powershell"
	"aireadme/internal/shell/programs"
)

// This file finds a command, such as "npm test", in a command line and replaces it with another.

// Valid reports whether command has no syntax error, and is not too large to be parsed.
func (d Dialect) Valid(command string) bool {
	_, err := d.commands(command)
	return err == nil
}

// commands returns, for each command in a line, where its words stand.
func (d Dialect) commands(line string) ([][]core.Span, error) {
	if d == PowerShell {
		return powershell.Commands(line)
	}
	return bash.Commands(line)
}

// Matches reports whether a command within command begins with the words of
// from, itself or behind a wrapper such as sudo or timeout. Quoted strings and
// here-documents do not count.
func (d Dialect) Matches(command, from string) bool { return len(d.occurrences(command, from)) > 0 }

// Rewrite replaces the words `from` with `to` wherever [Dialect.Matches] finds them, and leaves every
// other byte as it is. It reports whether anything changed. If `to` contains `from`, a place
// that already reads `to` is left alone.
func (d Dialect) Rewrite(command, from, to string) (string, bool) {
	from, to = strings.Join(strings.Fields(from), " "), strings.TrimSpace(to)
	var b strings.Builder
	done := 0
	for _, words := range d.occurrences(command, from) {
		if words[0].Start < done || isRewritten(command, words[0].Start, from, to) {
			continue
		}
		b.WriteString(command[done:words[0].Start] + to)
		for i, w := range words[1:] {
			// A redirection may stand between two words.
			if gap := command[words[i].End:w.Start]; strings.Trim(gap, " \t\\`\r\n") != "" {
				b.WriteString(strings.TrimRight(gap, " \t"))
			}
		}
		done = words[len(words)-1].End
	}
	if result := b.String() + command[done:]; to != "" && result != command && d.Valid(result) {
		return result, true
	}
	return command, false
}

// isRewritten reports whether the occurrence of from at this offset lies within an occurrence of to.
func isRewritten(command string, offset int, from, to string) bool {
	for at := range min(len(to), offset+1) {
		rest, ok := strings.CutPrefix(command[offset-at:], to)
		if ok && strings.HasPrefix(to[at:], from) && (rest == "" || strings.ContainsAny(rest[:1], " \t\r\n;&|<>)}`")) {
			return true
		}
	}
	return false
}

// maxLeadingWords is how many words of a command are looked at, with those of its wrappers.
const maxLeadingWords = 200

// occurrences returns the places of from's words in each command that starts with
// them, in order. PowerShell ignores the case of a program's name.
func (d Dialect) occurrences(line, from string) (all [][]core.Span) {
	want := strings.Fields(from)
	if len(want) == 0 || d == Bash && !strings.Contains(line, want[0]) || len(line) > core.MaxCode {
		return nil
	}
	commands, err := d.commands(line)
	if err != nil {
		return nil
	}
	for _, spans := range commands {
		var words []string
		for i, s := range spans[:min(len(spans), maxLeadingWords)] {
			// The parser of bash takes a CR for a part of the word, and ends an unclosed here-document past the line.
			word := strings.TrimSuffix(line[min(s.Start, s.End, len(line)):min(s.End, len(line))], "\r")
			words, spans[i].End = append(words, word), s.Start+len(word)
		}
		for count := len(words); len(words) >= len(want); words = programs.Wrapped(words) {
			sameProgram := words[0] == want[0] || d == PowerShell && strings.EqualFold(words[0], want[0])
			if sameProgram && slices.Equal(words[1:len(want)], want[1:]) {
				all = append(all, spans[count-len(words):][:len(want)])
				break
			}
		}
	}
	slices.SortFunc(all, func(x, y []core.Span) int { return x[0].Start - y[0].Start })
	return all
}
