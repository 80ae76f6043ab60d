package deliver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/term"
	"aireadme/internal/rule"
	"aireadme/internal/rule/keys"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

// The words that the model reads around the rules. Every one is paid for on
// every later request.
const (
	orderWords     = "Nearest first; the nearer rule wins a conflict."
	waitingWords   = "More rules apply and did not fit here. Read them before you change files there:"
	heldAgainWords = "More rules apply and did not fit here. The next attempt will be held too, and bring them:"
	longRulesWords = "Long rules, which you will get when you read or change a file there:"
	requestWords   = "Next: read all of these rules with your file tool, in one message. " +
		"The call passes only after that, and the user has not denied it."
	reminderWords = "Notes to read before you change files there, nearest first:"

	// scopeOpening follows a rule's path in the heading above its text.
	scopeOpening = " (for "
)

// Carries reports whether a reply that the host has shown holds the text of the
// rule with this path.
func Carries(shown, path string) bool { return strings.Contains(shown, path+scopeOpening) }

func ruleHeading(name, scope, note string) string {
	if note != "" {
		note = "; " + note
	}
	return "=== " + name + scopeOpening + scope + note + ") ==="
}

func scopeWords(r *rule.Rule, dir string) string {
	place := dir + "/"
	if dir == "." {
		place = "the project"
	}
	const maxGlobs = 600
	globs := strings.Join(r.Paths, ", ")
	if len(globs) > maxGlobs {
		globs = "the files that its front matter names"
	}
	switch {
	case r.Line > 0:
		return "what you are doing now"
	case r.OnlyOnCue() && len(r.Enforced.Of(&keys.OnPrompt)) > 0:
		return "the requests below"
	case r.OnlyOnCue():
		return "the commands below"
	case globs != "" && !r.Inherit:
		return globs + " directly in " + place
	case globs != "":
		return globs + " in " + place
	case !r.Inherit:
		return "files directly in " + place
	}
	return place
}

func rootWords(root string) string { return "Paths start at " + root + "." }

func copyWords(path, original string) string {
	if path == original {
		return "You already have its text, which applies here too."
	}
	return "The same text as " + original + ", which you already have."
}

// remainderWords returns the note and the text of a near copy.
func remainderWords(note string, originals []string, rest string) (string, string) {
	if note != "" {
		note += "; "
	}
	note += "less what it shares with " + strings.Join(originals, " and ") + ", which applies here too"
	return note, cmp.Or(rest, "It says nothing else.")
}

func wholeNote(e *ledger.Entry) string {
	if e.Text.Outdated {
		return "changed, and replaces the earlier text"
	}
	return ""
}

func partNote(from int, last bool) string {
	switch {
	case from == 0 && last:
		return ""
	case from == 0:
		return "its first part, and more follows"
	case last:
		return "its last part"
	}
	return "its next part, and more follows"
}

func tooLargeNotice(r *rule.Rule) string {
	return fmt.Sprintf("%s is over %s bytes, so the model gets only its name and no write waits for it. "+
		"Move its parts into the directories that they concern.", r.Path, term.Number(rule.HardMax))
}

func unreadNotice(unread []*neededRule) string {
	rules := unread[0].rule.Path
	if len(unread) > 1 {
		rules += fmt.Sprintf(" and %d more", len(unread)-1)
	}
	return fmt.Sprintf("a write went through before the model had read %s, since holding it did not get the rules "+
		`there. Check the change yourself, and run "aireadme check" to see whether they are too long.`, rules)
}

func repeatNote(form rule.Form) string {
	switch form {
	case rule.Marked:
		return "key points of the text you got earlier, which still applies"
	case rule.Orders:
		return "some orders from the text you got earlier, all of which applies"
	case rule.Headings:
		return "headings of the text you got earlier, which still applies"
	}
	return "still applies"
}

// holdWords returns the words around the rules of a hold: what did not happen, and what to do next.
func holdWords(ctx *hook.Context, awaited []*neededRule) (opening, closing string) {
	opening, again := hook.Outcome(ctx, "Held"), "the call again"
	if len(ctx.Call().Commands) > 0 {
		again += ", with the whole command"
	}
	if len(awaited) == 0 {
		return opening, fmt.Sprintf("Next: repeat the earlier call that was held, then make %s.", again)
	}
	which := "these rules"
	isUnsent := func(n *neededRule) bool { return n.entry.State == ledger.Unseen && n.host == notComing }
	if !slices.ContainsFunc(awaited, isUnsent) {
		which = "the rules that came with an earlier call"
	}
	return opening, fmt.Sprintf("Next: make %s, changed if %s require it. The user has not denied it.", again, which)
}

// holdHeadline tells the person who watches that a hold is no failure, and whether
// another is to come.
func holdHeadline(awaited []*neededRule, holdsAgain bool) string {
	switch {
	case len(awaited) == 0:
		return hook.Headline("paused, since this call may depend on one that waits for rules", "")
	case holdsAgain:
		return hook.Headline("paused so that the agent reads some rules; more follow", awaited[0].subject())
	}
	return hook.Headline("paused so that the agent reads the rules first", awaited[0].subject())
}

// contextWords returns the words around rules that come without a hold. If a write has
// gone before its rules, they ask the model to check it.
func contextWords(ctx *hook.Context, needs []*neededRule, reply *hook.Reply) (opening, closing string) {
	if ctx.Kind() == hookio.Start {
		return hook.Speaker + " delivers the rules kept beside the code. " +
			"These apply now; others come as you touch files.", ""
	}
	late := slices.IndexFunc(needs, func(n *neededRule) bool {
		writesUnderHardRule := n.op.Changes() && n.rule.Kind == rule.Hard
		return writesUnderHardRule && (n.entry.State == ledger.Unseen || hasFaded(ctx, n.entry, n.settings))
	})
	switch {
	case late < 0:
	case needs[late].observed && reply.Logged(journal.Reported): // that report says what to do
	case needs[late].observed:
		closing = fmt.Sprintf("%s changed while a command of yours ran. If your command did that, check it "+
			"against these rules, and correct it if it breaks one. If not, leave it.", needs[late].subject())
	case !reply.Refused() && !ctx.Call().Failed:
		closing = fmt.Sprintf("You are reading this after %s. "+
			"Check it against these rules, and correct it if it breaks one.", needs[late].action())
	}
	return hook.Speaker + " found rules for the files you are working on.", closing
}
