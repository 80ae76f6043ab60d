package guard

import (
	"slices"
	"strings"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/record"
	"aireadme/internal/engine/step"
	"aireadme/internal/hookio"
	"aireadme/internal/rule/keys"
)

// maxQuotedLine is how many bytes of an offending line the model is shown.
const maxQuotedLine = 120

// wordsFor returns what the model is told of a finding. Its line is quoted only
// if the model wrote it in this call, since one from another file may be a secret.
func wordsFor(ctx *step.Context, f enforce.Finding) keys.Words {
	call := ctx.Call()
	return f.Words(enforce.Telling{
		File:      ctx.Project().Rel(f.File),
		Quote:     writesText(call, f.Text),
		ByCommand: call.Commands != nil,
	})
}

// headlineFor returns the first line of the refusal for a finding.
func headlineFor(ctx *step.Context, f enforce.Finding) string {
	reason := f.Message
	if f.Key != nil {
		reason = "a rule " + f.Key.Label + " " + f.Detail
	}
	return step.RefusalHeadline(ctx.Project().Rel(f.File), reason)
}

// headlineForCommand returns the first line of the refusal for a command that a pattern matches.
func headlineForCommand(match step.Match) string {
	command := "`" + strings.Join(match.Command.Words, " ") + "`"
	return step.RefusalHeadline(command, "a rule "+match.Value.Key.Label+" "+match.Value.Text)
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

// wordsOnLanded says what some changes break. For those that are certain it gives the order
// to mend them. The others may be the user's, so it gives no order and names no copy.
func wordsOnLanded(ctx *step.Context, breaches []record.Breach) string {
	certain, likely := byEvidence(breaches)
	var paragraphs []string
	if certain != nil {
		paragraphs = append(paragraphs, "a call of yours broke an enforced rule. Undo that part now, before anything else.\n"+
			step.List(certain, func(b record.Breach) string { return factAndMend(ctx, b) })+
			"\nUndo only your own change, since the file may hold the user's uncommitted work.")
	}
	if likely != nil {
		paragraphs = append(paragraphs, "something changed while a command of yours ran, and breaks an enforced rule.\n"+
			listFacts(ctx, likely)+"\n"+onlyIfYours)
	}
	return strings.Join(paragraphs, "\nAlso, ")
}

const onlyIfYours = "If your command did that, put it right. " +
	"If not, or if you cannot tell, it may be the user's own work: leave it as it is, and say so."

// wordsOnCommit is the refusal of a commit. Of a file that could not be kept, it asks for no change.
func wordsOnCommit(ctx *step.Context, safe, unsafe []record.Breach) string {
	all := slices.Concat(safe, unsafe)
	words := step.Headline("refused the commit: ", ctx.Project().Rel(all[0].File), " breaks a rule") +
		step.Speaker + " refused this commit, and nothing ran. It would hold a change that breaks an enforced rule.\n"
	certain, likely := byEvidence(safe)
	if certain != nil {
		words += step.List(certain, func(b record.Breach) string { return factAndMend(ctx, b) }) +
			"\nDo that in a call of its own, stage the result, and then commit.\n"
	}
	if likely != nil {
		words += listFacts(ctx, likely) + "\nThat changed while a command ran. " + onlyIfYours + "\n"
	}
	if unsafe != nil {
		words += listFacts(ctx, unsafe) + "\nDo not change that file. Leave it out of the commit, or ask the user.\n"
	}
	if !slices.ContainsFunc(all, isCertain) {
		words += "If it belongs in the commit as it is, commit again. That will pass, and the user will be told."
	}
	return strings.TrimSpace(words)
}

func wordsOnCommitted(ctx *step.Context, breaches []record.Breach) string {
	next := "If a call of yours did that, put it right in a new commit. If not, leave it as it is, and say so."
	if !slices.ContainsFunc(breaches, func(b record.Breach) bool { return !b.Certain }) {
		next = "Put that right in a new commit."
	}
	return "your commit holds a change that breaks an enforced rule.\n" + listFacts(ctx, breaches) + "\n" + next
}

func byEvidence(breaches []record.Breach) (certain, likely []record.Breach) {
	for _, b := range breaches {
		if b.Certain {
			certain = append(certain, b)
		} else {
			likely = append(likely, b)
		}
	}
	return certain, likely
}

func listFacts(ctx *step.Context, breaches []record.Breach) string {
	return step.List(breaches, func(b record.Breach) string { return wordsFor(ctx, b.Finding).Fact })
}

func factAndMend(ctx *step.Context, b record.Breach) string {
	words := wordsFor(ctx, b.Finding)
	text := words.Fact + " " + words.Mend
	if b.AboutWholeFile() && b.Change.EarlierCopy != "" {
		text += " Its content from before your change is in " + b.Change.EarlierCopy + "."
	}
	return text
}
