package check

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/config"
	"aireadme/internal/enforce"
	"aireadme/internal/install"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
)

// A linter looks at the rules and the configuration themselves.
type linter struct {
	*run
	names []ruleName
	// samples has, for each rule with paths, a file that it applies to.
	samples map[*rule.Rule]string
	// ruleFiles has every file that is read as a rule, by whatever route.
	ruleFiles map[string]bool
}

func (c *checker) lint() {
	l := linter{
		run:       &c.run,
		names:     ruleNames(c.project.Config),
		samples:   map[*rule.Rule]string{},
		ruleFiles: map[string]bool{},
	}
	for _, d := range c.tree.Dirs {
		if c.bearsOn(d.Path) {
			l.nearMisses(d)
		}
	}
	rules, problems := c.tree.Rules()
	for _, p := range slices.Concat(c.project.Config.Problems, problems) {
		place, isRule := c.project.PlaceOf(p.File)
		if !isRule || c.bearsOn(place.Dir) {
			c.Findings = append(c.Findings, findingOf(p))
		}
	}
	for _, r := range slices.Concat(rules, c.policy.Over(c.Root)) {
		l.ruleFiles[r.Real] = true
		for part := range r.Parts() {
			if part.Enforced.AboutLines() || part.Enforced.Obliges() {
				c.forbidding = append(c.forbidding, r.Dir)
			}
		}
	}
	rules = slices.DeleteFunc(rules, func(r *rule.Rule) bool { return !c.bearsOn(r.Dir) })
	once := rule.Distinct(rules)
	c.Rules = once
	for _, r := range once {
		one := ruleLinter{run: l.run, rule: r, content: r.Content()}
		one.lint()
		l.samples[r] = one.sample
	}
	l.minVersion(once)
	l.settings()
	l.folders()
	l.copies(once)
	l.chains(rules)
	l.ignoredByGit(once)
	// What is only amiss in a package's rules is for its authors to mend.
	l.Findings = slices.DeleteFunc(l.Findings, func(f Finding) bool {
		return f.Level == Warning && f.Code != NoMinVersion && l.isInPackage(filepath.Dir(f.File))
	})
	l.dropSilenced()
}

// isInPackage reports whether a directory is one that a package manager fills.
func (l *linter) isInPackage(dir string) bool {
	return l.project.InDependency(dir) || strings.Contains(l.project.Rel(dir), "/site-packages/")
}

// A ruleLinter looks at one rule file, or at one of its blocks.
type ruleLinter struct {
	*run
	rule    *rule.Rule
	content *rule.Content
	// sample is a file that the rule's paths match, once one is found.
	sample string
}

func (l *ruleLinter) warnAt(line int, code, message, cure string) {
	l.warn(l.rule.Real, line, code, message, cure)
}

func (l *ruleLinter) lint() {
	if l.rule.Empty() && l.rule.Problems == nil {
		l.warnAt(0, EmptyRule, "it is empty, so it counts for nothing", "write the rule, or delete the file")
	}
	l.misplacedKeys()
	l.foreignMeaning()
	l.references()
	l.imports()
	l.size()
	l.lintKeys()
	for part := range l.rule.Parts() {
		if part.Line > 0 {
			block := ruleLinter{run: l.run, rule: part, content: part.Content(), sample: l.sample}
			block.layout()
			block.lintKeys()
		}
	}
}

// lintKeys looks at the front matter, or at one block.
func (l *ruleLinter) lintKeys() {
	l.keys()
	l.unenforced()
	l.misplacedFile()
	l.globs()
	l.idleValues()
	l.idleTerms()
	l.examples()
	l.stepsOfGitHooks()
}

// isOurs reports whether a rule is a block, has one of aireadme's own names or lies in its own folder.
// Any other file may have keys and globs that are meant for another tool.
func isOurs(r *rule.Rule) bool {
	inOwnFolder := strings.Contains(filepath.ToSlash(r.File), "/"+config.RulesFolder+"/")
	hasOwnName := inOwnFolder || strings.Contains(filepath.Base(r.File), "ai_readme")
	return r.Line > 0 || (!r.Imported && r.Importers == nil && hasOwnName)
}

// descriptiveKeys are for people and site generators, and change nothing anywhere.
func descriptiveKeys() []string {
	return strings.Fields("author category date layout name priority project tags title type version")
}

// scopeKeysOfOtherTools say when another tool applies a rule. In a file of
// aireadme's own they do no harm as long as they agree with its paths.
func scopeKeysOfOtherTools() []string {
	return strings.Fields("alwaysapply excludeagent filematchpattern inclusion trigger")
}

// keys reports unknown keys. In another tool's file, only slips for our own count.
func (l *ruleLinter) keys() {
	isRead := !l.rule.Imported && l.rule.Importers == nil // by aireadme's own reading of scope
	for _, f := range l.content.Fields {
		key := strings.ToLower(f.Key)
		saysAlways := slices.Contains([]string{"true", "always", "always_on"}, f.Text())
		if slices.Contains(scopeKeysOfOtherTools(), key) && isRead && saysAlways != (l.rule.Paths == nil) {
			l.warnAt(f.Line, UnknownKey,
				fmt.Sprintf("the key %s has an effect only in its own tool's folder, and here the globs decide", f.Key),
				"remove it, and name the rule's files under paths; with no globs, the rule applies to all files")
			continue
		}
		if rule.Known(key) || slices.Contains(descriptiveKeys(), key) || slices.Contains(scopeKeysOfOtherTools(), key) {
			continue
		}
		cure := diag.DidYouMean(key, rule.Keys(), "remove it; the keys are "+strings.Join(rule.Keys(), ", "))
		if isOurs(l.rule) || diag.Typos(key, strings.ToLower(diag.Suggest(key, rule.Keys()))) <= 1 {
			l.warnAt(f.Line, UnknownKey, fmt.Sprintf("the key %s is unknown and has no effect", f.Key), cure)
		}
	}
}

func (l *linter) ignoredByGit(rules []*rule.Rule) {
	var sources []string
	if !install.ConfigurationIsLocal(l.Root) {
		sources = append(sources, filepath.Join(l.Root, config.Name))
	}
	for _, r := range rules {
		sources = append(sources, r.File)
	}
	for _, file := range sources {
		// A name such as CLAUDE.local.md says that the file is private.
		isPrivate := strings.Contains(filepath.Base(file), ".local.")
		if !isPrivate && files.Exists(file) && l.tree.Ignored(file, false) {
			l.warn(file, 0, GitIgnoredRule, "git ignores it, so teammates and CI do not have it",
				`add it with "git add --force", or take it out of the ignore list`)
		}
	}
}

// dropSilenced honours comments.
func (l *linter) dropSilenced() {
	texts := map[string][]string{}
	l.Findings = slices.DeleteFunc(l.Findings, func(f Finding) bool {
		if f.Code == diag.IgnoredRule {
			return false // the file is not ours to read
		}
		if texts[f.File] == nil {
			texts[f.File] = strings.Split(l.Content(l.finder.Resolve(f.File)), "\n")
		}
		return l.silence(texts[f.File], f.Line, f.Code)
	})
}

// silence reports whether a comment silences a finding, and counts it if so. For a
// finding about the whole file, which has no line, the comment may stand anywhere.
func (c *run) silence(lines []string, line int, code string) bool {
	silences := func(text string) bool { return enforce.Silences(text, code) }
	isSilenced := enforce.SilencedAt(lines, line, code) || (line == 0 && slices.ContainsFunc(lines, silences))
	if isSilenced {
		c.Silenced++
	}
	return isSilenced
}
