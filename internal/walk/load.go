package walk

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"aireadme/internal/config"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/rule/foreign"
)

// RulesIn returns the rules that an absolute directory holds, hard ones first
// and empty ones included, with the problems of their files.
func (p *Project) RulesIn(dir string) ([]*rule.Rule, []diag.Problem) {
	here := p.rulesIn(dir)
	return here.rules, here.problems
}

// rulesIn loads a directory once.
func (p *Project) rulesIn(dir string) *dirRules {
	known, ok := p.dirs[dir]
	if ok {
		return known
	}
	l := p.newLoader()
	for _, name := range p.Config.Rules.Hard {
		l.loadNamed(dir, name)
	}
	if dir == p.Root && !slices.Contains(p.Config.Rules.Import, config.RulesFolder) {
		l.loadFolder(Place{Dir: dir, Kind: rule.Hard, Folder: config.RulesFolder})
	}
	for _, folder := range p.Config.Rules.Import {
		l.loadFolder(Place{Dir: dir, Kind: rule.Hard, Folder: folder})
	}
	for _, name := range p.Config.Rules.Soft {
		if p.kindOf(name) == rule.Soft {
			l.loadNamed(dir, name)
		}
	}
	l.loadSingleFiles(dir)
	if dir == p.Root {
		l.loadUserRules()
	}
	p.saveCache()
	l.nonEmpty = slices.DeleteFunc(slices.Clone(l.rules), (*rule.Rule).Empty)
	l.index = NewIndex(l.nonEmpty)
	p.dirs[dir] = l.dirRules
	return l.dirRules
}

// A loader reads the rules of one directory.
type loader struct {
	*Project
	*dirRules
	bytesRead int
}

func (p *Project) newLoader() *loader { return &loader{Project: p, dirRules: &dirRules{}} }

// loadNamed loads the rule of this name and its override, if the directory has them.
func (l *loader) loadNamed(dir, name string) {
	first := len(l.rules)
	override := l.overrideOf(name)
	if override != "" {
		l.loadFile(dir, override)
	}
	isOverridden := slices.ContainsFunc(l.rules[first:], func(r *rule.Rule) bool { return !r.Empty() })
	first = len(l.rules)
	l.loadFile(dir, name)
	for _, r := range l.rules[first:] {
		// An override is often one person's own file, so it lifts nothing that is enforced.
		if isOverridden && !r.Enforces() {
			r.Manual, r.WhyManual = true, override+" takes its place"
		}
	}
}

func (l *loader) loadFile(dir, name string) {
	file := filepath.Join(dir, name)
	unlinked := l.disk.resolveParent(file)
	fileType, err := l.disk.typeOf(unlinked)
	if errors.Is(err, fs.ErrPermission) {
		l.fail(file, diag.UnreadableRule, "its directory cannot be read", "correct the directory's permissions")
	}
	if err != nil {
		return
	}
	// Some tools use one name for either a single rule or a folder of them.
	if fileType.IsDir() && slices.Contains(foreign.Folders(), name) {
		return
	}
	place := Place{Dir: dir, Kind: l.kindOf(name)}
	if fileType.IsRegular() && unlinked == file {
		l.add(l.readResolved(file, file, place), place)
	} else {
		l.add(l.read(file, place), place)
	}
}

// add adds a rule, which may be nil, and the files that it imports.
func (l *loader) add(r *rule.Rule, place Place) {
	r = l.followTextLink(r, place)
	if r == nil {
		return
	}
	for _, reached := range l.appendWithImports(nil, r, nil) {
		l.problems = append(l.problems, reached.rule.Problems...)
		if !reached.onlyImports {
			l.rules = append(l.rules, reached.rule)
		}
	}
}

// read returns the rule in a file, or nil after reporting why there is none.
func (l *loader) read(file string, place Place) *rule.Rule {
	resolved, ok := l.resolve(file, file)
	if !ok {
		return nil
	}
	return l.readResolved(file, resolved, place)
}

// readResolved is read for a file whose links are known to lead to resolved.
func (l *loader) readResolved(file, resolved string, place Place) *rule.Rule {
	switch {
	case !rule.IsMarkdown(resolved):
		l.fail(file, diag.IgnoredRule,
			"this link is ignored: it leads to a file that is not Markdown", "link to a .md file")
		return nil
	case l.Config.Secrets != nil && l.Config.IsSecret(l.Rel(resolved)):
		l.fail(file, diag.IgnoredRule, "it is ignored: guard.secrets covers it", "rename it, or narrow guard.secrets")
		return nil
	}
	if cached := l.recall(file, resolved, place); cached != nil {
		return cached
	}
	data, err := l.disk.read(resolved, rule.MaxBytes)
	if err != nil {
		l.fail(file, diag.UnreadableRule,
			"it cannot be read: "+files.Cause(err), "make it a readable Markdown file of under 1 MB")
		return nil
	}
	if len(data) >= largeFile && l.cached == nil {
		l.openCache()
		if cached := l.recall(file, resolved, place); cached != nil {
			return cached
		}
	}
	l.bytesRead += len(data)
	r := l.parse(file, resolved, files.Decode(data), place)
	l.remember(r, place)
	return r
}

// resolve follows the links of a target. If they lead where no rule may be, that is a fault of file.
func (l *loader) resolve(file, target string) (string, bool) {
	resolved := l.disk.resolve(target)
	fileType, err := l.disk.typeOf(resolved)
	switch {
	case err != nil || fileType&fs.ModeSymlink != 0:
		l.brokenLink(file)
	case !files.Within(l.top, resolved):
		l.fail(file, diag.IgnoredRule,
			"this link is ignored: it leads outside the project's root", "copy the file into the project")
	case !files.InWorkingTree(l.top, resolved):
		l.fail(file, diag.IgnoredRule, "this link is ignored: it leads into .git", "keep the file in the working tree")
	default:
		return resolved, true
	}
	return "", false
}

func (l *loader) fail(file, code, message, cure string) {
	l.problems = append(l.problems, diag.Problem{File: file, Code: code, Message: message, Cure: cure})
}

func (l *loader) brokenLink(file string) {
	l.fail(file, diag.UnreadableRule,
		"this link leads nowhere, or in a loop", "point it at a file in the project, or remove it")
}
