package scan

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aireadme/internal/walk"
)

func project(t *testing.T, files map[string]string) *walk.Project {
	t.Helper()
	home, root := t.TempDir(), t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, home)
	}
	for name, text := range files {
		write(t, filepath.Join(root, name), text)
	}
	return walk.New(root).Project(root)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func listed(tree *Tree) (names []string) {
	for _, d := range tree.Dirs {
		for _, e := range d.Entries {
			if !e.IsDir() && !d.Ignores(e) {
				names = append(names, path.Join(d.Rel, e.Name()))
			}
		}
	}
	slices.Sort(names)
	return names
}

func TestWhatIsListed(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"without git": {
			map[string]string{".gitignore": "*.log", "a.log": ""},
			".gitignore a.log",
		},
		"dependencies": {
			map[string]string{"vendor/list": "", "vendor/p/a": "", "w/node_modules/p/a": ""},
			"vendor/list",
		},
		"a submodule": {
			map[string]string{".git/HEAD": "", "sub/.git": "gitdir: ../.git/modules/sub\n", "sub/a": ""},
			"sub/a",
		},
		"a worktree": {
			map[string]string{".git/HEAD": "", "a": "", "w/.git": "gitdir: ../.git/worktrees/w\n", "w/a": ""},
			"a",
		},
	} {
		t.Run(name, func(t *testing.T) {
			if got := strings.Join(listed(Project(project(t, c.files))), " "); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestRules(t *testing.T) {
	p := project(t, map[string]string{
		".aireadme.toml":      "[rules]\nimport = ['.cursor/rules']\nhard = ['CLAUDE.md', '.claude/CLAUDE.md']",
		".gitignore":          ".cursor\nout",
		".cursor/rules/a.mdc": "a", ".claude/CLAUDE.md": "b", "db/ai_readme.md": "",
		"out/CLAUDE.md": "c", "vendor/p/CLAUDE.md": "d",
	})
	runGit(t, p.Root, "", "init", "-q")
	var got []string
	rules, _ := Project(p).Rules()
	for _, r := range rules {
		got = append(got, r.Path)
	}
	if want := []string{".claude/CLAUDE.md", ".cursor/rules/a.mdc", "db/ai_readme.md"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAbsentFilesAreListed(t *testing.T) {
	p := project(t, map[string]string{"a/here": ""})
	absent := walk.Overlay{}
	for _, name := range []string{"a/gone", "a/here", "b/c/d/gone", "b/gone", "b/c/gone", "vendor/p/gone"} {
		absent[filepath.Join(p.Root, name)] = walk.Version{Exists: true}
	}
	tree := ProjectWith(p, absent)
	if got := strings.Join(listed(tree), " "); got != "a/gone a/here b/c/d/gone b/c/gone b/gone" {
		t.Errorf("got %q", got)
	}
	for _, d := range tree.Dirs {
		if d.Err != nil {
			t.Error(d.Err)
		}
	}
}
