// Package config reads a project's .aireadme.toml, whose values win over
// the user's own configuration. A broken file is reported and left out, and the rest
// still applies.
package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/rule/glob"
)

// Name is the name of a project's configuration file, at its root.
const Name = ".aireadme.toml"

// RulesFolder holds hard rules for a whole project. It lies at the root, and is
// read whatever the configuration says.
const RulesFolder = ".aireadme/rules"

// MaxBytes is the size above which a configuration file is not read.
const MaxBytes = 1 << 20

// The values of Rules.Hold.
const (
	HoldHard = "hard"
	HoldAll  = "all"
	HoldOff  = "off"
)

// Config is the user's and the project's files taken together.
type Config struct {
	Rules  Rules
	Memory Memory

	// Secrets holds each file's patterns apart, so that a project's "!" cannot
	// undo the user's.
	Secrets []glob.Set
	Stubs   bool
	// Base is the branch that protect and no_new judge against. Empty means HEAD.
	Base string

	// User is always in force, and Project only once the user trusts it.
	User, Project Extras

	// MinVersion is min_version, or "".
	MinVersion string

	Problems []diag.Problem
}

// Rules says which files are rules and how they are delivered.
type Rules struct {
	// Soft and Hard are the names that count in every directory.
	Soft, Hard []string
	// Single has the entries of both lists that start with a slash, the hard ones first.
	Single []SingleFile

	InheritHard   bool
	Hold          string
	RefreshTokens int
	Observe       bool
	Exclude       glob.Set
	Import        []string
}

// A SingleFile is one file that has a kind of its own.
type SingleFile struct {
	Path string // from the root, with slashes
	Kind rule.Kind
}

// setNames takes the list of one kind from a file. A list of single files alone
// says nothing of the names, so those stay.
func (r *Rules) setNames(names *[]string, kind rule.Kind, list []string) {
	if list == nil {
		return
	}
	bare := []string{}
	r.Single = slices.DeleteFunc(slices.Clone(r.Single), func(s SingleFile) bool { return s.Kind == kind })
	for _, name := range list {
		path, isSingle := strings.CutPrefix(name, "/")
		if isSingle {
			r.Single = append(r.Single, SingleFile{path, kind})
		} else {
			bare = append(bare, name)
		}
	}
	slices.SortStableFunc(r.Single, func(a, b SingleFile) int { return int(b.Kind - a.Kind) })
	if len(bare) > 0 || len(list) == 0 {
		*names = bare
	}
}

// Memory says what is kept between conversations.
type Memory struct {
	AskLessons, Checkpoint bool
}

// Default returns what applies with no configuration.
func Default() Config {
	return Config{Rules: Rules{
		Soft:          []string{"_ai_readme.md", "ai_readme.md"},
		Hard:          []string{"_ai_readme_hard.md", "ai_readme_hard.md"},
		InheritHard:   true,
		Hold:          HoldHard,
		RefreshTokens: 50000,
		Observe:       true,
		Exclude:       glob.Set{"**/node_modules/*", "**/vendor/*"},
	}}
}

// UserFile returns the path of the user's own configuration, or "" if the
// platform names no directory for it.
func UserFile() string {
	dir, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "aireadme", "config.toml")
}

// UserRulesDir returns the folder of the user's own rules, which lies beside
// UserFile, or "" if there is no place for that.
func UserRulesDir() string {
	file := UserFile()
	if file == "" {
		return ""
	}
	return filepath.Join(filepath.Dir(file), "rules")
}

// LoadUser returns the defaults as the user's own file changes them.
func LoadUser() Config {
	c := Default()
	c.User = c.read(UserFile()) // the path "" is that of no file
	return c
}

// WithProject returns c as the file of the project at root changes it. A link can
// come with a clone, so the file may lead only to one of the project's own.
func (c Config) WithProject(root string) Config {
	file := filepath.Join(root, Name)
	info, err := os.Lstat(file)
	if errors.Is(err, fs.ErrNotExist) {
		return c
	}
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		realRoot, _ := filepath.EvalSymlinks(root)
		if target, _ := filepath.EvalSymlinks(file); !files.InWorkingTree(realRoot, target) {
			return c.WithProjectLinkedOut(root, target)
		}
	}
	c.Project = c.read(file)
	return c
}

// WithProjectLinkedOut is WithProject for a link to a file that is not the project's,
// or with the target "" to none. It sets nothing, and says why.
func (c Config) WithProjectLinkedOut(root, target string) Config {
	why := "it leads to " + target + ", which is outside the project's files"
	if target == "" {
		why = "the link leads to no file"
	}
	c.fail(filepath.Join(root, Name), "it is not read, since "+why,
		"replace the link with a copy, or put what is only yours in your own configuration file")
	return c
}

// fail adds a problem that keeps a whole file from being read.
func (c *Config) fail(file, message, cure string) {
	problem := diag.Problem{File: file, Code: diag.BadConfig, Message: message, Cure: cure}
	c.Problems = append(slices.Clip(c.Problems), problem)
}

// WithProjectText is WithProject for a text that is not, or not yet, on disk.
func (c Config) WithProjectText(root, text string) Config {
	c.Project = c.parse(filepath.Join(root, Name), text)
	return c
}

// IsSecret reports whether a guard covers the file, given from the root.
func (c Config) IsSecret(rel string) bool {
	return slices.ContainsFunc(c.Secrets, func(s glob.Set) bool { return s.MatchFile(rel) })
}

// IsSecretDir is IsSecret for a directory.
func (c Config) IsSecretDir(rel string) bool {
	return slices.ContainsFunc(c.Secrets, func(s glob.Set) bool { return s.Match(rel) })
}

func (c *Config) read(path string) Extras {
	text, err := files.Read(path, MaxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return Extras{}
	}
	if err != nil {
		c.fail(path, "it cannot be read: "+files.Cause(err), "make it a readable TOML file")
		return Extras{}
	}
	return c.parse(path, text)
}

// parse puts the decoded text of a file over c. One that is not valid TOML sets nothing.
func (c *Config) parse(path, text string) Extras {
	f := &file{path: path, text: text}
	extras := c.apply(f.decode())
	// Where core.symlinks is false, git checks a link out as a file that holds the target's name.
	if f.problems != nil && strings.HasSuffix(text, ".toml") && !strings.ContainsAny(text, "=\n") {
		c.fail(path, "it is not read, since it is a link that git has checked out as text",
			`run "git config core.symlinks true" and check it out again, or replace the link with a copy`)
	} else {
		c.Problems = slices.Concat(c.Problems, f.problems)
	}
	return extras
}

// Unread returns why the file of the project at root has no effect at all, if that is so.
func Unread(root string) (diag.Problem, bool) {
	for _, p := range Default().WithProject(root).Problems {
		if p.Line == 0 || strings.HasSuffix(p.Message, ignoredWhole) {
			return p, true
		}
	}
	return diag.Problem{}, false
}
