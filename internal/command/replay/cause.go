package replay

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aireadme/internal/hookio"
	"aireadme/internal/rule/keys"
	"aireadme/internal/rule/pattern"
	"aireadme/internal/shell"
	"aireadme/internal/shell/tasks"
	"aireadme/internal/store/journal"
)

// A pastRun is one simple command of a conversation.
type pastRun struct {
	shell.Command
	at     time.Time
	failed bool
}

// remember notes the commands and changes of a call that ran.
func (p *player) remember(c call) {
	const mostRuns = 200
	failed := c.Result.Call.Failed ||
		slices.ContainsFunc(c.Result.Call.Commands, func(c hookio.Command) bool { return c.Outcome == hookio.Failed })
	for _, change := range c.changes {
		p.changedAt[change.Path] = c.Time
	}
	for _, command := range c.runs {
		p.runs = append(p.runs, pastRun{command, c.Time, failed})
	}
	p.runs = p.runs[max(0, len(p.runs)-mostRuns):]
}

// causeOf says why a step stopped a call or the end of a turn, by the nearest run that did not
// meet it: the latest command that is the step, or names its task. It is empty for any other act.
func (p *player) causeOf(act journal.Act) string {
	name, text, _ := strings.Cut(act.Why, ": ")
	step, err := pattern.Parse(text)
	if key := keys.Named(name); key == nil || !key.IsStep || err != nil {
		return ""
	}
	// The task is the last word before any option or path, as "test" is in "go test ./...".
	words := strings.Fields(text)
	isOptionOrPath := func(word string) bool { return strings.ContainsAny(word[:1], "-.*") }
	if i := slices.IndexFunc(words[1:], isOptionOrPath); i >= 0 {
		words = words[:i+1]
	}
	for _, run := range slices.Backward(p.runs) {
		// Nothing after the task is shown, since arguments may be secret.
		shown := 1 + slices.Index(run.Words, words[len(words)-1])
		isStep := tasks.New(step, run.Dir).IsRunBy(run.Command)
		fate := "did not show a pass"
		switch {
		case !isStep && shown == 0:
			continue
		case !isStep:
			fate = "is not the step"
		case p.changedAt[filepath.Join(p.root, act.File)].After(run.at):
			fate = "came before that"
		case run.failed:
			fate = "failed"
		}
		command := strings.Join(run.Words[:max(shown, 1)], " ")
		return fmt.Sprintf("changed; `%s` at %s %s", command, run.at.Local().Format("15:04"), fate)
	}
	return "changed, and the step never ran"
}
