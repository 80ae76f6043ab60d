package wire

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"aireadme/internal/platform/files"
)

// Mentions returns the existing files that a prompt names as @path, @"a path",
// @a\ path or @path#L1-9. A relative path starts from dir.
func Mentions(prompt, dir string) []string {
	var paths []string
	rest := prompt
	for tries := 0; tries < maxPaths; {
		before, after, found := strings.Cut(rest, "@")
		if !found {
			break
		}
		last, _ := utf8.DecodeLastRuneInString(before)
		startsWord := unicode.IsSpace(last) || len(after) == len(prompt)-1
		rest = after
		if !startsWord {
			continue
		}
		tries++
		word := leadingPath(after[:min(len(after), maxPath)])
		bare, _, _ := strings.Cut(strings.TrimRight(word, `.,;:!?)]}'"`), "#")
		// Windows would find ".env" by the name ".env." too, which no pattern matches.
		meanings := []string{Abs(dir, strings.TrimRight(word, ".")), Abs(dir, word), Abs(dir, bare)}
		i := slices.IndexFunc(meanings, files.IsFile)
		if i >= 0 && !slices.Contains(paths, meanings[i]) {
			paths = append(paths, meanings[i])
		}
	}
	return paths
}

// leadingPath returns the path at the start of s.
func leadingPath(s string) string {
	quoted, ok := strings.CutPrefix(s, `"`)
	if ok {
		path, _, _ := strings.Cut(quoted, `"`)
		return path
	}
	for i, r := range s {
		if unicode.IsSpace(r) && !strings.HasSuffix(s[:i+1], `\ `) {
			s = s[:i]
			break
		}
	}
	return strings.ReplaceAll(s, `\ `, " ")
}
