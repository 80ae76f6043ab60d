package check

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"

	"aireadme/internal/rule"
	"aireadme/internal/rule/foreign"
)

// foreignMeaning reports what the tool of an imported rule takes otherwise than
// its author may think.
func (l *ruleLinter) foreignMeaning() {
	place, isRule := l.project.PlaceOf(l.rule.File)
	if !isRule || !l.rule.Imported {
		return
	}
	for _, remark := range foreign.FormatOf(place.Folder).Remarks(l.rule) {
		l.warnAt(remark.Line, UnknownKey, remark.Message, remark.Cure)
	}
}

// unenforced reports a rule that would enforce something if it applied to any file.
func (l *ruleLinter) unenforced() {
	if l.rule.Manual && len(l.rule.Enforced) > 0 {
		first := l.rule.Enforced[0]
		l.warnAt(first.Line, IdleValue,
			fmt.Sprintf("the key %s has no effect, since the rule never applies by path", first.Key.Name),
			"make the rule apply always or by globs, or move the key to a rule that does")
	}
}

// misplacedKeys reports a line near the top of the text that was meant as front
// matter: one below a title or in a second block, or one with no "---" around it.
func (l *ruleLinter) misplacedKeys() {
	const nearTop = 10 // lines
	for s := range rule.Spans(l.rule.Body()) {
		offset := s.Offset
		for line := range strings.Lines(s.Text) {
			number := l.rule.LineOf(offset)
			if number >= l.rule.BodyLine()+nearTop {
				return
			}
			startsLine := offset == 0 || l.rule.Body()[offset-1] == '\n'
			key := keyMeantBy(line)
			if key != "" && startsLine && s.Kind == rule.Prose && l.rule.Problems == nil {
				l.warnAt(number, UnknownKey,
					fmt.Sprintf("the key %s stands outside the front matter, and has no effect", key),
					`put it between two "---" lines at the very top of the file, as "key: value"`)
				return
			}
			offset += len(line)
		}
	}
}

// keyMeantBy returns the key that a line starts with, spelled as the manual has
// it. A description counts for nothing here, since prose may well start so.
func keyMeantBy(line string) string {
	asJSON := strings.TrimLeft(line, "{ \t")
	for _, key := range rule.Keys() {
		isMeant := strings.HasPrefix(line, key+":") || strings.HasPrefix(asJSON, `"`+key+`":`)
		if isMeant && key != "description" {
			return key
		}
	}
	return ""
}

// wrappedExpressions reports an expression such as /TODO/ or `TODO`, which matches
// only with what stands around it. That may be meant, as in /internal/, so the
// parser keeps it.
func (l *ruleLinter) wrappedExpressions() {
	for _, v := range l.rule.Enforced {
		for _, w := range []struct{ opening, closing, name string }{
			{"/", "/", "two slashes"}, {"`", "`", "two backticks"}, {`r"`, `"`, "quotes"}, {"r'", "'", "quotes"},
		} {
			inside, opens := strings.CutPrefix(v.Text, w.opening)
			inside, closes := strings.CutSuffix(inside, w.closing)
			isWrapped := opens && closes && !strings.Contains(strings.ReplaceAll(inside, `\`+w.closing, ""), w.closing)
			if v.Expression == nil || !isWrapped || inside == "" {
				continue
			}
			l.warnAt(v.Line, IdleValue,
				fmt.Sprintf("%s has %s, which matches only text with those %s in it", v.Key.Name, v.Text, w.name),
				fmt.Sprintf(`write '%s', or '(%s)' if the %s are meant`, inside, v.Text, w.name))
		}
	}
}

// listedExpressions reports "forbid: DROP, TRUNCATE". Commas part globs, but in an
// expression they are text. Quotes around the value say that this is meant.
func (l *ruleLinter) listedExpressions() {
	isNoExpression := func(text string) bool {
		_, err := syntax.Parse(text, syntax.Perl)
		return text == "" || err != nil
	}
	for _, v := range l.rule.Enforced {
		parts := strings.Split(v.Text, ", ")
		if v.Expression == nil || len(parts) == 1 || slices.ContainsFunc(parts, isNoExpression) {
			continue
		}
		field, _ := l.rule.Field(v.Key.Name)
		if len(field.Values) == 1 && v.Line == field.Line && strings.HasPrefix(field.Values[0].Text, v.Text) {
			l.warnAt(v.Line, IdleValue,
				fmt.Sprintf("%s has %s, which is one expression, and matches only with its commas", v.Key.Name, v.Text),
				fmt.Sprintf("write ['%s'], or put it in quotes if the commas are meant", strings.Join(parts, "', '")))
		}
	}
}
