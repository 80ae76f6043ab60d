// Package rule reads one rule file: its front matter, the text that the model
// gets, and the shorter forms of that text. It never touches the disk; package
// walk finds the files.
package rule

import (
	"hash/fnv"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule/glob"
	"aireadme/internal/rule/keys"
)

// MaxBytes is the size above which a file is not read as a rule.
const MaxBytes = 1 << 20

// Kind says how a rule reaches the model.
type Kind int

// The kinds of rule.
const (
	Soft Kind = iota // as a reminder to read it
	Hard             // in full
)

func (k Kind) String() string { return [...]string{"soft", "hard"}[k] }

// A Rule is a parsed rule file at its place in a project, or one block of such a file.
type Rule struct {
	Kind Kind
	File string // absolute, as it was found
	Real string // File with links resolved
	Root string // the root that Path starts from
	Path string // Real from Root, with slashes. Messages and the log name the rule by it
	Dir  string // the directory that it governs, where its globs start

	// Imported marks a file from a folder in `[rules] import`. Manual marks
	// such a file that its own tool never applies by path.
	Imported, Manual bool
	// WhyManual gives the reason. It is empty for the usual one, that its tool applies it on request.
	WhyManual string
	// Personal marks one of the user's own rules, which lie outside the project.
	Personal bool
	// Copies are the other files of a chain that are this same rule, and
	// Importers those that pull it in with an @file line.
	Copies, Importers []string

	// Parent is the file that a block stands in, and Line is where. A file has neither.
	Parent *Rule
	Line   int

	Paths   glob.Set // empty: all files
	Inherit bool     // applies in subdirectories too
	// Enforced has the values of the keys that enforce something.
	Enforced keys.Values
	// Conditions has the values of the keys that say when the rule holds.
	Conditions keys.Values
	// Warns says that what breaks the rule is only told, and stops nothing.
	Warns bool

	// Problems are the file's faults. What is sound in it still applies.
	Problems []diag.Problem

	blocks []*Rule
	// neverHolds says that a condition cannot be read. Without it the rule would stop too much.
	neverHolds bool
	content    *Content
	// The hash and the sizes of what Whole returns. Each is 0 until it is first asked for.
	hash         uint64
	bytes, chars int
	// statements is Enforced as the model reads it after the text.
	statements string
}

// Parse reads the decoded text of the rule file at the absolute path file. The
// result is a soft rule that governs the file's directory.
func Parse(file, text string) *Rule {
	dir := filepath.Dir(file)
	r := &Rule{File: file, Real: file, Root: dir, Dir: dir, Path: filepath.Base(file), Inherit: true}
	r.content = &Content{}
	parser{r}.parse(text)
	return r
}

// A parser fills in a rule from the text of its file, and adds the faults to its Problems.
type parser struct{ rule *Rule }

func (p parser) parse(text string) {
	at := strings.IndexByte(text, 0)
	if at >= 0 {
		p.fail(lineAt(text, at), diag.BadEncoding,
			"it is binary, or UTF-16 without a byte order mark", "save it as UTF-8")
		return
	}
	if !utf8.ValidString(text) {
		p.fail(lineAt(text, strings.IndexRune(text, utf8.RuneError)), diag.BadEncoding,
			"it is not UTF-8, so some characters are lost", "save it as UTF-8")
		text = strings.ToValidUTF8(text, "\uFFFD")
	}
	p.readFrontMatter(text)
	for _, f := range p.rule.content.Fields {
		p.readField(f)
	}
	p.rule.describeEnforced()
	p.rule.content.Text = p.stripComments()
	if strings.Contains(p.rule.content.Body, "<!--") {
		p.readBlocks()
	}
}

// Empty reports whether the rule says and enforces nothing.
func (r *Rule) Empty() bool { return !r.Enforces() && !r.IsUnread() && r.Text() == "" }

// OnlyEnforces reports whether the rule has enforcing keys, and no prose.
func (r *Rule) OnlyEnforces() bool { return r.Enforces() && !r.IsUnread() && r.Text() == "" }

// Hash identifies what the model would be told, whatever the file's encoding,
// line ends and comments.
func (r *Rule) Hash() uint64 {
	if r.hash == 0 {
		hash := fnv.New64a()
		hash.Write([]byte(r.Whole()))
		r.hash = hash.Sum64()
	}
	return r.hash
}

// Applies reports whether the rule governs the file or directory at the
// absolute path. A rule with Paths governs a directory only if a glob covers
// the directory itself.
func (r *Rule) Applies(path string, isDir bool) bool {
	return !r.OnlyOnCue() && r.Reaches(path, isDir)
}

// Reaches is Applies, but is also true for a rule that is delivered only for commands or prompts.
// A change to a file in such a rule's scope still requires its before_commit and before_finish.
func (r *Rule) Reaches(path string, isDir bool) bool {
	rel, ok := files.Rel(r.Dir, path)
	if !ok || r.Manual || (r.Parent != nil && !r.Parent.Reaches(path, isDir)) {
		return false
	}
	direct := rel == "." || (!isDir && !strings.Contains(rel, "/"))
	if !direct && !r.Inherit {
		return false
	}
	if isDir {
		return len(r.Paths) == 0 || r.Paths.Match(rel)
	}
	return len(r.Paths) == 0 || r.Paths.MatchFile(rel)
}

// IsLocalTo reports whether a rule that applies in a directory is meant for that part of
// the project. One that the root has for all files is local only to the root.
func (r *Rule) IsLocalTo(dir, root string) bool {
	return r.Dir != root || dir == root || len(r.Paths) > 0
}

func (p parser) warn(line int, code, message, cure string) {
	p.fail(line, code, message, cure)
	p.rule.Problems[len(p.rule.Problems)-1].Warning = true
}

func (p parser) fail(line int, code, message, cure string) {
	problem := diag.Problem{File: p.rule.File, Line: line, Code: code, Message: message, Cure: cure}
	p.rule.Problems = append(p.rule.Problems, problem)
}

func lineAt(text string, offset int) int { return strings.Count(text[:offset], "\n") + 1 }
