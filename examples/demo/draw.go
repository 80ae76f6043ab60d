package main

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"

	"aireadme/internal/platform/term"
)

const cell, row, margin = 8, 18, 16 // in pixels

// gist shortens a reply for the picture. It keeps why a call was stopped, and leaves
// out the directions to the model that follow.
func gist(r result) string {
	if !r.stopped {
		return ""
	}
	return regexp.MustCompile(`(?s)\n+(Enforced:|Next:|Do not repeat).*`).ReplaceAllString(r.told, " …")
}

// draw returns some scenes of the demo as an SVG picture of a terminal.
func draw(binary, shop string) (string, error) {
	var text strings.Builder
	out := term.New(&text)
	out.Colour, out.Width = true, columns
	scenes := slices.DeleteFunc(story(), func(s scene) bool { return !s.drawn })
	if err := play(out, binary, shop, scenes, gist); err != nil {
		return "", err
	}
	lines := strings.Split(strings.TrimSuffix(text.String(), "\n"), "\n")
	width, height := columns*cell+2*margin, len(lines)*row+2*margin

	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" role="img" `+
		`width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d">
<title>From make demo: a write waits for its rule, a forbidden line is refused, `+
		`and a commit waits for its linter</title>
<rect width="%[1]d" height="%[2]d" rx="8" fill="#16191f"/>
<g font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="13.3" fill="#d5d9e0">
`, width, height)
	for i, line := range lines {
		drawLine(&svg, margin+i*row+13, line)
	}
	return svg.String() + "</g>\n</svg>\n", nil
}

// drawLine places each run of one style in its own column, so that the layout
// holds whatever font the viewer has.
func drawLine(svg *strings.Builder, y int, line string) {
	column := 0
	for run := range strings.SplitSeq("0m"+line, "\x1b[") {
		style, text, _ := strings.Cut(run, "m")
		words := strings.TrimSpace(text)
		if words != "" {
			x := margin + cell*(column+strings.Index(text, words))
			fmt.Fprintf(svg, `<text x="%d" y="%d"%s>%s</text>`+"\n",
				x, y, attributes(term.Style(style)), html.EscapeString(words))
		}
		column += term.Width(text)
	}
}

func attributes(style term.Style) string {
	return map[term.Style]string{
		term.Bold:   ` fill="#ffffff" font-weight="bold"`,
		term.Dim:    ` fill="#5c6370"`,
		term.Red:    ` fill="#ff7b72"`,
		term.Green:  ` fill="#7ee787"`,
		term.Yellow: ` fill="#f2cc60"`,
		term.Cyan:   ` fill="#79c0ff"`,
	}[style]
}
