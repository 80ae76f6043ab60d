package e2e

import (
	"maps"
	"regexp"
	"strings"

	"aireadme/e2e/internal/rig"
)

func permissionPrompt(p *play) {
	files := migrations()
	files[".aireadme.toml"] = "[[rewrite]]\nfrom = \"tuoch\"\nto = \"touch\"\n"
	p.setUp(files)
	p.Aireadme("trust", "--yes")
	c := p.Start(rig.Options{Ask: true})
	if p.host == rig.OpenCode {
		endsWhenUnanswered(p, c)
		return
	}
	for range 2 { // a hold, then the repeat that aireadme lets through
		c.Do(rig.Write("migration/002.sql", "new\n"))
	}
	c.Last.Has(unanswered(p.host))
	c.Make(rig.Shell("tuoch rewritten.txt"))
	c.Wait() // Cline gives up at the third failure
	c.End()
	p.Absent("migration/002.sql", "rewritten.txt")
}

// endsWhenUnanswered is permissionPrompt for a host that ends the task when nobody answers.
func endsWhenUnanswered(p *play, c *rig.Conversation) {
	write := rig.Write("migration/002.sql", "new\n")
	c.Do(write).Has(migrationRule)
	c.Make(write)
	c.Cancelled("permission requested: edit")
	c = p.Start(rig.Options{Ask: true})
	c.Make(rig.Shell("tuoch rewritten.txt"))
	c.Cancelled("permission requested: bash (touch rewritten.txt)")
	p.Absent("migration/002.sql", "rewritten.txt")
}

// unanswered is how the host tells the model that nobody gave permission.
func unanswered(host *rig.Host) string {
	return map[*rig.Host]string{
		rig.Claude:  "you haven't granted it yet",
		rig.Cline:   "requires approval",
		rig.Codex:   "approval request failed",
		rig.Gemini:  "denied by policy",
		rig.Copilot: "Permission denied",

		rig.OpenCode2: "cannot ask the user",
	}[host]
}

func denyRule(p *play) {
	files := migrations()
	files[".aireadme.toml"] = "[[rewrite]]\nfrom = \"tuoch\"\nto = \"touch\"\n"
	p.setUp(files)
	p.Aireadme("trust", "--yes")
	c := p.Start(rig.Options{Deny: "touch"})
	c.Do(rig.Read("migration/001.sql")).Has(migrationRule)
	c.Do(rig.Shell("touch migration/002.sql"))
	c.Do(rig.Shell("echo new > migration/003.sql"))
	c.Do(rig.Shell("tuoch migration/004.sql"))
	c.End()
	p.Holds("migration/003.sql", "new")
	p.Absent("migration/002.sql", "migration/004.sql")
}

func twice(p *play) {
	files := migrations()
	files["core"+hard], files["core/a.txt"] = ruleFor("the core"), "a\n"
	files["."+hard] = ruleFor("the whole project")
	p.setUp(files)
	p.Init("--global")
	p.PowerShell = true
	if p.host == rig.Copilot || p.host == rig.Cursor {
		p.Aireadme("init", "--host", "claude") // whose hooks it runs too
	}
	c := p.Start(rig.Options{})
	c.Do(rig.Read("core/a.txt")).Count(ruleFor("the core"), 1).Count(ruleFor("the whole project"), 1)
	p.firstWrite(c, "migration/002.sql", migrationRule).Count(migrationRule, 1)
	c.End()
}

// ownHooks registers own.sh before each tool call, where init writes too.
func ownHooks(host *rig.Host) rig.Files {
	const entry = `[{"hooks": [{"type": "command", "command": "sh own.sh"}]}]`
	switch host {
	case rig.Claude:
		return rig.Files{".claude/settings.json": `{"hooks": {"PreToolUse": ` + entry + `}}`}
	case rig.Codex:
		return rig.Files{".codex/hooks.json": `{"hooks": {"PreToolUse": ` + entry + `}}`}
	case rig.Gemini:
		return rig.Files{".gemini/settings.json": `{"hooks": {"BeforeTool": ` + entry + `}}`}
	case rig.Cursor:
		return rig.Files{".cursor/hooks.json": `{"version": 1, "hooks": {"preToolUse": [{"command": "sh own.sh"}]}}`}
	case rig.OpenCode, rig.OpenCode2:
		return rig.Files{".opencode/plugins/a-own.js": ownPlugin}
	case rig.Copilot:
		return rig.Files{
			".github/hooks/own.json": `{"version": 1, ` +
				`"hooks": {"preToolUse": [{"type": "command", "bash": "sh own.sh"}]}}`,
		}
	}
	return rig.Files{
		".clinerules/hooks/PreToolUse": "#!/bin/sh\nexec sh own.sh\n",
		".clinerules/hooks/PostToolUse": "#!/bin/sh\necho '{\"cancel\": false, " +
			"\"contextModification\": \"" + ownWords + "\"}'\n",
	}
}

// ownPlugin has a name that sorts first, since a refused call does not reach later plugins.
const ownPlugin = `import { execSync } from "node:child_process"
const run = (call) => void execSync("sh own.sh", { input: JSON.stringify(call) })
export default {
  id: "own",
  server: () => ({ "tool.execute.before": async (_, call) => run(call) }),
  setup: async (host) => void (await host.tool?.hook("execute.before", run)),
}
`

const ownWords = "Words from a hook of the user."

func ownHook(p *play) {
	files := migrations()
	maps.Copy(files, ownHooks(p.host))
	files["own.sh"] = "if grep -q 002.sql; then echo called >>own.ran; fi\n"
	c := p.begin(files)
	r := p.firstWrite(c, "migration/002.sql", migrationRule)
	if p.host.Adapter == "cline" {
		r.Has(ownWords)
	}
	calls := "called\ncalled"
	if p.is(afterWrite) {
		calls = "called"
	}
	if p.host == rig.Cursor {
		calls += "\n" + calls // each write begins with a hidden read
	}
	p.Holds("own.ran", calls)
	c.End()
}

func subdirectory(p *play) {
	files := migrations()
	files["migration/old/000.sql"], files["migration/old"+hard] = "archived\n", ruleFor("the archive")
	p.setUp(files)
	from, read := rig.Options{Dir: "migration"}, rig.Shell("cat old/000.sql")
	if p.is(local) || p.is(global) {
		c := p.Start(from)
		c.Do(read).Has("archived").Count(ruleFor("the archive"), 0)
		c.End()
		p.Init(strings.Trim(p.level.label, "`"))
	}
	c := p.Start(from)
	c.Do(read).Has("archived", ruleFor("the archive")).Count(migrationRule, 1)
	c.End()
}

func noBinary(p *play) {
	p.setUp(migrations())
	if p.host == rig.Copilot {
		p.Aireadme("init", "--host", "claude") // whose hooks it runs too
	}
	p.NoBinary = true
	p.Project.Run("rm", "-f", ".clinerules/aireadme-note.md") // Cline loads it by itself, and it names aireadme
	c := p.Start(rig.Options{})
	c.Do(rig.Read("migration/001.sql")).Has("create table a;")
	c.Do(rig.Shell("echo new > migration/002.sql"))
	p.Holds("migration/002.sql", "new")
	if p.host != rig.Gemini { // which passes, but needs 40 seconds for such a message
		largeWrite(p, c)
	}
	c.End()
	c.Never("aireadme")
	if p.host == rig.Cursor {
		return // its entries cannot end in "exit 0", so they fail, though the calls go through
	}
	// Claude Code and Gemini CLI pass the shell's complaint on, even without a terminal.
	notice := regexp.MustCompile(`aireadme: (command )?not found`)
	if (p.host == rig.Claude || p.host == rig.Gemini) && !notice.MatchString(c.Output()) {
		p.Errorf("the user is not told:\n%s", c.Output())
	}
	// Each of them prints the one complaint twice.
	if told := len(notice.FindAllString(c.Output(), -1)); told > 2 {
		p.Errorf("the user is told %d times:\n%s", told, c.Output())
	}
	complaint := regexp.MustCompile(`(?i).{0,200}(not found|EPIPE|broken pipe|hook.{0,40}failed).{0,200}`)
	if shown := complaint.FindString(notice.ReplaceAllString(c.Output(), "")); shown != "" {
		p.Errorf("the user is shown an error: %s", shown)
	}
}

// largeWrite causes an event that no pipe takes whole, so that the host notices
// a hook that exits without reading.
func largeWrite(p *play, c *rig.Conversation) {
	large := prose("the data", 300_000)
	r := c.Do(rig.Write("migration/003.sql", large))
	if p.host == rig.Cline {
		r.Has("Editor input too large") // so the call got past the hook
	} else if strings.TrimSpace(p.Read("migration/003.sql")) != strings.TrimSpace(large) {
		p.Error("the large write did not land")
	}
}
