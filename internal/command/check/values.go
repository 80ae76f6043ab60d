package check

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"

	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
)

// idleValues reports the values of enforcing keys that are well-formed, and yet cannot do what they seem to.
func (l *ruleLinter) idleValues() {
	lines := strings.Split(l.Content(l.rule.Real), "\n")
	for _, v := range slices.Concat(l.rule.Conditions, l.rule.Enforced) {
		if v.Key.MayMatchNothing && v.Key.Holds == nil && l.startsAtRoot(v.Text) {
			message := fmt.Sprintf("%s has %q, which repeats the rule's own directory", v.Key.Name, v.Text)
			l.warnAt(v.Line, DeadGlob, message, l.globCure(v.Text))
		}
		why, cure := misread(v, v.Line <= len(lines) && isBare(v, lines[v.Line-1]))
		if why == "" && v.Key.Idle != nil {
			why, cure = v.Key.Idle(v, l.rule.Enforced)
			if why != "" {
				why = "but " + why
			}
		}
		if why != "" {
			l.warnAt(v.Line, IdleValue, fmt.Sprintf("%s has %s, %s", v.Key.Name, v.Text, why), cure)
		}
	}
}

// idleTerms reports the conditions, paths and `enforce` that cannot take effect on what their rule enforces.
func (l *ruleLinter) idleTerms() {
	r, conditions := l.rule, l.rule.AllConditions()
	for group := range r.Enforced.Groups {
		v := group[0]
		for _, condition := range conditions {
			if !condition.Key.CanHoldFor(v.Key) {
				l.warnAt(v.Line, IdleValue,
					fmt.Sprintf("%s has no effect, since %s never holds for it", v.Key.Name, condition.Key.Name),
					"remove the condition, or give the key a block or file without it")
			}
		}
	}
	if conditions.Of(&keys.IfNew) != nil && r.Conditions.Of(&keys.IfRemoved) != nil {
		l.warnAt(r.Conditions[0].Line, IdleValue,
			"if_new and if_removed do not hold together: a new file loses no line",
			"remove one, since all of a rule's conditions must hold")
	}
	judgesFiles := slices.ContainsFunc(r.Enforced, func(v keys.Value) bool {
		return !v.Key.StopsCommand && v.Key.Excuses == nil
	})
	for key, narrows := range map[string]bool{"paths": len(r.Paths) > 0, "inherit": !r.Inherit} {
		if field, _ := l.content.Field(key); narrows && r.Line > 0 && r.Enforces() && !judgesFiles {
			l.warnAt(field.Line, IdleValue,
				key+" has no effect on commands, which are under the rule wherever they run",
				"remove it, or move the block to a rule file in that directory")
		}
	}
	enforce, _ := r.Content().Field("enforce")
	imports, _ := r.Imports()
	passesItOn := len(rule.PartsOf([]*rule.Rule{r})) > 1 || (imports != nil && r.Importers == nil && r.Line == 0)
	switch {
	case r.Enforces() || r.IsConditional() || r.IsAdvice() || r.Content().Examples() != nil || passesItOn:
	case r.Line > 0 && r.Parent.Problems == nil:
		l.warnAt(r.Line, IdleValue, "this block checks nothing", "add a key such as forbid, or remove the block")
	case r.Line == 0 && enforce.Line > 0 && r.Problems == nil:
		l.warnAt(enforce.Line, IdleValue, "enforce has no effect, since the rule checks nothing",
			"add a key such as forbid, or remove it")
	}
}

// isBare reports whether a value stands on its line without quotes, which would say that all of it is meant.
func isBare(v keys.Value, line string) bool {
	before, _, found := strings.Cut(line, v.Text)
	return found && (before == "" || strings.ContainsAny(before[len(before)-1:], " \t:"))
}

// misread says why a value is taken otherwise than it was meant, if it was written in another syntax.
func misread(v keys.Value, isBare bool) (why, cure string) {
	name, _, isPair := strings.Cut(strings.TrimPrefix(v.Text, "{"), ": ")
	parts := strings.Split(v.Text, ", ")
	switch {
	case isBare && isPair && slices.Contains(namesOfParts(), strings.Trim(name, ` "`)):
		return "which is taken as one value, its name included",
			"list the bare values, each with its message as a comment: - 'value'  # message"
	case v.Key.MayMatchNothing && isOtherSyntax(v.Text):
		return "which is no glob", otherSyntaxCure
	case v.Expression == nil:
		return "", ""
	case isBare && len(parts) > 1 && !slices.ContainsFunc(parts, isNoExpression):
		return "which is one expression, and matches only with its commas",
			fmt.Sprintf("write ['%s'], or put it in quotes if the commas are meant", strings.Join(parts, "', '"))
	}
	return wrapped(v.Text)
}

// namesOfParts are those that other tools give to the parts of one check.
func namesOfParts() []string {
	return []string{"pattern", "regex", "regexp", "match", "glob", "path", "command", "message", "reason", "hint"}
}

func isNoExpression(text string) bool {
	_, err := syntax.Parse(text, syntax.Perl)
	return text == "" || err != nil
}

// wrapped is misread for an expression such as /TODO/ or `TODO`, which matches only with
// what stands around it. That may be meant, as in /internal/, so the parser keeps it.
func wrapped(text string) (why, cure string) {
	for _, w := range []struct{ opening, closing, name string }{
		{"/", "/", "two slashes"}, {"`", "`", "two backticks"}, {`r"`, `"`, "quotes"}, {"r'", "'", "quotes"},
	} {
		inside, opens := strings.CutPrefix(text, w.opening)
		inside, closes := strings.CutSuffix(inside, w.closing)
		closesEarlier := strings.Contains(strings.ReplaceAll(inside, `\`+w.closing, ""), w.closing)
		if opens && closes && !closesEarlier && inside != "" {
			return fmt.Sprintf("which matches only text with those %s in it", w.name),
				fmt.Sprintf(`write '%s', or '(%s)' if the %s are meant`, inside, text, w.name)
		}
	}
	return "", ""
}
