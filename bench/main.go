//go:build unix

// Command bench times the hook beside an empty Go program and beside minimal
// Python and Node.js hooks, and the commands on large inputs. It prints Markdown
// tables; docs/performance.md has the method.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"aireadme/internal/hooktest"
)

var (
	rounds = flag.Int("rounds", 200, "how often each hook runs")
	only   = flag.String("rows", "", "run only the rows whose name matches this `expression`")
	quick  = flag.Bool("quick", false, "leave out the large repositories and the long conversation")
	cpu    = flag.Bool("cpu", false, "measure CPU time, which is steadier than elapsed time on a busy machine")
	other  = flag.String("against", "", "also time this other aireadme `binary` on every row, in the same run")
	keep   = flag.String("keep", "",
		"make the projects and events in this new `directory` and leave them, for profiling")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	wanted := must(regexp.Compile(*only))

	dir := *keep
	if dir == "" {
		dir = must(os.MkdirTemp("", "aireadme-bench"))
		defer os.RemoveAll(dir)
	}
	check(os.MkdirAll(dir, 0o700))
	dir = must(filepath.Abs(dir))
	empty := filepath.Join(dir, "empty")
	must(output("env", "CGO_ENABLED=0", "go", "build", "-trimpath", "-ldflags=-s -w", "-o", empty, "./bench/empty"))
	empty = install(empty, dir)
	own := newSite(dir, install(must(hooktest.Build(dir)), dir), empty)
	var rival *site
	if *other != "" {
		rival = newSite(filepath.Join(dir, "other"), install(*other, filepath.Join(dir, "other")), empty)
	}

	ran := false
	for _, t := range tables() {
		isWanted := func(r row) bool { return wanted.MatchString(r.name) && (!*quick || !r.slow) }
		if !slices.ContainsFunc(t.rows, isWanted) {
			continue
		}
		ran = true
		var subjects []*subject
		for i, r := range t.rows {
			if i < t.bases || isWanted(r) {
				subjects = append(subjects, r.subjectAt(own, rival))
			}
		}
		time.Sleep(3 * time.Second) // the hook caches nothing about files that are newer
		timeInterleaved(subjects, min(*rounds, t.maxRounds))
		printTable(subjects, subjects[:t.bases])
		for _, s := range subjects {
			if s.weighed {
				fmt.Printf("Peak memory of %s: %.1f MB.\n\n", s.name, s.peakMB())
			}
		}
	}
	if !ran {
		check(fmt.Errorf("no row matches %q", *only))
	}
	fmt.Printf("Peak memory of a file event: %.1f MB. The binary: %.1f MB.\n",
		fileEventRow.subjectAt(own, nil).peakMB(), float64(must(os.Stat(own.binary)).Size())/1e6)
}

// install copies a program to dir/bin, as unpacking a release would. A file fresh
// from the linker is cached in smaller pages, and starts a tenth more slowly.
func install(program, dir string) string {
	installed := filepath.Join(dir, "bin", filepath.Base(program))
	check(os.MkdirAll(filepath.Dir(installed), 0o700))
	check(os.WriteFile(installed, must(os.ReadFile(program)), 0o700))
	return installed
}

func output(name string, args ...string) (string, error) {
	out, err := exec.Command(name, args...).CombinedOutput()
	if err != nil {
		err = fmt.Errorf("%s: %w: %s", name, err, out)
	}
	return strings.TrimSpace(string(out)), err
}

func check(err error) {
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
