//go:build e2e

package e2e

import (
	"regexp"
	"strings"
	"testing"

	"aireadme/e2e/internal/rig"
)

// TestOneCopyAfterAFirstWrite plays the ways in which Claude Code would load a long
// rule again after the write that a hold has brought it for.
func TestOneCopyAfterAFirstWrite(t *testing.T) {
	t.Parallel()
	text := manual("the sources", 6_000)
	const own = "Only Cursor's file says this."
	for name, files := range map[string]rig.Files{
		"nested":   {"src/CLAUDE.md": text},
		"link":     {"src/AGENTS.md": text},
		"imported": {"src/CLAUDE.md": "@AGENTS.md\n", "src/AGENTS.md": text},
		"near-copy": {
			".claude/rules/src.md":  "---\npaths: src/**\n---\n" + text,
			".cursor/rules/src.mdc": "---\nglobs: src/**\n---\n" + text + "\n" + own,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := rig.NewProject(t, rig.Claude, files)
			if name == "link" {
				p.Run("ln", "-s", "AGENTS.md", "src/CLAUDE.md")
			}
			p.Init("--adopt")
			c := p.Start(rig.Options{})
			write := rig.Write("src/a.go", "package a\n")
			asked := regexp.MustCompile(`(?m)^- (\S+) \(for `).FindStringSubmatch(c.Do(write).New)
			if asked == nil {
				t.Fatalf("the hold asks for no file:\n%s", c.Last.New)
			}
			p.Absent("src/a.go")
			c.Do(rig.Read(asked[1]))
			c.Do(write)
			p.Holds("src/a.go", "package a")
			c.Do(rig.Read("src/a.go"))
			for line := range strings.Lines(text) {
				if strings.HasPrefix(line, "Point") {
					c.Last.Count(line, 1)
				}
			}
			if name == "near-copy" {
				c.Last.Count(own, 1)
			}
			c.End()
		})
	}
}

// TestCodexKeepsAHoldOffTheScreen needs a text that is over Codex's usual limit for context.
func TestCodexKeepsAHoldOffTheScreen(t *testing.T) {
	t.Parallel()
	text := prose("the sources", 24_000)
	p := rig.NewProject(t, rig.Codex, rig.Files{"src" + hard: text})
	p.Init()
	c := p.Start(rig.Options{})
	r := c.Do(rig.Write("src/a.go", "package a\n")).Count(text, 1)
	for _, message := range r.Texts {
		// The reason is what Codex prints.
		if strings.Contains(message, "blocked by PreToolUse hook") && strings.Contains(message, "Point 1 of") {
			t.Error("the rule is in the refusal's reason")
		}
	}
	r.Has("blocked by PreToolUse hook: aireadme: paused so that the agent reads the rules first (src/a.go)")
	c.End()
}
