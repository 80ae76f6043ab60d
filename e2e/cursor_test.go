//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"aireadme/e2e/internal/rig"
)

func TestCursorStandIn(t *testing.T) {
	t.Parallel()
	for _, s := range scenarios {
		if l := cursorLevels[s.name]; l == nil || l.degraded {
			t.Run(s.name, func(t *testing.T) { t.Parallel(); s.run(&play{T: t, host: rig.Cursor, level: l}) })
		}
	}
}

// Cursor has three ways of passing an event. Its own entries get the event in each of them,
// and Claude Code's, which it runs too, stay silent and leave no problem.
func TestCursorPassesEvents(t *testing.T) {
	t.Parallel()
	for _, way := range []string{"cli", "editor", "windows"} {
		for _, binary := range []string{"on the PATH", "pinned"} {
			t.Run(way+"/"+binary, func(t *testing.T) {
				t.Parallel()
				const rule = "Größe ✓ counts."
				p := rig.NewProject(t, rig.Cursor, rig.Files{"é" + hard: rule, ".venv/pyvenv.cfg": ""})
				p.PowerShell, p.Env = true, []string{"STANDIN_PLAYS=" + way}
				program := "aireadme"
				if binary == "pinned" {
					p.Run("sh", "-c", `mkdir .venv/bin && cp "$(command -v aireadme)" .venv/bin`)
					p.NoBinary, program = true, ".venv/bin/aireadme"
				}
				p.Run("sh", "-c", program+" init --host cursor,claude")
				if way == "windows" { // only there does PowerShell prefer run.ps1
					p.Run("rm", "-f", ".aireadme/run")
				}
				c := p.Start(rig.Options{})
				c.Do(rig.Write("é/1.sql", "new")).Has("Held").Count(rule, 1)
				c.End()
				p.Absent("é/1.sql")
				if strings.Contains(c.Output(), "a hook failed") {
					t.Error(c.Output())
				}
				report := p.Run("sh", "-c", program+" doctor --host claude")
				if strings.Contains(report, "last called") {
					t.Errorf("Claude Code's entries have answered:\n%s", report)
				}
			})
		}
	}
}
