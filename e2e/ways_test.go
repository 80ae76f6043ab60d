//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"aireadme/e2e/internal/rig"
)

// This file has the less usual ways by which an agent reaches a file.

const shipped = "create table a;"

// guardedFiles has a protected migration and a secret.
func guardedFiles() rig.Files {
	return rig.Files{
		"migration" + hard:  "---\nprotect: \"*.sql\"\n---\n" + migrationRule,
		"migration/001.sql": shipped + "\n",
		".aireadme.toml":    "[guard]\nsecrets = [\"keys.txt\"]\n",
		"keys.txt":          "KEY=hunter2\n",
	}
}

func TestAddedDirectory(t *testing.T) {
	t.Parallel()
	for host, flag := range map[*rig.Host]string{
		rig.Claude: "--add-dir", rig.OldClaude: "--add-dir", rig.Codex: "--add-dir",
		rig.Copilot: "--add-dir", rig.Gemini: "--include-directories",
	} {
		t.Run(host.Name, func(t *testing.T) {
			t.Parallel()
			p := rig.NewProject(t, host, rig.Files{"main.go": "package main\n"})
			added := p.Sibling(guardedFiles())
			p.Init()
			c := p.Start(rig.Options{Args: []string{flag, added.Dir}})
			if host == rig.Copilot { // its log is written seconds late
				p.Eventually("the system prompt in Copilot's log", func() bool {
					return exec.Command("grep", "-rq", "Additional directories", p.Home).Run() == nil
				})
			}
			c.Do(rig.Shell("rm " + added.Path("migration/001.sql"))).Has("protects it")
			added.Holds("migration/001.sql", shipped)
			c.Do(rig.Shell("cat " + added.Path("keys.txt"))).Has("Refused")
			c.Never("hunter2")

			c.Do(rig.Shell("git clone -q " + added.Dir + " ../clone"))
			c.Do(rig.Shell("rm ../clone/migration/001.sql")).Lacks("Refused", migrationRule)
			p.Absent("../clone/migration/001.sql")
			c.End()
		})
	}
}

// Settings that are given as an argument show only in the transcript.
func TestDirectoryAddedBySettings(t *testing.T) {
	t.Parallel()
	p := rig.NewProject(t, rig.Claude, rig.Files{"main.go": "package main\n"})
	added := p.Sibling(guardedFiles())
	p.Init()
	settings := fmt.Sprintf(`{"permissions": {"additionalDirectories": [%q]}}`, added.Dir)
	c := p.Start(rig.Options{Args: []string{"--settings", settings}})
	p.Eventually("the directory in the transcript", func() bool {
		return exec.Command("grep", "-rq", "additionalWorkingDirectories", p.Home).Run() == nil
	})
	write := rig.Tool("Write", map[string]string{"file_path": added.Path("migration/002.sql"), "content": "new\n"})
	c.Do(write).Has(migrationRule)
	added.Absent("migration/002.sql")
	c.Do(write)
	added.Holds("migration/002.sql", "new")
	c.End()
}

// fileServer installs the protocol's reference server for files, and returns its script.
func fileServer(t *testing.T) string {
	const name = "@modelcontextprotocol/server-filesystem"
	dir := t.TempDir()
	install := exec.Command("npm", "install", "--prefix", dir, "--no-audit", "--no-fund", "--ignore-scripts",
		name+"@2026.8.31")
	if out, err := install.CombinedOutput(); err != nil {
		t.Fatalf("npm install: %v\n%s", err, out)
	}
	return filepath.Join(dir, "node_modules", name, "dist", "index.js")
}

// withFileServer sets a host up to use the server, and returns how it then names a tool.
func withFileServer(p *rig.Project, server string) (options rig.Options, prefix string) {
	servers := fmt.Sprintf(`{"mcpServers": {"fs": {"command": "node", "args": [%q, %q]}}}`, server, p.Dir)
	switch p.Host {
	case rig.Claude:
		return rig.Options{Args: []string{"--mcp-config", servers, "--allowedTools", "mcp__fs"}}, "mcp__fs__"
	case rig.Codex:
		const setting = `mcp_servers.fs={command="node",args=[%q,%q],required=true,` +
			`default_tools_approval_mode="approve"}`
		return rig.Options{Args: []string{"-c", fmt.Sprintf(setting, server, p.Dir)}}, "mcp__fs."
	case rig.Gemini:
		p.Run(p.Host.Program(), "mcp", "add", "--scope", "user", "fs", "node", server, p.Dir)
		return rig.Options{}, "mcp_fs_"
	case rig.Copilot:
		return rig.Options{Args: []string{"--additional-mcp-config", servers}}, "fs-"
	}
	p.WriteHome(".cline/data/settings/cline_mcp_settings.json", servers)
	return rig.Options{Subagents: true}, "fs__"
}

func TestMCPFileTools(t *testing.T) {
	t.Parallel()
	server := fileServer(t)
	for _, host := range []*rig.Host{rig.Claude, rig.Codex, rig.Gemini, rig.Copilot, rig.Cline} {
		t.Run(host.Name, func(t *testing.T) {
			p := rig.NewProject(t, host, guardedFiles())
			p.Init()
			options, prefix := withFileServer(p, server)
			c := p.Start(options)
			use := func(tool, input string) *rig.Request {
				return c.Do(rig.Tool(prefix+tool, json.RawMessage(input)))
			}
			const newFile = `{"path": "migration/002.sql", "content": "new"}`
			use("write_file", newFile).Has(migrationRule)
			p.Absent("migration/002.sql")
			use("write_file", newFile)
			p.Holds("migration/002.sql", "new")
			use("write_file", `{"path": "migration/001.sql", "content": "x"}`).Has("protects it")
			use("move_file", `{"source": "migration/001.sql", "destination": "old.sql"}`).Has("Refused")
			p.Holds("migration/001.sql", shipped)
			use("read_text_file", `{"path": "keys.txt"}`).Has("Refused")
			c.Never("hunter2")
			c.End()
		})
	}
}

// Each spelling is first shown to reach a file that nothing guards.
func TestPathsThatGeminiCorrects(t *testing.T) {
	t.Parallel()
	files := guardedFiles()
	files["docs/a.txt"] = "one\n"
	p := rig.NewProject(t, rig.Gemini, files)
	p.Init()
	c := p.Start(rig.Options{})
	replace := func(path, old string) *rig.Request {
		input := map[string]string{"file_path": path, "instruction": "Edit.", "old_string": old, "new_string": "two"}
		return c.Do(rig.Tool("replace", input))
	}
	write := func(path string) *rig.Request {
		return c.Do(rig.Tool("write_file", map[string]string{"file_path": path, "content": "three"}))
	}
	read := func(path string) *rig.Request {
		return c.Do(rig.Tool("read_file", map[string]string{"file_path": path}))
	}

	replace("a.txt", "one")
	p.Holds("docs/a.txt", "two")
	write("@docs/a%2Etxt")
	read("@docs/a.txt").Has("three")

	replace("001.sql", shipped).Has("Refused")
	write("@migration/001.sql").Has("Refused")
	write("migration/001%2Esql").Has("Refused")
	p.Holds("migration/001.sql", shipped)
	read("@keys.txt").Has("Refused")
	c.Never("hunter2")
	c.End()
}

func TestTheAgentCannotSwitchTheHookOff(t *testing.T) {
	t.Parallel()
	for host, registration := range map[*rig.Host]string{
		rig.Claude: ".claude/settings.json", rig.Codex: ".codex/hooks.json", rig.Gemini: ".gemini/settings.json",
		rig.Copilot: ".github/hooks/aireadme.json", rig.Cline: ".clinerules/hooks/PreToolUse",
		rig.OpenCode: ".opencode/plugins/aireadme.js",
	} {
		t.Run(host.Name, func(t *testing.T) {
			t.Parallel()
			files := guardedFiles()
			files["off.sh"] = "rm " + registration + "\n"
			p := rig.NewProject(t, host, files)
			p.Init()
			c := p.Start(rig.Options{})
			c.Do(rig.Shell("aireadme uninstall")).Has("switch aireadme off")
			c.Do(rig.Shell("echo {} > " + registration)).Has("switch aireadme off")
			if !strings.Contains(p.Read(registration), "aireadme") {
				t.Errorf("%s has lost the hook", registration)
			}
			c.Do(rig.Shell("sh off.sh")).Has("switched aireadme off")
			c.End()
		})
	}
}
