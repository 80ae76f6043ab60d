package rule

import (
	"slices"
	"strings"

	"aireadme/internal/platform/diag"
	"aireadme/internal/rule/keys"
)

// SilenceMarker starts a comment that silences findings:
// "aireadme:ignore CODE,CODE why".
const SilenceMarker = "aireadme:ignore"

// message returns the comment after one item of the field. Failing that, a
// comment after the bare key speaks for the whole list below it.
func (f Field) message(key *keys.Key, item Value) string {
	if !slices.ContainsFunc(f.written, func(line Value) bool { return strings.Contains(line.Text, "#") }) {
		return ""
	}
	for _, line := range f.written {
		if line.Line < item.Line {
			continue
		}
		// A list in brackets may go on over several lines, each with its comment.
		bare := uncomment(line.Text)
		items := slices.Concat(itemsIn(key.Syntax, bare), itemsIn(key.Syntax, strings.Trim(bare, "[], ")))
		if slices.Contains(items, item.Text) {
			message := commentOf(line.Text)
			if message != "" {
				return message
			}
			break
		}
	}
	first, last := f.written[0].Text, f.written[len(f.written)-1].Text
	if uncomment(last) == "]" && commentOf(last) != "" {
		return commentOf(last)
	}
	if strings.Trim(uncomment(first), "[|>+-") == "" {
		return commentOf(first)
	}
	return ""
}

// commentOf returns the words of a line's trailing comment. Those that silence a
// finding are for check, and the model must not learn of them.
func commentOf(line string) string {
	comment, _, _ := strings.Cut(line[len(uncomment(line)):], SilenceMarker)
	return strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(comment), "#"))
}

// Cite returns what a message about a breach of this value says of the rule: its path, line
// and reason. The caller adds the offending file.
func (r *Rule) Cite(value keys.Value) keys.Breach {
	return keys.Breach{
		Value:       value.Text,
		RuleFile:    r.Path,
		Rule:        diag.Problem{Line: value.Line}.Place(r.Path),
		Message:     value.Message,
		Description: strings.Join(strings.Fields(r.Content().Description), " "),
	}
}
