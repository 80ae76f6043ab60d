package mod

import (
	"fmt"
	"slices"
	"strings"

	"aireadme/internal/config"
	"aireadme/internal/engine/hook"
	"aireadme/internal/platform/term"
	"aireadme/internal/store/journal"
)

// applyDirectives returns the sections of the system prompt with sentences
// replaced, or nil if none is. It tells the user of each that is no longer there.
func applyDirectives(ctx *hook.Context, original []string, directives []config.Directive, reply *hook.Reply) []string {
	sections := slices.Clone(original)
	replaced := false
	for _, d := range directives {
		if !slices.ContainsFunc(sections, func(s string) bool { return strings.Contains(s, d.Find) }) {
			reportStale(ctx, d, reply)
			continue
		}
		for i := range sections {
			sections[i] = strings.ReplaceAll(sections[i], d.Find, d.Replace)
		}
		replaced = true
	}
	if !replaced {
		return nil
	}
	return sections
}

func reportStale(ctx *hook.Context, d config.Directive, reply *hook.Reply) {
	file := config.Name
	if slices.Contains(ctx.Project().Config.User.Directive, d) {
		file = config.UserFile()
	}
	const maxQuoted = 200
	notice := fmt.Sprintf("error: the [[directive]] with find = %q in %s does nothing: "+
		"this model's system prompt has no such text. Quote the sentence as it now reads, or remove the entry.",
		term.Shorten(d.Find, maxQuoted), file)
	if reply.Notify(notice) {
		reply.Log(journal.Act{Verb: journal.Warned, File: file, Why: "a [[directive]] is stale"})
	}
}
