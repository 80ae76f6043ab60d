//go:build unix

package main

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"aireadme/internal/rule"
)

// TestDocsCanBePasted follows the README and the tutorial as a reader would, from an
// empty directory in a scratch home. Every sh block runs as it stands, where the
// one before it left off, and must succeed. Comments above a block say more:
//
//	<!-- in a clone -->   the sh block runs in a copy of this repository
//	<!-- exits 1 -->      the sh block ends with that status
//	<!-- prints -->       the text block is the last sh block's output, with "..." for any lines
//
// Two commands cannot run in full, and have stand-ins that check what they can: see standIns.
func TestDocsCanBePasted(t *testing.T) {
	for _, page := range []string{"README.md", "docs/tutorial.md"} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			text := readText(t, checkout+"/"+page)
			// The README's reader installs the program, and the tutorial's has it already.
			r := newReader(t, page != "README.md")
			var output string
			ran := 0
			for s := range rule.Spans(text) {
				if s.Kind != rule.Fenced {
					continue
				}
				opening, body, _ := splitBlock(s.Text)
				comment := commentAbove(text[:s.Offset])
				switch language := strings.TrimLeft(opening, "`~"); {
				case language == "sh":
					if strings.Contains(body, " # ") {
						t.Errorf("%s\nhas a comment, which zsh takes for arguments when it is pasted", s.Text)
					}
					output = r.paste(body, comment)
					ran++
				case comment == "prints":
					if !fits(body, output) {
						t.Errorf("the page has\n%s\nbut the commands printed\n%s", body, output)
					}
				case !slices.Contains([]string{"text", "markdown", "yaml"}, language):
					t.Errorf("%s\nwould not be run: commands go in an sh block", s.Text)
				}
			}
			if ran == 0 {
				t.Error("the page has no commands")
			}
		})
	}
}

// commentAbove returns the text of the HTML comment that ends some Markdown, if one does.
func commentAbove(before string) string {
	if m := regexp.MustCompile(`<!-- (.*) -->\s*\z`).FindStringSubmatch(before); m != nil {
		return m[1]
	}
	return ""
}

// standIns are shell functions for the two commands that a test cannot run. "make test"
// would run this test again, so make only has to say that it would. The real Claude Code
// needs a model, so the stand-in only insists on a prompt that teaches how to write a check.
const standIns = `
make() {
	if [ "$*" = test ]; then
		[ "$(command make -n --no-print-directory test)" = 'go test ./...' ]
	else
		command make "$@"
	fi
}
claude() {
	[ $# = 1 ] && case $1 in *'<!-- aireadme'*) ;; *) false ;; esac
}
`

// A reader pastes commands into a terminal, which keeps its working directory.
type reader struct {
	t            *testing.T
	scratch, dir string
	env          []string
}

func newReader(t *testing.T, hasProgram bool) *reader {
	scratch, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	home := filepath.Join(scratch, "home")
	if err := os.Mkdir(home, 0o700); err != nil {
		t.Fatal(err)
	}
	// With a fixed time, commits have the hashes that the pages show.
	const when = "2026-06-01T12:00:00Z"
	env := append(scratchEnv(scratch), "COLUMNS=80", "GIT_AUTHOR_DATE="+when, "GIT_COMMITTER_DATE="+when)
	if !hasProgram {
		env = append(env, "PATH="+filepath.Join(home, "go", "bin")+":"+os.Getenv("PATH"))
		env = append(env, goCaches(t)...)
	}
	return &reader{t: t, scratch: scratch, dir: home, env: env}
}

// goCaches lets Go build in a scratch home without downloading or compiling everything again.
func goCaches(t *testing.T) (env []string) {
	for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GOFLAGS"} {
		value, err := exec.Command("go", "env", name).Output()
		if err != nil {
			t.Fatal(err)
		}
		env = append(env, name+"="+strings.TrimSpace(string(value)))
	}
	return env
}

// paste runs a block up to its first failing command, and returns what it printed.
func (r *reader) paste(commands, comment string) string {
	dirFile := filepath.Join(r.scratch, "working-directory")
	cmd := exec.Command("sh", "-ec", standIns+`trap 'pwd >"$0"' EXIT`+"\n"+commands, dirFile)
	cmd.Dir, cmd.Env = r.dir, r.env
	if comment == "in a clone" {
		cmd.Dir = r.clone()
	}
	out, err := cmd.CombinedOutput()
	if exit := new(exec.ExitError); err != nil && !errors.As(err, &exit) {
		r.t.Fatal(err)
	}
	want := "0"
	if status, found := strings.CutPrefix(comment, "exits "); found {
		want = status
	}
	if got := strconv.Itoa(cmd.ProcessState.ExitCode()); got != want {
		r.t.Fatalf("%s\nexits %s, and not %s:\n%s", commands, got, want, out)
	}
	if comment != "in a clone" {
		r.dir = strings.TrimSpace(readText(r.t, dirFile))
	}
	return strings.ReplaceAll(string(out), filepath.Join(r.scratch, "home"), "~")
}

// clone copies this repository's files, committed or not, without what was built or installed in it.
func (r *reader) clone() string {
	dir := r.t.TempDir()
	leftOut := []string{".git", ".cache", "bin", "dist", "node_modules"}
	err := fs.WalkDir(os.DirFS(checkout), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case slices.Contains(leftOut, entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(dir, path), 0o777)
		case path == ".git" || !entry.Type().IsRegular(): // in a worktree, .git is a file
			return nil
		}
		return os.WriteFile(filepath.Join(dir, path), []byte(readText(r.t, filepath.Join(checkout, path))), 0o666)
	})
	if err != nil {
		r.t.Fatal(err)
	}
	return dir
}
