package guard

import (
	"strings"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/hook"
	"aireadme/internal/platform/term"
	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
)

// This file is for a host that cannot refuse one call. There, a call that must
// not run is stopped by ending the whole task.

// warnOfEndings tells the model, once in each context, what would end its task.
func warnOfEndings(ctx *hook.Context, reply *hook.Reply) {
	const id = "what ends the task"
	if ctx.Host().Refuses() || ctx.Host().ContextMax == 0 || ctx.Agent().Heard.Has(id) || !ctx.Ledger().Stored() {
		return
	}
	endings := endingsOf(ctx)
	warning := hook.Speaker + ": here a single call cannot be refused, so any of these ends the whole task:\n"
	if endings == nil || reply.Tell(warning+hook.Lines(endings)) {
		ctx.Agent().Heard.Add(id)
	}
}

// endingsOf lists the calls that would end the task, by the configuration and by the
// rules of the working directory. The rules further down speak when they are delivered.
func endingsOf(ctx *hook.Context) (endings []string) {
	var secrets []string
	for _, globs := range ctx.Project().Config.Secrets {
		secrets = append(secrets, globs...)
	}
	var values keys.Values
	for _, r := range rule.PartsOf(ctx.Finder().Chain(ctx.Event().Cwd).Along) {
		if !r.Warns && r.Holds(keys.Situation{Branch: enforce.BranchAt(ctx.Event().Cwd)}) {
			values = append(values, r.Enforced...)
		}
	}
	add := func(what string, patterns []string) {
		const maxBytes = 400
		if len(patterns) > 0 {
			quoted := term.Safe("`" + strings.Join(patterns, "`, `") + "`")
			endings = append(endings, what+" "+term.Shorten(quoted, maxBytes))
		}
	}
	add("reading, searching or staging a secret:", secrets)
	add("running", values.Of(&keys.ForbidCommands).Texts())
	add("running, before the user has agreed,", values.Of(&keys.AskCommands).Texts())
	add("changing, before the user has agreed,", values.Of(&keys.Ask).Texts())
	return endings
}
