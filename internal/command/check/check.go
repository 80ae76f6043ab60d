// Package check lints a project's rules and configuration, and holds its code
// to them. What breaks a rule is decided by package enforce, as in the hook. It
// runs none of the project's commands.
package check

import (
	"cmp"
	"slices"

	"aireadme/internal/command/explain"
	"aireadme/internal/enforce"
	"aireadme/internal/platform/diag"
	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
	"aireadme/internal/walk"
	"aireadme/internal/walk/scan"
)

// Options narrow a check. The zero value checks the whole project.
type Options struct {
	Paths []string // absolute files and directories
	Since string   // a git revision: judge only what changed since HEAD left it
	// Staged judges only what the next commit would change, as it is in the index.
	Staged bool
	// RulesOnly leaves the code alone.
	RulesOnly bool
	// Hosts are all that may be registered. What those that are load by themselves is no cost.
	Hosts []explain.Host
}

// A Finding is a problem and its weight.
type Finding struct {
	diag.Problem
	Level Level
	// Rule is the front matter that the code breaches, as "path:line", if any.
	Rule string
	// Text is the forbidden line, unless it may be a secret's. It may still hold a credential.
	Text string

	target string // the missing file, for a dead link or path
}

// A Result is what a check found.
type Result struct {
	Root     string
	Since    string
	Staged   bool
	Findings []Finding    // by file and line
	Rules    []*rule.Rule // the files that were linted
	Files    int          // files read because something is enforced on them
	Silenced int

	source source
}

// Content returns a file's text as it was judged, or "" if there is none. It follows no link.
func (r Result) Content(path string) string { return r.source.text(path) }

// Count returns the number of findings at a level.
func (r Result) Count(level Level) (n int) {
	for _, f := range r.Findings {
		if f.Level == level {
			n++
		}
	}
	return n
}

// Fails reports whether there are errors or, if strict, warnings.
func (r Result) Fails(strict bool) bool {
	return r.Count(Error) > 0 || (strict && r.Count(Warning) > 0)
}

// A run is what one check looks at, and what it has found so far.
type run struct {
	Result
	finder  *walk.Finder
	project *walk.Project
	tree    *scan.Tree
	paths   selection
	hosts   []explain.Host
}

// A checker holds the project's code to its rules.
type checker struct {
	run
	policy *enforce.Policy
	// forbidding has the directories whose rules forbid or require something of a file's text.
	forbidding []string
}

// Run checks a project. An error means that the check could not be made.
func Run(finder *walk.Finder, project *walk.Project, o Options) (Result, error) {
	c := checker{run: run{finder: finder, project: project, hosts: o.Hosts}}
	c.Result = Result{Root: project.Root, Since: o.Since, Staged: o.Staged}
	if err := c.open(); err != nil {
		return Result{}, err
	}
	if err := c.setPaths(o.Paths); err != nil {
		return Result{}, err
	}
	c.lint()
	c.Findings = slices.DeleteFunc(c.Findings, c.targetIsInGit)
	var err error
	switch {
	case c.judgesChanges():
		err = c.changes()
	case !o.RulesOnly:
		err = c.code()
	}
	if err != nil {
		return Result{}, err
	}
	if !o.RulesOnly {
		c.warnOfUnknownBranch()
	}
	slices.SortStableFunc(c.Findings, func(a, b Finding) int {
		return cmp.Or(
			cmp.Compare(a.File, b.File),
			cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Code, b.Code),
			cmp.Compare(a.Message, b.Message),
		)
	})
	// A file that two rules import is read twice, and a line may match several expressions for one reason.
	seen := map[Finding]bool{}
	c.Findings = slices.DeleteFunc(c.Findings, func(f Finding) bool {
		if f.Code == keys.ForbiddenLine {
			f.Message, f.Rule = "", ""
		}
		isRepeated := seen[f]
		seen[f] = true
		return isRepeated
	})
	return c.Result, nil
}

func (r Result) judgesChanges() bool { return r.Since != "" || r.Staged }

func findingOf(p diag.Problem) Finding {
	if p.Warning {
		return Finding{Problem: p, Level: Warning}
	}
	return Finding{Problem: p, Level: Error}
}

func (c *run) warn(file string, line int, code, message, cure string) {
	problem := diag.Problem{File: file, Line: line, Code: code, Message: message, Cure: cure, Warning: true}
	c.Findings = append(c.Findings, findingOf(problem))
}

func (c *checker) breach(e enforce.Finding) *Finding {
	f := findingOf(e.Problem)
	f.Rule, f.Text = e.Rule, c.policy.Quotable(e)
	c.Findings = append(c.Findings, f)
	return &c.Findings[len(c.Findings)-1]
}
