// Package learn adds one line to the soft rule file of a directory. It only
// ever appends, so the file's text, encoding, mode and links stay as they are.
// The line is added whole or not at all.
package learn

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"aireadme/internal/config"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/term"
	"aireadme/internal/rule"
	"aireadme/internal/store"
	"aireadme/internal/walk"
)

const (
	// maxLength keeps a lesson to a few sentences, in characters.
	maxLength = 1000
	// PruneAt is the size, in characters, above which a file needs pruning.
	PruneAt = 4000
)

// A Result says what became of a lesson.
type Result struct {
	// File holds the lesson now. It is given from the project's root.
	File string
	// Known says that it was there already.
	Known bool
	// Size is the length of the file's text, in characters.
	Size int
	// PassesOver says that the file's front matter keeps it from applying to
	// the path.
	PassesOver bool
}

// Add records a lesson about an absolute path in the project around the
// directory workspace. A file with an extension need not exist yet.
func Add(workspace, path, text string) (Result, error) {
	text = tidy(text)
	switch length := utf8.RuneCountInString(text); {
	case !strings.ContainsFunc(text, unicode.IsLetter):
		return Result{}, diag.WithHint(errors.New("the lesson has no words"), "say in one sentence what to do, and why")
	case length > maxLength:
		return Result{}, diag.WithHint(
			fmt.Errorf("the lesson has %d characters, and the limit is %d", length, maxLength),
			"shorten it, or edit the rule file itself")
	}
	finder := walk.New(workspace)
	project := finder.Project(path)
	if project == nil {
		return Result{}, diag.WithHint(fmt.Errorf("%s is outside the project", path),
			"name a file or directory inside it")
	}
	unlock, err := store.LockDir(project.Root)
	if err != nil {
		return Result{}, err
	}
	defer unlock()
	chain := finder.Chain(path)
	for _, r := range chain.Rules {
		if says(r, text) {
			return Result{File: r.Path, Known: true}, nil
		}
	}
	file, err := fileFor(finder, project, chain)
	if err != nil {
		return Result{}, err
	}
	return addTo(project, file, finder.Resolve(file), chain, text)
}

// addTo adds a lesson to a rule file. Its target is the same path with the links followed.
func addTo(p *walk.Project, file, target string, chain walk.Chain, text string) (Result, error) {
	result := Result{File: p.Rel(file)}
	old, err := files.ReadBytes(file, rule.MaxBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return result, err
	}
	before := p.RuleFrom(file, files.Decode(old))
	result.PassesOver = !chain.IsDir && !before.Applies(chain.Path, false)
	result.Known = says(before, text)
	if result.Known {
		return result, nil
	}
	addition, ok := encode(old, text)
	if !ok {
		return result, diag.WithHint(fmt.Errorf("%s is neither UTF-8 nor UTF-16 with a byte order mark", result.File),
			"save it as UTF-8")
	}
	if !endsInProse(p.RuleFrom(file, files.Decode(slices.Concat(old, addition))), text) {
		return result, diag.WithHint(
			fmt.Errorf("%s has a comment or a block of code that is never closed, and would swallow the lesson",
				result.File),
			"close it, then run this again")
	}
	if len(old)+len(addition) > rule.MaxBytes {
		return result, diag.WithHint(fmt.Errorf("%s would grow too large to be read as a rule", result.File),
			"prune it, then run this again")
	}
	result.Size = utf8.RuneCountInString(before.Text() + text)
	if err := save(target, slices.Concat(old, addition)); err != nil {
		return result, diag.WithHint(fmt.Errorf("%s cannot be written: %s", result.File, files.Cause(err)),
			"nothing was changed; see that the disk has room and the file may be written, then run this again")
	}
	return result, nil
}

// fileFor returns the soft file of the path's own directory: the one that is
// there, or else the first that the configuration names.
func fileFor(finder *walk.Finder, p *walk.Project, chain walk.Chain) (string, error) {
	dir := chain.Path
	if !chain.IsDir {
		dir = filepath.Dir(dir)
	}
	const usage = `name the file or directory that the lesson is about: aireadme learn PATH 'the lesson'`
	if !files.IsDir(dir) {
		return "", diag.WithHint(fmt.Errorf("there is no directory %s", p.Rel(dir)), usage)
	}
	if !files.Exists(chain.Path) && !namesFile(filepath.Base(chain.Path)) {
		return "", diag.WithHint(fmt.Errorf("there is no file or directory %q", p.Rel(chain.Path)), usage)
	}
	var candidates []string
	for _, name := range p.Config.Rules.Soft {
		if !slices.Contains(p.Config.Rules.Hard, name) {
			candidates = append(candidates, filepath.Join(dir, name))
		}
	}
	if len(candidates) == 0 {
		return "", diag.WithHint(errors.New("this project has no name for soft rule files"),
			"set rules.soft in "+config.Name)
	}
	file := candidates[max(0, slices.IndexFunc(candidates, files.Exists))]
	_, ok := p.PlaceOf(file)
	if !ok {
		return "", diag.WithHint(fmt.Errorf("%s lies in a dependency or in .git, where rules have no say", p.Rel(dir)),
			"name the project's own code that the lesson is about")
	}
	target := finder.Resolve(file)
	rel := p.Rel(target)
	if !files.InWorkingTree(p.Root, target) || !rule.IsMarkdown(rel) || p.Config.IsSecret(rel) {
		return "", diag.WithHint(
			fmt.Errorf("%s leads to %s, which cannot be a rule of this project", p.Rel(file), p.Rel(target)),
			"make it a Markdown file inside the project")
	}
	place, ok := p.PlaceOf(target)
	if ok && place.Kind == rule.Hard {
		return "", diag.WithHint(fmt.Errorf("%s leads to %s, which is a hard rule", p.Rel(file), rel),
			"edit that file itself")
	}
	return file, nil
}

// namesFile tells a file that is yet to be written from a mistyped directory,
// and from the lesson's own words in the place of the path.
func namesFile(name string) bool {
	return len(filepath.Ext(name)) > 1 && !strings.Contains(name, " ")
}

func save(file string, data []byte) error {
	if !files.Exists(file) {
		return files.Create(file, data, 0o666)
	}
	return files.Replace(file, data)
}

// Sentences says what became of a lesson about a path, and what is left to do.
func (r Result) Sentences(path string) []string {
	sentences := []string{"Added to " + r.File + "."}
	if r.Known {
		sentences[0] = r.File + " already says so."
	}
	if r.PassesOver {
		sentences = append(sentences, "Its front matter keeps it from applying to "+path+`: widen its "paths".`)
	}
	if r.Size > PruneAt {
		sentences = append(sentences, "It has grown to "+term.Count(r.Size, "character")+
			" and needs pruning: merge what overlaps, drop what no longer holds, "+
			"and move lessons down to the directory that they concern.")
	}
	return sentences
}
