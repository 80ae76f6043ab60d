//go:build e2e && unix

// Package packaging tests what ships beside the binary, with the outside
// programs that read it: npm, pnpm, uv, pwsh, pre-commit, actionlint, git and
// make. A missing one fails the test.
package packaging

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"aireadme/internal/hooktest"
)

const rule = "Never edit a shipped migration."

var checkout, binary string

func TestMain(m *testing.M) {
	checkout, _ = filepath.Abs("../..")
	hooktest.Main(m, &binary)
}

// A project is a scratch directory, and the environment of what runs in it.
type project struct {
	t   *testing.T
	dir string
	env []string
}

// newProject returns a repository with one hard rule, for a user with a
// scratch home who keeps this user's Go settings and caches.
func newProject(t *testing.T) *project {
	t.Helper()
	if err := hooktest.DependOnSources(); err != nil {
		t.Fatal(err)
	}
	p := &project{t: t, dir: t.TempDir(), env: os.Environ()}
	names := []string{"GOCACHE", "GOMODCACHE", "GOENV"}
	for i, value := range strings.Split(p.must("go", append([]string{"env"}, names...)...), "\n")[:len(names)] {
		p.env = append(p.env, names[i]+"="+value)
	}
	home := t.TempDir()
	p.env = append(p.env, "HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home, "XDG_DATA_HOME="+home,
		"AIREADME_STATE_DIR="+t.TempDir(), "CLAUDE_PROJECT_DIR="+p.dir,
		"POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
	p.write("db/_ai_readme_hard.md", "---\nforbid: '(?i)drop table'\n---\n"+rule+" Größe ✓\n")
	p.write("db/é.sql", "select 1;\n")
	p.commit()
	return p
}

func (p *project) write(name, content string) {
	p.t.Helper()
	path := filepath.Join(p.dir, name)
	err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666))
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *project) commit() {
	p.t.Helper()
	p.must("sh", "-c", "git init -q -b main && git add -A && git commit -q -m change")
}

// with returns the project with more environment variables.
func (p *project) with(env ...string) *project {
	return &project{p.t, p.dir, append(p.env[:len(p.env):len(p.env)], env...)}
}

// run returns all that a program printed, and its exit status.
func (p *project) run(stdin []byte, program string, args ...string) (string, int) {
	p.t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env, cmd.Stdin = p.dir, p.env, bytes.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		p.t.Fatalf("%v\nhint: these tests need %s on the PATH", err, program)
	}
	return string(out), cmd.ProcessState.ExitCode()
}

func (p *project) must(program string, args ...string) string {
	p.t.Helper()
	out, status := p.run(nil, program, args...)
	if status != 0 {
		p.t.Fatalf("%s %q exits %d:\n%s", program, args, status, out)
	}
	return out
}

// source returns a repository that holds the checkout's files as they now read.
func source(t *testing.T) string {
	t.Helper()
	p := newProject(t)
	p.must("sh", "-c", `rm -r db && (cd "$0" && git ls-files -z -co --exclude-standard `+
		`| tar -c --null -T - -f -) | tar -x -f -`, checkout)
	p.commit()
	return p.dir
}

func TestWorkflows(t *testing.T) {
	p := newProject(t)
	p.dir = checkout
	p.must("actionlint")
}

func TestMakeInstall(t *testing.T) {
	clone, bin := filepath.Join(t.TempDir(), "clone"), t.TempDir()
	p := newProject(t).with("GOBIN="+bin, "PATH="+bin+":/usr/bin:/bin:"+os.Getenv("PATH"))
	p.must("git", "clone", "-q", "file://"+source(t), clone)
	p.must("make", "-C", clone, "install")
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	installed := filepath.Join(bin, "aireadme")
	p.must(installed, "init", "--host", "cline,claude")
	p.expectRule(p.shell("sh", p.claudeEntry("PreToolUse"), p.writeEvent()))
	// An editor has the PATH of the login shell, so doctor asks that too.
	p.must("sh", "-c", `echo "PATH=$0:\$PATH" > "$HOME/.profile"`, bin)
	p.with("SHELL=/bin/sh").must(installed, "doctor")
	if out, _ := p.run(p.readEvent(), "./.clinerules/hooks/PostToolUse"); !strings.Contains(out, rule) {
		t.Errorf("the hook answers %q", out)
	}
}
