//go:build unix

package runner

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestRun(t *testing.T) {
	sh := func(script string) []string { return []string{"sh", "-c", script, "sh", Placeholder} }
	for _, c := range []struct {
		name    string
		command []string
		want    Result
	}{
		{"success is silent", sh("echo fine"), Result{}},
		{"both streams", sh("echo out; echo err >&2; exit 3"), Result{"exit status 3", "out\nerr"}},
		{"names stay arguments", sh(`printf '<%s>' "$@"; false`),
			Result{"exit status 1", "<./-rf><./a b;$(c)>"}},
		{"no input", sh("cat; false"), Result{"exit status 1", ""}},
		{"no colour", sh(`printf '\033[31mred\033[0m\r\n\377'; false`), Result{"exit status 1", "red\n?"}},
		{"long output", sh("printf start; head -c 999992 /dev/zero | tr '\\0' x; printf end; false"), Result{
			"exit status 1",
			"start" + strings.Repeat("x", 15) + "\n[999960 bytes left out]\n" + strings.Repeat("x", 17) + "end",
		}},
		{"a child that stays", sh("sleep 3 &"), Result{}},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := Run(Job{
				Command: c.command, Dir: t.TempDir(), Files: []string{"-rf", "a b;$(c)"},
				Timeout: time.Minute, OutputMax: 40,
			})
			if got != c.want || err != nil {
				t.Errorf("got %+v, %v, want %+v", got, err, c.want)
			}
		})
	}
}

func TestAMissingProgramIsAnError(t *testing.T) {
	_, err := Run(Job{Command: []string{"./missing"}, Dir: t.TempDir(), Timeout: time.Minute})
	if !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

// The grandchild holds a pipe open, so the pipe ends only when it does.
func TestTimeoutEndsTheGroup(t *testing.T) {
	dir := t.TempDir()
	if err := syscall.Mkfifo(filepath.Join(dir, "pipe"), 0o600); err != nil {
		t.Fatal(err)
	}
	heard := make(chan string)
	go func() {
		pipe, _ := os.Open(filepath.Join(dir, "pipe"))
		defer pipe.Close()
		text, _ := io.ReadAll(pipe)
		heard <- string(text)
	}()
	script := "(echo started; sleep 20; echo survived) > pipe & echo waiting; wait"
	got, err := Run(Job{Command: []string{"sh", "-c", script}, Dir: dir, Timeout: 2 * time.Second, OutputMax: 100})
	if want := (Result{"no result after 2 s", "waiting"}); got != want || err != nil {
		t.Errorf("got %+v, %v, want %+v", got, err, want)
	}
	if text := <-heard; text != "started\n" {
		t.Errorf("the grandchild said %q", text)
	}
}

func TestCommandLines(t *testing.T) {
	got := commandLines([]string{"lint", Placeholder, "-q"}, []string{"a", "b", "c"}, 10)
	if want := [][]string{{"lint", "./a", "./b", "-q"}, {"lint", "./c", "-q"}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
