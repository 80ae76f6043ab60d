package guard

import (
	"fmt"
	"slices"
	"strings"

	"aireadme/internal/enforce"
	"aireadme/internal/engine/hook"
	"aireadme/internal/rule/keys"
	"aireadme/internal/shell"
	"aireadme/internal/store"
	"aireadme/internal/store/journal"
	"aireadme/internal/store/ledger"
)

// consentWords open a message by which the user says yes, on a host that has no
// prompt. A plain "yes" could be the answer to anything.
const consentWords = "allow once"

// A question is one thing in a call that needs the user's consent.
type question struct {
	// id is the same whenever the same file or the very same command comes up.
	id    string
	names []string // see [ledger.Request]
	words keys.Words
	act   journal.Act
}

// needOfConsent puts the call to the user if a rule asks for that. It never approves
// anything: after a yes, the host's own permissions still judge the call.
func needOfConsent(ctx *hook.Context, effects hook.Effects, asked []enforce.Finding) *hook.Verdict {
	consent := &ctx.Ledger().Consent
	isGranted := func(q question) bool { return consent.Grants.Has(q.id) }
	questions := slices.DeleteFunc(questionsOf(ctx, effects, asked), isGranted)
	if len(questions) == 0 {
		return nil
	}
	verdict := &hook.Verdict{
		Force: hook.Ask, UsersAdvice: "Do it yourself if you agree.",
		Next: "Ask the user to do it themselves if they agree, since a retry will be refused too.",
	}
	verdict.Points = hook.Points(questions, func(q question) keys.Words { return q.words })
	var request ledger.Request
	for _, q := range questions {
		request.Questions, request.Names = append(request.Questions, q.id), append(request.Names, q.names...)
		if !slices.Contains(verdict.Acts, q.act) {
			verdict.Acts = append(verdict.Acts, q.act)
		}
	}
	answer, whichOne := consentWords, ""
	if consent.Ask(request) {
		answer = strings.TrimSuffix(answer+" for "+strings.Join(questions[0].names, " "), " for ")
		whichOne = " Several calls wait, and one answer allows only one. If it fits two, retry one and ask again."
	}
	if consent.HasHeard {
		verdict.UsersAdvice = `If you agree, start your next message with "` + answer + `".`
		verdict.Next = `Ask the user. If they agree, they must start their next message with "` + answer +
			`", and then this same call will pass. Until then a retry will be refused too.` + whichOne
	}
	verdict.Next += " Do not work around this."
	return verdict
}

func questionsOf(ctx *hook.Context, effects hook.Effects, asked []enforce.Finding) []question {
	var questions []question
	for _, match := range effects.Matches {
		if match.Value.Key.Asks && !match.Rule.Warns {
			questions = append(questions, question{
				id: commandID(match.Command), names: namesOf(match), words: match.Words(),
				act: match.Act(journal.Asked),
			})
		}
	}
	for _, f := range asked {
		questions = append(questions, question{
			id: store.Digest(f.File), names: strings.Fields(strings.ToLower(ctx.Project().Rel(f.File))),
			words: wordsFor(ctx, f), act: actOfQuestion(ctx, journal.Asked, f),
		})
	}
	return questions
}

// namesOf returns the words of a command that its pattern spells out. Any other may be a password.
func namesOf(match hook.Match) []string {
	spelled := strings.FieldsFunc(strings.ToLower(match.Value.Text), func(c rune) bool { return c == ' ' || c == '|' })
	return slices.DeleteFunc(strings.Fields(strings.ToLower(strings.Join(match.Command.Words, " "))),
		func(word string) bool { return !slices.Contains(spelled, word) })
}

func actOfQuestion(ctx *hook.Context, verb journal.Verb, f enforce.Finding) journal.Act {
	why := f.Code
	if f.Key != nil {
		why = journal.Value(f.Key.Name, f.Detail)
	}
	return journal.Act{Verb: verb, Rule: f.RuleFile, File: ctx.Project().Rel(f.File), Why: why}
}

func commandID(command shell.Command) string {
	return store.Digest(append([]string{command.Dir}, command.Words...)...)
}

// ReportUnasked tells the user of the files that needed consent, and that a program
// was seen to change. Nobody could be asked, since that was not known beforehand.
func ReportUnasked(ctx *hook.Context, effects hook.Effects, reply *hook.Reply) {
	var seen []hook.Touch
	for _, touch := range effects.Touches {
		if touch.Observed && !ctx.Ledger().Consent.Grants.Has(store.Digest(touch.Chain.Path)) {
			seen = append(seen, touch)
		}
	}
	var history enforce.History
	defer history.Close() // the look that saw the change has reported git's failure
	unasked := slices.DeleteFunc(hook.ChangesOf(ctx, seen).Questions(&history), enforce.Finding.OnlyWarns)
	for _, f := range unasked[:min(len(unasked), hook.MaxListed)] {
		const notice = "a program of the agent's changed %s, for which %s wants your consent."
		if reply.NotifySoon(fmt.Sprintf(notice, ctx.Project().Rel(f.File), f.Rule)) {
			reply.Log(actOfQuestion(ctx, journal.Warned, f))
		}
	}
}

// takeAnswer reads a message of the user as the answer to the open questions.
func takeAnswer(ctx *hook.Context) {
	if !ctx.FromUser() {
		return
	}
	text := strings.ToLower(strings.TrimLeft(ctx.Event().Text, " \t\r\n\"'`“"))
	rest, isYes := strings.CutPrefix(text, consentWords)
	// Only the first clause names a call, as in "allow once for deploy, but not drop".
	for _, end := range []string{",", ";", "\n", ". ", " but "} {
		rest, _, _ = strings.Cut(rest, end)
	}
	var names []string
	for _, word := range strings.Fields(strings.TrimPrefix(rest, " for ")) {
		names = append(names, strings.TrimRight(strings.TrimLeft(word, "\"'`“"), "\"'`”.!"))
	}
	ctx.Ledger().Consent.Answer(isYes, names)
}

// spendConsent uses up the yes to each command that has run. The yes to a file
// lasts until the user's next message, since one change may take several edits.
func spendConsent(ctx *hook.Context, effects hook.Effects) {
	consent := &ctx.Ledger().Consent
	if len(consent.Grants) == 0 {
		return
	}
	for _, command := range effects.Commands {
		consent.Grants.Remove(commandID(command))
	}
}
