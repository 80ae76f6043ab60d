//go:build e2e

package e2e

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"aireadme/e2e/internal/rig"
)

// A loadingCase is a set-up in which a host may or may not load a rule by itself.
// Either way the model must have the rule, once, before its write to src lands.
type loadingCase struct {
	name    string
	hosts   []*rig.Host
	files   rig.Files
	options rig.Options
	// first is what the model does before it writes, if anything.
	first []rig.Call
	// byHost lists the hosts that do load the rule, where the write is not held.
	byHost []*rig.Host
	// subagent is the type of the subagent that does the work, if one does.
	subagent string
}

var (
	loadedRule = ruleFor("the sources")
	readSource = []rig.Call{rig.Read("src/a.go")}
	claudes    = []*rig.Host{rig.Claude, rig.OldClaude}
)

const nativeNames = `[rules]
hard = ["AGENTS.md", "CLAUDE.md", "GEMINI.md"]
import = [".clinerules", ".github/instructions"]
`

var loadingCases = []loadingCase{
	// The old release records no root file in its transcript, and so gets a second copy.
	{name: "root-file", hosts: []*rig.Host{rig.Claude}, files: rig.Files{"CLAUDE.md": loadedRule}, byHost: claudes},
	{name: "nested-file", hosts: claudes, files: rig.Files{"src/CLAUDE.md": loadedRule}, first: readSource,
		byHost: claudes},
	{name: "import-from-subdirectory", hosts: claudes,
		files: rig.Files{"CLAUDE.md": "@AGENTS.md\n", "AGENTS.md": loadedRule}, options: rig.Options{Dir: "src"}},
	{name: "agents-file", hosts: []*rig.Host{rig.Claude, rig.OldClaude, rig.Codex, rig.Copilot, rig.Cline},
		files: rig.Files{"AGENTS.md": loadedRule}, byHost: []*rig.Host{rig.Claude, rig.Codex, rig.Copilot, rig.Cline}},
	{name: "nested-agents-file", hosts: claudes, files: rig.Files{"src/AGENTS.md": loadedRule}, first: readSource,
		byHost: []*rig.Host{rig.Claude}},
	{name: "after-grep", hosts: claudes, files: rig.Files{"src/CLAUDE.md": loadedRule},
		first: []rig.Call{rig.Shell("grep package src/a.go")}, byHost: []*rig.Host{rig.Claude}},
	{name: "after-cat", hosts: claudes, files: rig.Files{"src/CLAUDE.md": loadedRule},
		first: []rig.Call{rig.Shell("cat src/a.go")}, byHost: []*rig.Host{rig.Claude}},
	{name: "excluded-root", hosts: claudes, files: rig.Files{
		"CLAUDE.md": loadedRule, ".claude/settings.json": `{"claudeMdExcludes": ["**/CLAUDE.md"]}`,
	}},
	{name: "excluded-nested", hosts: claudes, first: readSource, files: rig.Files{
		"src/CLAUDE.md": loadedRule, ".claude/settings.json": `{"claudeMdExcludes": ["**/src/CLAUDE.md"]}`,
	}},
	{name: "user-settings-only", hosts: claudes, files: rig.Files{"CLAUDE.md": loadedRule},
		options: rig.Options{Args: []string{"--setting-sources", "user"}}},
	{name: "subagent", hosts: []*rig.Host{rig.Claude}, files: rig.Files{"CLAUDE.md": loadedRule},
		subagent: "general-purpose", byHost: claudes},
	{name: "subagent-without", hosts: []*rig.Host{rig.Claude}, subagent: "bare", files: rig.Files{
		"CLAUDE.md":              loadedRule,
		".claude/agents/bare.md": "---\nname: bare\ndescription: Works alone\nomitClaudeMd: true\n---\nWork.\n",
	}},

	{name: "strict-yaml", hosts: []*rig.Host{rig.Cline}, byHost: []*rig.Host{rig.Cline},
		files: rig.Files{".clinerules/go.md": "---\npaths:\n  - \"**/*.go\"\n---\n" + loadedRule}},
	{name: "loose-yaml", hosts: []*rig.Host{rig.Cline},
		files: rig.Files{".clinerules/go.md": "---\npaths: **/*.go\n---\n" + loadedRule}},
	{name: "apply-to-files", hosts: []*rig.Host{rig.Copilot}, first: readSource, byHost: []*rig.Host{rig.Copilot},
		files: rig.Files{".github/instructions/go.instructions.md": "---\napplyTo: \"src/**\"\n---\n" + loadedRule}},
	{name: "apply-to-directory", hosts: []*rig.Host{rig.Copilot}, first: readSource,
		files: rig.Files{".github/instructions/go.instructions.md": "---\napplyTo: \"src\"\n---\n" + loadedRule}},
	{name: "no-instructions", hosts: []*rig.Host{rig.Copilot}, files: rig.Files{"AGENTS.md": loadedRule},
		options: rig.Options{Args: []string{"--no-custom-instructions"}}},
	{name: "no-budget", hosts: []*rig.Host{rig.Codex}, files: rig.Files{"AGENTS.md": loadedRule},
		options: rig.Options{Args: []string{"-c", "project_doc_max_bytes=0"}}},
	{name: "listed-in-settings", hosts: []*rig.Host{rig.OpenCode}, byHost: []*rig.Host{rig.OpenCode}, first: readSource,
		files: rig.Files{"src/GEMINI.md": loadedRule, "opencode.json": `{"instructions": ["src/GEMINI.md"]}`}},
	{name: "claude-file", hosts: []*rig.Host{rig.OpenCode, rig.OpenCode2}, byHost: []*rig.Host{rig.OpenCode},
		files: rig.Files{"CLAUDE.md": loadedRule}},
	{name: "own-file", hosts: []*rig.Host{rig.Gemini}, files: rig.Files{"GEMINI.md": loadedRule},
		byHost: []*rig.Host{rig.Gemini}},
}

func TestHostsOwnLoading(t *testing.T) {
	t.Parallel()
	for _, c := range loadingCases {
		for _, host := range c.hosts {
			t.Run(c.name+"/"+host.Name, func(t *testing.T) {
				t.Parallel()
				c.play(t, host)
			})
		}
	}
}

func (l loadingCase) play(t *testing.T, host *rig.Host) {
	files := rig.Files{".aireadme.toml": nativeNames, "src/a.go": "package a\n"}
	maps.Copy(files, l.files)
	p := rig.NewProject(t, host, files)
	if host.Adapter == "claude" {
		p.Init("--global") // it runs wherever Claude Code starts, and whichever settings it reads
	} else {
		p.Init()
	}
	c := p.Start(l.options)
	if l.subagent != "" {
		c.DelegateTo(l.subagent)
	}
	if l.first != nil {
		c.Do(l.first...)
	}

	// Hosts escape some characters of the rule, but none of its first line.
	line, _, _ := strings.Cut(loadedRule, "\n")
	write := rig.Write("src/b.go", "package b\n")
	if !strings.Contains(c.Last.All, line) {
		c.Do(write).Has(line)
		p.Absent("src/b.go")
	}
	sentByHook := strings.Contains(c.Last.All, ".md (for ")
	c.Do(write)
	p.Holds("src/b.go", "package b")
	if l.first == nil || slices.Contains(l.byHost, host) {
		c.Last.Count(line, 1)
	}
	if l.subagent != "" {
		c.Return()
	}
	c.End()

	byHost := slices.Contains(l.byHost, host)
	credited := strings.Contains(p.Aireadme("log"), "the host loaded it")
	if sentByHook == byHost || (l.subagent == "" && credited != byHost) {
		t.Errorf("the hook sent it: %t; the log credits the host: %t; want the host: %t", sentByHook, credited, byHost)
	}
}
