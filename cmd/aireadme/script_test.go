package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"aireadme/internal/hooktest"
	"aireadme/internal/platform/files"
)

// binary is the built program, which every test here goes through.
var binary string

var update = flag.Bool("update", false, "rewrite the files that a story compares with")

// wholeProgram keeps all of the program in the test binary. Go reuses a test's
// result while that binary is the same, and the linker drops what nothing refers to.
var wholeProgram func()

func TestMain(m *testing.M) {
	wholeProgram = main
	hooktest.Main(m, &binary)
}

// TestScripts runs the stories in testdata/script. $WORK is the project. HOME,
// the state and temporary files lie outside it, in $SCRATCH.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           filepath.Join("testdata", "script"),
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			scratch := t.TempDir()
			for _, pair := range scratchEnv(scratch) {
				name, value, _ := strings.Cut(pair, "=")
				env.Setenv(name, value)
			}
			env.Setenv("SCRATCH", scratch)
			env.Values[conversationKey{}] = &conversation{}
			return os.MkdirAll(env.Getenv("HOME"), 0o700)
		},
		Condition: func(name string) (bool, error) {
			switch name {
			case "ignorescase":
				return files.IgnoresCase(binary), nil
			case "links":
				return hooktest.CanLink(), nil
			}
			return false, fmt.Errorf("unknown condition %q", name)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"send":       cmdSend,
			"run":        cmdRun,
			"past":       cmdPast,
			"heard":      cmdHeard,
			"replies":    cmdReplies,
			"pad":        cmdPad,
			"emptyfiles": cmdEmptyFiles,
			"recipe":     cmdRecipe,
			"mod":        cmdMod,
			"commit":     cmdCommit,
			"snapshot":   cmdSnapshot,
			"unchanged":  cmdUnchanged,
			"registered": cmdRegistered,
			"mend":       cmdMend,
		},
	})
}

// scratchEnv keeps the program away from the user's own files.
func scratchEnv(scratch string) []string {
	home := filepath.Join(scratch, "home")
	return []string{
		"PATH=" + filepath.Dir(binary) + string(os.PathListSeparator) + os.Getenv("PATH"),
		"HOME=" + home, "USERPROFILE=" + home,
		"XDG_CONFIG_HOME=" + filepath.Join(home, ".config"), "AppData=" + filepath.Join(home, ".config"),
		"AIREADME_STATE_DIR=" + filepath.Join(scratch, "state"),
		"TMPDIR=" + scratch, "TMP=" + scratch,
		"GORACE=atexit_sleep_ms=0", // or a program with the race detector waits a second before it exits
		"GIT_CONFIG_NOSYSTEM=1", "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
}

// cmdPad is "pad FILE N [LAST]". It appends about N characters of numbered
// lines to a file, which it makes if need be, and then the line LAST.
func cmdPad(ts *testscript.TestScript, _ bool, args []string) {
	path := ts.MkAbs(args[0])
	size, err := strconv.Atoi(args[1])
	ts.Check(err)
	text, _ := os.ReadFile(path)
	for n, end := 1, len(text)+size; len(text) < end; n++ {
		text = fmt.Appendf(text, "Line %d of %s.\n", n, filepath.Base(filepath.Dir(path)))
	}
	for _, line := range args[2:] {
		text = append(text, line+"\n"...)
	}
	ts.Check(os.MkdirAll(filepath.Dir(path), 0o777))
	ts.Check(os.WriteFile(path, text, 0o666))
}

// cmdEmptyFiles is "emptyfiles DIR COUNT". It makes the directory, with that many empty files.
func cmdEmptyFiles(ts *testscript.TestScript, _ bool, args []string) {
	dir := ts.MkAbs(args[0])
	count, err := strconv.Atoi(args[1])
	ts.Check(err)
	ts.Check(os.MkdirAll(dir, 0o777))
	for i := range count {
		ts.Check(os.WriteFile(filepath.Join(dir, strconv.Itoa(i)), nil, 0o666))
	}
}

// cmdCommit is "commit". It commits everything in the current directory, which
// it makes a repository on the branch main if need be.
func cmdCommit(ts *testscript.TestScript, _ bool, _ []string) {
	for _, args := range []string{"init -q -b main", "add -A", "commit -q --allow-empty -m change"} {
		ts.Check(ts.Exec("git", strings.Fields(args)...))
	}
}
