package shell

import (
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"aireadme/internal/hookio"
	"aireadme/internal/hookio/patch"
)

// anything is the predicted content of a file that changes in an unknown way.
const anything = "\x00"

func snapshot(t *testing.T, root string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() {
			var data []byte
			data, err = os.ReadFile(path)
			files[path] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// predict returns the files that the accesses leave.
func predict(before map[string]string, accesses []hookio.Access) map[string]string {
	after := maps.Clone(before)
	for _, f := range accesses {
		old, isFile := before[f.Path]
		if f.From != "" {
			old, isFile = before[f.From]
		}
		switch {
		case f.Op == hookio.Delete:
			maps.DeleteFunc(after, func(path, _ string) bool { return strings.HasPrefix(path+"/", f.Path+"/") })
		case f.Op != hookio.Write:
		case f.From != "" && !isFile:
			for path, text := range before {
				if rest, ok := strings.CutPrefix(path, f.From+"/"); ok {
					after[f.Path+"/"+rest] = text
				}
			}
		default:
			text, exact := patch.Apply(old, f.Edits)
			after[f.Path] = text
			if !exact || f.From == "" && f.Edits == nil {
				after[f.Path] = anything
			}
		}
	}
	return after
}

func compareWithBash(t *testing.T, command string, incomplete bool) {
	t.Helper()
	compareWithShell(t, Bash, exec.Command("bash", "-c", command), command, incomplete)
}

// A trial is a command that was analysed, and then run in a real shell.
type trial struct {
	opaque                 bool
	before, predicted, got map[string]string
	output                 []byte
}

func try(t *testing.T, dialect Dialect, shell *exec.Cmd, command string) trial {
	t.Helper()
	root := tree(t)
	analysis, err := dialect.Analyze(command, root)
	if err != nil {
		t.Fatalf("%s: %v", command, err)
	}
	before := snapshot(t, root)
	predicted := predict(before, analysis.Files)
	shell.Dir = root
	shell.Env = append(shell.Env, "PATH="+os.Getenv("PATH"), "HOME="+t.TempDir())
	shell.Env = append(shell.Env, "GIT_CEILING_DIRECTORIES="+filepath.Dir(root))
	output, err := shell.CombinedOutput()
	if shell.ProcessState == nil {
		t.Fatal(err)
	}
	return trial{analysis.Opaque, before, predicted, snapshot(t, root), output}
}

// checkOpaque wants a command to be opaque, to change something, and to make every change that is predicted.
func checkOpaque(t *testing.T, dialect Dialect, shell *exec.Cmd, command string) {
	t.Helper()
	r := try(t, dialect, shell, command)
	if !r.opaque || maps.Equal(r.before, r.got) {
		t.Errorf("%s: opaque %v, or the shell changed nothing\n%s", command, r.opaque, r.output)
	}
	for _, files := range []map[string]string{r.before, r.predicted} {
		for path := range files {
			if stays := maps.Equal(only(r.before, path), only(r.predicted, path)); !stays &&
				!strings.Contains(path, "*") && maps.Equal(only(r.before, path), only(r.got, path)) {
				t.Errorf("%s\n%s: a change was predicted, and the shell made none\n%s", command, path, r.output)
			}
		}
	}
}

// only returns the entry of one path, if there is one.
func only(files map[string]string, path string) map[string]string {
	if text, ok := files[path]; ok {
		return map[string]string{path: text}
	}
	return nil
}

// compareWithShell has a real shell run the command, and compares the files that it leaves with the analysis.
func compareWithShell(t *testing.T, dialect Dialect, shell *exec.Cmd, command string, incomplete bool) {
	t.Helper()
	try(t, dialect, shell, command).compare(t, command, incomplete)
}

// compare wants the files to be as predicted. With incomplete, the prediction may leave their content open.
func (r trial) compare(t *testing.T, command string, incomplete bool) {
	t.Helper()
	want, got, output := r.predicted, r.got, r.output
	for path, text := range want {
		actual, exists := got[path]
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			continue
		}
		if !exists || actual != text && (text != anything || !incomplete) {
			t.Errorf("%s\n%s: predicted %q, the shell left %q (exists: %v)\n%s", command, path, text, actual, exists,
				output)
		}
	}
	for path := range got {
		if _, ok := want[path]; !ok {
			t.Errorf("%s\n%s: the shell left it, against the prediction\n%s", command, path, output)
		}
	}
}

func TestChangesAgreeWithBash(t *testing.T) {
	for _, tt := range changeCases {
		t.Run(tt.name, func(t *testing.T) { compareWithBash(t, tt.command, tt.incomplete) })
	}
}

func TestWhatIsNotUnderstoodIsOpaque(t *testing.T) {
	for _, command := range opaqueCases {
		checkOpaque(t, Bash, exec.Command("bash", "-c", command), command)
	}
}

func TestRandomCommandsAgreeWithBash(t *testing.T) {
	for _, command := range randomCommands() {
		compareWithBash(t, command, false)
	}
}

func randomCommands() (commands []string) {
	r := rand.New(rand.NewPCG(3, 4))
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	var command func(depth int) string
	command = func(depth int) string {
		if depth > 0 && r.IntN(3) > 0 {
			x, y := command(depth-1), command(depth-1)
			return pick(
				x+"\n"+y, "( "+x+"\n)\n"+y, "{ "+x+"\n} && "+y, "(cd $R/db/old\n"+x+"\n)\n"+y,
				"for v in p q; do "+x+"\ndone", "if true; then ( "+x+"\n) fi\n"+y,
				"bash -c '"+strings.ReplaceAll(x, "'", `'\''`)+"'\n"+y)
		}
		file := pick("n", "'m n'", `"$v".x`, "${v}y", "./n", "$R/a.txt", "$R/db/../db/2.sql")
		return pick(
			"echo one $v > "+file, "printf '%s\\n' two >> "+file, "echo o | tee -a "+file, "touch "+file,
			"cat > "+file+" <<E\nrm $v\nE\ntrue", "cp $R/db/1.sql "+file, "touch "+file+" && sed -i s/o/0/g "+file,
			"echo t > t && mv t "+file, "rm -f "+file, "cd $R/db", "cd $R", "v="+pick("a", "b"), "echo 'x > y' # > z")
	}
	for range 150 {
		commands = append(commands, "export R=$PWD v=v\n"+command(3))
	}
	return commands
}

// pathWithFailingLint returns a PATH with the programs of proofCases. x exits with $X.
func pathWithFailingLint(t *testing.T) string {
	t.Helper()
	bin := t.TempDir()
	for name, code := range map[string]string{"lint": "exit 1", "commit": "echo committed >&2", "x": "exit $X"} {
		if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+code+"\n"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	return bin + ":" + os.Getenv("PATH")
}

func TestProofsHoldInBash(t *testing.T) { checkProofs(t, "bash") }

// checkProofs wants no claim about lint to be false in a real shell, whichever way the other commands end.
func checkProofs(t *testing.T, shell string) {
	root, path := tree(t), pathWithFailingLint(t)
	r := rand.New(rand.NewPCG(7, 8))
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	var random func(depth int) string
	random = func(depth int) string {
		if depth == 0 {
			return pick("lint", "lint", "commit", "commit", "x", "! lint", "exit 1", "exit", "true", "set -e")
		}
		x, y := random(depth-1), random(r.IntN(depth))
		return pick(x+" && "+y, x+" && "+y, x+" || "+y, x+"; "+y, "( "+x+" ) && "+y, "{ "+x+"; } | { "+y+"; }",
			"if "+x+"; then "+y+"; fi", "! { "+x+"; } || "+y, "set -o pipefail; "+x, "v=$( "+x+" ) && "+y,
			"bash -ec '"+strings.ReplaceAll(x+"; "+y, "'", `'\''`)+"'")
	}
	var commands []string
	for _, tt := range proofCases {
		commands = append(commands, tt.command)
	}
	for range 600 {
		commands = append(commands, random(3))
	}
	for _, command := range commands {
		found, _ := Analyze(command, root)
		proven, _ := proofsOf(found)
		guarded := everyCommitNeedsLint(found)
		if !proven && !guarded {
			continue
		}
		for _, status := range []string{"0", "1"} {
			run := exec.Command(shell, "-c", command)
			run.Dir, run.Env = root, []string{"PATH=" + path, "HOME=" + root, "X=" + status}
			output, err := run.CombinedOutput()
			if run.ProcessState == nil {
				t.Fatal(err)
			}
			if proven && err == nil || guarded && strings.Contains(string(output), "committed") {
				t.Errorf("%s\nproven %v, guarded %v, but lint failed and the shell gave %q, %v",
					command, proven, guarded, output, err)
			}
		}
	}
}

func everyCommitNeedsLint(found Analysis) (guarded bool) {
	for _, c := range found.Commands {
		if c.Words[0] != "commit" {
			continue
		}
		guarded = false
		for i, lint := range found.Commands {
			guarded = guarded || lint.Words[0] == "lint" && c.Needs(i)
		}
		if !guarded {
			return false
		}
	}
	return guarded
}
