//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"aireadme/e2e/internal/rig"
)

const (
	pluginCheckpoint = "saved this checkpoint"
	pluginQuestion   = "record it with the shell command"
)

// pluginProject installs the plugin from this checkout, and trusts the configuration.
func pluginProject(t *testing.T, files rig.Files) *rig.Project {
	t.Helper()
	t.Parallel()
	p := rig.NewProject(t, rig.Claude, files)
	// With a key, each of these commands first waits 18 seconds for the network.
	p.Run("env", "-u", "ANTHROPIC_API_KEY", "claude", "plugin", "marketplace", "add", rig.Root())
	p.Run("env", "-u", "ANTHROPIC_API_KEY", "claude", "plugin", "install", "aireadme@aireadme")
	p.Aireadme("trust", "--yes")
	return p
}

func pluginSays(answer string) func(*rig.Request) string {
	return func(*rig.Request) string { return answer }
}

func pluginSideCalls(t *testing.T, c *rig.Conversation, want int) []*rig.Request {
	t.Helper()
	side := c.Requests(rig.SideLane)
	if len(side) != want {
		t.Fatalf("%d calls to a lighter model, want %d", len(side), want)
	}
	return side
}

func pluginShows(t *testing.T, c *rig.Conversation, text string, want int) {
	t.Helper()
	got := 0
	for line := range strings.Lines(c.Output()) {
		// The stream also has each start hook's raw output, which no user sees.
		if strings.Contains(line, text) && !strings.Contains(line, `"hook_response"`) {
			got++
		}
	}
	if got != want {
		t.Fatalf("the user is shown %q %d times, want %d:\n%s", text, got, want, c.Output())
	}
}

func TestPluginByDefaultOnlyDeliversRules(t *testing.T) {
	const rule = "Never edit a shipped migration."
	p := pluginProject(t, rig.Files{"db/_ai_readme_hard.md": rule})
	p.Init() // every hook now fires twice
	c := p.Start(rig.Options{})
	c.Last.Has("aireadme:writing-rules")
	c.Do(rig.Write("db/1.sql", "x")).Has(rule)
	p.Absent("db/1.sql")
	c.Do(rig.Write("db/1.sql", "x"))
	c.Do(rig.Shell("false"))
	c.Do(rig.Shell("true")).Count(rule, 1)
	c.End()
	p.Holds("db/1.sql", "x")
	pluginSideCalls(t, c, 0)

	next := p.Start(rig.Options{Prompt: "/aireadme:learn Amounts are cents.", Ask: true})
	next.Last.Has("it stands here: Amounts are cents.").Lacks(pluginCheckpoint)
	next.Do(rig.Shell("aireadme learn db 'Amounts are cents.'")).Has("Added to db/_ai_readme.md") // with nobody to ask
	next.Answer("Recorded.")
	next.Turn("/aireadme:draft-rules db").Has("keep to it: db")
	next.End()
}

// An older release drops all the hooks of a plugin that names an event which it does not know.
func TestPluginInAnOlderRelease(t *testing.T) {
	t.Parallel()
	const rule = "Never edit a shipped migration."
	p := rig.NewProject(t, rig.OldClaude, rig.Files{"db/_ai_readme_hard.md": rule})
	p.Run("env", "-u", "ANTHROPIC_API_KEY", rig.OldClaude.Name, "plugin", "marketplace", "add", rig.Root())
	p.Run("env", "-u", "ANTHROPIC_API_KEY", rig.OldClaude.Name, "plugin", "install", "aireadme@aireadme")
	c := p.Start(rig.Options{})
	c.Do(rig.Write("db/1.sql", "x")).Has(rule)
	c.End()
	p.Absent("db/1.sql")
}

func TestPluginBesideInitRunsCommandsOnce(t *testing.T) {
	// The second one outlasts the time within which an event counts as an echo.
	p := pluginProject(t, rig.Files{".aireadme.toml": `
[[run]]
command = ["sh", "-c", "echo write >> ran.log"]
[[run]]
when = "stop"
command = ["sh", "-c", "echo stop >> ran.log; sleep 3; cat fixed.txt"]
`})
	p.Init()
	c := p.Start(rig.Options{})
	c.Do(rig.Write("a.txt", "x"))
	if c.Answer("Done.") == nil {
		t.Fatal("the failure did not keep the turn going")
	}
	c.Last.Count("fixed.txt: No such file", 1)
	c.Do(rig.Write("fixed.txt", "x"))
	c.End()
	p.Holds("ran.log", "write\nstop\nwrite\nstop")
}

func TestPluginWithoutTheBinary(t *testing.T) {
	p := pluginProject(t, rig.Files{"db/_ai_readme_hard.md": "A rule."})
	p.NoBinary = true
	c := p.Start(rig.Options{})
	c.Do(rig.Write("db/1.sql", "x"), rig.Shell("echo y > db/2.sql"))
	c.Answer("Done.")
	c.Turn("Thanks.")
	c.End()
	p.Holds("db/1.sql", "x")
	p.Holds("db/2.sql", "y")
	n := strings.Count(c.Output(), `"exit_code":127`)
	if n != 1 || !strings.Contains(c.Output(), "not found") {
		t.Fatalf("%d hooks said that it is missing, want 1:\n%s", n, c.Output())
	}
	c.Never("hook error")
}

// pluginTwoTurns is a conversation that has done some work.
func pluginTwoTurns(p *rig.Project, side func(*rig.Request) string) *rig.Conversation {
	c := p.Start(rig.Options{Prompt: "Add refunds.", Side: side})
	c.Do(rig.Write("refund.go", "package private_content"))
	c.Answer("Refunds are in.")
	c.Turn("Now test them.")
	c.Do(rig.Write("refund_test.go", "package x"), rig.Shell("sh -c 'echo private_$0; exit 1' output"))
	c.Answer("One test still fails.")
	return c
}

func TestPluginCheckpoint(t *testing.T) {
	files := rig.Files{".aireadme.toml": "[memory]\ncheckpoint = true\n"}
	p := pluginProject(t, files)
	first := pluginTwoTurns(p, nil)
	first.Kill()
	pluginSideCalls(t, first, 0)

	c := p.Start(rig.Options{})
	c.Last.Count(pluginCheckpoint, 1).Lacks("private_content", "private_output").
		Has("Task: Add refunds.", "Now test them.", "refund_test.go, refund.go",
			"Failing: sh -c", "One test still fails.")
	c.Do(rig.Write("more.go", "package x")).Count(pluginCheckpoint, 1)
	c.Compact().Count(pluginCheckpoint, 1).Count("Files changed: more.go", 1)
	c.End()

	other := p.Sibling(files).Start(rig.Options{})
	other.End()
	other.Never(pluginCheckpoint)
}

func TestPluginKeepsBackgroundOutputOutOfMemory(t *testing.T) {
	p := pluginProject(t, rig.Files{".aireadme.toml": "[mod]\nsecretary = true\n"})
	c := p.Start(rig.Options{Prompt: "Add refunds."})
	c.Do(rig.Tool("Monitor", map[string]any{
		"command": "echo private_$((6*7))", "description": "watch", "timeout_ms": 20000,
	}))
	for tries := 0; tries < 20 && !strings.Contains(c.Last.All, "private_42"); tries++ {
		c.Do(rig.Shell("sleep 1"))
	}
	c.Do(rig.Write("refund.go", "package x")).Count("private_42", 1)
	c.Answer("Refunds are in.")
	p.Eventually("the notes", func() bool { return strings.Contains(p.Aireadme("checkpoint"), "Notes:") })
	c.Kill()
	if got := p.Aireadme("checkpoint"); strings.Contains(got, "Latest request") || strings.Contains(got, "private_42") {
		t.Errorf("the checkpoint is:\n%s", got)
	}
	c.Requests(rig.SideLane)[0].Lacks("private_42")
}

func TestPluginSecretary(t *testing.T) {
	p := pluginProject(t, rig.Files{".aireadme.toml": "[mod]\nsecretary = true\n"})
	first := pluginTwoTurns(p, func(r *rig.Request) string {
		if strings.Contains(r.All, "Now test them.") {
			return "Goal: refunds.\nNext: repair the rounding."
		}
		return "Goal: refunds.\nNext: write tests."
	})
	p.Eventually("the second notes", func() bool {
		return strings.Contains(p.Aireadme("checkpoint"), "repair the rounding")
	})
	first.Kill()
	side := pluginSideCalls(t, first, 2)
	side[0].Has("User: Add refunds.", "Write refund.go").Lacks("private_content")
	side[1].Has("Next: write tests.", "(failed)").Lacks("Add refunds.", "private_output")
	if !strings.Contains(side[0].Model, "haiku") {
		t.Errorf("the secretary is %s", side[0].Model)
	}
	for _, r := range first.Requests(rig.MainLane) {
		r.Count("Goal: refunds.", 0)
	}

	c := p.Start(rig.Options{Side: pluginSays("Goal: the last word.")})
	c.Last.Has(pluginCheckpoint, "Task: Add refunds.", "Next: repair the rounding.")
	c.Answer("Nothing to do.")
	c.Turn("Change one file.")
	pluginSideCalls(t, c, 0)
	// A headless run waits for the notes before it exits.
	c.Do(rig.Write("more.go", "package x"))
	c.End()
	if got := p.Aireadme("checkpoint"); !strings.Contains(got, "the last word") {
		t.Errorf("the checkpoint is:\n%s", got)
	}
}

func TestPluginLessons(t *testing.T) {
	const lesson = "Run make generate after a change to the schema."
	p := pluginProject(t, rig.Files{".aireadme.toml": "[memory]\nask_lessons = true\n", "db/schema.sql": "old\n"})
	p.Init()
	c := p.Start(rig.Options{})
	c.Do(rig.Edit("db/schema.sql", "old", "new"))
	c.Do(rig.Shell("false"))
	c.Do(rig.Shell("true"))
	if c.Answer("The schema is changed.") == nil {
		t.Fatal("the model was not asked for lessons")
	}
	c.Do(rig.Shell(`aireadme learn db/schema.sql "`+lesson+`"`)).
		Has("Added to db/_ai_readme.md").Count(pluginQuestion, 1)
	c.End()

	next := p.Start(rig.Options{})
	next.Last.Lacks(lesson)
	next.Do(rig.Read("db/schema.sql")).Has("db/_ai_readme.md", lesson)
	next.End()
}

func TestPluginCorrector(t *testing.T) {
	const hint = "Use touch, which leaves the content alone."
	p := pluginProject(t, rig.Files{
		".aireadme.toml": "[guard]\nsecrets = ['.env']\n[mod]\ncorrector = true\n" +
			"[[rewrite]]\nfrom = 'stamp'\nhint = '" + hint + "'\n",
		".env": "KEY=private_value\n",
	})
	answers := map[string]string{
		"good.txt":   "touch good.txt",
		"broken.txt": "touch broken.txt; echo 'open",
		"same.txt":   "touch same.txt; stamp same.txt",
		"secret.txt": "touch secret.txt; cat .env",
		"denied.txt": "tee denied.txt </dev/null",
	}
	c := p.Start(rig.Options{Deny: "tee", Side: func(r *rig.Request) string {
		_, file, _ := strings.Cut(r.All, "Command:\nstamp ")
		return answers[strings.TrimSpace(file)]
	}})
	c.Do(rig.Shell("stamp good.txt")).Has("The command became: touch good.txt")
	p.Holds("good.txt", "")
	if n := len(c.Requests(rig.MainLane)); n != 2 {
		t.Fatalf("the main model had %d requests, want 2", n)
	}
	pluginShows(t, c, "corrected `stamp good.txt` to `touch good.txt`", 1)

	c.Do(rig.Shell("stamp broken.txt")).Has("Refused", hint)
	c.Do(rig.Shell("stamp same.txt")).Has("Refused", hint)
	c.Do(rig.Shell("stamp secret.txt")).Has(".env")
	c.Do(rig.Shell("stamp denied.txt")).Has("denied")
	c.Do(rig.Shell("true"))
	c.End()
	p.Absent("broken.txt", "same.txt", "secret.txt", "denied.txt")
	c.Never("private_value")
	pluginSideCalls(t, c, len(answers))
}

func TestPluginStubJudge(t *testing.T) {
	p := pluginProject(t, rig.Files{".aireadme.toml": "[mod]\nstub_judge = true\n"})
	c := p.Start(rig.Options{Side: pluginSays("2")})
	c.Do(rig.Write("tax.py", "def tax(order):\n    return 0.0\n")).Has("placeholders", "tax.py:2: return 0.0")
	c.Do(rig.Write("notes.md", "one\ntwo\n")).Lacks("placeholders")
	c.End()
	pluginSideCalls(t, c, 1)[0].Has("2+     return 0.0")
}

func TestPluginDirective(t *testing.T) {
	const (
		old         = "Prefer the dedicated file/search tools over shell commands when one fits."
		replacement = "Reach for the shell first, $& and $1 notwithstanding."
		stale       = "A sentence that was withdrawn."
	)
	config := "[[directive]]\nfind = '" + old + "'\nreplace = '" + replacement + "'\n" +
		"[[directive]]\nfind = '" + stale + "'\nreplace = 'x'\n"
	p := pluginProject(t, rig.Files{".aireadme.toml": config})
	c := p.Start(rig.Options{})
	if system := c.Last.System; !strings.Contains(system, replacement) || strings.Contains(system, old) {
		t.Fatalf("the system prompt is:\n%s", system)
	}
	c.Do(rig.Shell("true")).Count(replacement, 1)
	c.End()
	pluginShows(t, c, `error: the [[directive]] with find = \"`+stale, 1)
	pluginShows(t, c, "error: the [[directive]]", 1)

	p.Aireadme("trust", "--revoke")
	untrusted := p.Start(rig.Options{})
	untrusted.Last.Has(old).Lacks(replacement)
	untrusted.End()
}
