package check

import (
	"fmt"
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
	for s := range rule.Spans(l.content.Body) {
		offset := s.Offset
		for line := range strings.Lines(s.Text) {
			number := l.content.LineOf(offset)
			if number >= l.content.BodyLine+nearTop {
				return
			}
			startsLine := offset == 0 || l.content.Body[offset-1] == '\n'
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

// misplacedFile reports a file that its own tool applies to the directory above.
func (l *ruleLinter) misplacedFile() {
	if place, _ := l.project.PlaceOf(l.rule.File); foreign.BelongsAbove(l.rule.File, place.Dir) {
		l.warnAt(0, NearMissName, "it governs only "+l.project.Rel(place.Dir)+"/, and not the directory above",
			fmt.Sprintf(`add %q to rules.hard, as "aireadme init --adopt" does`, foreign.NestedFile))
	}
}
