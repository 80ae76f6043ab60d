package check

import (
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
)

type textPatterns struct {
	link        *regexp.Regexp // a Markdown link, whose target is the one group that matches
	path        *regexp.Regexp // inline code that has the shape of a path
	placeholder *regexp.Regexp // a made-up name within a path
	hedge       *regexp.Regexp // words which suggest that a path on their line need not exist
}

var patterns = sync.OnceValue(func() textPatterns {
	const (
		inlineLink     = `\]\((?:<([^>\n]+)>|((?:[^()\s]|\([^()\s]*\))+))(?:\s+"[^"\n]*")?\)`
		linkDefinition = `(?m:^ {0,3}\[[^^\]\n]+\]:[ \t]+(\S*[./]\w+)$)`
	)
	return textPatterns{
		link: regexp.MustCompile(inlineLink + "|" + linkDefinition),
		path: regexp.MustCompile(`^[\pL\d_.-]+(/[\pL\d_.@-]+)*/([\pL\d_.-]*\.[a-z][a-z\d]{0,7})?$`),
		placeholder: regexp.MustCompile(`(?i)\b(foo|bar|baz|my|your|new|some|xxx|name|path/to)|\.\.\.|` +
			`(?-i:\b[NXY]{1,4}\b|YYYY|NNN|Xxx)`),
		hedge: regexp.MustCompile(`(?i)\b(e\.g|examples?\b|such as|like\b|creat|generat|not\b|never|no\b|remov|` +
			`delet|renam|former|legacy|instead|search|look for|if\b|optional|will\b|would|outputs?\b|bad\b|` +
			`wrong|avoid|becomes)|n't|→|->|❌`),
	}
})

// references reports the links and paths in a rule that lead nowhere.
func (l *ruleLinter) references() {
	for s := range rule.Spans(l.content.Body) {
		switch {
		case s.Kind == rule.Prose:
			l.links(s)
		case s.Kind == rule.Code && strings.Contains(s.Text, "/"):
			l.path(s)
		}
	}
}

func (l *ruleLinter) links(s rule.Span) {
	if !strings.Contains(s.Text, "](") && !strings.Contains(s.Text, "]:") {
		return
	}
	for _, m := range patterns().link.FindAllStringSubmatchIndex(s.Text, -1) {
		group := 2 + slices.IndexFunc(m[2:], func(at int) bool { return at >= 0 })
		written := s.Text[m[group]:m[group+1]]
		// Cursor writes its links as "mdc:path".
		target, err := url.Parse(strings.TrimPrefix(written, "mdc:"))
		if err != nil || target.Scheme != "" || target.Host != "" {
			continue
		}
		isTemplate := strings.ContainsAny(written, "{$*<")
		if isTemplate || !strings.ContainsAny(target.Path, "./") {
			continue
		}
		// On a site, "/docs/intro" is a page and no file.
		isPage := target.Path[0] == '/' && path.Ext(target.Path) == ""
		if !isPage && !l.leadsSomewhere(target.Path) {
			l.dead(s.Offset+m[0], DeadLink, fmt.Sprintf("the link to %s leads to no file", written), target.Path)
		}
	}
}

// path judges inline code. Much of that only looks like a path, or is an
// example, so it must start in a real directory and be stated as a fact.
func (l *ruleLinter) path(s rule.Span) {
	name := strings.TrimPrefix(strings.Trim(s.Text, "` "), "./")
	if !patterns().path.MatchString(name) || strings.HasPrefix(l.content.Body[s.Offset+len(s.Text):], "](") {
		return
	}
	first, _, _ := strings.Cut(name, "/")
	startsIn := func(base string) bool { return l.tree.Dir(filepath.Join(base, first)) != nil }
	if !slices.ContainsFunc(l.project.PathStarts(l.rule), startsIn) || l.leadsSomewhere(name) {
		return
	}
	before, after := l.content.Body[:s.Offset], l.content.Body[s.Offset+len(s.Text):]
	after, _, _ = strings.Cut(after, "\n")
	line := before[strings.LastIndexByte(before, '\n')+1:] + after
	mayBeExample := patterns().placeholder.MatchString(name) || patterns().hedge.MatchString(line)
	if !mayBeExample && l.pathEndingIn(name) == "" {
		l.dead(s.Offset, DeadPath, fmt.Sprintf("the path %s does not exist", name), name)
	}
}

func (l *ruleLinter) dead(offset int, code, message, name string) {
	l.warnAt(l.content.LineOf(offset), code, message, "correct it or remove it, or the agent will look for it")
	// The likeliest target starts in a directory that exists.
	first, _, _ := strings.Cut(strings.TrimPrefix(name, "/"), "/")
	bases := l.project.PathStarts(l.rule)
	startsIn := func(base string) bool { return files.Exists(filepath.Join(base, first)) }
	base := bases[max(slices.IndexFunc(bases, startsIn), 0)]
	l.Findings[len(l.Findings)-1].target = filepath.Join(base, name)
}

// leadsSomewhere is also true of a path outside the project, and of one that may be absent.
func (l *ruleLinter) leadsSomewhere(name string) bool {
	bases := l.project.PathStarts(l.rule)
	existsIn := func(base string) bool { return files.Exists(filepath.Join(base, name)) }
	isOutside := !files.Within(l.Root, filepath.Join(bases[0], name))
	return isOutside || slices.ContainsFunc(bases, existsIn) || l.mayBeAbsent(name)
}

// mayBeAbsent reports whether a fresh checkout need not have a path: it is
// ignored, in a dependency, or in a submodule that is not checked out.
func (l *ruleLinter) mayBeAbsent(name string) bool {
	return slices.ContainsFunc(l.project.PathStarts(l.rule), func(base string) bool {
		file := filepath.Join(base, name)
		dir := file
		for files.Within(l.Root, dir) && dir != l.Root && l.tree.Dir(dir) == nil {
			dir = filepath.Dir(dir)
		}
		inEmptySubmodule := l.tree.Dir(dir) != nil && len(l.tree.Dir(dir).Entries) == 0 &&
			files.Exists(filepath.Join(l.Root, ".gitmodules"))
		return inEmptySubmodule || l.project.InDependency(file) || l.tree.Ignored(file, path.Ext(name) == "")
	})
}
