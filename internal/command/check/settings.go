package check

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/config"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/rule/foreign"
)

// settings reports the entries of the project's configuration that find nothing.
// The user's own configuration is for many projects, so it need not fit this one.
func (l *linter) settings() {
	file := filepath.Join(l.Root, config.Name)
	text, err := files.Read(file, config.MaxBytes)
	if err != nil {
		return
	}
	written := config.Config{}.WithProjectText(l.Root, text)
	report := func(key string, nth int, message, cure string) {
		l.warn(file, config.LineOf(text, key, nth), DeadSetting, key+" "+message, cure)
	}
	judge := func(key string, items []string, faultOf func(item string) (fault, cure string)) {
		for _, item := range items {
			if fault, cure := faultOf(item); fault != "" {
				report(key, 0, fmt.Sprintf("has %q, %s", item, fault), cure)
			}
		}
	}
	judge("rules.hard", written.Rules.Hard, l.deadName)
	judge("rules.soft", written.Rules.Soft, l.deadName)
	judge("rules.import", written.Rules.Import, l.deadFolder)
	for _, single := range written.Rules.Single {
		judge("rules."+single.Kind.String(), []string{"/" + single.Path}, l.deadSingleFile)
	}
	for i, run := range written.Project.Run {
		isLive := func(g string) bool { return strings.HasPrefix(g, "!") || l.firstMatch(l.Root, g) != "" }
		if len(run.Paths) > 0 && !slices.ContainsFunc(run.Paths, isLive) {
			report("run.paths", i, "matches no file, so the command never runs", "correct it: globs start at the root")
		}
	}
}

// deadName says why a name in rules.hard or rules.soft finds no rule, if it does not.
func (l *linter) deadName(name string) (fault, cure string) {
	usual := config.Default().Rules
	if slices.Contains(usual.Hard, name) || slices.Contains(usual.Soft, name) {
		return "", "" // a list replaces the default names, so it may repeat them
	}
	found := l.occurrences(name)
	switch {
	case slices.ContainsFunc(found, func(path string) bool { return !files.IsDir(path) }):
		return "", ""
	case found != nil:
		return "which is a folder", "move it to rules.import"
	case strings.Contains(name, ".local.") || l.tree.Ignored(filepath.Join(l.Root, name), false):
		return "", "" // a fresh checkout need not have it
	}
	return "and no file has that name", l.correction(name, foreign.FilePaths())
}

// deadSingleFile is deadName for a name that starts at the root.
func (l *linter) deadSingleFile(name string) (fault, cure string) {
	file := filepath.Join(l.Root, name)
	_, isRule := l.project.PlaceOf(file)
	switch {
	case files.IsDir(file):
		return "which is a folder", "name a file in it"
	case files.Exists(file) && !isRule:
		return "which lies in a dependency or in .git", "remove it, or narrow rules.exclude"
	case files.Exists(file), strings.Contains(name, ".local."), l.tree.Ignored(file, false):
		return "", "" // a fresh checkout need not have a private file
	}
	var others []string
	for _, other := range l.occurrences(path.Base(name)) {
		others = append(others, "/"+l.project.Rel(other))
	}
	cure = diag.DidYouMean(name, others,
		"correct it or remove it: a name with a leading slash starts at the project's root")
	return "and there is no such file", cure
}

// deadFolder says why an entry of rules.import finds no rule, if it does not.
func (l *linter) deadFolder(folder string) (fault, cure string) {
	found := l.occurrences(folder)
	for _, path := range found {
		rules, problems := l.project.RulesIn(ownerOf(path, folder))
		isInside := func(r *rule.Rule) bool {
			return slices.ContainsFunc(append([]string{r.File}, r.Importers...), func(file string) bool {
				return file != path && files.Within(path, file)
			})
		}
		isAbout := func(p diag.Problem) bool { return files.Within(path, p.File) }
		if slices.ContainsFunc(rules, isInside) || slices.ContainsFunc(problems, isAbout) {
			return "", ""
		}
	}
	first, _, _ := strings.Cut(folder, "/")
	switch {
	case slices.ContainsFunc(slices.Concat(found, l.occurrences(first)), isTextLinkToDir):
		return "which is a link that git has checked out as text", textLinkCure
	case slices.ContainsFunc(found, files.IsDir):
		return "which holds no rules",
			"its rules are the files named *" + cmp.Or(foreign.FormatOf(folder).Suffix, ".md")
	case found != nil:
		return "which is a file", "move it to rules.hard"
	case l.isInPackage(filepath.Join(l.Root, folder)):
		return "which is not installed, so its rules were not checked", "install the dependencies first, or correct it"
	case l.tree.Ignored(filepath.Join(l.Root, folder), true):
		return "", "" // a fresh checkout need not have it
	}
	return "and there is no such folder", l.correction(folder, foreign.Folders())
}

// correction proposes a known name that the project has, if one is near.
func (l *linter) correction(name string, known []string) string {
	known = slices.DeleteFunc(known, func(k string) bool { return l.occurrences(k) == nil })
	return diag.DidYouMean(name, known, "correct it or remove it")
}

// ownerOf returns the directory in which one of the occurrences of a folder lies.
func ownerOf(occurrence, folder string) string {
	return filepath.Clean(strings.TrimSuffix(occurrence, filepath.FromSlash(folder)))
}

// folders reports the files in folders of rules that look like rules and are none.
func (l *linter) folders() {
	for _, folder := range append([]string{config.RulesFolder}, l.project.Config.Rules.Import...) {
		for _, top := range l.occurrences(folder) {
			_, isRead := l.project.PlaceOf(filepath.Join(top, "x.md"))
			switch dir := ownerOf(top, folder); {
			case !l.bearsOn(dir):
			case folder == config.RulesFolder && !isRead:
				l.onlyAtRoot(dir, folder, "move its rules to the root, and give them paths")
			case folder == config.RulesFolder && isTextLinkToDir(top):
				l.textLinkToDir(top)
			default:
				l.strays(top, foreign.FormatOf(folder))
			}
		}
	}
}

func (l *linter) strays(top string, format foreign.Format) {
	suffix := cmp.Or(format.Suffix, ".md")
	// What cannot be read has been reported by the loader.
	_ = filepath.WalkDir(top, func(file string, e fs.DirEntry, err error) error {
		name, _ := files.Rel(top, file)
		if err != nil || !e.Type().IsRegular() || name == "." || format.IsRule(name) || !format.MayHoldRules(name) {
			return nil
		}
		_, isNamed := l.project.PlaceOf(file)
		isProse := rule.IsMarkdown(name) || path.Ext(name) == ".txt"
		switch {
		case isTextLinkToDir(file):
			l.textLinkToDir(file)
		case isProse && !isNamed && !l.ruleFiles[file] && !strings.EqualFold(stemOf(e.Name()), "readme"):
			l.warn(file, 0, NearMissName, "it is no rule: those in this folder are named *"+suffix,
				"rename it to "+stemOf(e.Name())+suffix)
		}
		return nil
	})
}

const textLinkCure = `run "git config core.symlinks true" and check it out again, or import the folder that it names`

func (l *linter) textLinkToDir(file string) {
	l.warn(file, 0, NearMissName, "it is a link to a folder, which git has checked out as text", textLinkCure)
}

func isTextLinkToDir(file string) bool {
	const maxBytes = 1 << 10
	text, _ := files.Read(file, maxBytes)
	target := rule.LinkTarget(text)
	return target != "" && files.IsDir(filepath.Join(filepath.Dir(file), target))
}
