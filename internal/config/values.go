package config

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/rule"
	"aireadme/internal/rule/glob"
)

// apply puts what a file sets over c, but for the values that cannot work. It returns the
// part that is kept for each file.
func (c *Config) apply(top *table) Extras {
	c.applyMinVersion(top)
	c.Rules.apply(top.below("rules"))

	guard := top.below("guard")
	if secrets := guard.globs("secrets"); len(secrets) > 0 {
		c.Secrets = append(slices.Clip(c.Secrets), secrets)
	}
	c.Base = get(guard, "base", c.Base)
	c.Stubs = get(guard, "stubs", false) || c.Stubs

	memory := top.below("memory")
	c.Memory.AskLessons = get(memory, "ask_lessons", c.Memory.AskLessons)
	c.Memory.Checkpoint = get(memory, "checkpoint", c.Memory.Checkpoint)

	mod := top.below("mod")
	return Extras{
		Rewrite:   entries(top, "rewrite", readRewrite),
		Run:       entries(top, "run", readRun),
		Directive: entries(top, "directive", readDirective),
		Mod: Mod{
			Model: get(mod, "model", ""), Secretary: get(mod, "secretary", false),
			Corrector: get(mod, "corrector", false), StubJudge: get(mod, "stub_judge", false),
		},
	}
}

func (r *Rules) apply(t *table) {
	r.InheritHard = get(t, "inherit_hard", r.InheritHard)
	r.Observe = get(t, "observe", r.Observe)
	switch hold := get(t, "hold", r.Hold); hold {
	case HoldHard, HoldAll, HoldOff, r.Hold:
		r.Hold = hold
	default:
		t.reject("hold", fmt.Sprintf("is %q", hold), `write "hard", "all" or "off"`)
	}
	if tokens := get(t, "refresh_tokens", int64(r.RefreshTokens)); tokens >= 0 {
		r.RefreshTokens = int(tokens)
	} else {
		t.reject("refresh_tokens", "is negative", "write a number of tokens, or 0 to deliver on every touch")
	}
	isRuleName := func(name string) bool { return isLocal(strings.TrimPrefix(name, "/")) && rule.IsMarkdown(name) }
	r.setNames(&r.Soft, rule.Soft, t.keep("soft", t.paths("soft"), isRuleName, nameCure))
	r.setNames(&r.Hard, rule.Hard, t.keep("hard", t.paths("hard"), isRuleName, nameCure))
	if folders := t.keep("import", t.paths("import"), isLocal, folderCure); folders != nil {
		r.Import = folders
	}
	if globs := t.globs("exclude"); globs != nil {
		r.Exclude = globs
	}
}

// CanName reports whether a list can hold a file's path as it is.
func CanName(file string) bool {
	return isLocal(file) && cleaned(file) == file && slices.Equal(glob.Split(file), []string{file})
}

const folderCure = `name a folder in the project, such as ".cursor/rules", with no glob`
const nameCure = `name a Markdown file, such as "AGENTS.md", with no glob or ".."`
const globCure = `write a list of globs, such as [".env", "*.pem"], with their brackets and braces closed`

func isLocal(name string) bool {
	return filepath.IsLocal(name) && name != "." && !strings.ContainsAny(name, "*?")
}

// globs returns the sound globs of a list. Exceptions alone would select every other
// path, and so make a secret or a dependency of the whole project.
func (t *table) globs(key string) glob.Set {
	globs := t.keep(key, t.list(key), isOneGlob, globCure)
	selects := func(g string) bool { return !strings.HasPrefix(g, "!") }
	if len(globs) == 0 || slices.ContainsFunc(globs, selects) {
		return globs
	}
	t.reject(key, "has only exceptions, and is ignored",
		`a "!" takes files out of its own list alone, so add the globs that it is an exception to, or "*"`)
	return nil
}

// isOneGlob turns away what is well-formed but surely meant otherwise: several
// globs with only spaces or semicolons between them, or a regular expression.
func isOneGlob(g string) bool {
	isSeveral := strings.Contains(g, ";") || strings.Contains(g, " .") || strings.Contains(g, " *.")
	isExpression := strings.HasPrefix(g, "^") || strings.HasSuffix(g, "$")
	return glob.Valid(g) && !isSeveral && !isExpression
}

// paths returns a list of paths, each spelled in one way.
func (t *table) paths(key string) []string {
	names := t.list(key)
	for i, name := range names {
		names[i] = cleaned(name)
	}
	return names
}

func cleaned(name string) string {
	// The slash is set aside, or "/../AGENTS.md" would pass for "/AGENTS.md".
	name = strings.ReplaceAll(name, `\`, "/")
	rel := strings.TrimPrefix(name, "/")
	return strings.TrimSuffix(name, rel) + path.Clean(rel)
}

// keep returns the valid items of a list, and reports the others.
func (t *table) keep(key string, list []string, valid func(string) bool, cure string) []string {
	return slices.DeleteFunc(list, func(item string) bool {
		if valid(item) {
			return false
		}
		t.reject(key, fmt.Sprintf("cannot use %q", item), cure)
		return true
	})
}

// A fault is what is wrong with one entry of a list of tables.
type fault struct{ key, message, cure string }

// entries reads a list of tables, and leaves out those that cannot work.
func entries[T any](top *table, name string, read func(*table) (T, *fault)) (kept []T) {
	for i, values := range getItems[map[string]any](top, name, "write [["+name+"]], with double brackets") {
		t := top.newTable(name+".", i, values)
		earlier := len(t.problems)
		switch entry, f := read(t); {
		case len(t.problems) > earlier: // without the mistyped value it would do something else
		case f != nil:
			t.fail(t.lineOf(f.key), fmt.Sprintf("this [[%s]] %s, and is ignored", name, f.message), f.cure)
		default:
			kept = append(kept, entry)
		}
	}
	return kept
}

func readRewrite(t *table) (Rewrite, *fault) {
	r := Rewrite{From: get(t, "from", ""), To: get(t, "to", ""), Hint: get(t, "hint", "")}
	switch {
	case strings.TrimSpace(r.From) == "":
		return r, &fault{"from", `has no "from"`, `name the command to correct: from = "python"`}
	case strings.TrimSpace(r.To+r.Hint) == "":
		return r, &fault{"to", `has neither "to" nor "hint"`, "add the command to run instead, or advice"}
	}
	return r, nil
}

func readRun(t *table) (Run, *fault) {
	const commandCure = `list its words: command = ["eslint", "{files}"]`
	r := Run{
		When: cmp.Or(get(t, "when", ""), WhenWrite), Paths: t.list("paths"),
		Command: getItems[string](t, "command", commandCure), Timeout: int(get(t, "timeout", int64(0))),
	}
	switch {
	case r.When != WhenWrite && r.When != WhenStop:
		return r, &fault{"when", fmt.Sprintf("has when = %q", r.When), `write "write" or "stop"`}
	case len(r.Command) == 0 || r.Command[0] == "":
		return r, &fault{"command", "has no command", commandCure}
	case slices.ContainsFunc(r.Command, hasFilesInside):
		return r, &fault{
			"command", `has "{files}" inside a word`,
			`make it a word of its own; for a shell: ["sh", "-c", 'lint "$@"', "sh", "{files}"]`,
		}
	case r.Timeout < 0:
		return r, &fault{"timeout", "has a negative timeout", "write a number of seconds"}
	case slices.ContainsFunc(r.Paths, func(g string) bool { return !glob.Valid(g) }):
		return r, &fault{"paths", "has a malformed glob", globCure}
	}
	return r, nil
}

func hasFilesInside(word string) bool { return word != "{files}" && strings.Contains(word, "{files}") }

func readDirective(t *table) (Directive, *fault) {
	d := Directive{Find: get(t, "find", ""), Replace: get(t, "replace", "")}
	if strings.TrimSpace(d.Find) == "" {
		return d, &fault{"find", `has no "find"`, "quote the sentence to replace"}
	}
	return d, nil
}
