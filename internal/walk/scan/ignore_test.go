package scan

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

// runGit returns the NUL-terminated items that git prints.
func runGit(t *testing.T, dir, stdin string, args ...string) []string {
	t.Helper()
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(stdin)
	out, err := cmd.Output()
	if err != nil && cmd.ProcessState.ExitCode() != 1 { // check-ignore exits 1 if nothing is ignored
		t.Fatalf("git %q: %v", args, err)
	}
	return strings.FieldsFunc(string(out), func(c rune) bool { return c == 0 })
}

func pick(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

// randomName returns a part of a pattern between slashes. Two stars never touch
// other text, since releases of git differ on what that means.
func randomName(random *rand.Rand) string {
	if random.IntN(3) > 0 {
		return pick(random, "a", "b", "c", "A", "Icon", "*", "**", "***", "*.log", "X.*",
			"?", "??", "y", "{y}", `\#z`, `\!z`)
	}
	return pick(random, "", "x", "v", "*", `\y`, `\Y`) +
		pick(random, "[xy]", "[!x]", "[^a-c]", "[A-Z]", "[Y]", "[z-a]", "[]y]", "[y-]", `[\]]`, "[a-c-y]",
			"[/y]", "[y", "?",
			"[[:digit:]]", "[[:upper:]]", "[![:alpha:]]", "[[:punct:]y]", "[[:space:]]", "[[:wrong:]]", "[[:y]", `\ `) +
		pick(random, "", "", "*", ".go")
}

func randomList(random *rand.Rand) string {
	list := pick(random, "", "", "", "\ufeff")
	for range random.IntN(4) {
		list += pick(random, "", "", "", "", "!", "!", "#", " ") + pick(random, "", "", "", "/") + randomName(random)
		for range random.IntN(5) - 2 {
			list += "/" + randomName(random)
		}
		list += pick(random, "", "", "", "/")
		list += pick(random, "\n", "\n", "\n", "\r\n", "\r\r\n", "  \n", "\t\n", "\\\n", "\x00y\n")
	}
	return strings.TrimSuffix(list, pick(random, "", "\n"))
}

func TestSkipsWhatGitIgnores(t *testing.T) {
	names := []string{"x.go", "X.LOG", "x.log", "y", "v1", "vY", "{y}", "#z", "!z", "]", "-", "ß", "Y.go"}
	if runtime.GOOS == "linux" {
		names = append(names, "Icon\r", "y ", " y", "y\\")
	} else {
		names = slices.DeleteFunc(names, func(name string) bool { return name == "X.LOG" }) // the disk may ignore case
	}
	files := map[string]string{}
	for _, dir := range []string{"", "a/", "a/b/", "b/", "b/a/", "a/b/c/", "Icon/", "a/C/"} {
		for _, name := range names {
			files[dir+name] = ""
		}
	}
	lists := []string{".gitignore", "a/.gitignore", "a/b/.gitignore", "mine"}
	for _, list := range lists {
		files[list] = ""
	}
	p := project(t, files)
	git := func(args ...string) { runGit(t, p.Root, "", args...) }
	git("init", "-q")
	git("config", "core.excludesFile", "mine")
	git("add", "a/b/c/y", "b/x.go", "Icon/v1", "y")
	all := listed(Project(p))
	if len(all) != len(files) {
		t.Fatalf("with empty lists, %d of %d files are listed", len(all), len(files))
	}

	random := rand.New(rand.NewPCG(1, 2))
	partlyIgnored := 0
	const rounds = 60
	for round := range rounds {
		ignoreCase := round >= rounds/2
		if round%(rounds/2) == 0 {
			git("config", "core.ignoreCase", strconv.FormatBool(ignoreCase))
		}
		var texts []string
		for _, list := range append(lists, ".git/info/exclude") {
			text := randomList(random)
			texts = append(texts, text)
			write(t, filepath.Join(p.Root, list), texts[len(texts)-1])
		}
		ignored := runGit(t, p.Root, strings.Join(all, "\x00"), "check-ignore", "-z", "--stdin")
		tree := Project(p)
		kept := listed(tree)
		for _, file := range all {
			if slices.Contains(kept, file) == slices.Contains(ignored, file) {
				t.Fatalf("with ignoreCase %t and %q, git and the scan differ on %q; git ignores it: %t",
					ignoreCase, texts, file, slices.Contains(ignored, file))
			}
		}
		for _, file := range []string{"a/b/c/x.log", "b/a/y", "a/v1", "Icon/x.go"} {
			if tree.Ignored(filepath.Join(p.Root, file), false) != slices.Contains(ignored, file) {
				t.Fatalf("with %q, Ignored is wrong about %s", texts, file)
			}
		}
		if len(ignored) > 0 && len(kept) > len(all)/4 {
			partlyIgnored++
		}
	}
	if partlyIgnored < rounds/3 {
		t.Errorf("only %d rounds ignored some files and kept many, so the test says little", partlyIgnored)
	}
}

func TestEachRepositoryHasItsOwnListsAndIndex(t *testing.T) {
	p := project(t, map[string]string{
		".gitignore": "out/\n", "out/theirs": "", "out/sub/a": "", "out/sub/b.log": "", "out/sub/c.log": "",
		"out/sub/d.tmp": "", "out/clone/a": "", "linked/a": "", "list": "a",
	})
	sub := filepath.Join(p.Root, "out", "sub")
	runGit(t, p.Root, "", "init", "-q")
	runGit(t, p.Root, "", "init", "-q", "out/clone")
	runGit(t, sub, "", "init", "-q", "--separate-git-dir", filepath.Join(p.Root, ".git", "sub"))
	runGit(t, sub, "", "add", "b.log")
	runGit(t, sub, "", "config", "core.excludesFile", "../../.git/sub/mine")
	runGit(t, p.Root, "", "update-index", "--add", "--cacheinfo", "160000,"+strings.Repeat("1", 40)+",out/sub")
	write(t, filepath.Join(p.Root, ".git", "sub", "info", "exclude"), "*.log")
	write(t, filepath.Join(p.Root, ".git", "sub", "mine"), "*.tmp")
	// Git follows no link to a list. Where links cannot be made, there is no list either.
	_ = os.Symlink("../list", filepath.Join(p.Root, "linked", ".gitignore"))

	tree := Project(p)
	got := slices.DeleteFunc(listed(tree), func(name string) bool { return strings.HasSuffix(name, ".gitignore") })
	if want := []string{"linked/a", "list", "out/sub/a", "out/sub/b.log"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if tree.Skips(sub) || !tree.Skips(filepath.Join(p.Root, "out", "clone")) {
		t.Error("Skips must keep the tracked submodule, and leave out the ignored clone")
	}
}

func TestADirectoryOfIgnoredFilesIsEntered(t *testing.T) {
	p := project(t, map[string]string{".gitignore": "*.md\nout/\n", "a/b/_ai_readme.md": "Mine."})
	runGit(t, p.Root, "", "init", "-q")
	tree := Project(p)
	if rules, _ := tree.Rules(); len(rules) != 1 || !tree.Ignored(rules[0].File, false) {
		t.Errorf("got %d rules, want the one that git ignores", len(rules))
	}
	if !tree.Ignored(filepath.Join(p.Root, "out"), true) || tree.Ignored(filepath.Join(p.Root, "out"), false) {
		t.Error("a path that does not exist must be judged as the kind that it is said to be")
	}
}

func TestGitRunsBesideTheScan(t *testing.T) {
	p := project(t, map[string]string{".gitignore": "out", "out/clone/.git/HEAD": "", "out/a": "", "src/a": ""})
	runGit(t, p.Root, "", "init", "-q")
	tree := &Tree{Project: p}
	tree.readDir = func(dir string) ([]fs.DirEntry, error) {
		if dir == p.Root {
			// Git answers only if it runs while the first directory is being read.
			for wait := time.Now().Add(time.Minute); !tree.isListed(filepath.Join(dir, "out")); {
				if time.Sleep(time.Millisecond); time.Now().After(wait) {
					t.Fatal("git was not asked")
				}
			}
		}
		return os.ReadDir(dir)
	}
	tree.fill(p.Root)
	if got := strings.Join(listed(tree), " "); got != ".gitignore src/a" {
		t.Errorf("got %q", got)
	}
}

func TestLeavesAnIgnoredDirectoryOnceGitHasAnswered(t *testing.T) {
	p := project(t, map[string]string{".gitignore": "target\n", "target/a/b/x": "", "src/x": ""})
	runGit(t, p.Root, "", "init", "-q")
	target := filepath.Join(p.Root, "target")
	tree := &Tree{Project: p}
	tree.readDir = func(dir string) ([]fs.DirEntry, error) {
		for start := time.Now(); dir == target && !tree.isListed(target) && time.Since(start) < time.Minute; {
			time.Sleep(time.Millisecond) // the scan has come here before git's answer
		}
		if filepath.Dir(dir) == target {
			t.Errorf("the scan has gone on into %s", dir)
		}
		return os.ReadDir(dir)
	}
	tree.fill(p.Root)
}
