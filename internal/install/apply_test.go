package install

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// describeDir returns the names, modes and contents in a directory.
func describeDir(t *testing.T, dir string) string {
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, entry := range entries {
		info, _ := entry.Info()
		content, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		lines = append(lines, entry.Name()+" "+info.Mode().String()+" "+string(content))
	}
	return strings.Join(lines, "\n")
}

func TestFailureTakesEveryKindOfChangeBack(t *testing.T) {
	dir := t.TempDir()
	path := func(name string) string { return filepath.Join(dir, name) }
	for _, name := range []string{"Stop", "updated", "deleted", "idle", "theirs"} {
		if err := os.WriteFile(path(name), []byte("mine"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	before := describeDir(t, dir)
	first := Plan{places: []Place{{Base: dir, Rel: "new/deep"}}, Changes: []Change{
		{Action: Move, Path: path("Stop"), To: path("Stop-own")},
		{Action: Create, Path: path("Stop"), New: "ours", executable: true},
		{Action: Create, Path: path("new/deep/file"), New: "ours"},
		{Action: Update, Path: path("updated"), Old: "mine", New: "ours"},
		{Action: Delete, Path: path("deleted"), Old: "mine"},
	}}
	// Another program has written the file since each of these was planned.
	for _, overtaken := range []Change{
		{Action: Create, Path: path("theirs"), New: "ours"},
		{Action: Update, Path: path("theirs"), Old: "earlier", New: "ours"},
		{Action: Delete, Path: path("theirs"), Old: "earlier"},
		{Action: Move, Path: path("idle"), To: path("theirs")},
	} {
		err := Plan{places: first.places, Changes: append(first.Changes, overtaken)}.Apply()
		if after := describeDir(t, dir); err == nil || after != before {
			t.Fatalf("%+v: the error is %v, and the files are\n%s", overtaken, err, after)
		}
	}
}
