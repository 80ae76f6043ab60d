//go:build e2e

package e2e

import (
	"testing"

	"aireadme/e2e/internal/rig"
)

func TestInlineShellOfSkillsMeetsTheGuards(t *testing.T) {
	const text = "---\ndescription: Show the keys.\n---\n" +
		"!`cat example.keys`\n\n!`cat staging.keys`\n\n!`touch deployed`\n"
	files := withSecret()
	files["_ai_readme.md"] = "---\nforbid_commands: touch deployed\n---\n"
	files[".claude/skills/by-model/SKILL.md"], files[".claude/commands/by-user.md"] = text, text

	converse := func(p *rig.Project) {
		outputs := []string{"KEY=fill-me-in", "may not read a secret (staging.keys)", "_ai_readme.md"}
		c := p.Start(rig.Options{})
		c.Do(rig.Tool("Skill", map[string]string{"skill": "by-model"})).Has(outputs...)
		c.Answer("Done.")
		c.Turn("/by-user").Has(outputs...)
		c.End()
		c.Never(secretValue)
		p.Absent("deployed")
	}
	t.Run("plugin", func(t *testing.T) { converse(pluginProject(t, files)) })
	t.Run("init", func(t *testing.T) {
		p := rig.NewProject(t, rig.Claude, files)
		p.Init()
		converse(p)
	})
}
