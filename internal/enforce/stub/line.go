package stub

import (
	"strings"

	"aireadme/internal/platform/source"
)

// A line is one line of source, taken apart.
type line struct {
	text    string
	code    string // without comments
	bare    string // code, with blanks for what stands in strings
	comment string // without its marks
}

func (l line) indent() int { return len(l.text) - len(strings.TrimLeft(l.text, " \t")) }

// split takes every line of a text apart.
func split(language source.Language, text string) []line {
	// Each of these gets every line break of the text.
	var code, bare, comments strings.Builder
	for part := range language.Parts(text) {
		lineBreaks := strings.Repeat("\n", strings.Count(part.Inside, "\n"))
		switch part.Kind {
		case source.Code:
			code.WriteString(part.Inside)
			bare.WriteString(part.Inside)
			comments.WriteString(lineBreaks)
		case source.Comment:
			code.WriteString(lineBreaks)
			bare.WriteString(lineBreaks)
			comments.WriteString(part.Inside)
		case source.String, source.Documentation:
			code.WriteString(part.Open + part.Inside + part.Close)
			bare.WriteString(part.Open + blanked(part.Inside) + part.Close)
			comments.WriteString(lineBreaks)
		}
	}
	codeLines := strings.Split(code.String(), "\n")
	bareLines := strings.Split(bare.String(), "\n")
	commentLines := strings.Split(comments.String(), "\n")
	lines := make([]line, len(codeLines))
	for i, whole := range strings.Split(text, "\n") {
		lines[i] = line{whole, codeLines[i], bareLines[i], commentLines[i]}
	}
	return lines
}

// blanked returns a text with a blank for every byte but the line breaks.
func blanked(text string) string {
	blanks := []byte(text)
	for i, c := range blanks {
		if c != '\n' {
			blanks[i] = ' '
		}
	}
	return string(blanks)
}
