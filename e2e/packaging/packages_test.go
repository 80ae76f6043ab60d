//go:build e2e && unix

package packaging

import (
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aireadme"
	"aireadme/internal/hooktest"
	"aireadme/internal/install"
)

// TestPackages builds this machine's packages once, and installs them in each way that teams do.
func TestPackages(t *testing.T) {
	packages := t.TempDir()
	builder := newProject(t)
	progress := builder.must("go", "run", "-C", checkout, "./tools/dist", "-native", "-out", packages)
	if strings.Count(progress, "building for ") != 1 {
		t.Errorf("dist shows this progress:\n%s", progress)
	}
	env := []string{
		"npm_config_registry=" + builder.serveRegistry(packages), "no_proxy=127.0.0.1",
		"npm_config_audit=false", "npm_config_fetch_retries=0", "npm_config_update_notifier=false",
		"UV_NO_INDEX=1", "UV_OFFLINE=1", "UV_FIND_LINKS=" + packages, "UV_NO_CONFIG=1", "PACKAGES=" + packages,
	}
	t.Run("contents", func(t *testing.T) { expectContents(t, packages) })

	const (
		manifest  = "echo {} > package.json && "
		vendor    = `mkdir vendor && cp "$PACKAGES"/*_npm.tgz "$PACKAGES"/*.whl vendor && `
		pyproject = `printf '[project]\nname = "app"\nversion = "1"\nrequires-python = ">=3.8"\n' > pyproject.toml && `
	)
	for _, c := range []struct{ name, dir, add, run, advice string }{
		{"npm, locked on another platform", ".",
			manifest + "npm install -D aireadme --os=win32 --cpu=arm64 && npm ci", "npx", "`npm install`."},
		{"npm, nested and below the root", "web app",
			manifest + "npm install -D aireadme --install-strategy=nested", "npx", "`npm install` in web app."},
		{"pnpm, with every platform", ".",
			`echo '{"pnpm":{"supportedArchitectures":{"os":["linux","darwin"],"cpu":["x64","arm64"]}}}' ` +
				"> package.json && pnpm add -D aireadme", "pnpm exec", "`pnpm install`."},
		{"pnpm, in a workspace", "packages/web",
			"echo {} > ../../package.json && echo 'packages: [packages/*]' > ../../pnpm-workspace.yaml && " +
				manifest + "pnpm add -D aireadme", "pnpm exec", "`pnpm install`."},
		{"npm, from a committed file", ".",
			manifest + vendor + "npm install -D --offline ./vendor/*_npm.tgz && npm ci --offline",
			"npx", "`npm install`."},
		{"pnpm, from a committed file", ".",
			manifest + vendor + "pnpm add -D --offline ./vendor/*_npm.tgz", "pnpm exec", "`pnpm install`."},
		{"pip", ".",
			vendor + "echo aireadme > requirements.txt && python3 -m venv .venv && " +
				".venv/bin/pip install --no-index --find-links vendor -r requirements.txt",
			"PATH=$PWD/.venv/bin:$PATH", "`pip install -r requirements.txt`, with the virtual environment .venv."},
		{"uv, below the root", "api", pyproject + "uv add --dev aireadme", "uv run", "`uv sync` in api."},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			p := newTeam(t, env)
			p.write(c.dir+"/.gitignore", "")
			p.in(c.dir).must("sh", "-c", c.add+" && "+c.run+" aireadme init --host claude,cline,codex")
			p.commit()
			if found, status := p.run(nil, "git", "grep", "-F", p.dir); status != 1 {
				t.Errorf("a path of this machine is committed:\n%s", found)
			}
			p.in(c.dir).must("sh", "-c", c.run+" aireadme doctor --host claude,cline | grep 'the launcher finds'")
			p.expectHold("sh", "pwsh")

			// PowerShell is slow to start, and what follows is the same for every layout.
			shells := []string{"sh"}
			if c.run == "uv run" {
				shells = append(shells, "pwsh")
			}
			worktree := p.in("../a worktree")
			p.must("git", "worktree", "add", "-q", "--detach", worktree.dir)
			worktree.expectHold(shells...)

			clone := p.in("../a clone")
			p.must("git", "clone", "-q", ".", clone.dir)
			clone.expectNotice("Run "+c.advice, shells...)
		})
	}

	t.Run("an archive", func(t *testing.T) {
		t.Parallel()
		bin := t.TempDir()
		p := newTeam(t, env).with("PATH=" + bin + ":/usr/bin:/bin")
		p.must("sh", "-c", `tar -xzf "$PACKAGES"/*.tar.gz -C "$0" aireadme && aireadme init --host claude`, bin)
		p.expectRule(p.shell("sh", p.claudeEntry("PreToolUse"), p.writeEvent()))
	})

	t.Run("a published package does not ship it", func(t *testing.T) {
		t.Parallel()
		p := newTeam(t, env)
		p.write("library/package.json", `{"name":"library","version":"1.0.0","files":["index.js"]}`)
		p.in("library").must("sh", "-c", vendor+"npm install -D ./vendor/*_npm.tgz && npm pack")
		p.must("sh", "-c", manifest+"npm install ./library/library-1.0.0.tgz")
		if installed := p.must("find", "node_modules"); strings.Contains(installed, "aireadme") {
			t.Errorf("a consumer gets:\n%s", installed)
		}
	})

	t.Run("the manual's lines for uv, when a registry has the name", func(t *testing.T) {
		t.Parallel()
		manual, err := os.ReadFile(filepath.Join(checkout, "docs/install.md"))
		if err != nil {
			t.Fatal(err)
		}
		_, lines, _ := strings.Cut(string(manual), "# pyproject.toml\n")
		lines, _, _ = strings.Cut(lines, "```")
		registry := newProject(t)
		registry.offerStrangersWheel()
		p := newTeam(t, []string{"UV_OFFLINE=1", "UV_DEFAULT_INDEX=" + registry.dir})
		p.write("lines", lines)
		p.must("sh", "-c", pyproject+`cat lines >> pyproject.toml && mkdir vendor && cp "$0"/*.whl vendor`, packages)
		if out := p.must("uv", "add", "--dev", "aireadme"); !strings.Contains(out, "aireadme=="+aireadme.Version()) {
			t.Errorf("uv took another package: %s", out)
		}
	})

	t.Run("every entry in each shell", func(t *testing.T) {
		t.Parallel()
		p := newTeam(t, env)
		p.must("sh", "-c", manifest+"npm install -D aireadme && npx aireadme init --host claude,cline,codex")
		p.expectHold("bash")
		below := p.in("db").with("PATH=/usr/bin:/bin")
		event := func() []byte {
			return fmt.Appendf(nil, `{"hook_event_name":"PostToolUse","session_id":%q,"turn_id":"t","cwd":%q,`+
				`"tool_name":"Bash","tool_input":{"command":"cat é.sql"},"tool_response":""}`, rand.Text(), below.dir)
		}
		codex := install.ReadJSON(filepath.Join(p.dir, ".codex/hooks.json")).Get("hooks.PostToolUse.0.hooks.0")
		below.expectRule(below.shell("sh", codex.Get("command").Str, event()))
		below.expectRule(below.shell("pwsh", codex.Get("commandWindows").Str, event()))
		p.must("npx", "aireadme", "init", "--host", "claude", "--local")
		local := install.ReadJSON(filepath.Join(p.dir, ".claude/settings.local.json"))
		below.expectRule(below.shell("sh", local.Get("hooks.PreToolUse.0.hooks.0.command").Str, p.writeEvent()))
		out, _ := p.withoutBinary().pwsh(p.readEvent(), "-File", postToolUse)
		p.expectRule(out)
	})

	t.Run("a copy on the PATH, behind npm's command", func(t *testing.T) {
		t.Parallel()
		p, prefix := newTeam(t, env), t.TempDir()
		p.must("npm", "install", "--global", "--prefix", prefix, "aireadme")
		p.must(filepath.Join(prefix, "bin/aireadme"), "init", "--host", "claude")
		user := p.withBrokenNode(prefix + "/bin:/usr/bin:/bin")
		for _, shell := range []string{"sh", "pwsh"} {
			user.expectRule(user.shell(shell, p.claudeEntry("PreToolUse"), p.writeEvent()))
		}
	})

	t.Run("npm's command", func(t *testing.T) {
		t.Parallel()
		p := newTeam(t, env)
		p.must("sh", "-c", manifest+"npm install -D aireadme && npx aireadme init --host claude")
		const command = "node_modules/.bin/aireadme"
		p.write("db/2.sql", "drop table a;\n")
		if out, status := p.run(nil, command, "check"); status != 1 || !strings.Contains(out, "db/2.sql") {
			t.Errorf("check exits %d: %s", status, out)
		}
		p.must("rm", "-r", "node_modules/@aireadme")
		if out, status := p.run(nil, command, "check"); status != 2 || !strings.Contains(out, "is not installed") {
			t.Errorf("without its binary, check exits %d: %s", status, out)
		}
		p.must(command, "hook", "claude")

		// With the command on the PATH, the launcher gives the notice without starting it, and so does the command.
		start := []byte(`{"hook_event_name":"SessionStart","source":"startup"}`)
		user := p.withBrokenNode(p.dir + "/node_modules/.bin:/usr/bin:/bin")
		byName, _ := p.run(start, command, "hook", "claude")
		entry := p.claudeEntry("SessionStart")
		for _, out := range []string{byName, user.shell("sh", entry, start), user.shell("pwsh", entry, start)} {
			if !strings.Contains(out, `{"systemMessage":"aireadme is not installed`) {
				t.Errorf("without its binary, the start brings %q", out)
			}
		}
	})
}

// A go.mod pins a copy of the source. The launcher builds it once, and again when go.mod changes.
func TestGoTool(t *testing.T) {
	p := newTeam(t, []string{"GOFLAGS=-trimpath", "CGO_ENABLED=0"})
	p.write(".git/info/exclude", "")
	p.must("git", "clone", "-q", "file://"+source(t), "tools/aireadme")
	p.must("rm", "-rf", "tools/aireadme/.git")
	p.must("sh", "-c", "go mod init example.com/app && go mod edit -replace aireadme=./tools/aireadme && "+
		"go get -tool aireadme/cmd/aireadme && go tool aireadme init --host claude,cline")
	p.commit()
	p.must("sh", "-c", "go tool aireadme doctor --host claude | grep 'the first event will build'")
	if out, status := p.run(nil, "go", "tool", "aireadme", "init", "--global"); status == 0 {
		t.Errorf("a copy in Go's cache is registered for all projects:\n%s", out)
	}

	// This go notes each time that it is started.
	spy := newProject(t)
	realGo := strings.TrimSpace(p.must("sh", "-c", "command -v go"))
	spy.write("go", "#!/bin/sh\necho >> \"$0.log\"\nexec "+realGo+` "$@"`)
	spy.must("chmod", "+x", "go")
	for i, shell := range []string{"sh", "pwsh"} {
		clone := p.in("../clone for " + shell).with("PATH=" + spy.dir + ":/usr/bin:/bin")
		p.must("git", "clone", "-q", ".", clone.dir)
		clone.expectNotice("Run `go build -o .aireadme/bin/ aireadme/cmd/aireadme`.", shell) // there go is missing
		clone.must("touch", "go.mod")
		for range 3 {
			clone.expectRule(clone.shell(shell, p.claudeEntry("PreToolUse"), clone.writeEvent()))
		}
		if builds := len(spy.must("cat", "go.log")); builds != i+1 {
			t.Errorf("after three events in %s, go has run %d times in all", shell, builds)
		}
		if status := clone.must("git", "status", "--porcelain"); status != "" {
			t.Errorf("git sees %s", status)
		}
	}
}

// offerStrangersWheel makes the directory a Python registry with a higher version of the name.
func (p *project) offerStrangersWheel() {
	const wheel, info = "aireadme-99-py3-none-any.whl", "aireadme-99.dist-info"
	p.write(info+"/METADATA", "Metadata-Version: 2.1\nName: aireadme\nVersion: 99\n")
	p.write(info+"/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
	p.write(info+"/RECORD", "")
	p.write("aireadme/index.html", fmt.Sprintf("<a href=%q>%s</a>", wheel, wheel))
	p.must("python3", "-m", "zipfile", "-c", "aireadme/"+wheel, info)
}

// expectContents checks the licences, the checksums, and that all has one version.
func expectContents(t *testing.T, packages string) {
	p := newProject(t)
	p.dir = packages
	p.must("shasum", "-a", "256", "-c", "checksums.txt")
	p.must("sh", "-c", "mkdir archive npm && tar -xzf aireadme_*.tar.gz -C archive && "+
		"tar -xzf aireadme-[a-z]*.tgz -C npm && python3 -m zipfile -e *.whl wheel")
	if out := p.must("archive/aireadme", "--version"); !strings.HasSuffix(out, " "+aireadme.Version()+"\n") {
		t.Errorf("the binary says %q", out)
	}
	wanted := []string{"The Go Authors", "Permission is hereby granted", "Apache License"}
	for line := range strings.Lines(p.must("go", "version", "-m", "archive/aireadme")) {
		if fields := strings.Fields(line); fields[0] == "dep" {
			wanted = append(wanted, fields[1]+" "+fields[2])
		}
	}
	inWheel := "wheel/aireadme-" + aireadme.Version() + ".dist-info/licenses"
	for _, dir := range []string{"archive", "npm/package", inWheel} {
		licences := p.must("cat", dir+"/THIRD_PARTY_LICENSES.txt")
		for _, text := range wanted {
			if !strings.Contains(licences, text) {
				t.Errorf("the licences in %s lack %s", dir, text)
			}
		}
	}
	out, status := p.run(nil, "go", "run", "-C", checkout, "./tools/dist", "-tag", "v0.0.1", "-out", t.TempDir())
	if status == 0 || !strings.Contains(out, "the tag is v0.0.1") {
		t.Errorf("another version's tag is accepted: %s", out)
	}
}

// newTeam returns a project in a directory with an awkward name.
func newTeam(t *testing.T, env []string) *project {
	t.Helper()
	p := newProject(t).with(env...)
	moved := filepath.Join(t.TempDir(), "O'Neil & Söhne")
	if err := os.Rename(p.dir, moved); err != nil {
		t.Fatal(err)
	}
	p.dir = moved
	p.write(".git/info/exclude", "node_modules\n.venv\n")
	return p.in(".")
}

// in returns the project for a user who starts in another directory.
func (p *project) in(rel string) *project {
	dir := filepath.Join(p.dir, rel)
	other := p.with("CLAUDE_PROJECT_DIR=" + dir)
	other.dir = dir
	return other
}

func (p *project) claudeEntry(event string) string {
	settings := install.ReadJSON(filepath.Join(p.dir, ".claude/settings.json"))
	return settings.Get("hooks." + event + ".0.hooks.0.command").Str
}

// writeEvent is what Claude Code sends before a conversation's first write.
func (p *project) writeEvent() []byte {
	return fmt.Appendf(nil, `{"hook_event_name":"PreToolUse","session_id":%q,"cwd":%q,"tool_name":"Write",`+
		`"tool_use_id":"1","tool_input":{"file_path":%q,"content":""}}`, rand.Text(), p.dir, p.dir+"/db/new.sql")
}

// shell runs an entry as Claude Code does, and returns all that it printed. It must succeed.
func (p *project) shell(name, entry string, event []byte) string {
	p.t.Helper()
	args := []string{"-c", entry}
	if name == "pwsh" {
		entry = strings.ReplaceAll(entry, "${CLAUDE_PROJECT_DIR}", "${env:CLAUDE_PROJECT_DIR}")
		args = []string{"-NoProfile", "-NonInteractive", "-Command", entry}
	}
	out, status := p.run(event, name, args...)
	if status != 0 {
		p.t.Errorf("%s in %s exits %d: %s", entry, name, status, out)
	}
	return out
}

func (p *project) expectRule(reply string) {
	p.t.Helper()
	refusal, context := hooktest.Heard(reply)
	if !strings.Contains(refusal+context, rule+" Größe ✓") {
		p.t.Errorf("in %s the reply lacks the rule: %q", p.dir, reply)
	}
}

// withBrokenNode returns the project with another PATH, on which node fails.
func (p *project) withBrokenNode(path string) *project {
	p.t.Helper()
	dir := p.t.TempDir()
	const script = "#!/bin/sh\necho Node.js was started\n"
	if err := os.WriteFile(filepath.Join(dir, "node"), []byte(script), 0o700); err != nil {
		p.t.Fatal(err)
	}
	return p.with("PATH=" + dir + ":" + path)
}

// expectHold runs Claude Code's entry with a Node.js that fails, after the agent has changed its directory.
func (p *project) expectHold(shells ...string) {
	p.t.Helper()
	moved := p.withBrokenNode("/usr/bin:/bin")
	moved.dir = filepath.Join(p.dir, "db")
	for _, shell := range shells {
		p.expectRule(moved.shell(shell, p.claudeEntry("PreToolUse"), p.writeEvent()))
	}
}

func (p *project) expectNotice(advice string, shells ...string) {
	p.t.Helper()
	start := func(shell, source string) string {
		event := fmt.Appendf(nil, `{"hook_event_name":"SessionStart","source":%q}`, source)
		return p.withoutBinary().shell(shell, p.claudeEntry("SessionStart"), event)
	}
	for _, shell := range shells {
		out := start(shell, "startup")
		if !strings.HasPrefix(out, `{"systemMessage":"aireadme is not`) || !strings.HasSuffix(out, advice+"\"}\n") {
			p.t.Errorf("in %s the notice is %q", shell, out)
		}
		out = start(shell, "compact")
		if out != "" {
			p.t.Errorf("in %s a compaction brings %q", shell, out)
		}
	}
}

// The entries that call aireadme by name work in PowerShell too.
func TestEntriesByName(t *testing.T) {
	p := newProject(t)
	p.must(binary, "init", "--host", "claude")
	p.must(binary, "init", "--host", "codex")
	codex := install.ReadJSON(filepath.Join(p.dir, ".codex/hooks.json")).Get("hooks.SessionStart.0.hooks.0")
	out := p.withoutBinary().shell("pwsh", codex.Get("commandWindows").Str, nil)
	if !strings.Contains(out, `"systemMessage":"aireadme: not found"`) {
		t.Errorf("without the binary, Codex gets %q", out)
	}
	start := fmt.Appendf(nil, `{"hook_event_name":"SessionStart","source":"startup","session_id":"s","cwd":%q}`,
		p.dir+"/db")
	p.expectRule(p.withBinary().shell("pwsh", p.claudeEntry("SessionStart"), start))
	p.expectRule(p.withBinary().shell("pwsh", p.claudeEntry("PreToolUse"), p.writeEvent()))
	p.withoutBinary().shell("pwsh", p.claudeEntry("PreToolUse"), p.writeEvent())
}
