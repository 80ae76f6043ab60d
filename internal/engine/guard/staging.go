package guard

import (
	"fmt"

	"aireadme/internal/enforce/secret"
	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/git"
	"aireadme/internal/platform/term"
	"aireadme/internal/rule/keys"
	"aireadme/internal/shell"
)

// stagedSecret keeps secrets out of git's index, and so out of commits.
func stagedSecret(ctx *hook.Context, effects hook.Effects, reply *hook.Reply) *hook.Verdict {
	secrets := &secret.Guard{Finder: ctx.Finder(), Home: ctx.Project()}
	for _, command := range effects.Commands {
		if command.Stages == nil || ctx.Finder().Past != nil { // the index of that time is not known
			continue
		}
		path, err := secrets.Staged(additionOf(command), writtenAndStaged(effects, command.Stages))
		if err != nil {
			reply.Notify(fmt.Sprintf("cannot tell whether a command stages a secret (%v), so it went through", err))
		}
		if path != "" {
			return stagingVerdict(term.Safe(ctx.Project().Rel(path)))
		}
	}
	return nil
}

func additionOf(command shell.Command) git.Addition {
	stages := command.Stages
	if stages.Unknown {
		// Any file that git does not ignore may be meant.
		return git.Addition{Dir: command.Dir, Pathspecs: []string{":/"}, TrackedOnly: stages.TrackedOnly}
	}
	return git.Addition{
		Dir: command.Dir, Pathspecs: stages.Pathspecs, TrackedOnly: stages.TrackedOnly, Force: stages.Force,
	}
}

func writtenAndStaged(effects hook.Effects, stages *shell.Staging) (paths []string) {
	for _, touch := range effects.Touches {
		if touch.Op == hookio.Write && !touch.Dir && stages.Covers(touch.Path) {
			paths = append(paths, touch.Path)
		}
	}
	return paths
}

// stagingVerdict cannot wait until afterwards, since the same line may go on to commit and push.
func stagingVerdict(file string) *hook.Verdict {
	point := secretWords(file, "a secret may not go into git", "would be staged")
	point.Advice = "Name the files that you mean, or first add that one to .gitignore in a call of its own."
	return &hook.Verdict{Force: hook.Prevent, Acts: actOnSecret(file), Points: []keys.Words{point}}
}
