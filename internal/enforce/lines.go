package enforce

import (
	"slices"
	"strings"

	"aireadme/internal/enforce/stub"
	"aireadme/internal/platform/source"
	"aireadme/internal/rule/keys"
)

// Lines is what no line of one file may be. It is safe for concurrent use.
type Lines struct {
	bans  []demand
	Stubs bool

	policy *Policy
}

// Lines returns what either policy keeps out of a file. via is as in Change.
func (j Judge) Lines(path, via string) Lines {
	l := j.After.Lines(path, via)
	if j.Before != j.After {
		before := j.Before.Lines(path, via)
		l.Stubs = l.Stubs || before.Stubs
		for _, b := range before.bans {
			l.add(b)
		}
		l.policy = j.After
		errorsFirst(l.bans)
	}
	return l
}

// Lines returns what the policy keeps out of a file.
func (p *Policy) Lines(path, via string) (l Lines) {
	l.Stubs = p.Config.Stubs && stub.IsCode(path)
	isRule := false
	for r := range p.governing(path, via) {
		isRule = isRule || r.Real == path
		for i := range r.Enforced {
			if value := &r.Enforced[i]; value.Key.BrokenByLine != nil {
				l.add(demand{value, r})
			}
		}
	}
	if l.Empty() || isRule || p.isExempt(path) {
		return Lines{}
	}
	l.policy = p
	errorsFirst(l.bans)
	return l
}

// add passes over a ban that repeats another. That is, unless the other's rule
// excuses lines, has conditions or only warns.
func (l *Lines) add(ban demand) {
	repeats := func(have demand) bool {
		return have.Key == ban.Key && have.Text == ban.Text &&
			len(have.rule.Enforced.Of(&keys.Unless)) == 0 && have.rule.Terms() == ""
	}
	if !slices.ContainsFunc(l.bans, repeats) {
		l.bans = append(l.bans, ban)
	}
}

// Empty reports whether every line is allowed.
func (l Lines) Empty() bool { return !l.Forbids() && !l.Stubs }

// Forbids reports whether a rule forbids any line.
func (l Lines) Forbids() bool { return len(l.bans) > 0 }

// metBy leaves out the bans whose conditions a change does not meet.
func (l Lines) metBy(j Judge, c Change) Lines {
	l.bans = slices.DeleteFunc(slices.Clone(l.bans), func(ban demand) bool {
		return ban.rule.IsConditional() && (!ban.Expression.MayMatch(c.New.Text) || !j.Meets(ban.rule, c))
	})
	return l
}

// atStake leaves out the bans that no changed line breaks, and which therefore
// cannot find an added one. So an edit costs by its own size, and not the file's.
func (l Lines) atStake(c Change) Lines {
	if !l.Forbids() || !c.Old.isText() || !c.New.isText() {
		return l
	}
	possible := l.possibleIn(c.New.Text)
	if !possible.Forbids() && !strings.Contains(c.New.Text, marker) {
		l.bans = nil
		return l
	}
	changed, few := newLines(l.read(c.Path, c.Old.Text), l.read(c.Path, c.New.Text))
	if !few {
		return l
	}
	if slices.ContainsFunc(changed, func(line keys.Line) bool { return strings.Contains(line.Text, marker) }) {
		return l // a silencing comment counts only where something is forbidden
	}
	l.bans = slices.DeleteFunc(slices.Clone(l.bans), func(ban demand) bool {
		return !slices.ContainsFunc(changed, ban.forbids)
	})
	return l
}

// MayBeIn reports whether a text may have a forbidden line. It is quick, and errs towards yes.
func (l Lines) MayBeIn(text string) bool { return l.possibleIn(text).Forbids() }

// possibleIn returns the bans that a quick look at a text cannot rule out.
func (l Lines) possibleIn(text string) (possible Lines) {
	for _, ban := range l.bans {
		if ban.Expression.MayMatch(text) {
			possible.bans = append(possible.bans, ban)
		}
	}
	return possible
}

// read returns a file's text, and its code too if a ban needs that.
func (l Lines) read(path, text string) content {
	c := content{text: strings.TrimSuffix(text, "\n")}
	if l.needsCode() {
		c.code = source.LanguageOf(path).WithoutComments(c.text)
		c.hasCode = true
	}
	return c
}

func (l Lines) needsCode() bool {
	return slices.ContainsFunc(l.bans, func(ban demand) bool { return ban.Key.NeedsCode })
}

func (d demand) forbids(line keys.Line) bool {
	return d.Key.BrokenByLine(*d.Value, line) && !d.rule.Enforced.Excuse(line)
}
