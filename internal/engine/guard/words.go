package guard

import (
	"slices"
	"strings"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/hook"
	"aireadme/internal/engine/record"
	"aireadme/internal/hookio"
	"aireadme/internal/rule/keys"
)

// maxQuotedLine is how many bytes of an offending line the model is shown.
const maxQuotedLine = 120

// wordsFor returns what the model is told of a finding. Its line is quoted only
// if the model wrote it in this call, since one from another file may be a secret.
func wordsFor(ctx *hook.Context, f enforce.Finding) keys.Words {
	call := ctx.Call()
	return f.Words(enforce.Telling{
		File:      ctx.Project().Rel(f.File),
		Quote:     writesText(call, f.Text),
		ByCommand: call.Commands != nil,
	})
}

func writesText(call hookio.Call, text string) bool {
	for _, command := range call.Commands {
		if strings.Contains(command.Text, text) {
			return true
		}
	}
	for _, access := range call.Files {
		if call.Commands == nil && record.TimesAdded(access.Edits, text) > 0 {
			return true
		}
	}
	return false
}

// A demand is some breaches that have landed, and what the model is to do about them all.
type demand struct {
	points []keys.Words
	next   string
}

// demandsOf sorts breaches by their evidence. Those that are certain come with the order to
// mend them. The others may be the user's, so the model is neither told to undo them nor shown a backup.
func demandsOf(ctx *hook.Context, breaches []record.Breach, howToMend string) []demand {
	certain := slices.DeleteFunc(slices.Clone(breaches), func(b record.Breach) bool { return !b.Certain })
	likely := slices.DeleteFunc(slices.Clone(breaches), isCertain)
	withMend := func(b record.Breach) keys.Words {
		words := wordsFor(ctx, b.Finding)
		words.Advice = words.Mend
		if b.AboutWholeFile() && b.Change.EarlierCopy != "" {
			words.Advice += " Its content from before your change is in " + b.Change.EarlierCopy + "."
		}
		return words
	}
	const onlyIfYours = "That changed while a command ran. If your command did that, put it right. " +
		"If not, or if you cannot tell, it may be the user's own work: leave it as it is, and say so."
	return []demand{{hook.Points(certain, withMend), howToMend}, {factsOf(ctx, likely), onlyIfYours}}
}

// factsOf returns the words for some breaches, without any order.
func factsOf(ctx *hook.Context, breaches []record.Breach) []keys.Words {
	return hook.Points(breaches, func(b record.Breach) keys.Words {
		words := wordsFor(ctx, b.Finding)
		words.Advice = ""
		return words
	})
}

// merged returns the first demand that has any points, with the others after its own text.
func merged(demands []demand) demand {
	demands = slices.DeleteFunc(demands, func(d demand) bool { return d.points == nil })
	first := demands[0]
	for _, d := range demands[1:] {
		first.next += "\nAlso:\n" + hook.Facts(d.points) + "\n" + d.next
	}
	return first
}

const undoNow = "Undo that part now, before anything else, and only your own change, " +
	"since the file may hold the user's uncommitted work."

// wordsOnLanded tells the model, with the result of a call, what has been broken.
func wordsOnLanded(ctx *hook.Context, breaches []record.Breach) string {
	d := merged(demandsOf(ctx, breaches, undoNow))
	return hook.Speaker + ": a change breaks an enforced rule.\n" + hook.Facts(d.points) + "\n" + d.next
}

// verdictOnFinish keeps the turn going for some breaches.
func verdictOnFinish(ctx *hook.Context, breaches []record.Breach) *hook.Verdict {
	d := merged(demandsOf(ctx, breaches, undoNow))
	return &hook.Verdict{
		Force: hook.Continue, Outcome: hook.FinishStopped, Points: d.points, Acts: actsOf(ctx, breaches),
		Next: d.next + " Then close with your full answer again.",
	}
}

// verdictOnCommit stops a commit. It asks for no edit to a file of which no backup could be made.
func verdictOnCommit(ctx *hook.Context, backedUp, notBackedUp []record.Breach) *hook.Verdict {
	d := merged(append(
		demandsOf(ctx, backedUp, "Do that in a call of its own, stage the result, and then commit."),
		demand{factsOf(ctx, notBackedUp), "Do not change that file. Leave it out of the commit, or ask the user."},
	))
	all := slices.Concat(backedUp, notBackedUp)
	verdict := &hook.Verdict{
		Force: hook.Refuse, Outcome: "Commit refused", Points: d.points, Next: d.next, Acts: actsOf(ctx, all),
	}
	if !slices.ContainsFunc(all, isCertain) {
		verdict.Force, verdict.Outcome = hook.Delay, hook.CommitStopped
		verdict.Next += "\nIf it belongs in the commit as it is, commit again. That passes, and the user is told."
	}
	return verdict
}

func wordsOnCommitted(ctx *hook.Context, breaches []record.Breach) string {
	next := "If a call of yours did that, put it right in a new commit. If not, leave it as it is, and say so."
	if !slices.ContainsFunc(breaches, func(b record.Breach) bool { return !b.Certain }) {
		next = "Put that right in a new commit."
	}
	return hook.Speaker + ": the new commit holds a change that breaks an enforced rule.\n" +
		hook.Facts(factsOf(ctx, breaches)) + "\n" + next
}
