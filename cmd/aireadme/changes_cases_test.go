//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"aireadme/internal/hooktest"
)

// These tests are about whose change a change is, and what follows from that.

const (
	gate        = "paths: '*.ts'\nbefore_commit: make test"
	gateOpens   = "obliged before_commit: make test"
	gateIsMet   = "met before_commit: make test"
	gateStops   = "refused before_commit: make test"
	gateIsLetGo = "waived before_commit: make test"
	protectSQL  = "protect: '*.sql'"
	forbidLog   = `forbid: console\.log\(`
)

func TestUsersSaveDuringACallBringsNoOrder(t *testing.T) {
	for name, during := range map[string]func(w *workshop, save func() error) response{
		"a command": func(w *workshop, save func() error) response {
			return w.agent("claude", "s").call(save, "shell", "make test")
		},
		"the wait for approval in Codex": func(w *workshop, save func() error) response {
			return w.agent("codex", "s").call(save, "shell", "make test")
		},
		"a tool of an MCP server": func(w *workshop, save func() error) response {
			return w.agent("claude", "s").call(save, "tool", "mcp__linear__get_issue", `{"id":"1"}`)
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkshop(t, "no_new: '*.txt'\n"+protectSQL)
			o := during(w, func() error { w.user("echo mine > mine.txt; echo mine >> 1.sql"); return nil })
			o = o.and(o.agent.stop())
			w.must(!o.orders(), "the model gets no order")
			w.must(!strings.Contains(o.context, "before you finish"), "the turn may end")
		})
	}
}

func TestUsersSaveOutlivesAnObedientModel(t *testing.T) {
	w := newWorkshop(t, protectSQL)
	a := w.agent("claude", "s")
	a.run("make test", "echo my first save >> 1.sql").expect("reported protected-file")
	w.user("echo my second save >> 1.sql")
	o := a.run("git checkout -- 1.sql")
	kept := w.stateHolding("my first save\nmy second save")
	w.must(len(kept) == 1 && strings.Contains(o.notice, kept[0]), "the user is told where both saves are kept")
}

func TestAFileThatCannotBeKeptIsToldToTheUserAlone(t *testing.T) {
	w := newWorkshop(t, "forbid: TOKEN", ".gitignore", ".env\n", "x.sh", "echo TOKEN=other >> $2\n")
	w.user("echo KEY=hunter2 > .env")
	a := w.agent("claude", "s")
	a.run("true --env-file .env; make test -f Makefile .env || true").expect("")
	o := a.run("sh x.sh --env-file .env").expect("warned forbidden-line")
	w.must(!strings.Contains(o.context, ".env") && strings.Contains(o.notice, ".env"), "only the user hears of it")
	w.must(w.stateHolding("hunter2") == nil, "the ignored file is not copied")
}

func TestUncommittedFilesAreNotCopied(t *testing.T) {
	w := newWorkshop(t, forbidLog)
	w.user("echo 'console.log(draft)' >> a.ts; echo draft > new.ts")
	w.agent("claude", "s").run("make test").expect("")
	w.must(w.stateHolding("draft") == nil, "no text is in the state directory")
}

func TestAnotherConversationsWriteIsNotOwed(t *testing.T) {
	w := newWorkshop(t, "paths: '*.ts'\nbefore_finish: make lint")
	a, b := w.agent("claude", "a"), w.agent("claude", "b")
	a.call(func() error { b.write("b.ts", "const b = 3\n"); return nil }, "shell", "make test").and(a.stop()).expect("")
	b.stop().expect("obliged before_finish: make lint, prolonged before_finish: make lint")
}

func TestTheSubagentWhoseScriptItWasHearsOfIt(t *testing.T) {
	w := newWorkshop(t, protectSQL, "fix.sh", "echo more >> 1.sql\n")
	author, other := w.agent("claude", "s"), w.agent("claude", "s")
	author.name, other.name = "author", "other"
	_, finishOthers := other.begin("shell", "make test")
	_, finishAuthors := author.begin("shell", "sh fix.sh")
	w.sh("sh fix.sh")
	w.must(!finishOthers(false).orders(), "the other gets no order")
	w.must(strings.Contains(finishAuthors(false).context, "1.sql"), "the author hears of it")
}

// leaveCertainBreach has a parsed command add a forbidden line that could not be foreseen.
func leaveCertainBreach(a *agent) {
	a.run("echo 'console.log(1)' | tr 1 2 >> a.ts").expect("reported forbidden-line")
}

func TestACommitIsJudgedByWhatItHolds(t *testing.T) {
	w := newWorkshop(t, forbidLog)
	w.sh("git init -q ../other")
	a := w.agent("claude", "s")
	leaveCertainBreach(a)
	a.write("b.ts", "const b = 3\n")
	a.prompt()
	a.run("git commit -qm b b.ts").expect("")
	a.run("git -C ../other commit -q --allow-empty -m other").expect("")
	for range 3 {
		a.run("git commit -qam all").expect("refused forbidden-line")
	}
	w.agent("claude", "another").run("git add a.ts && git commit -qm a").expect("refused forbidden-line")
	a.run("echo fine > a.ts && git commit -q --allow-empty -am mended").expect("")
}

func TestABreachKnownByTimingStopsOneCommit(t *testing.T) {
	w := newWorkshop(t, protectSQL)
	a := w.agent("claude", "s")
	a.run("make test", "echo mine >> 1.sql").expect("reported protected-file")
	w.must(!a.run("git commit -qam all").expect("refused protected-file").orders(), "the refusal has no order")
	w.must(a.run("git commit -qam all").expect("warned protected-file").notice != "", "the user is told")
	a.stop().expect("")
}

func TestAFormatterBreaksNothing(t *testing.T) {
	const old = "console.log('a', b)\nconsole.log(\n  c,\n  d)\nDROP TABLE tmp\n"
	for name, c := range map[string]struct {
		text     string
		isBreach bool
	}{
		"quotes":                {"console.log(\"a\", b);\nconsole.log(\n  c,\n  d)\nDROP TABLE tmp\n", false},
		"a line that is split":  {"console.log(\n  'a',\n  b,\n)\nconsole.log(\n  c,\n  d)\nDROP TABLE tmp\n", false},
		"lines that are joined": {"console.log('a', b)\nconsole.log(c, d)\nDROP TABLE tmp;\n", false},
		"another table":         {strings.Replace(old, "tmp", "orders", 1), true},
		"another argument":      {strings.Replace(old, "'a', b", "\n  'a',\n  secret\n", 1), true},
		"a formatted copy too":  {strings.Replace(old, "DROP", "console.log(\"a\", b);\nDROP", 1), true},
	} {
		for _, isCommitted := range []bool{true, false} {
			t.Run(fmt.Sprint(name, "/committed=", isCommitted), func(t *testing.T) {
				w := newWorkshop(
					t,
					"forbid:\n  - console\\.log\\(\n  - DROP TABLE\npaths: '*.ts'",
					"format.sh",
					"cp ../new a.ts\n",
				)
				w.put("../new", c.text)
				w.put("a.ts", old)
				if isCommitted {
					w.sh("git commit -qam old")
				}
				a := w.agent("claude", "s")
				before, _ := a.begin("write", "a.ts", c.text)
				w.must(before.refused() == c.isBreach, "a write is refused if it is a breach")
				a.prompt().agent.acts()
				w.must(
					(a.run("sh format.sh").agent.verdicts() != "") == c.isBreach,
					"a script is reported if it is one",
				)
				if isCommitted {
					err := w.command(binary, "check", "--since", "HEAD").Run()
					w.must((err != nil) == c.isBreach, "check fails if it is one")
				}
			})
		}
	}
}

func TestTheUsersWorkMayComeBack(t *testing.T) {
	for name, lines := range map[string][]string{
		"by a patch": {"git diff > ../p; git checkout .", "git apply ../p"},
		"by a stash": {"git stash -q", "git stash pop -q && sh t.sh"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkshop(t, forbidLog+"\n"+protectSQL, "t.sh", "true\n")
			w.user("echo 'console.log(1)' >> a.ts; echo mine >> 1.sql")
			a := w.agent("claude", "s")
			for _, line := range lines {
				// The reftable format has no such files, and nothing may depend on them.
				w.sh("rm -rf .git/logs/HEAD .git/AUTO_MERGE; git config core.logAllRefUpdates false")
				a.run(line).expect("")
			}
			w.must(strings.Contains(w.text("a.ts"), "console.log"), "the line is back")
			a.run("git commit -qam theirs").and(a.stop()).expect("")
		})
	}
}

// filters stand in for Git LFS and git-crypt: they make blobs of the same form.
var filters = map[string]string{
	"lfs": `cat > "$TMPDIR/in"; id=$(cksum < "$TMPDIR/in" | tr -d ' '); cp "$TMPDIR/in" "$TMPDIR/$id"
printf 'version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize %d\n' $id $(wc -c < "$TMPDIR/in")`,
	"lfs-smudge":       `cat "$TMPDIR/$(sed -n 's/^oid sha256://p')"`,
	"git-crypt":        `printf '\0GITCRYPT\000123456789012'; tr a-z n-za-m`,
	"git-crypt-smudge": `tail -c +23 | tr a-z n-za-m`,
}

func newFilteredWorkshop(t *testing.T, filter string) *workshop {
	w := newWorkshop(t, "protect: '*.bin'", ".gitattributes", "*.bin filter="+filter+"\n",
		"same.sh", "sleep 0.02; echo content > data.bin\n", "other.sh", "echo another content > data.bin\n")
	w.put("../clean", filters[filter])
	w.put("../smudge", filters[filter+"-smudge"])
	w.sh(fmt.Sprintf("git config filter.%[1]s.clean 'sh ../clean' && git config filter.%[1]s.smudge 'sh ../smudge' && "+
		"echo content > data.bin && touch -t 202001010000 data.bin && git add -A && git commit -qm data", filter))
	return w
}

func TestAFiltersBlobIsNotTheContent(t *testing.T) {
	for _, filter := range []string{"lfs", "git-crypt"} {
		t.Run(filter, func(t *testing.T) {
			w := newFilteredWorkshop(t, filter)
			a := w.agent("claude", "s")
			a.run("sh same.sh").expect("")
			w.must(!a.run("sh other.sh").expect("reported protected-file").orders(), "no copy is named")
			a.run("git checkout -- data.bin")
			w.must(w.text("data.bin") == "content\n", "git has mended the file")
			a.run("git commit -q --allow-empty -am nothing").and(a.stop()).expect("")
		})
	}
}

func TestCheckFindsAFilteredChangeOfTheSameSize(t *testing.T) {
	w := newFilteredWorkshop(t, "lfs")
	w.must(w.command(binary, "check", "--since", "HEAD").Run() == nil, "nothing has changed")
	w.sh("echo CONTENT > data.bin && git commit -qam change && touch data.bin")
	out, _ := w.command(binary, "check", "--since", "HEAD~").Output()
	w.must(strings.Contains(string(out), "protected-file"), "the change is found")
}

func TestAFormattedDraftIsExcusedItsRequiredLine(t *testing.T) {
	w := newWorkshop(t, "paths: '*.ts'\nrequire: Licence", "format.sh", "echo 'const draft = 1;' > draft.ts\n")
	w.user("echo 'const draft=1' > draft.ts")
	a := w.agent("claude", "s")
	a.run("sh format.sh").and(a.stop()).expect("")
}

func TestAnOldFileThatIsMovedInCallsForTheStep(t *testing.T) {
	w := newWorkshop(t, gate)
	w.sh("echo old > ../old.ts; touch -t 200101010000 ../old.ts")
	a := w.agent("claude", "s")
	a.write("a.ts", "const a = 2\n").and(a.run("make test")).expect(gateIsMet + ", " + gateOpens)
	a.run("echo ../old.ts | xargs -I{} mv {} .").expect(gateOpens)
	a.run("git add -A && git commit -qm all").expect(gateStops)
}

func TestWhatIsTakenBackIsNotOwed(t *testing.T) {
	w := newWorkshop(t, gate, "edit.sh", "echo more >> a.ts\n")
	a := w.agent("claude", "s")
	a.run("sh edit.sh").expect(gateOpens)
	a.write("a.ts", "const a = 1\n").and(a.write("README.md", "More.\n")).agent.acts()
	w.must(!a.run("git commit -qam docs").refused(), "the commit passes")
}

func TestACompanionThatIsTakenBackIsOwedAgain(t *testing.T) {
	w := newWorkshop(t, "paths: a.ts\nchanges_with: b.ts")
	a := w.agent("claude", "s")
	a.write("b.ts", "const b = 3\n").and(a.write("a.ts", "const a = 3\n")).expect("")
	a.run("git checkout b.ts").
		and(a.run("git commit -qam a")).
		expect("obliged changes_with: b.ts, refused changes_with: b.ts")
}

func TestAStepOutlivesAStash(t *testing.T) {
	w := newWorkshop(t, gate)
	a := w.agent("claude", "s")
	a.write("a.ts", "const a = 2\n").and(a.run("git stash -q")).and(a.run("git stash pop -q"))
	w.must(a.run("git commit -qam a").refused(), "the commit is stopped")
}

func TestACommitIsAMoveOfHEAD(t *testing.T) {
	for name, line := range map[string]string{
		"make":     "make commit",
		"an alias": "git ci",
		// As jj does, in a repository that it shares with git.
		"another program":  "sh export.sh",
		"a merge's finish": "git add -A && GIT_EDITOR=true git merge --continue",
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkshop(
				t,
				gate,
				"Makefile",
				"commit:\n\tgit commit -qam all\n",
				"export.sh",
				`git add -A && commit=$(git commit-tree -p HEAD -m all $(git write-tree))
				git update-ref -m 'export from jj' HEAD $commit`,
			)
			w.sh("git config alias.ci 'commit -qam all'")
			if strings.Contains(line, "merge") {
				w.sh(
					"git checkout -qb side && echo side >> README.md && git commit -qam side && " +
						"git checkout -q main && " +
						"git merge -q --no-ff --no-commit side",
				)
			}
			a := w.agent("claude", "s")
			a.write("a.ts", "const a = 2\n").expect(gateOpens)
			w.must(a.run(line).expect(gateIsLetGo).notice != "", "the user is told")
		})
	}
}

func TestTheUsersCommitDuringACallIsNotCalledTheAgents(t *testing.T) {
	w := newWorkshop(t, gate)
	a := w.agent("claude", "s")
	a.write("a.ts", "const a = 2\n").expect(gateOpens)
	o := a.run("make -v", "git commit -qam mine").expect(gateIsLetGo)
	w.must(strings.Contains(o.context, "it is the user's"), "the model is told that it may be the user's")
	w.must(!strings.Contains(o.notice, "the agent commits"), "the user is not told that it is the agent's")
}

// Of the calls of one message, only the first brings a look with its result, unless a later one commits.
func TestACommitIsLookedAtWithItsOwnResult(t *testing.T) {
	w := newWorkshop(t, protectSQL)
	w.put(".git/hooks/pre-commit", "#!/bin/sh\necho more >> 1.sql\n")
	a := w.agent("claude", "s")
	var result response
	for i, line := range []string{"make test", "git commit -q --allow-empty -m nothing"} {
		call := hooktest.Step{Action: "shell", Args: []string{line}, ID: fmt.Sprint("sibling", i)}
		a.send(call)
		w.sh(line)
		call.After = true
		result = a.send(call)
	}
	result.expect("reported protected-file")
}

func TestACommitThatFailedIsNone(t *testing.T) {
	w := newWorkshop(t, gate, "Makefile", "commit:\n\tgit commit -qam ''\n")
	a := w.agent("claude", "s")
	a.write("a.ts", "const a = 2\n").and(a.run("make commit || true")).expect(gateOpens)
	a.run("git commit -qam a").expect(gateStops)
}

func TestAnotherFilesCommitLeavesTheStep(t *testing.T) {
	w := newWorkshop(t, gate)
	a := w.agent("claude", "s")
	a.write("a.ts", "const a = 2\n").expect(gateOpens)
	for i := range 3 {
		a.write("README.md", fmt.Sprintln(i)).and(a.run("git commit -qm docs README.md")).expect("")
	}
	a.run("git commit -qam a").expect(gateStops)
}

func TestWhatGitsOwnHookChangesIsTold(t *testing.T) {
	w := newWorkshop(t, protectSQL)
	w.put(".git/hooks/pre-commit", "#!/bin/sh\necho more >> 1.sql\n")
	w.agent("claude", "s").run("git commit -q --allow-empty -m nothing").expect("reported protected-file")
}

func TestWhatAnInterruptedScriptChangedIsTold(t *testing.T) {
	w := newWorkshop(t, protectSQL)
	a := w.agent("claude", "s")
	a.begin("shell", "sh fix.sh")
	w.sh("echo more >> 1.sql")
	a.prompt().and(a.run("ls")).expect("reported protected-file")
}

func TestWhatABackgroundJobChangesIsTold(t *testing.T) {
	w := newWorkshop(t, protectSQL)
	a := w.agent("copilot", "s")
	watch := hooktest.Step{Action: "shell", Args: []string{"sh watch.sh"}, ID: "watch"}
	a.send(watch)
	watch.After, watch.Output = true, "<command started in background with shellId: 1>"
	a.send(watch)
	w.user("echo more >> 1.sql")
	w.must(!a.stop().expect("prolonged protected-file").orders(), "the model gets no order")
}

func TestATurnIsKeptGoingThreeTimesAtMost(t *testing.T) {
	w := newWorkshop(t, forbidLog+"\nbefore_finish: make lint")
	w.put("../home/.config/aireadme/config.toml", "[[run]]\nwhen = 'stop'\ncommand = ['sh', '-c', 'echo $$; exit 1']\n")
	a := w.agent("claude", "s")
	kept := 0
	for i := 0; i < 10; i++ {
		a.run(fmt.Sprintf("echo 'console.log(1)' | tr 1 %d > a.ts", i))
		if a.stop().context == "" {
			break
		}
		kept++
		a.write("a.ts", "const a = 1\n")
	}
	w.must(kept == 3, fmt.Sprint("the turn is kept going three times, and not ", kept))
}

func TestManyChangesAreAllSeen(t *testing.T) {
	w := newWorkshop(t, forbidLog, "many.sh",
		"mkdir many && cd many && for i in $(seq 2100); do : > $i.ts; done; echo 'console.log(1)' > z.ts\n")
	w.agent("claude", "s").run("sh many.sh").expect("reported forbidden-line")
}

func TestEverySubmoduleIsSeen(t *testing.T) {
	w := newWorkshop(t, forbidLog, "fix.sh", "echo 'console.log(1)' > m17/a.ts\n")
	w.sh(
		`git init -q --template= ../module && git -C ../module commit -q --allow-empty -m first
			for i in $(seq 17); do
		cp -R ../module m$i; printf '[submodule "m%s"]\n\tpath = m%s\n' $i $i >> .gitmodules; done`,
	)
	a := w.agent("claude", "s")
	w.must(strings.Contains(a.run("sh fix.sh").and(a.stop()).context, "m17/a.ts"), "the model hears of it")
}

func TestALookThatFailsIsOnRecord(t *testing.T) {
	w := newWorkshop(t, forbidLog)
	w.sh("aireadme init --host claude; echo damaged > .git/index")
	a := w.agent("claude", "s")
	const cause = "cannot see what commands change"
	w.must(strings.Contains(a.run("make test").notice, cause), "the user is told")
	w.must(strings.Contains(a.verdicts(), "warned "+cause), "the log has it")
	report, _ := w.command(binary, "doctor", "--json").Output()
	w.must(strings.Contains(string(report), cause), "doctor reports it")
}

func TestALookTakesLittleMemory(t *testing.T) {
	for name, script := range map[string]string{
		"many large files": "yes 1,2,3,console.log,4 | head -c 5000000 > 0.csv; " +
			"for i in $(seq 119); do ln 0.csv $i.csv; done",
		"many breaches": "yes 'console.log(1)' | head -c 5000000 > 0.csv; ln 0.csv 1.csv; ln 0.csv 2.csv",
		"a huge binary": "dd if=/dev/zero of=huge.bin bs=1 count=1 seek=200000000",
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkshop(t, forbidLog, "write.sh", script)
			a := w.agent("claude", "s")
			a.run("sh write.sh")
			w.must(len(w.sh("git status -s")) > 0, "the script has run")
			// Linux counts the memory of the test itself for a process that it has only just started.
			own := exec.Command("true")
			w.must(own.Run() == nil, "true runs")
			limit := max(100<<20, peakBytes(own.ProcessState.SysUsage().(*syscall.Rusage)))
			w.must(w.peakBytes <= limit, fmt.Sprint("the hook takes under 100 MB, and not ", w.peakBytes>>20))
		})
	}
}

func TestAnOpaqueMessageStartsTwoGitProcesses(t *testing.T) {
	for name, c := range map[string]struct {
		prepare string
		want    int
	}{
		"with rules":       {"true", 2},
		"with a deep rule": {"mkdir -p a/b && git mv _ai_readme.md a/b && git commit -qm deep", 2},
		"with no rule":     {"git rm -q _ai_readme.md && git commit -qm none", 0},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkshop(t, forbidLog, "edit.sh", "echo more >> a.ts\n")
			w.sh(c.prepare)
			git, _ := exec.LookPath("git")
			w.put("../bin/git", "#!/bin/sh\necho run >> \"$TMPDIR/runs\"\nexec "+git+" \"$@\"\n")
			w.env = append(w.env, "PATH="+filepath.Join(w.scratch, "bin")+":"+os.Getenv("PATH"))
			a := w.agent("claude", "s")
			for i := range 3 {
				s := hooktest.Step{Action: "shell", Args: []string{"sh edit.sh"}, ID: fmt.Sprint("call", i)}
				a.send(s)
				w.sh("sh edit.sh")
				s.After = true
				a.send(s)
			}
			runs := strings.Count(w.text("../runs"), "run")
			w.must(runs == c.want, fmt.Sprint("git runs ", c.want, " times, and not ", runs))
		})
	}
}

func TestAHostThatCannotRefuseSaysABreachAgainAtTheCommit(t *testing.T) {
	w := newWorkshop(t, protectSQL)
	a := w.agent("cline-classic", "s")
	w.must(a.write("1.sql", "other\n").expect("reported protected-file").orders(), "the model is told to mend it")
	o := a.run("git commit -qam all").expect("reported protected-file, warned protected-file")
	w.must(strings.Contains(o.context, "message for the user"), "the user is told")
	// What it is told to do is no new breach.
	a.write("1.sql", "create table one;\n").and(a.run("git commit -qam mended")).expect("")
}

func TestASecondSaveDuringACallIsKeptToo(t *testing.T) {
	w := newWorkshop(t, protectSQL)
	a := w.agent("claude", "s")
	a.run("make test", "echo my first save >> 1.sql")
	w.must(a.run("make test", "echo my second save >> 1.sql").notice == "", "nothing is said to be replaced")
	o := a.run("git checkout -- 1.sql")
	kept := w.stateHolding("my first save\nmy second save")
	w.must(len(kept) == 1 && strings.Contains(o.notice, kept[0]), "the user is told where both saves are kept")
}

func TestAWriteBesideAProgramIsKnownByTiming(t *testing.T) {
	w := newWorkshop(t, forbidLog)
	o := w.agent("claude", "s").run("echo x | tr x y >> a.ts && make test", "echo 'console.log(mine)' >> a.ts")
	w.must(!o.expect("reported forbidden-line").orders(), "the model gets no order")
}

func TestTheUsersWorkMayComeBackAfterAnExperiment(t *testing.T) {
	w := newWorkshop(t, forbidLog)
	w.user("echo 'console.log(1)' >> a.ts")
	a := w.agent("claude", "s")
	a.run("git diff > ../p; git checkout .").and(a.write("a.ts", "tried\n")).and(a.run("git checkout ."))
	a.run("git apply ../p").expect("")
}

func TestACallWithoutAResultIsNotBlamedForLaterWork(t *testing.T) {
	for _, whose := range []string{"s", "killed"} {
		t.Run(whose, func(t *testing.T) {
			w := newWorkshop(t, forbidLog)
			lost, a := w.agent("claude", whose), w.agent("claude", "s")
			lost.name = "subagent"
			lost.begin("shell", "make test")
			a.prompt()
			w.user("echo 'console.log(mine)' >> a.ts")
			a.write("a.ts", w.text("a.ts")+"more\n").and(a.run("git commit -qam all")).expect("")
		})
	}
}

func TestARenamedDirectoryBreaksNothing(t *testing.T) {
	for name, line := range map[string]string{"parsed": "git mv src lib", "by a script": "sh move.sh"} {
		t.Run(name, func(t *testing.T) {
			w := newWorkshop(t, forbidLog, "move.sh", "mv src lib; for f in lib/1*; do echo more >> $f; done")
			w.sh(`mkdir src; for i in $(seq 300); do printf 'console.log(%s)\n' a$i b$i c$i > src/$i.ts; done
				git add -A && git commit -qm old`)
			a := w.agent("claude", "s")
			a.run(line).and(a.run("git add -A && git commit -qm moved")).expect("")
		})
	}
}

func TestABreachMayBeLeftOutOfTheCommit(t *testing.T) {
	w := newWorkshop(t, forbidLog)
	a := w.agent("claude", "s")
	leaveCertainBreach(a)
	a.write("b.ts", "more\n").
		and(a.run("git add -A")).
		and(a.run("git restore --staged a.ts && git commit -qm b")).
		expect("")
}

func TestAScriptsWorkInAMergeIsTold(t *testing.T) {
	for line, want := range map[string]string{
		"sh fix.sh && git add -A && git commit -qm merged": "reported protected-file, warned protected-file",
		"sh resolve.sh": "reported forbidden-line",
	} {
		t.Run(line, func(t *testing.T) {
			w := newWorkshop(t, forbidLog+"\n"+protectSQL, "fix.sh", "echo more >> 1.sql; echo resolved > a.ts",
				"resolve.sh", "echo 'console.log(9)' > a.ts")
			w.sh(
				`git checkout -qb side && echo side > a.ts && echo 'console.log(side)' >> b.ts &&
				git commit -qam side &&
				git checkout -q main && echo main > a.ts && git commit -qam main`,
			)
			a := w.agent("claude", "s")
			a.run("git merge -q side || true").expect("")
			a.run(line).expect(want)
		})
	}
}

func TestAnOldForbiddenLineMayBePutBack(t *testing.T) {
	const old = "console.log(1)\n"
	w := newWorkshop(t, forbidLog, "a.ts", old)
	a := w.agent("claude", "s")
	a.write("a.ts", "tried\n").and(a.write("a.ts", "kept\n"+old)).expect("")
	a.write("a.ts", old+old).expect("refused forbidden-line")
}

func TestAHarmlessEditHidesNoBreach(t *testing.T) {
	w := newWorkshop(t, forbidLog)
	leaveCertainBreach(w.agent("claude", "s"))
	other := w.agent("claude", "other")
	other.call(
		func() error { w.put("a.ts", "let"+w.text("a.ts")[len("const"):]); return nil },
		"edit",
		"a.ts",
		"const",
		"let",
	)
	other.run("git commit -qam all").expect("refused forbidden-line")
}

func TestCommittedFilesAreKnownUnderEitherHash(t *testing.T) {
	for _, hash := range []string{"sha1", "sha256"} {
		t.Run(hash, func(t *testing.T) {
			w := newWorkshop(t, protectSQL, "db/a b.sql", "one\n", "db/é.sql", "two\n", "db/old/3.sql", "")
			w.sh("rm -rf .git && git init -q --object-format=" + hash + " && git add -A && git commit -qm first")
			w.put("db/draft.sql", "three\n")
			a := w.agent("claude", "s")
			for _, name := range []string{"1.sql", "db/a b.sql", "db/é.sql", "db/old/3.sql"} {
				a.write(name, "changed\n").expect("refused protected-file")
			}
			a.write("db/draft.sql", "changed\n").expect("")
		})
	}
}
