//go:build unix

package main

import (
	"math"
	"path/filepath"

	"aireadme/internal/hooktest"
)

// A table is the rows that are timed together.
type table struct {
	// bases is how many of the first rows the others are compared with.
	bases     int
	maxRounds int
	rows      []row
}

// A row makes what it needs only if it is run.
type row struct {
	name  string
	setUp func(*site) *subject
	slow  bool // to set up
	// ownOnly marks a row that an older binary cannot play, or would take minutes for.
	ownOnly bool
}

// subjectAt sets the row up for one binary, and for its rival if there is one.
func (r row) subjectAt(own, rival *site) *subject {
	s := r.setUp(own)
	s.name = r.name
	if rival != nil && !r.ownOnly && s.argv[0] == own.binary {
		s.rival = r.subjectAt(rival, nil)
	}
	return s
}

var emptyRow = row{name: "empty Go program", setUp: func(s *site) *subject { return s.plain().program(s.empty) }}

var fileEventRow = row{name: "file event", setUp: func(s *site) *subject { return s.plain().fileEvent() }}

func tables() []table {
	return []table{
		{bases: 2, maxRounds: math.MaxInt, rows: eventRows()},
		// With nothing else between them the caches stay warm, which helps the empty program most.
		{bases: 1, maxRounds: math.MaxInt, rows: []row{
			emptyRow, {name: "file event, only these two", ownOnly: true, setUp: fileEventRow.setUp},
		}},
		{bases: 1, maxRounds: math.MaxInt, rows: callRows()},
		{bases: 0, maxRounds: 11, rows: growthRows()},
		{bases: 0, maxRounds: 11, rows: adoptionRows()},
		{bases: 1, maxRounds: 51, rows: []row{
			{name: "git status", slow: true, setUp: func(s *site) *subject {
				return s.tree(20_000).program("git", "status")
			}},
			{name: "a look at 20,000 files", slow: true, ownOnly: true, setUp: func(s *site) *subject {
				return s.tree(20_000).look()
			}},
		}},
		{bases: 1, maxRounds: 11, rows: historyRows()},
		{bases: 1, maxRounds: 21, rows: []row{
			{name: "find", slow: true, setUp: func(s *site) *subject { return s.large().program("find", ".") }},
			{name: "aireadme check", slow: true, setUp: func(s *site) *subject { return s.large().command("check") }},
		}},
	}
}

func eventRows() []row {
	hereDocument := "cat > " + deepFile + " <<'EOF'\n" + source(1<<20) + "EOF"
	result := hooktest.Step{Action: "read", Args: []string{deepFile}, After: true, Output: source(8 << 10)}
	return []row{
		emptyRow,
		fileEventRow,
		{name: "shell event, only reads", setUp: func(s *site) *subject {
			return s.plain().hook(step("shell", readingCommand))
		}},
		{name: "shell event, opaque", setUp: func(s *site) *subject { return s.tree(0).opaqueCall(false) }},
		{name: "1 MB event", setUp: func(s *site) *subject {
			return s.plain().hook(step("write", deepFile, source(1<<20)))
		}},
		{name: "1 MB here-document", setUp: func(s *site) *subject {
			return s.plain().hook(step("shell", hereDocument))
		}},
		{name: "file event, with guards", setUp: func(s *site) *subject {
			return s.newWorld("guarded").withGuards().fileEvent()
		}},
		{name: "file event, all keys", ownOnly: true, setUp: func(s *site) *subject {
			return s.withAllKeys().fileEvent()
		}},
		{name: "shell event, all keys", ownOnly: true, setUp: func(s *site) *subject {
			return s.withAllKeys().hook(step("shell", readingCommand))
		}},
		{name: "result of an edit, all keys", ownOnly: true, setUp: func(s *site) *subject {
			return s.withAllKeys().newEachRun(resultOfFileEdit())
		}},
		{name: "file event, 100 blocks", ownOnly: true, setUp: func(s *site) *subject {
			return s.withBlocks().fileEvent()
		}},
		{name: "shell event, 100 blocks", ownOnly: true, setUp: func(s *site) *subject {
			return s.withBlocks().hook(step("shell", readingCommand))
		}},
		{name: "result of a call", setUp: func(s *site) *subject { return s.plain().newEachRun(result) }},
		{name: "first write, held", setUp: func(s *site) *subject {
			return s.newWorld("holds").newEachRun(step("write", deepFile))
		}},
		{name: "file event, monorepo", setUp: func(s *site) *subject { return s.monorepo().hook(monorepoEdit) }},
		{name: "file event, 100 imported rules", setUp: func(s *site) *subject { return s.importing(100).fileEvent() }},
		{name: "file event, 1,000 imported rules", setUp: func(s *site) *subject {
			return s.importing(1000).fileEvent()
		}},
		{name: "edit of 1,500 lines", setUp: func(s *site) *subject { return s.forbidding(0).hook(oneWordEdit) }},
		{name: "edit of 1,500 lines, ten forbid", setUp: func(s *site) *subject {
			return s.forbidding(10).hook(oneWordEdit)
		}},
		{name: "its result", setUp: func(s *site) *subject { return s.forbidding(0).resultOfOneWordEdit() }},
		{name: "its result, ten forbid", setUp: func(s *site) *subject {
			return s.forbidding(10).resultOfOneWordEdit()
		}},
		{name: "Python hook, file event", setUp: func(s *site) *subject {
			return s.plain().program(python(), rivalHook("hook.py"))
		}},
		{name: "Python hook, with -S", setUp: func(s *site) *subject {
			return s.plain().program(python(), "-S", rivalHook("hook.py"))
		}},
		{name: "Node.js hook, file event", setUp: func(s *site) *subject {
			return s.plain().program("node", rivalHook("hook.js"))
		}},
		{name: "file event, 100,000 files", slow: true, setUp: func(s *site) *subject {
			edit := fileEdit
			edit.Session = "apart from the opaque calls of the next rows"
			s.large().settle(edit)
			return s.large().hook(edit)
		}},
		{name: "opaque call, 100,000 files", slow: true, setUp: func(s *site) *subject {
			return s.large().opaqueCall(false)
		}},
		{name: "its result, 100,000 files", slow: true, setUp: func(s *site) *subject {
			return s.large().opaqueCall(true)
		}},
		{name: "file event, 100 MB transcript", slow: true, setUp: func(s *site) *subject {
			return s.newWorld("long").withTranscript(100 << 20).fileEvent()
		}},
		{name: "result in Cline, 20 MB session", slow: true, ownOnly: true, setUp: func(s *site) *subject {
			return s.newWorld("cline").besideClineSession(20 << 20)
		}},
		{name: "file event, after 10,000 events", slow: true, setUp: func(s *site) *subject {
			return s.newWorld("old").afterEvents(10_000).fileEvent()
		}},
	}
}

// growthRows come in pairs, of which the second has ten times the input.
func growthRows() []row {
	return []row{
		{name: "patch of 200 hunks", setUp: func(s *site) *subject { return s.patch(200) }},
		{name: "patch of 2,000 hunks", setUp: func(s *site) *subject { return s.patch(2000) }},
		{name: "sed -i on 100 protected files", setUp: func(s *site) *subject { return s.sedOnProtected(100) }},
		{name: "sed -i on 1,000 protected files", setUp: func(s *site) *subject { return s.sedOnProtected(1000) }},
		{name: "tree, 100 imported rules", setUp: func(s *site) *subject { return s.importing(100).command("tree") }},
		{name: "tree, 1,000 imported rules", setUp: func(s *site) *subject {
			return s.importing(1000).command("tree")
		}},
		{name: "check, 100 imported rules", setUp: func(s *site) *subject { return s.importing(100).command("check") }},
		{name: "check, 1,000 imported rules", ownOnly: true, setUp: func(s *site) *subject {
			return s.importing(1000).command("check")
		}},
		{name: "path of 5,000 levels", setUp: func(s *site) *subject { return s.deepWrite(5000) }},
		{name: "path of 50,000 levels", ownOnly: true, setUp: func(s *site) *subject { return s.deepWrite(50_000) }},
	}
}

// python returns the interpreter itself, not a version manager's wrapper around it.
func python() string { return must(output("python3", "-c", "import sys; print(sys.executable)")) }

func rivalHook(name string) string { return must(filepath.Abs(filepath.Join("bench", "rivals", name))) }
