package enforce

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"aireadme/internal/platform/git"
	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
)

// This file tries the conditions of rules on changes. Where a version cannot tell, a
// condition does not hold.

// condition stands for the code of a finding in the mark of a line that a condition matches.
const condition = "condition"

// BranchAt returns a function that gives the branch which is checked out at a directory.
func BranchAt(dir string) func() string {
	return sync.OnceValue(func() string {
		repo, inGit := git.Around(dir)
		if !inGit {
			return ""
		}
		repo.Timeout = GitTimeout
		return repo.Branch()
	})
}

// unchanged returns the change of a file that stays as it is. Only the conditions on its
// content and on the branch can hold for that.
func unchanged(path string, v Version) Change { return Change{Path: path, Old: v, New: v} }

// Meets reports whether a change meets a rule's conditions.
func (j Judge) Meets(r *rule.Rule, c Change) bool {
	if j.Unconditional || !r.IsConditional() {
		return true
	}
	old := c.Old
	if old.Unknown && old.Summary == nil && len(j.earlier(c.Path)) > 0 {
		old = j.earlier(c.Path)[0]
	}
	return r.Holds(keys.Situation{
		IsNew:   func() bool { return c.Old != c.New && c.New.Exists && j.isNew(c) },
		Adds:    func(v keys.Value) bool { return c.New.hasMore(v, old) },
		Removes: func(v keys.Value) bool { return old.hasMore(v, c.New) },
		Contains: func(v keys.Value) bool {
			return len(c.New.matching(v)) > 0 || (!c.New.Exists && len(old.matching(v)) > 0)
		},
		Branch: j.After.Branch,
	})
}

// isNew reports whether a file has yet to be committed or, outside git, to be made.
func (j Judge) isNew(c Change) bool {
	if _, inGit := git.Around(filepath.Dir(c.Path)); !inGit {
		return !c.Old.Exists
	}
	return !j.isCommitted(c)
}

// Meets reports whether what the call does to one of its files meets a rule's conditions.
// Any other file is taken as it is.
func (c *Call) Meets(r *rule.Rule, path string, history *History) bool {
	if !r.IsConditional() || c == nil {
		return !r.IsConditional()
	}
	p := c.policyAt(path)
	if p == nil {
		p = c.policy(c.home)
	}
	j := Judge{Before: p, After: p, History: history}
	switch t := c.byPath[path]; {
	case t == nil:
		return j.Meets(r, unchanged(path, Read(c.finder, path)))
	case c.Landed:
		return j.Meets(r, Change{Path: path, Old: history.version(p, path), New: Read(c.finder, path)})
	default:
		return j.Meets(r, t.change(c.finder))
	}
}

// conditionsOn returns the expressions among the conditions of the rules that reach a file.
func (p *Policy) conditionsOn(path, via string) (expressions keys.Values) {
	for r := range p.governing(path, via) {
		for _, value := range r.AllConditions() {
			if value.Expression != nil && !slices.Contains(expressions.Texts(), value.Text) {
				expressions = append(expressions, value)
			}
		}
	}
	return expressions
}

// matching returns the marks of the lines that match the expression of a condition.
func (v Version) matching(value keys.Value) (marks []Mark) {
	if v.Summary != nil {
		isOther := func(m Mark) bool { return m.Check != checkOf(condition, value.Text) }
		return slices.DeleteFunc(slices.Clone(v.Summary.Marks), isOther)
	}
	if !v.isText() || !value.Expression.MayMatch(v.Text) {
		return nil
	}
	s := search{
		text:   strings.TrimSuffix(v.Text, "\n"),
		line:   1,
		report: func(f Finding) { marks = append(marks, f.Mark) },
	}
	found := Finding{Detail: value.Text}
	found.Code = condition
	for index, line := range (content{text: s.text}).lines() {
		if value.Expression.Matches(line.Text) {
			s.add(index+1, found)
		}
	}
	return marks
}

// hasMore reports whether a version has a matching line that another lacks. A line that
// has only moved, or been reformatted, is in both.
func (v Version) hasMore(value keys.Value, other Version) bool {
	if !other.knows(checkOf(condition, value.Text)) || (other.Unknown && other.Summary == nil && other.Text == "") {
		return false
	}
	var lines []Finding
	for _, mark := range v.matching(value) {
		lines = append(lines, Finding{Mark: mark})
	}
	return lines != nil && len(withoutMoved(other.matching(value), lines)) > 0
}
