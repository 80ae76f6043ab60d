package watch

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"aireadme/internal/command/check"
	"aireadme/internal/store/journal"
)

// A session is a running watcher, and the Listener that hears it.
type session struct {
	*testing.T
	root    string
	heard   chan string
	started bool
}

func (s *session) Record(r journal.Record) { s.heard <- "record " + r.Session }

func (s *session) Checked(changed []string, result check.Result) {
	if !s.started {
		s.heard <- "started"
	}
	s.started = true
	for _, file := range changed {
		s.heard <- file
	}
	for _, f := range result.Findings {
		s.heard <- "found " + filepath.Base(f.File)
	}
}

func newSession(t *testing.T, files ...string) *session {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData", "AIREADME_STATE_DIR"} {
		t.Setenv(name, t.TempDir())
	}
	s := &session{T: t, heard: make(chan string, 100)}
	var err error
	s.root, err = filepath.EvalSymlinks(t.TempDir())
	s.must(err)
	s.must(exec.Command("git", "init", "-q", s.root).Run())
	for _, file := range files {
		s.write(file, "out\n")
	}
	return s
}

func (s *session) start() {
	ctx, stop := context.WithCancel(s.Context())
	done := make(chan error)
	go func() { done <- Run(ctx, s.root, nil, s) }()
	s.Cleanup(func() {
		stop()
		s.must(<-done)
	})
}

func (s *session) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *session) path(name string) string { return filepath.Join(s.root, name) }

func (s *session) write(name, text string) {
	s.must(os.MkdirAll(filepath.Dir(s.path(name)), 0o755))
	s.must(os.WriteFile(s.path(name), []byte(text), 0o644))
}

// expect waits for these words, and fails on any that must never come.
func (s *session) expect(want string) {
	s.Helper()
	for {
		select {
		case got := <-s.heard:
			if got == want {
				return
			}
			if strings.HasPrefix(got, "out/") || strings.Contains(got, "node_modules") || got == "record past" {
				s.Fatalf("heard %q", got)
			}
		case <-time.After(30 * time.Second):
			s.Fatalf("never heard %q", want)
		}
	}
}

func TestFollowsRulesHoweverTheyChange(t *testing.T) {
	s := newSession(t, ".gitignore", "db/ai_readme.md", "out/a")
	s.start()
	s.expect("started")

	for _, text := range []string{"saved by renaming", "and again"} {
		s.write("db/.swap", text)
		s.must(os.Rename(s.path("db/.swap"), s.path("db/ai_readme.md")))
		s.expect("db/ai_readme.md")
	}

	s.write("out/ai_readme.md", "ignored")
	s.write("node_modules/p/ai_readme.md", "a dependency's")
	for _, text := range []string{"in a new directory", "which is now watched"} {
		s.write("a/b/ai_readme.md", text)
		s.expect("a/b/ai_readme.md")
	}

	s.must(os.RemoveAll(s.path("db")))
	s.expect("db/ai_readme.md")

	s.write("AGENTS.md", "not a rule yet")
	s.write(".aireadme.toml", "rules.hard = 'AGENTS.md'")
	s.expect(".aireadme.toml")
	s.expect("AGENTS.md")

	s.write("a/_ai-readme.md", "misspelt, and so no rule")
	s.write("AGENTS.md", "the check after this change finds it")
	s.expect("found _ai-readme.md")
}

func TestFollowsTheLog(t *testing.T) {
	s := newSession(t)
	s.must(journal.Append("", s.root, journal.Record{Time: time.Now(), Session: "past"}))
	s.start()
	s.expect("started")
	for _, id := range []string{"one", "two"} {
		s.must(journal.Append("", s.root, journal.Record{Time: time.Now(), Session: id}))
		s.expect("record " + id)
	}
}

func TestIgnoredDirectoriesAreNotPolled(t *testing.T) {
	s := newSession(t, ".gitignore", "out/a", "node_modules/p/a", "src/a")
	w := watcher{root: s.root, listener: s}
	s.must(w.check())
	for dir, want := range map[string]bool{"src": true, "out": false, "node_modules/p": false} {
		if _, got := w.changeTimes[s.path(dir)]; got != want {
			t.Errorf("%s is polled: %t", dir, got)
		}
	}
}
