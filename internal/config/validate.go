package config

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"aireadme/internal/rule"
	"aireadme/internal/rule/glob"
)

// rules drops the values of [rules] and [guard] that cannot work.
func (c *checker) rules(f *File) {
	r := &f.Rules
	if r.Hold != nil && !slices.Contains([]string{HoldHard, HoldAll, HoldOff}, *r.Hold) {
		c.fail(LineOf(c.text, "rules.hold", 0), fmt.Sprintf("rules.hold is %q", *r.Hold),
			`write "hard", "all" or "off"`)
		r.Hold = nil
	}
	if r.RefreshTokens != nil && *r.RefreshTokens < 0 {
		c.fail(LineOf(c.text, "rules.refresh_tokens", 0), "rules.refresh_tokens is negative",
			"write a number of tokens, or 0 to deliver on every touch")
		r.RefreshTokens = nil
	}
	isRuleName := func(name string) bool { return isLocal(strings.TrimPrefix(name, "/")) && rule.IsMarkdown(name) }
	r.Soft = c.keep(cleaned(r.Soft), "rules.soft", isRuleName, nameCure)
	r.Hard = c.keep(cleaned(r.Hard), "rules.hard", isRuleName, nameCure)
	r.Import = c.keep(cleaned(r.Import), "rules.import", isLocal,
		`name a folder in the project, such as ".cursor/rules", with no glob`)
	r.Exclude = c.keep(splitAtCommas(r.Exclude), "rules.exclude", isOneGlob, globCure)
	f.Guard.Secrets = c.keep(splitAtCommas(f.Guard.Secrets), "guard.secrets", isOneGlob, globCure)
}

// CanName reports whether a list can hold a file's path as it is.
func CanName(file string) bool {
	return isLocal(file) && slices.Equal(cleaned(List{file}), List{file})
}

const nameCure = `name a Markdown file, such as "AGENTS.md", with no glob or ".."`
const globCure = `write a list of globs, such as [".env", "*.pem"], with their brackets and braces closed`

func isLocal(name string) bool {
	return filepath.IsLocal(name) && name != "." && !strings.ContainsAny(name, "*?")
}

// splitAtCommas reads "a, b" as two items, as front matter does. A list that is not set stays nil.
func splitAtCommas(list List) List {
	items := list[:0:0]
	for _, item := range list {
		parts := glob.Split(item)
		if parts == nil {
			parts = []string{""} // reported as an item that cannot work
		}
		items = append(items, parts...)
	}
	return items
}

// isOneGlob turns away what is well-formed but surely meant otherwise: several
// globs with only spaces or semicolons between them, or a regular expression.
func isOneGlob(g string) bool {
	isSeveral := strings.Contains(g, ";") || strings.Contains(g, " .") || strings.Contains(g, " *.")
	isExpression := strings.HasPrefix(g, "^") || strings.HasSuffix(g, "$")
	return glob.Valid(g) && !isSeveral && !isExpression
}

// cleaned splits a list of paths at its commas, and spells each in one way.
func cleaned(names List) List {
	names = splitAtCommas(names)
	for i, name := range names {
		// The slash is set aside, or "/../AGENTS.md" would pass for "/AGENTS.md".
		name = strings.ReplaceAll(name, `\`, "/")
		rel := strings.TrimPrefix(name, "/")
		names[i] = strings.TrimSuffix(name, rel) + path.Clean(rel)
	}
	return names
}

// keep returns the valid items of a list, and reports the others.
func (c *checker) keep(list List, key string, valid func(string) bool, cure string) List {
	return slices.DeleteFunc(list, func(item string) bool {
		if !valid(item) {
			c.fail(LineOf(c.text, key, 0), fmt.Sprintf("%s cannot use %q", key, item), cure)
		}
		return !valid(item)
	})
}

// A fault is what is wrong with one entry of a list of tables.
type fault struct{ key, message, cure string }

// extras drops the entries that cannot work.
func (c *checker) extras(e *Extras) {
	for i := range e.Run {
		e.Run[i].When = cmp.Or(e.Run[i].When, WhenWrite)
		e.Run[i].Paths = splitAtCommas(e.Run[i].Paths)
	}
	e.Rewrite = withoutFaulty(c, "rewrite", e.Rewrite, Rewrite.fault)
	e.Run = withoutFaulty(c, "run", e.Run, Run.fault)
	e.Directive = withoutFaulty(c, "directive", e.Directive, Directive.fault)
}

func withoutFaulty[T any](c *checker, table string, entries []T, faultOf func(T) *fault) (kept []T) {
	for i, entry := range entries {
		isOwn := func(p position) bool { return p.nth == i && strings.HasPrefix(p.key, table+".") }
		if slices.ContainsFunc(c.mistyped, isOwn) {
			continue // without that value it would do something else
		}
		f := faultOf(entry)
		if len(entries) == 1 && c.isSingleTable(table) {
			f = &fault{"", "is written as one table", "write [[" + table + "]], with double brackets"}
		}
		if f != nil {
			line := LineOf(c.text, table+"."+f.key, i)
			c.fail(line, fmt.Sprintf("this [[%s]] %s, and is ignored", table, f.message), f.cure)
		} else {
			kept = append(kept, entry)
		}
	}
	return kept
}

// isSingleTable finds [run] in the place of [[run]], which the decoder takes for the same.
func (c *checker) isSingleTable(name string) bool {
	return slices.ContainsFunc(positionsIn(c.text), func(p position) bool {
		return p.key == name && (p.kind == unstable.Table || p.kind == unstable.InlineTable)
	})
}

func (r Rewrite) fault() *fault {
	switch {
	case strings.TrimSpace(r.From) == "":
		return &fault{"from", `has no "from"`, `name the command to correct: from = "python"`}
	case strings.TrimSpace(r.To+r.Hint) == "":
		return &fault{"to", `has neither "to" nor "hint"`, "add the command to run instead, or advice"}
	}
	return nil
}

func (r Run) fault() *fault {
	switch {
	case r.When != WhenWrite && r.When != WhenStop:
		return &fault{"when", fmt.Sprintf("has when = %q", r.When), `write "write" or "stop"`}
	case len(r.Command) == 0 || r.Command[0] == "":
		return &fault{"command", "has no command", commandCure}
	case slices.ContainsFunc(r.Command, hasFilesInside):
		return &fault{
			"command", `has "{files}" inside a word`,
			`make it a word of its own; for a shell: ["sh", "-c", 'lint "$@"', "sh", "{files}"]`,
		}
	case r.Timeout < 0:
		return &fault{"timeout", "has a negative timeout", "write a number of seconds"}
	case slices.ContainsFunc(r.Paths, func(g string) bool { return !glob.Valid(g) }):
		return &fault{"paths", "has a malformed glob", globCure}
	}
	return nil
}

func hasFilesInside(word string) bool { return word != "{files}" && strings.Contains(word, "{files}") }

func (d Directive) fault() *fault {
	if strings.TrimSpace(d.Find) == "" {
		return &fault{"find", `has no "find"`, "quote the sentence to replace"}
	}
	return nil
}
