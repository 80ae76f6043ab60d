package keys_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
)

func parse(t *testing.T, frontMatter string) keys.Values {
	r := rule.Parse("/r.md", "---\ndescription: d\n"+frontMatter+"\n---\n")
	if r.Problems != nil {
		t.Fatal(r.Problems)
	}
	return r.Enforced
}

// What every key must have, so that a new one cannot be half done.
func TestEveryKeyIsStatedShownGuardedAndDocumented(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/keys.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, key := range keys.All() {
		t.Run(key.Name, func(t *testing.T) {
			values := parse(t, key.Name+": sample # the message")
			for _, lines := range [][]string{values.Statements(), values.Descriptions(true)} {
				if text := strings.Join(lines, "\n"); !strings.Contains(text, "sample") ||
					!strings.HasSuffix(text, " the message") {
					t.Errorf("it is put as %q", text)
				}
			}
			without, with := parse(t, "forbid: other"), parse(t, "forbid: other\n"+key.Name+": sample")
			if keys.Lost(with, with) != "" || (keys.Lost(with, without) == "") == (keys.Lost(without, with) == "") {
				t.Error("either to add it or to drop it must enforce less")
			}
			if !strings.Contains(string(manual), "| `"+key.Name+"` |") {
				t.Error("docs/keys.md has no row for it")
			}
		})
	}
}

func TestLost(t *testing.T) {
	for _, c := range []struct {
		was, is string
		weaker  bool
	}{
		{"forbid: a", "forbid: a # a new message", false},
		{"forbid: ab", "forbid: ab|cd", false},
		{"forbid: ab|cd", "forbid: ['cd', 'ab']", false},
		{"forbid: ab|cd", "forbid: ab", true},
		{"forbid_code: a", "forbid: a", false},
		{"forbid: a", "forbid_code: a", true},
		{"forbid: a\nunless: ok|fine", "forbid: a\nunless: ok", false},
		{"forbid: a\nunless: ok", "forbid: a\nunless: ok|fine", true},
		{"protect: a", "protect: a\nforbid: b\nunless: ok", false},
		{"require: ab|cd", "require: ['ab', 'ef']", false},
		{"require: ab", "require: ab|cd", true},
		{"changes_with: a, b", "changes_with: a", false},
		{"changes_with: a", "changes_with: a, b", true},
		{"no_new: a", "no_new: a, b", false},
		{"no_edit: a", "no_edit: a, !a/b", true},
		{"protect: a", "no_edit: a", true},
	} {
		if lost := keys.Lost(parse(t, c.was), parse(t, c.is)); (lost != "") != c.weaker {
			t.Errorf("from %q to %q, it says %q", c.was, c.is, lost)
		}
	}
}

func TestChangesWith(t *testing.T) {
	for _, c := range []struct {
		name, globs, file, other string
		owes                     string
	}{
		{"its own companion", "%.test.ts", "src/a.ts", "src/a.test.ts", ""},
		{"another file's", "%.test.ts", "src/a.ts", "src/b.test.ts", "src/a.test.ts"},
		{"the same name, further down", "%.test.ts", "a.ts", "src/a.test.ts", "a.test.ts"},
		{"a companion itself", "%.test.ts", "src/deep/a.test.ts", "", ""},
		{"a companion at the top", "%.test.ts", "a.test.ts", "", ""},
		{"in a parallel tree", "tests/%_test.py", "pkg/a.py", "tests/pkg/a_test.py", ""},
		{"a companion in that tree", "tests/%_test.py", "tests/pkg/a_test.py", "", ""},
		{"any one of several", "%.test.ts, %.spec.ts", "a.ts", "a.spec.ts", ""},
		{"a name that looks like a glob", "%.test.ts", "[id]/{a}*.ts", "[id]/{a}*.test.ts", ""},
		{"and is not taken for one", "%.test.ts", "[ab].ts", "a.test.ts", "[ab].test.ts"},
		{"no extension", "%.md", "v1.0/.env", "v1.0/.env.md", ""},
		{"a fixed name", "CHANGELOG.md", "a.ts", "CHANGELOG.md", ""},
		{"above the rule, unasked", "CHANGELOG.md", "a.ts", "../CHANGELOG.md", "CHANGELOG.md"},
		{"above the rule, as asked", "../CHANGELOG.md", "a.ts", "../CHANGELOG.md", ""},
		{"one that is left out", "docs, !docs/old", "a.ts", "docs/old/a.md", "docs, !docs/old"},
	} {
		t.Run(c.name, func(t *testing.T) {
			changed := slices.DeleteFunc([]string{c.file, c.other}, func(path string) bool { return path == "" })
			change := keys.Change{Path: c.file, Existed: true, Exists: true, Changed: changed}
			if owes := parse(t, "changes_with: "+c.globs).Unmet(change).String(); owes != c.owes {
				t.Errorf("it owes %q, want %q", owes, c.owes)
			}
		})
	}
}
