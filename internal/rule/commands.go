package rule

import (
	"strings"

	"aireadme/internal/platform/diag"
	"aireadme/internal/rule/glob"
	"aireadme/internal/rule/keys"
	"aireadme/internal/rule/pattern"
)

func (p parser) readCommands(key *keys.Key, f Field, v Value) {
	for _, text := range splitCommands(v.Text) {
		parsed, err := pattern.Parse(text)
		if err != nil {
			// The error ends with its cure, after the last semicolon.
			at := strings.LastIndex(err.Error(), "; ")
			p.fail(v.Line, diag.BadPattern, key.Name+": "+err.Error()[:at], err.Error()[at+len("; "):])
			continue
		}
		p.add(keys.Value{
			Key: key, Text: parsed.String(), Line: v.Line, Pattern: parsed,
			Message: f.message(Value{text, v.Line}, splitCommands),
		})
	}
}

// splitCommands reads one command pattern, or a list of them. Commas separate
// patterns only within brackets, or where each pattern is in quotes.
func splitCommands(s string) []string {
	whole := uncomment(s)
	if whole == "null" || whole == "~" {
		return nil
	}
	rest, bracketed := unbracket(whole)
	var list []string
	for rest != "" {
		item, after, quoted := cutQuoted(rest)
		switch {
		case quoted && (after == "" || after[0] == ','):
			rest = strings.TrimSpace(strings.TrimPrefix(after, ","))
		case bracketed:
			item, rest = glob.Cut(rest)
		default:
			return []string{whole}
		}
		list = append(list, item)
	}
	return list
}

// Cite returns what a message about a breach of this value says of the rule: its path, line
// and reason. The caller adds the offending file.
func (r *Rule) Cite(value keys.Value) keys.Breach {
	return keys.Breach{
		Value:       value.Text,
		RuleFile:    r.Path,
		Rule:        diag.Problem{Line: value.Line}.Place(r.Path),
		Message:     value.Message,
		Description: strings.Join(strings.Fields(r.Description()), " "),
	}
}
