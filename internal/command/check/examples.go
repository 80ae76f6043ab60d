package check

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/hook"
	"aireadme/internal/platform/diag"
	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
	"aireadme/internal/shell"
)

// examples reports each example that the rule does not treat as it says.
func (l *ruleLinter) examples() {
	for _, e := range l.content.Examples() {
		kinds, isCaught := l.try(e)
		p := diag.Problem{File: l.rule.Real, Line: e.Line, Code: BadExample}
		as := strings.Join(kinds, " or ")
		switch {
		case e.Text == "":
			p.Message, p.Cure = "this example is empty", `fill it in, in quotes if it starts with "#" or "-"`
		case kinds == nil:
			p.Message = "this example cannot be tried, since its rule checks nothing"
			p.Cure = "put it in the block that has the check"
		case e.MustCatch && !isCaught:
			p.Message = fmt.Sprintf("the rule should catch `%s`, but lets it pass as %s", e.Text, as)
			p.Cure = "widen the rule, or correct the example"
			if added := l.rule.AllConditions().Of(&keys.IfAdded); added != nil {
				p.Cure += `: it must have a line that if_added matches, and its other lines go with that below a "|"`
			}
		case !e.MustCatch && isCaught:
			p.Message = fmt.Sprintf("the rule should allow `%s`, but catches it as %s", e.Text, as)
			p.Cure = "narrow the rule, excuse it with unless, or correct the example"
		default:
			continue
		}
		l.Findings = append(l.Findings, findingOf(p))
	}
}

// try takes an example for each kind of thing that the rule is about. It returns those
// kinds, or only the one as which the example is caught.
func (l *ruleLinter) try(e rule.Example) (kinds []string, isCaught bool) {
	r := l.rule
	has := func(test func(keys.Value) bool) bool { return slices.ContainsFunc(r.Enforced, test) }
	isPrompt := func(v keys.Value) bool { return v.Key == &keys.OnPrompt }
	isCommand := func(v keys.Value) bool { return v.Key.Syntax == keys.Commands && !v.Key.IsStep }
	onText := r.Enforced.AboutLines() || r.Enforced.AboutContent() ||
		slices.ContainsFunc(r.AllConditions(), func(v keys.Value) bool { return v.Expression != nil })
	onFiles := r.IsAdvice() || has(func(v keys.Value) bool { return v.Key.Syntax == keys.Globs || v.Key.IsStep })
	// Where any file would do, a line such as React.memo is not taken for one.
	picksFiles := len(r.Paths) > 0 || r.Enforced.AboutChanges()
	mayBeOther := onText || has(isCommand) || has(isPrompt)
	mayBePath := !mayBeOther || (looksLikePath(e.Text) && (picksFiles || !onText))

	for _, kind := range []struct {
		name    string
		fits    bool
		catches func() bool
	}{
		{"a line", onText, func() bool { return l.catchesText(e) }},
		{"a command", has(isCommand), func() bool {
			line, _ := shell.Analyze(e.Text, r.Dir) // of a faulty line, the hook too judges what it can read
			return has(func(v keys.Value) bool {
				catches := func(c shell.Command) bool { return hook.Catches(r, v, c, l.Root) }
				return isCommand(v) && slices.ContainsFunc(line.Commands, catches)
			})
		}},
		{"a path from " + l.project.Rel(r.Dir) + "/", onFiles && mayBePath, func() bool {
			return enforce.CatchesFile(r, filepath.Join(r.Dir, e.Text))
		}},
		{"a prompt", has(isPrompt), func() bool {
			return has(func(v keys.Value) bool { return isPrompt(v) && v.MatchesIn(e.Text) })
		}},
	} {
		if kind.fits && kind.catches() {
			return []string{kind.name}, true
		}
		if kind.fits {
			kinds = append(kinds, kind.name)
		}
	}
	return kinds, false
}

func looksLikePath(text string) bool {
	return !strings.ContainsAny(text, " \t\n=;:\"'") && !strings.HasSuffix(text, ")") &&
		(strings.Contains(text, "/") || path.Ext(text) != "")
}

// catchesText tries an example as code. What is a comment depends on the language, so the
// example is right if it is so in a file that the rule is about. Where the rule names none,
// that is a language with // or one with #.
func (l *ruleLinter) catchesText(e rule.Example) bool {
	names := []string{filepath.Join(l.rule.Dir, "example.ts"), filepath.Join(l.rule.Dir, "example.py")}
	if path.Ext(l.sample) != "" {
		isOther := func(name string) bool { return !l.rule.Applies(name, false) }
		names = append(slices.DeleteFunc(names, isOther), l.sample)
	}
	isRight := func(name string) bool { return enforce.CatchesText(l.rule, name, e.Text) == e.MustCatch }
	return slices.ContainsFunc(names, isRight) == e.MustCatch
}
