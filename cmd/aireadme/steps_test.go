//go:build unix

package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"aireadme/internal/hooktest"
)

const commitAll = "git commit -qam work"

// A Makefile whose test prints the file "says", and fails if there is a file "fails".
const talkingMakefile = "test:\n\t@cat says; test ! -e fails\n"

// shell has the agent run a line of bash, and gives the hook its output.
func (a *agent) shell(line string) response {
	before, _ := a.begin("shell", line)
	result := hooktest.Step{Action: "shell", Args: []string{line}, ID: fmt.Sprint("call", a.events-1), After: true}
	out, err := a.command("bash", "-c", line).CombinedOutput()
	result.Output, result.Failed = string(out), err != nil
	return before.and(a.finish(result))
}

// pretend plays a command that succeeds with this output, and runs nothing.
func (a *agent) pretend(line, output string) {
	a.begin("shell", line)
	id := fmt.Sprint("call", a.events-1)
	a.finish(hooktest.Step{Action: "shell", Args: []string{line}, ID: id, After: true, Output: output})
}

func (a *agent) finish(result hooktest.Step) response {
	defer func() { a.message++ }()
	return a.send(result).and(a.send(hooktest.Step{Action: "boundary", Results: []hooktest.Result{{ID: result.ID}}}))
}

// changed returns an agent that has changed a.ts, and whose verdicts so far are checked off.
func (w *workshop) changed(host string) *agent {
	a := w.agent(host, "one")
	a.write("a.ts", "const a = 2\n")
	a.acts()
	return a
}

func (a *agent) mustBeMet(want bool) {
	a.Helper()
	if stopped := a.run(commitAll).refused(); stopped == want {
		a.Errorf("the commit is stopped: %v", stopped)
	}
}

func TestAHiddenStatusIsReadFromTheOutput(t *testing.T) {
	const fine, finding = "ok  \tshop\t0.1s\n", "y.go:2:19: unreachable code\n"
	for _, tt := range []struct {
		line, says       string
		fails, met, told bool
	}{
		{line: "make test 2>&1 | tail -20", says: fine, met: true},
		{line: "make test 2>&1 | tail -20", met: true},
		{line: "make test >log; rc=$?; tail log; exit $rc", says: fine, met: true},
		{line: `make test >/dev/null 2>&1; echo "exit $?"`, met: true},
		{line: "make test 2>&1 | head -5", says: "compiling\n", met: true},
		{line: "make test", says: finding, met: true},
		{line: "make test >/dev/null 2>&1; echo $?", met: true},
		{line: `make test; echo "tests: $?"`, says: finding, met: true},
		{line: "make test >/dev/null 2>&1 && echo green || echo red", met: true},
		{line: "make test 2>&1 | tail -3; grep -c nothing a.ts", says: fine, met: true},
		{line: "make test 2>&1 | tail", says: "web:test:  ✓ reports 2 errors\n", met: true},
		{line: "make test 2>&1 | tail", says: "when not found\nstatus: 404\n3 passing\n", met: true},
		{line: "make test 2>&1 | tail", says: " --> a.rs:3:5\n Finished `dev` target(s) in 1s\n", met: true},
		{line: "make test 2>&1 | grep FAIL", says: fine, told: true},
		{line: "make test >/dev/null 2>&1 && echo green || echo red", fails: true, told: true},
		{line: "make test >/dev/null 2>&1; echo $?", fails: true},
		{line: `make test; make -v >/dev/null; echo "exit $?"`, fails: true},
		{line: "make test 2>&1 | tail -20", says: fine, fails: true},
		{line: "make test 2>&1 | tail -20", says: finding},
		{line: "make test >log; rc=$?; tail log; exit $rc", says: fine, fails: true},
		{line: `make test >/dev/null 2>&1; echo "exit $?"`, fails: true},
		{line: "make test 2>&1 | head -1", says: "compiling\n" + fine, told: true},
		{line: "make test 2>&1 | grep ok", says: fine, told: true},
		{line: "make test >/dev/null 2>&1; true", told: true},
		{line: "out=$(make test); true", told: true},
		{line: "true || make test", told: true},
	} {
		t.Run(tt.line, func(t *testing.T) {
			w := newWorkshop(t, gate, "Makefile", talkingMakefile, "says", tt.says)
			if tt.fails {
				w.put("fails", "")
			}
			a := w.changed("claude")
			w.must((a.shell(tt.line).context != "") == tt.told, "the model is told only of a run that proves nothing")
			w.must(a.shell(tt.line).context == "", "it is told once")
			a.mustBeMet(tt.met)
		})
	}
}

func TestAStepIsKnownByItsNames(t *testing.T) {
	for _, tt := range []struct {
		step, line string
		met        bool
	}{
		{"pnpm run lint", "pnpm lint", true},
		{"mise run test", "go test ./...", true},
		{"pnpm lint", "pnpm --filter @shop/web lint", true},
		{"pnpm test", "pnpm --filter other test", false},
		{"pnpm test", "cd other && pnpm test", false},
		{"pnpm test", "pnpm -C other test", false},
		{"pnpm test", "cd web && pnpm test", true},
		{"eslint", "pnpm eslint .", true},
		{"eslint", "yarn eslint .", true},
		{"eslint", "pnpm --filter @shop/web exec eslint .", true},
		{"eslint", "npm --prefix web run lint", true},
		{"just test", "just test -n 4", true},
		{"just test", "just -n test", false},
		{"pnpm lint", "pnpm add lint", false},
		{"make test", "make -n test", false},
		{"pytest", "pytest --collect-only", false},
	} {
		t.Run(tt.line, func(t *testing.T) {
			w := newWorkshop(t, "paths: '*.ts'\nbefore_commit: "+tt.step,
				"mise.toml", "[tasks.test]\nrun = 'go test ./...'\n",
				"web/package.json", `{"name": "@shop/web", "scripts": {"lint": "eslint ."}}`,
				"web/c.ts", "", "other/package.json", `{"name": "other"}`)
			a := w.agent("claude", "one")
			a.write("web/c.ts", "const c = 3\n")
			a.pretend(tt.line, "")
			a.mustBeMet(tt.met)
		})
	}
}

func TestAPackagesScriptIsKnownFromTheRootOfItsWorkspace(t *testing.T) {
	for line, met := range map[string]bool{
		"pnpm -F web lint": true, "pnpm -r lint": true, "npm run lint --workspaces": true,
		"pnpm -F other lint": false, "pnpm lint": false,
	} {
		t.Run(line, func(t *testing.T) {
			w := newWorkshop(t, "paths: none", "web/_ai_readme.md", "---\nbefore_commit: eslint\n---\n",
				"web/package.json", `{"name": "web", "scripts": {"lint": "eslint ."}}`, "web/c.ts", "")
			a := w.agent("claude", "one")
			a.write("web/c.ts", "const c = 3\n")
			a.pretend(line, "")
			a.mustBeMet(met)
		})
	}
}

func TestARunWithTheChangeStashedDoesNotCount(t *testing.T) {
	for lines, met := range map[string]bool{
		"git stash && make test && git stash pop":            false,
		"git stash\nmake test\ngit stash pop":                false,
		"git stash list && make test":                        true,
		"git stash && git stash pop && make test":            true,
		"make test\ngit stash && make test && git stash pop": true,
	} {
		t.Run(lines, func(t *testing.T) {
			a := newWorkshop(t, gate).changed("claude")
			for line := range strings.SplitSeq(lines, "\n") {
				a.run(line)
			}
			a.mustBeMet(met)
		})
	}
}

func TestARunDoesNotSeeWhatASubagentWritesMeanwhile(t *testing.T) {
	w := newWorkshop(t, gate)
	a := w.changed("claude")
	helper := &agent{workshop: w, host: "claude", session: a.session, name: "helper"}
	_, finish := a.begin("shell", "make test")
	helper.write("b.ts", "const b = 3\n")
	finish(false)
	a.mustBeMet(false)
	a.run("make test")
	a.mustBeMet(true)
}

func TestCodexHasTheExitCodeInItsTranscript(t *testing.T) {
	for code, met := range []bool{true, false} {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			a := newWorkshop(t, gate).changed("codex")
			const line = `{"type":"event_msg","payload":{"type":"item_completed",` +
				`"item":{"type":"CommandExecution","id":"call%d","exit_code":%d}}}`
			a.put("../one.jsonl", fmt.Sprintf(line, a.events+1, code))
			a.pretend("make test", "")
			a.mustBeMet(met)
		})
	}
}

func TestARunInTheBackgroundCountsWhenItHasPassed(t *testing.T) {
	start := func(t *testing.T, host, line string) *agent {
		a := newWorkshop(t, gate).changed(host)
		output := map[string]string{
			"copilot": "<command with shellId: 7 is still running after 30 seconds.>",
			"gemini":  "Command is running in background. PID: 7.",
		}[host]
		a.finish(hooktest.Step{Action: "shell", Args: []string{line}, After: true, Job: "7", Output: output})
		return a
	}
	notify := func(a *agent, status, summary, output string) {
		a.put("../7.output", output)
		a.send(hooktest.Step{Action: "prompt", Args: []string{fmt.Sprintf("<task-notification>\n<task-id>7</task-id>\n"+
			"<output-file>%s</output-file>\n<status>%s</status>\n"+
			"<summary>Background command %s</summary>\n</task-notification>",
			filepath.Join(a.scratch, "7.output"), status, summary)}})
	}
	t.Run("gemini", func(t *testing.T) { start(t, "gemini", "make test").mustBeMet(false) })
	t.Run("claude", func(t *testing.T) {
		a := start(t, "claude", "make test")
		a.mustBeMet(false)
		notify(a, "completed", "completed (exit code 0)", "")
		a.mustBeMet(true)
	})
	t.Run("it fails", func(t *testing.T) {
		a := start(t, "claude", "make test")
		notify(a, "failed", "failed with exit code 2", "")
		a.mustBeMet(false)
	})
	t.Run("it fails behind a pipe", func(t *testing.T) {
		a := start(t, "claude", "make test | tail")
		notify(a, "completed", "completed (exit code 0)", "FAIL\n")
		a.mustBeMet(false)
	})
	t.Run("the file changes meanwhile", func(t *testing.T) {
		a := start(t, "claude", "make test")
		a.write("a.ts", "const a = 3\n")
		notify(a, "completed", "completed (exit code 0)", "")
		a.mustBeMet(false)
	})
	t.Run("copilot", func(t *testing.T) {
		a := start(t, "copilot", "make test")
		a.finish(hooktest.Step{
			Action: "tool", Args: []string{"read_bash", `{"shellId":"7"}`}, After: true,
			Output: "<shellId: 7 completed with exit code 0>",
		})
		a.mustBeMet(true)
	})
}

func TestWaitingIsNotFinishing(t *testing.T) {
	a := newWorkshop(t, "paths: '*.ts'\nbefore_finish: make test").changed("claude")
	waitFor := func(kind, id string) response {
		return a.send(hooktest.Step{Action: "stop", Args: []string{"I wait for " + id}, Job: id, JobType: kind})
	}
	waitFor("subagent", "helper").expect("")
	a.stop().expect("prolonged before_finish: make test")
	a.finish(hooktest.Step{Action: "shell", Args: []string{"make test"}, ID: "slow", After: true, Job: "step"})
	waitFor("shell", "step").expect("")
	waitFor("shell", "server").expect("prolonged before_finish: make test")
}

func TestAStepFollowsTheChangeIntoAFork(t *testing.T) {
	w := newWorkshop(t, gate)
	w.changed("claude")
	fork := &agent{workshop: w, host: "claude", session: "fork"}
	fork.send(hooktest.Step{Action: "start", Args: []string{"fork"}})
	fork.prompt()
	fork.mustBeMet(false)
	fork.shell("make test 2>&1 | tail")
	fork.mustBeMet(true)
}

func TestBeforePush(t *testing.T) {
	const stops, isMet = "refused before_push: make test", "met before_push: make test"
	start := func(t *testing.T, host string) *agent {
		w := newWorkshop(t, "paths: '*.ts'\nbefore_push: make test")
		w.sh("git init -q --bare ../remote && git remote add origin ../remote && git push -qu origin main")
		return w.changed(host)
	}
	t.Run("it stops only a push that holds the change", func(t *testing.T) {
		a := start(t, "claude")
		a.run("git push").expect("")
		a.run(commitAll + " && git push").expect(stops)
		a.run(commitAll).expect("")
		a.stop().expect("")
		a.run("git push --dry-run").expect("")
		a.call(func() error { return nil }, "shell", "gh pr create --fill").expect(stops)
		a.run("make test && git push").expect(isMet)
	})
	t.Run("it follows the change, and lets go", func(t *testing.T) {
		a := start(t, "claude")
		a.run(commitAll)
		a.write("a.ts", "const a = 3\n")
		other := a.agent("claude", "other")
		other.run("git push").expect(stops)
		other.run("git push").expect(stops)
		other.run("git push").expect("waived before_push: make test")
	})
	for _, lines := range []string{
		"echo more >>a.ts\ngit checkout a.ts", "echo more >>a.ts\ngit stash", "echo more >>a.ts\nsed -i.old 2d a.ts",
		"echo more >>a.ts\ngit stash\ngit stash pop", "git checkout -q HEAD^\ngit checkout -q main",
	} {
		for _, who := range []string{"agent", "user"} {
			t.Run("it outlasts the "+who+"'s "+lines, func(t *testing.T) {
				a := start(t, "claude")
				a.run(commitAll)
				for line := range strings.SplitSeq(lines, "\n") {
					if who == "user" {
						a.user(line)
						line = "make --version"
					}
					a.run(line)
				}
				a.run("git push").expect(stops)
				a.run("make test").expect(isMet)
				a.run("git push").expect("")
			})
		}
	}
	t.Run("it outlasts a pull that changes the file", func(t *testing.T) {
		a := start(t, "claude")
		a.user("git clone -qb main ../remote ../theirs && cd ../theirs && echo more >>a.ts && " +
			"echo 'a.ts merge=union' >.gitattributes && git add -A && git commit -qm theirs && git push -q")
		a.run(commitAll)
		a.run("git pull -q --rebase")
		a.must(strings.Contains(a.text("a.ts"), "more"), "the pull has changed the file")
		a.run("git push").expect(stops)
	})
	t.Run("an edit that is not committed does not stop it", func(t *testing.T) {
		a := start(t, "claude")
		a.run(commitAll)
		a.run("make test").expect(isMet)
		a.write("a.ts", "const a = 3\n")
		a.must(!a.run("git push").refused(), "the push passes")
	})
	t.Run("it ends with the user's push", func(t *testing.T) {
		a := start(t, "claude")
		a.run(commitAll)
		a.user("git push -q")
		a.run("git push").expect("")
	})
	t.Run("a push that cannot be stopped is reported", func(t *testing.T) {
		a := start(t, "cline-classic")
		a.run(commitAll)
		a.run("git push").expect("waived before_push: make test")
	})
}

func TestACompanionCanBeDeclined(t *testing.T) {
	const frontMatter = "paths: '*.ts'\nchanges_with: README.md"
	t.Run("at a commit", func(t *testing.T) {
		a := newWorkshop(t, frontMatter).changed("claude")
		a.run(commitAll).expect("refused changes_with: README.md")
		a.run(commitAll).expect("waived changes_with: README.md")
		a.stop().expect("")
	})
	t.Run("at the end of a turn", func(t *testing.T) {
		a := newWorkshop(t, frontMatter).changed("claude")
		a.stop().expect("prolonged changes_with: README.md")
		a.stop().expect("waived changes_with: README.md")
		a.run(commitAll).expect("")
	})
}

func TestARuleAboutCommitsComesWithTheFirstChange(t *testing.T) {
	const text = "Write the subject as an order."
	w := newWorkshop(t, "paths: none", "_ai_readme_hard.md", "---\non_command: git commit\n---\n"+text+"\n")
	a := w.agent("claude", "one")
	first := a.write("a.ts", "const a = 2\n")
	w.must(!first.refused() && strings.Contains(first.context, text), "the rule comes with the change")
	w.must(a.write("b.ts", "const b = 3\n").context == "", "it comes once")
	w.must(!a.run(commitAll).refused(), "the commit is not held")
}

func TestCheckFindsAStepThatGitsHookRuns(t *testing.T) {
	const husky = "mkdir -p .husky/_ && cp a.ts .husky/_/pre-commit && git config core.hooksPath .husky/_"
	for setUp, canGo := range map[string]bool{
		"mkdir .git/hooks && cp hook .git/hooks/pre-commit": true,
		husky + " && cp hook .husky/pre-commit":             true,
		"mkdir .git/hooks && cp hook .git/hooks/pre-push":   false,
		"mkdir .git/hooks && cp a.ts .git/hooks/pre-commit": false,
	} {
		t.Run(setUp, func(t *testing.T) {
			w := newWorkshop(t, gate, "hook", "#!/bin/sh\nnpm test\n",
				"package.json", `{"scripts": {"test": "make test"}}`)
			w.sh(setUp)
			isReported := strings.Contains(w.sh("aireadme check"), "idle-value")
			w.must(isReported == canGo, "check says whether the step can go")
		})
	}
}
