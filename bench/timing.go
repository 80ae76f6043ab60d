//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A subject is one command to time.
type subject struct {
	name, dir string
	argv, env []string
	// stdin is a file. prepare, if set, runs before each run and is not timed.
	stdin   string
	prepare func()
	// play, if set, runs several commands in place of argv, and returns their CPU time.
	// countGits plays them once more, and returns how many git processes they start.
	play      func() time.Duration
	countGits func() int
	times     []time.Duration
	// weighed has its peak memory printed too.
	weighed bool
	// rival is the same command with the binary of -against, if that is given.
	rival *subject
}

func (s *subject) run() time.Duration {
	if s.play != nil {
		return s.play()
	}
	if s.prepare != nil {
		s.prepare()
	}
	elapsed, cpuTime := s.start()
	if *cpu {
		return cpuTime
	}
	return elapsed
}

// start runs the command once. The CPU time includes that of its child processes.
func (s *subject) start() (elapsed, cpuTime time.Duration) {
	in, null := must(os.Open(s.stdin)), must(os.OpenFile(os.DevNull, os.O_WRONLY, 0))
	defer in.Close()
	defer null.Close()
	attr := &os.ProcAttr{Dir: s.dir, Env: s.env, Files: []*os.File{in, null, os.Stderr}}
	began := time.Now()
	state := must(must(os.StartProcess(s.argv[0], s.argv, attr)).Wait())
	elapsed = time.Since(began)
	if !state.Success() {
		check(fmt.Errorf("%s: %s", s.name, state))
	}
	return elapsed, state.UserTime() + state.SystemTime()
}

// timeInterleaved runs the subjects in a new order each round, so that
// changes in the machine's load affect all alike.
func timeInterleaved(subjects []*subject, rounds int) {
	for _, s := range subjects {
		if s.rival != nil {
			subjects = append(slices.Clip(subjects), s.rival)
		}
	}
	const warmUp = 3
	for round := -warmUp; round < rounds; round++ {
		for _, i := range rand.Perm(len(subjects)) {
			took := subjects[i].run()
			if round >= 0 {
				subjects[i].times = append(subjects[i].times, took)
			}
		}
	}
}

func (s *subject) median() float64 {
	slices.Sort(s.times)
	return s.times[len(s.times)/2].Seconds() * 1000
}

// peakMB asks time(1), since a child of this process would report our own peak.
func (s *subject) peakMB() float64 {
	args, unit := []string{"-f", "%M maximum resident"}, 1024.0
	if runtime.GOOS == "darwin" {
		args, unit = []string{"-l"}, 1
	}
	cmd := exec.Command("time", append(args, s.argv...)...)
	cmd.Dir, cmd.Env, cmd.Stdin = s.dir, s.env, must(os.Open(s.stdin))
	before, _, _ := strings.Cut(string(must(cmd.CombinedOutput())), "maximum resident")
	words := strings.Fields(before)
	return must(strconv.ParseFloat(words[len(words)-1], 64)) * unit / 1e6
}

func printTable(subjects, bases []*subject) {
	headings := []string{"Median, ms"}
	wholeCalls := subjects[0].play != nil
	if wholeCalls {
		headings = []string{"Median CPU time, ms", "Git processes"}
	}
	for _, base := range bases {
		headings = append(headings, "Against "+base.name)
	}
	if *other != "" {
		headings = append(headings, "Against the other binary")
	}
	fmt.Printf("| | %s |\n|---|%s\n", strings.Join(headings, " | "), strings.Repeat("--:|", len(headings)))
	for _, s := range subjects {
		fmt.Printf("| %s | %.2f |", s.name, s.median())
		if wholeCalls {
			fmt.Printf(" %d |", s.countGits())
		}
		for _, base := range bases {
			fmt.Printf(" %.2f |", s.median()/base.median())
		}
		if s.rival != nil {
			fmt.Printf(" %.2f |", s.median()/s.rival.median())
		}
		fmt.Println()
	}
	fmt.Println()
}
