//go:build unix

package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"aireadme/internal/hooktest"
)

// newBlockWorkshop has a soft rule with one sentence, and under it a block with these keys.
func newBlockWorkshop(t *testing.T, keys string, more ...string) *workshop {
	rule := "- Mind the rule.\n  <!-- aireadme\n  " + strings.ReplaceAll(keys, "\n", "\n  ") + "\n  -->\n"
	return newWorkshop(t, "", append(more, "_ai_readme.md", rule, ".aireadme.toml", "min_version = \"0.3.0\"\n")...)
}

// findings returns the levels and codes that check gives, as "error forbidden-line".
func (w *workshop) findings(env, flags string) string {
	var found []string
	for _, f := range gjson.Get(w.sh(env+" aireadme check --format json "+flags+" || true"), "findings").Array() {
		found = append(found, f.Get("level").Str+" "+f.Get("code").Str)
	}
	return strings.Join(found, ", ")
}

// TestConditionsByEveryRoute tries instructions that teams really have, each with a change
// that breaks it and one that does not. The file tool, a script and check must agree, whether
// the file was clean before or not, and whether the keys stand in a block or in front matter.
func TestConditionsByEveryRoute(t *testing.T) {
	const manifest = "{\n  \"version\": \"1.0.0\",\n  \"left-pad\": \"^1.0.0\"\n}\n"
	const client, tests = "'use client'\nconst a = 1\n", "test('one', f)\ntest('two', f)\n"
	type write struct{ file, text string }
	for _, c := range []struct {
		name, keys, code string
		breaks, keeps    write
	}{
		{
			"a new component needs a story",
			"paths: '*.tsx'\nif_new: true\nchanges_with: '%.stories.tsx'", "missing-change",
			write{"New.tsx", "x\n"}, write{"client.tsx", client + "x\n"},
		},
		{
			"a new page needs an entry in the index",
			"paths: pages\nif_new: true\nchanges_with: README.md", "missing-change",
			write{"pages/new.txt", "x\n"}, write{"pages/old.txt", "y\n"},
		},
		{
			"a dependency needs the lock file",
			"paths: package.json\nif_added: '\"\\^'\nchanges_with: lock.txt", "missing-change",
			write{"package.json", strings.Replace(manifest, "^1.0", "^1.3", 1)},
			write{"package.json", strings.Replace(manifest, "\"1.0.0", "\"1.0.1", 1)},
		},
		{
			"a removed test needs a note",
			"if_removed: '^\\s*test\\('\nchanges_with: README.md", "missing-change",
			write{"a.test.ts", "test('one', f)\n"}, write{"a.test.ts", "  test(\"two\", f);\n  test(\"one\", f);\n"},
		},
		{
			"a client component reads no variable",
			"if_contains: use client\nforbid_code: 'process\\.env'", "forbidden-line",
			write{"client.tsx", client + "process.env.A\n"}, write{"a.ts", "process.env.A\n"},
		},
		{
			"a use needs its import",
			"if_added: 'useState\\('\nrequire: '^import .*useState'", "missing-line",
			write{"a.ts", "useState(1)\n"}, write{"a.ts", "const a = 2\n"},
		},
		{
			"a released file stays",
			"if_contains: create table\nprotect: '*.sql, *.ts'", "protected-file",
			write{"1.sql", "create table two;\n"}, write{"a.ts", "const a = 2\n"},
		},
	} {
		for form, routes := range map[string][]string{
			"block": {"tool", "script", "script on a dirty file"}, "front matter": {"tool"}, "warning": {"script"},
		} {
			for _, route := range routes {
				for breaks, change := range map[bool]write{true: c.breaks, false: c.keeps} {
					t.Run(strings.Join([]string{c.name, form, route, change.file}, "/"), func(t *testing.T) {
						files := []string{
							"package.json", manifest, "client.tsx", client, "a.test.ts", tests, "pages/old.txt", "x\n",
							".aireadme.toml", "min_version = \"0.3.0\"\n",
						}
						var w *workshop
						level := "error "
						switch form {
						case "block":
							w = newBlockWorkshop(t, c.keys, files...)
						case "warning":
							w, level = newBlockWorkshop(t, c.keys+"\nenforce: warn", files...), "warning "
						default:
							w = newWorkshop(t, c.keys, files...)
						}
						if route == "script on a dirty file" && w.text(change.file) != "" {
							w.user("echo >>" + change.file)
						}
						a := w.agent("claude", "s")
						var told response
						if route == "tool" {
							told = a.write(change.file, change.text)
						} else {
							w.put("../next", change.text)
							w.put("../write.sh", "cp ../next "+change.file)
							told = a.run("sh ../write.sh")
						}
						spoke := regexp.MustCompile(`_ai_readme\.md:\d`).MatchString(told.refusal + told.context)
						w.must(spoke == breaks, "the model hears of a breach, and of nothing else")
						w.put(change.file, change.text)
						stopped := told.refused() || a.run("git add -A && git commit -qm next").refused()
						w.must(stopped == (breaks && form != "warning"), "only a breach of an error stops anything")
						w.must(
							form != "warning" || a.stop().context+a.stop().refusal == "",
							"a warning lets the turn end",
						)
						want := map[bool]string{true: level + c.code}[breaks]
						if got := w.findings("", "--since $(git rev-list --max-parents=0 HEAD)"); got != want {
							t.Errorf("check finds %q, want %q", got, want)
						}
					})
				}
			}
		}
	}
}

func TestNeverCommitOnMain(t *testing.T) {
	w := newBlockWorkshop(t, "if_branch: main\nforbid_commands: git commit|push")
	a := w.agent("claude", "s")
	const commit = "git commit -q --allow-empty -m next"
	w.must(
		strings.HasPrefix(a.run(commit).refusal, "aireadme: Mind the rule (`git commit"),
		"the sentence is the reason",
	)
	w.must(a.run("git checkout -- a.ts && git push").refused(), "a checkout of a file leaves the branch")
	w.must(a.run("git checkout a.ts && git push").refused(), "also without the dashes")
	w.must(!a.run("git switch -qc fix/main && "+commit).refused(), "a new branch in the same call counts")
	w.must(!a.run(commit).refused(), "another branch passes")
	w.must(!a.run("git checkout -q main a.ts && "+commit).refused(), "a file from main leaves the branch")
	w.must(a.run("git checkout -q main && "+commit).refused(), "the way back to main counts")
}

func TestBranchOfDetachedCheckout(t *testing.T) {
	w := newBlockWorkshop(t, "if_branch: release/*\nforbid: TODO")
	w.sh("git checkout -q --detach && echo TODO >>a.ts")
	for env, want := range map[string]string{
		"": "warning unknown-branch",
		"GITHUB_HEAD_REF=release/1 GITHUB_REF=refs/pull/7/merge": "error forbidden-line",
		"GITHUB_REF=refs/heads/release/1":                        "error forbidden-line",
		"GITHUB_REF=refs/tags/release/1":                         "warning unknown-branch",
		"CI_COMMIT_BRANCH=main":                                  "",
	} {
		for _, flags := range []string{"", "--since HEAD"} {
			if got := w.findings("env -i PATH=\"$PATH\" HOME=\"$HOME\" "+env, flags); got != want {
				t.Errorf("with %q, check %s finds %q, want %q", env, flags, got, want)
			}
		}
	}
}

func TestAskBeforeATestIsDeleted(t *testing.T) {
	w := newBlockWorkshop(t, "ask: '*.test.ts'\nif_removed: '^test\\('", "a.test.ts", "test(1)\n")
	a := w.agent("codex", "s")
	a.write("a.test.ts", "test(1)\ntest(2)\n").expect("")
	a.write("a.test.ts", "test(2)\n").expect("refused ask: *.test.ts")
	a.run("rm a.test.ts").expect("refused ask: *.test.ts")
}

func TestStepWithACondition(t *testing.T) {
	w := newBlockWorkshop(t, "if_added: export\nbefore_push: make test")
	a := w.agent("claude", "s")
	a.write("a.ts", "const a = 2\n").expect("")
	a.run("echo 'const b = 3' >b.ts && git commit -qam next && git push").expect("")
	a.write("a.ts", "export const a = 2\n").expect("obliged before_push: make test")
	w.must(a.run("git commit -qam next && git push").refused(), "the push waits for the step")
	w.must(!a.run("git commit -qam next && make test && git push").refused(), "the step lets it go")
}

func TestWarningsAreToldOnceInEveryHost(t *testing.T) {
	for _, host := range []string{"claude", "codex", "gemini", "copilot", "cline", "opencode"} {
		t.Run(host, func(t *testing.T) {
			w := newBlockWorkshop(
				t,
				"enforce: warn\nforbid: '\\.\\(\\*MyError\\)'\nforbid_commands: npm\nask: b.ts\nbefore_finish: make",
			)
			a := w.agent(host, "s")
			for _, act := range []func() response{
				func() response { return a.write("a.ts", "err.(*MyError)\n") },
				func() response { return a.write("b.ts", "x\n") },
				func() response { return a.run("true || npm ci") },
			} {
				first, second := act(), act()
				w.must(strings.Count(first.context, "warns, and stops nothing") == 1, "the model is warned")
				w.must(!strings.Contains(second.context, "warns"), "it is warned once")
				w.must(!first.refused() && !second.refused(), "nothing is refused")
			}
			end := a.stop()
			w.must(end.refusal+end.context+end.notice == "", "the turn ends in silence")
		})
	}
}

func TestAWarningOfWhatAScriptCommits(t *testing.T) {
	w := newBlockWorkshop(t, "enforce: warn\nforbid: TODO")
	w.put("../ship.sh", "echo TODO >>a.ts && git commit -qam next")
	told := w.agent("claude", "s").run("sh ../ship.sh")
	w.must(strings.Contains(told.context, "warns, and stops nothing"), "the model hears of it")
}

func TestAnIgnoredWarningIsNotCountedAsMet(t *testing.T) {
	w := newBlockWorkshop(t, "enforce: warn\nbefore_commit: make lint")
	a := w.agent("claude", "s")
	a.write("a.ts", "const a = 2\n")
	a.run("git commit -qam next")
	a.stop()
	stats := w.sh("aireadme stats")
	w.must(regexp.MustCompile(`make lint +reported after 1 call\n`).MatchString(stats), stats)
}

func TestAnImportBetweenIsGuarded(t *testing.T) {
	w := newWorkshop(t, "", "_ai_readme.md", "Read @docs/all.md\n", "docs/all.md", "Read @style.md\n",
		"docs/style.md", "Finish it. <!-- aireadme forbid: TODO -->\n")
	a := w.agent("claude", "s")
	w.must(!a.write("docs/all.md", "See @style.md\n").refused(), "its words may change")
	w.put("../edit.sh", "echo Hello >docs/all.md")
	w.must(strings.Contains(a.run("sh ../edit.sh").context, "enforces less"), "the lost import is reported")
	w.must(strings.Contains(w.findings("", "--since HEAD"), "weakened-rule"), "check finds it too")
}

func TestALessonDisablesNoBlock(t *testing.T) {
	w := newBlockWorkshop(t, "forbid: TODO")
	w.sh("aireadme learn . 'A comment ends with -->' && echo TODO >>a.ts")
	w.must(w.findings("", "") == "error forbidden-line", "the block above the lesson still works")
}

func TestAWarningHidesNoError(t *testing.T) {
	rule := "- Soon. <!-- aireadme\nenforce: warn\nforbid: TODO\nprotect: 1.sql\n-->\n" +
		"- Now. <!-- aireadme forbid: TODO -->\n- Stay. <!-- aireadme protect: 1.sql -->\n"
	w := newWorkshop(t, "", "_ai_readme.md", rule)
	a := w.agent("claude", "s")
	w.must(strings.HasPrefix(a.write("a.ts", "TODO\n").refusal, "aireadme: Now (a.ts:1)"), "the line is refused")
	w.must(strings.HasPrefix(a.write("1.sql", "x\n").refusal, "aireadme: Stay (1.sql)"), "the file is refused")
}

func TestAdviceComesAtItsMoment(t *testing.T) {
	const advice = "Think twice."
	forms := map[string]func(keys string) string{
		"front matter": func(keys string) string { return "---\n" + keys + "\n---\n" + advice + "\n" },
		"block": func(keys string) string {
			return "Other words.\n\n" + advice + "\n<!-- aireadme\n" + keys + "\n-->\n"
		},
	}
	for form, ruleWith := range forms {
		for _, host := range []string{"claude", "codex", "gemini", "cline"} {
			t.Run(form+"/write/"+host, func(t *testing.T) {
				w := newWorkshop(t, "", "_ai_readme.md", ruleWith("if_added: 'useEffect\\('\nenforce: warn"))
				a := w.agent(host, "s")
				w.must(!strings.Contains(a.write("a.ts", "x\n").context, advice), "another write brings nothing")
				told := a.write("a.ts", "useEffect(f)\n")
				w.must(strings.Count(told.context, advice) == 1 && !told.refused(), "it comes with the write")
				w.must(!strings.Contains(a.write("b.ts", "useEffect(g)\n").context, advice), "it comes once")
			})
			t.Run(form+"/prompt/"+host, func(t *testing.T) {
				w := newWorkshop(t, "", "_ai_readme.md", ruleWith("on_prompt: '(?i)release'"))
				a := w.agent(host, "s")
				w.must(!strings.Contains(a.write("a.ts", "x\n").context, advice), "it is about no file")
				a.stop()
				told := a.send(hooktest.Step{Action: "prompt", Args: []string{"Make a Release."}}).and(a.run("true"))
				w.must(strings.Count(told.context, advice) == 1, "it comes with the prompt, or the first result")
			})
		}
		t.Run(form+"/script", func(t *testing.T) {
			w := newWorkshop(
				t,
				"",
				"_ai_readme.md",
				ruleWith("if_added: 'useEffect\\('"),
				"gen.sh",
				"echo \"$1\" >>a.ts",
			)
			a := w.agent("claude", "s")
			w.must(!strings.Contains(a.run("sh gen.sh x").context, advice), "another change brings nothing")
			w.must(strings.Contains(a.run("sh gen.sh 'useEffect(f)'").context, advice), "it comes after the script")
		})
	}
	t.Run("advice in a hard rule is not said to be late", func(t *testing.T) {
		w := newWorkshop(t, "", "_ai_readme_hard.md", forms["front matter"]("if_added: useEffect\nenforce: warn"))
		w.must(strings.Contains(w.agent("claude", "s").write("a.ts", "useEffect(f)\n").context, advice), "it comes")
		w.must(!strings.Contains(w.sh("aireadme log"), "warned"), "the user is not alarmed")
	})
	t.Run("a hard rule holds the write", func(t *testing.T) {
		w := newWorkshop(t, "", "_ai_readme_hard.md", forms["front matter"]("if_new: true"))
		a := w.agent("claude", "s")
		w.must(!a.write("a.ts", "x\n").refused(), "an old file passes")
		w.must(strings.Contains(a.write("c.ts", "x\n").refusal, advice), "a new file is held")
		w.must(!a.write("c.ts", "x\n").refused(), "the retry passes")
	})
	t.Run("a block holds its command", func(t *testing.T) {
		w := newWorkshop(t, "", "_ai_readme_hard.md", forms["block"]("on_command: make deploy"))
		a := w.agent("claude", "s")
		a.write("a.ts", "x\n")
		w.must(strings.Contains(a.run("make deploy").refusal, advice), "the command is held")
		w.must(!a.run("make deploy").refused(), "the retry passes")
	})
}
