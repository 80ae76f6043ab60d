package bash

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// No host says whether bash or zsh will run a line, and macOS has zsh. A line is read as bash
// reads it. This file finds the text that is valid bash, but means something else to zsh.

// zshRedirectsOtherwise reports whether zsh takes a redirection for "x >! file", which
// overwrites that file, or for a part of a glob for numbers, as in "db/<1-9>.sql".
func zshRedirectsOtherwise(r *syntax.Redirect) bool {
	text := bareText(r.Word.Parts[0])
	isRange := strings.Contains(text, "-") && strings.Trim(text, "0123456789-") == ""
	return strings.HasPrefix(text, "!") || r.Op == syntax.RdrIn && isRange
}

// zshExpandsOtherwise reports whether zsh takes the text at an index for a part of a
// variable's expansion, as in $file:r and $name[1], or for its start, as in $=files.
func zshExpandsOtherwise(parts []syntax.WordPart, i int) bool {
	text := bareText(parts[i])
	if i == 0 || text == "" {
		return false
	}
	if variable, ok := parts[i-1].(*syntax.ParamExp); ok && variable.Short {
		const modifiers = "aAcefghlPqQrstuw&"
		return text[0] == '[' || len(text) > 1 && text[0] == ':' && strings.IndexByte(modifiers, text[1]) >= 0
	}
	return bareText(parts[i-1]) == "$" && strings.IndexByte("=~^", text[0]) >= 0
}

// bareText returns the text of a part of a word, or "" if that is a quotation or an expansion.
func bareText(part syntax.WordPart) string {
	if lit, ok := part.(*syntax.Lit); ok {
		return lit.Value
	}
	return ""
}
