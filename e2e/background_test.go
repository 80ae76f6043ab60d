//go:build e2e

package e2e

import (
	"testing"

	"aireadme/e2e/internal/rig"
)

// beginWithStep starts a conversation in which a step is due.
func beginWithStep(t *testing.T, host *rig.Host) *rig.Conversation {
	t.Parallel()
	p := &play{T: t, host: host}
	c := p.begin(withCommandKeys("before_commit: sh lint.sh"))
	c.Do(rig.Write("a.txt", "tidy\n"))
	return c
}

const commitWork = "git add a.txt && git commit -q -m work"

func TestBackgroundStepCountsInClaude(t *testing.T) {
	c := beginWithStep(t, rig.Claude)
	const slow = "sh -c 'sleep 4'; sh lint.sh 2>&1 | tail; touch lint.ran"
	c.Do(rig.Tool("Bash", map[string]any{"command": slow, "timeout": 1000})).Has("background")
	c.Do(rig.Shell("until test -e lint.ran; do sleep 0.1; done; sleep 1")).Has("<task-notification>")
	c.Do(rig.Shell(commitWork)).Lacks("aireadme")
	c.End()
}

func TestBackgroundStepCountsInCopilot(t *testing.T) {
	c := beginWithStep(t, rig.Copilot)
	// Copilot waits 30 s for a command, and then goes on.
	c.Do(rig.Tool("bash", map[string]any{"command": "sleep 35; sh lint.sh", "description": "Lint", "shellId": "7"})).
		Has("still running")
	c.Do(rig.Tool("read_bash", map[string]any{"shellId": "7", "delay": 40})).Has("exit code 0")
	c.Do(rig.Shell(commitWork)).Lacks("aireadme")
	c.End()
}
