package opencode

import (
	"regexp"
	"slices"
	"strings"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/platform/files"
)

// prompt returns the user's own words, and the files that come with them.
func (m message) prompt() (text string, paths []string) {
	for _, file := range m["files"].Array() {
		uri, _, _ := strings.Cut(file.Str, "?") // a range of lines
		paths = append(paths, wire.FromURI(uri))
	}
	text = m["text"].Str
	if strings.Contains(text, "<file name=") {
		// In OpenCode 2, "opencode run --file" puts the content in the text, under the file's base name.
		inlined := regexp.MustCompile(`(?s)\s*<file name="([^"\n]+)">\n.*?\n</file>`)
		for _, match := range inlined.FindAllStringSubmatch(text, -1) {
			if path := wire.Abs(m["directory"].Str, match[1]); files.IsFile(path) {
				paths = append(paths, path)
			}
		}
		text = inlined.ReplaceAllString(text, "")
	}
	text = unquoted(text)
	paths = append(paths, wire.Mentions(text, m["directory"].Str)...)
	slices.Sort(paths)
	return text, slices.Compact(paths)
}

// unquoted takes off the quotes that "opencode run" puts around an argument with a space.
func unquoted(text string) string {
	inner, opens := strings.CutPrefix(text, `"`)
	inner, closes := strings.CutSuffix(inner, `"`)
	if !opens || !closes || strings.Count(inner, `"`) != strings.Count(inner, `\"`) {
		return text
	}
	return strings.ReplaceAll(inner, `\"`, `"`)
}
