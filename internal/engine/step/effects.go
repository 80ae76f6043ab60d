package step

import (
	"errors"
	"fmt"
	"slices"

	"aireadme/internal/hookio"
	"aireadme/internal/shell"
	"aireadme/internal/walk"
)

// A Touch is one access, with absolute paths, and the rules that govern it.
type Touch struct {
	hookio.Access
	Chain walk.Chain
	// Observed marks a change that has already landed, and was found on the disk.
	Observed bool
}

// Effects is all that an event does to files.
type Effects struct {
	Touches []Touch
	// Runs holds the words of each simple command.
	Runs [][]string
	// Commands has the simple commands of all the call's lines, in order.
	Commands []shell.Command
	// LineOf has, for each of those, the index of its line in the call's Commands.
	LineOf []int
	// Matches has the command patterns that they match. It is set where the rules can
	// still act: before the call, and after it on a host that cannot hold one.
	Matches []Match
	// Opaque says that a command may change files that Touches does not list, and
	// GitBrings that git may put content of its own into the working tree.
	Opaque, GitBrings bool
}

// EffectsOfPaths returns the effects of doing the same to each of some paths.
func EffectsOfPaths(ctx *Context, op hookio.Op, paths ...string) Effects {
	var effects Effects
	for _, path := range paths {
		effects.add(ctx, hookio.Access{Op: op, Path: path})
	}
	return effects
}

// EffectsOfCall returns what a call does to files, by file tool and by shell.
func EffectsOfCall(ctx *Context, call hookio.Call, reply *Reply) Effects {
	effects := Effects{Opaque: call.Opaque}
	for _, access := range call.Files {
		effects.add(ctx, access)
	}
	for line, command := range call.Commands {
		found, err := shell.DialectOf(command).Analyze(command.Text, startDir(ctx, command))
		if err != nil && !errors.Is(err, shell.ErrSyntax) {
			reply.Notify(fmt.Sprintf("rules and guards did not cover all of a shell command: %v", err))
		}
		for _, access := range found.Files {
			effects.add(ctx, access)
		}
		effects.Runs = append(effects.Runs, found.Runs...)
		effects.Commands = shell.AppendCommands(effects.Commands, found.Commands)
		effects.LineOf = append(effects.LineOf, slices.Repeat([]int{line}, len(found.Commands))...)
		effects.Opaque = effects.Opaque || found.Opaque
		effects.GitBrings = effects.GitBrings || found.GitBrings
	}
	if ctx.Kind() == hookio.BeforeTool || !ctx.Host().Refuses() {
		effects.Matches = matchCommands(ctx, effects.Commands, reply)
	}
	return effects
}

func (e *Effects) add(ctx *Context, access hookio.Access) {
	access.Path = ctx.Abs(access.Path)
	if access.From != "" {
		access.From = ctx.Abs(access.From)
	}
	e.Touches = append(e.Touches, Touch{Access: access, Chain: ctx.Finder().Chain(access.Path)})
}

// ChangesFiles reports whether any file is certain to change.
func (e Effects) ChangesFiles() bool {
	return slices.ContainsFunc(e.Touches, func(touch Touch) bool { return touch.Op.Changes() })
}

// FollowsHold reports whether the call may depend on one that was held earlier
// in the same model message.
func FollowsHold(ctx *Context, effects Effects) bool {
	call := ctx.Call()
	if len(ctx.Message().HeldInputs()) == 0 {
		return false
	}
	return call.Finishes || effects.ChangesFiles() || (len(call.Commands) > 0 && !effects.onlyLooks())
}

// onlyLooks reports whether all that the commands do is to show what is there.
func (e Effects) onlyLooks() bool {
	return !e.Opaque && !slices.ContainsFunc(e.Commands, func(c shell.Command) bool { return !c.OnlyLooks() })
}
