package walk

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

type cacheInMemory map[string]string

func (c cacheInMemory) Load(key string) string { return c[key] }
func (c cacheInMemory) Save(key, text string) error {
	c[key] = text
	return nil
}

func TestCachedMetadataChangeNoChain(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	root, cache := t.TempDir(), cacheInMemory{}
	put := func(name, text string) {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	putRule := func(n int, frontMatter string) {
		text := strings.Repeat(fmt.Sprintf("Rule %d.\n", n), 100)
		put(fmt.Sprintf(".cursor/rules/%d.mdc", n), "---\n"+frontMatter+"\n---\n"+text)
	}
	// chain describes what governs a file, and counts the rules that were not opened.
	chain := func(f *Finder, file string) (described string, unopened int) {
		c := f.Chain(filepath.Join(root, file))
		for _, r := range c.Along {
			described += fmt.Sprintln(r.Path, r.Kind, r.Imported, r.Manual, r.Inherit, r.Paths, len(r.Enforced))
			if r.IsUnread() {
				unopened++
			}
			described += fmt.Sprintln(r.Hash(), r.Bytes(), r.Chars())
			for part := range r.Parts() {
				described += fmt.Sprintln(part.Name(), part.Paths, part.Inherit, part.Terms())
				described += part.Content().Description
				for _, v := range part.Enforced {
					described += fmt.Sprintln(
						v.Key.Name,
						v.Line,
						v.Text,
						v.Message,
						v.Pattern.Match([]string{"go", "a b"}, false),
						v.Expression != nil && v.Expression.Matches("Drop \"it\""),
					)
				}
			}
		}
		for _, r := range c.Rules {
			described += r.Path + r.Summary() + r.Whole()
		}
		return described, unopened
	}
	expect := func(file string, wantUnopened int) {
		t.Helper()
		cached := New(root)
		cached.UseCache(cache)
		got, unopened := chain(cached, file)
		if want, _ := chain(New(root), file); got != want || unopened != wantUnopened {
			t.Errorf("%s: %d rules unopened, want %d\n got %s\nwant %s", file, unopened, wantUnopened, got, want)
		}
	}

	put(".git/HEAD", "")
	put(".aireadme.toml", `rules.import = [".cursor/rules"]`)
	for n := range 40 {
		putRule(n, fmt.Sprintf("globs: s%d/**, !*.txt", n))
	}
	putRule(40, "description: Only on request")
	putRule(41, "globs: *.c\ninherit: false")
	put("s7/_ai_readme_hard.md", strings.Repeat("Zoë 😀 says so.\n", 1000)+`
- One. <!-- aireadme forbid: '(?i)drop "|x\ty' # keep it -->
- Two.
  <!-- aireadme
  paths: "*.go, !gen"
  inherit: false
  enforce: warn
  if_new: true
  forbid_commands: go 'a b' !-x
  protect: "*.sql"
  -->`)
	put("s7/_ai_readme.md", "../notes.md") // a link that git has checked out as text
	put("notes.md", "See @more.md")
	put("more.md", "---\ndescription: More\n---\nThere is more.")
	time.Sleep(settleTime + 100*time.Millisecond)
	expect("a.go", 0)
	expect("a.go", 42)
	expect("s7/a.go", 42)
	expect("s7/a.go", 44)

	// A change counts at once, also one that keeps the size, and is not cached while it is fresh.
	putRule(1, "globs: s7/**, !*.txt")
	putRule(2, "globs: s2/**\nforbid: x")
	expect("s7/a.go", 42)
	putRule(1, "globs: s8/**, !*.txt")
	expect("s7/a.go", 42)

	// The same file may mean something else under another configuration.
	put(".aireadme.toml", "[rules]\nimport = ['.cursor/rules']\ninherit_hard = false")
	expect("s7/deep/a.go", 40)

	// A cache that has lost its end loses its last rule.
	for key, text := range cache {
		cache[key] = text[:strings.Index(text, "\x00")+3]
	}
	expect("a.go", 0)
}
