package foreign

import (
	"fmt"
	"slices"
	"strings"

	"aireadme/internal/platform/diag"
	"aireadme/internal/rule"
	"aireadme/internal/rule/glob"
)

// A mode says when a tool applies a rule.
type mode int

const (
	always mode = iota
	byGlobsElseAlways
	byGlobsElseOnRequest
	onRequest // when the user or the model asks for it
	switchedOff
	reviewOnly
)

// SetScope gives a rule's front matter the meaning that its own tool gives it.
func (f Format) SetScope(r *rule.Rule) {
	if f.mode == nil {
		return
	}
	m := &frontMatter{Content: r.Content()}
	var own glob.Set
	for _, field := range m.Fields {
		if strings.EqualFold(field.Key, f.GlobsKey) {
			own = append(own, r.SoundGlobs(field)...)
		}
	}
	switch f.mode(m) {
	case always:
		r.Paths = nil
	case byGlobsElseAlways:
		r.Paths = own
	case byGlobsElseOnRequest:
		// With none of its tool's globs, a rule may still have aireadme's `paths`.
		if own != nil {
			r.Paths = own
		}
		r.Manual = len(r.Paths) == 0
	case onRequest:
		r.Manual = true
	case switchedOff:
		r.Manual, r.WhyManual = true, "its front matter switches it off"
	case reviewOnly:
		r.Manual, r.WhyManual = true, "its front matter keeps it for code review"
	}
	if f.globsPinned {
		r.Paths = r.Paths.Pinned()
	}
}

// Remarks returns what the rule's own tool takes otherwise than its author may think.
func (f Format) Remarks(r *rule.Rule) []diag.Problem {
	if f.mode == nil {
		return nil
	}
	m := &frontMatter{Content: r.Content()}
	mode := f.mode(m)
	if mode != byGlobsElseAlways && mode != byGlobsElseOnRequest && mode != always {
		return m.remarks
	}
	own, _ := m.Field(f.GlobsKey)
	if len(own.Globs()) > 0 {
		return m.remarks
	}
	for _, key := range []string{"paths", "globs", "applyTo"} {
		globs := glob.Set(m.list(key))
		// Globs for all files say nothing untrue of a rule that applies to all.
		if len(globs) == 0 || (len(r.Paths) == 0 && globs.SelectsAll()) {
			continue
		}
		field, _ := m.Field(key)
		message := fmt.Sprintf("%s ignores the key %s", f.Tool, field.Key)
		if len(r.Paths) == 0 {
			message += ", so the rule applies to all files"
		}
		m.remark(field.Line, message, "name the files under "+f.GlobsKey)
	}
	return m.remarks
}

// frontMatter reads the keys of one rule, and notes the values that make no sense.
type frontMatter struct {
	*rule.Content
	remarks []diag.Problem
}

func (m *frontMatter) remark(line int, message, cure string) {
	m.remarks = append(m.remarks, diag.Problem{Line: line, Message: message, Cure: cure})
}

// is reports whether a key has this truth value.
func (m *frontMatter) is(key string, want bool) bool {
	field, _ := m.Field(key)
	if len(field.Values) == 0 {
		return false
	}
	value, ok := field.Bool()
	if !ok {
		m.remark(field.Line, fmt.Sprintf("%s is %q, which has no effect", key, field.Text()), "write true or false")
	}
	return ok && value == want
}

// oneOf returns the choice that a key names, in any case, or "".
func (m *frontMatter) oneOf(key string, choices ...string) string {
	field, has := m.Field(key)
	if !has {
		return ""
	}
	text := field.Text()
	i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, text) })
	if i >= 0 {
		return choices[i]
	}
	m.remark(field.Line, fmt.Sprintf("%s is %q, which has no effect", key, text),
		"write one of "+strings.Join(choices, ", "))
	return ""
}

func (m *frontMatter) list(key string) []string {
	field, _ := m.Field(key)
	var items []string
	for _, item := range field.Globs() {
		items = append(items, item.Text)
	}
	return items
}

// expect notes the lack of the globs that a setting needs.
func (m *frontMatter) expect(globsKey, setting string) {
	if len(m.list(globsKey)) == 0 {
		m.remark(0, fmt.Sprintf("it has %q but no %s", setting, globsKey), "name its files under "+globsKey)
	}
}
