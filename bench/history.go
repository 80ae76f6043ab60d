//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
)

// historyRows time try beside git's own printing of the same commits.
func historyRows() []row {
	return []row{
		{name: "git log -p -200", slow: true, setUp: func(s *site) *subject {
			return s.history().program("git", "log", "-p", "-200")
		}},
		{name: "aireadme try", slow: true, ownOnly: true, setUp: func(s *site) *subject {
			try := s.history().command("try")
			try.weighed = true
			return try
		}},
	}
}

// history has 200 commits under every key, each of which edits eight of 400 files of 500 lines.
// One edit in fifty adds a forbidden line.
func (s *site) history() world {
	return s.once("history", func(name string) world {
		w, random := s.emptyWorld(name), rand.New(rand.NewPCG(1, 2))
		w.put("_ai_readme_hard.md", codeRule)
		files := make([][]string, 400)
		save := func(i int) { w.put(fmt.Sprintf("p%d/f%d.go", i/20, i), "package p\n"+strings.Join(files[i], "")) }
		for i := range files {
			for range 500 {
				files[i] = append(files[i], fmt.Sprintf("\ttotal += order.Line(%d) // in cents\n", random.Uint32()))
			}
			save(i)
		}
		w.commit()
		for edit := range 200 * 8 {
			i, line := random.IntN(len(files)), sourceLine
			if edit%50 == 0 {
				line = fmt.Sprintf("\tpanic(%d)\n", edit)
			}
			files[i][random.IntN(len(files[i]))] = line
			save(i)
			if edit%8 == 7 {
				w.commit()
			}
		}
		must(output("git", "-C", w.root, "gc", "-q"))
		try := exec.Command(w.binary, "try")
		try.Dir, try.Env = w.root, w.env()
		report := string(must(try.Output()))
		if !strings.Contains(report, "32 of 200 commits") {
			check(fmt.Errorf("in %s, try does not find the forbidden lines: %.500s", w.root, report))
		}
		return w
	})
}
