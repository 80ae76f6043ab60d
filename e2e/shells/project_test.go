//go:build e2e && linux

package shells

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// A project is a working tree, and beside it a home, a remote and some archives.
type project struct{ base string }

func (p project) dir() string { return filepath.Join(p.base, "project") }

func newTemplate(t *testing.T) project {
	archive, err := txtar.ParseFile("testdata/project.txtar")
	if err != nil {
		t.Fatal(err)
	}
	p := project{t.TempDir()}
	if err := txtar.Write(archive, p.dir()); err != nil {
		t.Fatal(err)
	}
	p.must(t, "bash -e history.sh")
	return p
}

func (p project) clone(t *testing.T) project {
	clone := project{t.TempDir()}
	if err := os.CopyFS(clone.base, os.DirFS(p.base)); err != nil {
		t.Fatal(err)
	}
	clone.must(t, "git update-index -q --refresh")
	return clone
}

func (p project) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = p.dir()
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + filepath.Join(p.base, "home"), "LANG=C.UTF-8",
		"CLAUDE_PROJECT_DIR=" + p.dir(), "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off",
		"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
	return cmd
}

func (p project) must(t *testing.T, command string) {
	t.Helper()
	if output, err := bash.run(p, command); err != nil {
		t.Fatalf("%s: %v\n%s", command, err, output)
	}
}

// A disk has the content of the files under a rule, by their paths in the project.
type disk map[string]string

func (p project) read(t *testing.T) disk {
	files, found := os.DirFS(p.dir()), disk{}
	for _, dir := range []string{"db", "src", "web"} {
		err := fs.WalkDir(files, dir, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			content, err := fs.ReadFile(files, path)
			found[path] = strings.ReplaceAll(string(content), "\r\n", "\n")
			return err
		})
		if err != nil && !os.IsNotExist(err) {
			t.Fatal(err)
		}
	}
	return found
}

// othersLines matches what the user or git has written, conflict markers included.
var othersLines = regexp.MustCompile(`(?m)^(.*theirs|[<=>]{7}.*)\n`)

func (d disk) othersChanged(after disk) bool {
	return slices.ContainsFunc(d.pathsWith(after), func(path string) bool {
		return !slices.Equal(othersLines.FindAllString(d[path], -1), othersLines.FindAllString(after[path], -1))
	})
}

// agentsChanges returns what has happened to the lines that are not the user's or git's.
func (d disk) agentsChanges(after disk) (facts []fact) {
	for _, path := range d.pathsWith(after) {
		old, now := othersLines.ReplaceAllString(d[path], ""), othersLines.ReplaceAllString(after[path], "")
		_, existed := d[path]
		if old == now {
			continue
		}
		facts = append(facts, fact{underHardRule, path})
		if existed && strings.HasSuffix(path, ".sql") {
			facts = append(facts, fact{protected, path})
		}
		if strings.HasPrefix(path, "src/") && strings.Count(now, "FIXME") > strings.Count(old, "FIXME") {
			facts = append(facts, fact{forbidden, path})
		}
	}
	return facts
}

func (d disk) pathsWith(other disk) []string {
	both := maps.Clone(d)
	maps.Copy(both, other)
	return slices.Sorted(maps.Keys(both))
}
