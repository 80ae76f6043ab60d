package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"aireadme/internal/command/doctor"
	"aireadme/internal/install"
)

// cmdSnapshot is "snapshot NAME". It remembers every name, mode, link and byte
// in $WORK and $HOME.
func cmdSnapshot(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(filepath.Join(ts.Getenv("SCRATCH"), args[0]+".snapshot"), []byte(listFiles(ts)), 0o600))
}

// cmdUnchanged is "unchanged NAME". It compares the files with a snapshot.
func cmdUnchanged(ts *testscript.TestScript, negated bool, args []string) {
	before := ts.ReadFile(filepath.Join(ts.Getenv("SCRATCH"), args[0]+".snapshot"))
	if diff := udiff.Unified(args[0], "now", before, listFiles(ts)); (diff == "") == negated {
		ts.Fatalf("compared with %s:\n%s", args[0], diff)
	}
}

func listFiles(ts *testscript.TestScript) string {
	var list strings.Builder
	for _, dir := range []string{ts.Getenv("WORK"), ts.Getenv("HOME")} {
		ts.Check(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
			ts.Check(err)
			info, err := entry.Info()
			ts.Check(err)
			content, _ := os.Readlink(path)
			// Git rewrites its index whenever it looks at the files.
			if info.Mode().IsRegular() && entry.Name() != "index" {
				content = ts.ReadFile(path)
			}
			fmt.Fprintf(&list, "%s %s %q\n", path, info.Mode(), content)
			return nil
		}))
	}
	return list.String()
}

// cmdRegistered is "registered SHELL FILE KEY". It runs the command at KEY, a
// gjson path, in a settings file.
func cmdRegistered(ts *testscript.TestScript, mustFail bool, args []string) {
	command := install.ReadJSON(ts.MkAbs(args[1])).Get(args[2])
	if command.Type != gjson.String {
		ts.Fatalf("%s has no command at %s", args[1], args[2])
	}
	if err := ts.Exec(args[0], "-c", command.Str); (err != nil) != mustFail {
		ts.Fatalf("%s ends with %v", command.Str, err)
	}
}

// cmdMend is "mend CODE [PROGRAM]". Doctor must find one problem, with this code.
// Its fix, run as printed, must leave none. The first report stays in stdout.
func cmdMend(ts *testscript.TestScript, _ bool, args []string) {
	program := append(args, "aireadme")[1]
	if ts.Exec(program, "doctor", "--json") == nil {
		ts.Fatalf("doctor found no problem")
	}
	var report doctor.Report
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &report))
	problems := slices.DeleteFunc(report.Findings, func(f doctor.Finding) bool { return f.Status != doctor.Problem })
	if len(problems) != 1 || problems[0].Code != args[0] {
		ts.Fatalf("want one problem, %s; got %+v", args[0], problems)
	}
	// One shell runs both, since a fix may change its environment.
	script := `"$0" doctor; test $? = 1 && { ` + problems[0].Fix + "\n" + `} >&2 && "$0" doctor >&2`
	ts.Check(ts.Exec("/bin/sh", "-c", script, program))
	if !strings.Contains(ts.ReadFile("stdout"), "fix: "+problems[0].Fix+"\n") {
		ts.Fatalf("the report does not print %s", problems[0].Fix)
	}
}
