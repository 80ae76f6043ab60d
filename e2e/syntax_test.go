//go:build e2e

package e2e

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"aireadme/e2e/internal/rig"
)

// TestRulesAboutSyntax follows that section of the manual, with the real ast-grep.
func TestRulesAboutSyntax(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	install := exec.Command("npm", "install", "--prefix", dir, "--no-audit", "--no-fund", "--ignore-scripts",
		"@ast-grep/cli@0.51.3")
	if out, err := install.CombinedOutput(); err != nil {
		t.Fatalf("npm install: %v\n%s", err, out)
	}
	program := filepath.Join(dir, "node_modules", ".bin", "ast-grep")

	_, section, _ := strings.Cut(readFile(t, "../docs/cookbook.md"), "## Rules about syntax")
	block := func(language string) string {
		_, rest, _ := strings.Cut(section, "```"+language+"\n")
		text, _, _ := strings.Cut(rest, "```")
		return text
	}
	p := rig.NewProject(t, rig.Claude, rig.Files{
		"no-await-in-loop.yml": block("yaml"),
		".aireadme.toml":       strings.Replace(block("toml"), "ast-grep", program, 1),
	})
	p.Init()
	p.Aireadme("trust", "--yes")

	c := p.Start(rig.Options{})
	c.Do(rig.Write("a.ts", "for (const url of urls) {\n  await load(url)\n}\n")).Has("Collect the promises", "a.ts:2")
	c.Do(rig.Write("b.ts", "await Promise.all(urls.map(load))\n")).Lacks("aireadme")
	c.End()
}
