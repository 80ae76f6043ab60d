package hook

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"aireadme/internal/enforce"
	"aireadme/internal/hookio"
	"aireadme/internal/shell"
	"aireadme/internal/walk"
)

// A Touch is one access, with absolute paths, and the rules that govern it.
type Touch struct {
	hookio.Access
	Chain walk.Chain
	// Landed marks a change that package record has found on the disk. Observed marks a landed
	// change that no call named, so that only its timing ties it to the agent.
	Landed, Observed bool
}

// Effects is all that an event does to files.
type Effects struct {
	Touches []Touch
	// Changes says what would become of each file. It is set before a call that changes any.
	Changes *enforce.Call
	// Commands has the simple commands of all the call's command lines, in order.
	Commands []shell.Command
	// LineOf has, for each of those, the index of its command line in hookio.Call.Commands.
	LineOf []int
	// Matches has the command patterns that they match. It is set where the rules can
	// still act: before the call, and after it on a host that cannot stop a call.
	Matches []Match
	// Opaque says that a command may change files that Touches does not list, and
	// GitBrings that git itself may change the working tree, as in a checkout, pull or merge.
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
	startDir := ctx.Message().StartDirs[ctx.Call().ID]
	for line, command := range call.Commands {
		found, err := shell.DialectOf(command).Analyze(command.Text, ctx.Abs(cmp.Or(command.Dir, startDir)))
		if err != nil && !errors.Is(err, shell.ErrSyntax) {
			reply.Notify(fmt.Sprintf("rules and guards did not cover all of a shell command: %v", err))
		}
		for _, access := range found.Files {
			effects.add(ctx, access)
		}
		effects.Commands = shell.AppendCommands(effects.Commands, found.Commands)
		effects.LineOf = append(effects.LineOf, slices.Repeat([]int{line}, len(found.Commands))...)
		effects.Opaque = effects.Opaque || found.Opaque
		effects.GitBrings = effects.GitBrings || found.GitBrings
	}
	if ctx.Kind() == hookio.BeforeTool {
		effects.Changes = ChangesOf(ctx, effects.Touches)
	}
	if ctx.Kind() == hookio.BeforeTool || !ctx.Host().Refuses() {
		effects.Matches = MatchCommands(ctx, effects.Commands, reply)
	}
	return effects
}

// ChangesOf returns what some touches do to files, or nil if they change none.
func ChangesOf(ctx *Context, touches []Touch) *enforce.Call {
	var accesses []hookio.Access
	for _, touch := range touches {
		if touch.Op.Changes() {
			accesses = append(accesses, touch.Access)
		}
	}
	if accesses == nil {
		return nil
	}
	call := enforce.NewCall(ctx.Finder(), ctx.Project(), accesses)
	call.Landed = touches[0].Observed
	return call
}

// WithLanded returns the effects plus the changes that were found on the disk. It adds none
// for a file that the effects already list as changed.
func (e Effects) WithLanded(landed []Touch) Effects {
	foreseen := e.Touches
	e.Touches = slices.Clip(e.Touches)
	for _, touch := range landed {
		isListed := func(other Touch) bool { return other.Op.Changes() && other.Chain.Path == touch.Chain.Path }
		if !slices.ContainsFunc(foreseen, isListed) {
			e.Touches = append(e.Touches, touch)
		}
	}
	return e
}

// Landed returns the changes to a project's own files that the event shows to have been made.
func (e Effects) Landed(ctx *Context) (landed []Touch) {
	// A file tool that fails has written nothing, but a command may have.
	ran := ctx.Kind() == hookio.AfterTool && (!ctx.Call().Failed || len(ctx.Call().Commands) > 0)
	for _, touch := range e.Touches {
		isOwnFile := touch.Chain.Project != nil && !touch.Chain.Dependency
		if isOwnFile && (touch.Landed || (ran && touch.Op.Changes())) {
			landed = append(landed, touch)
		}
	}
	return landed
}

// OutcomeOf returns how the line of a call ended that holds the command with this index.
func (e Effects) OutcomeOf(call hookio.Call, index int) hookio.Outcome {
	if call.Failed {
		return hookio.Failed
	}
	return call.Commands[e.LineOf[index]].Outcome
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

// FollowsHold reports whether the call may depend on one that was held (stopped so that the
// model reads a rule first) earlier in the same model message.
func FollowsHold(ctx *Context, effects Effects) bool {
	call := ctx.Call()
	if len(ctx.Message().HeldInputs) == 0 {
		return false
	}
	doesMore := func(c shell.Command) bool { return !c.OnlyLooks() }
	onlyLooks := !effects.Opaque && !slices.ContainsFunc(effects.Commands, doesMore)
	return call.Finishes || effects.ChangesFiles() || (len(call.Commands) > 0 && !onlyLooks)
}
