package guard

import (
	"fmt"

	"aireadme/internal/enforce/secret"
	"aireadme/internal/engine/step"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/term"
	"aireadme/internal/store/journal"
)

const keptFromModel = "which [guard] secrets keeps from the model"

// firstSecret returns the name of a secret whose content an event would expose, or "",
// and what the event does to it.
func firstSecret(ctx *step.Context, effects step.Effects) (string, hookio.Op) {
	secrets := &secret.Guard{Finder: ctx.Finder(), Home: ctx.Project()}
	for _, touch := range effects.Touches {
		if path := secrets.Exposed(touch.Access); path != "" {
			return term.Safe(ctx.Project().Rel(path)), touch.Op
		}
	}
	return "", hookio.None
}

func actOnSecret(file string) []journal.Act {
	return []journal.Act{{File: file, Why: "it is a secret"}}
}

// secretInPrompt keeps back a prompt that mentions a secret, or that would take an
// earlier such prompt to the model.
func secretInPrompt(ctx *step.Context, effects step.Effects, reply *step.Reply) *step.Verdict {
	const advice = "Do without that file."
	if file := ctx.Ledger().SecretInHistory(); file != "" {
		cause := fmt.Sprintf("an earlier one mentions %s, %s.", file, keptFromModel)
		return &step.Verdict{Force: step.Prevent, Cause: cause, Advice: advice}
	}
	file, _ := firstSecret(ctx, effects)
	switch {
	case file == "":
		return nil
	case ctx.Host().SendsEveryPrompt:
		reply.Notify(fmt.Sprintf("your message mentions %s, %s, and this host lets no hook stop a message. "+
			"The file may have reached the model.", file, keptFromModel))
		reply.Log(journal.Act{Verb: journal.Warned, File: file, Why: "a prompt mentions a secret"})
		return nil
	case ctx.Host().KeepsAbortedPrompt:
		ctx.Ledger().RecordSecretInHistory(file)
	}
	cause := fmt.Sprintf("it mentions %s, %s.", file, keptFromModel)
	return &step.Verdict{
		Force: step.Prevent, Cause: cause, Advice: advice, Acts: actOnSecret(file),
		Refusal: "aireadme did not send this message: " + cause + " Send it again without the @.",
	}
}

// exposedSecret keeps the content of secret files from the model. A leak cannot be undone.
func exposedSecret(ctx *step.Context, effects step.Effects) *step.Verdict {
	file, op := firstSecret(ctx, effects)
	if file == "" {
		return nil
	}
	verb, advice := "read", ""
	switch op {
	case hookio.Search:
		verb = "search"
		advice = " To search the rest, name narrower directories or exclude that file's name " +
			"(grep --exclude=NAME, a glob !NAME)."
	case hookio.Write:
		verb = "copy"
	}
	return &step.Verdict{
		Force: step.Prevent, Acts: actOnSecret(file),
		Refusal: step.Headline("refused to "+verb+" ", file, ": it is a secret") +
			fmt.Sprintf("%s refused this call: it would %s %s, %s. Nothing ran, and a retry will be refused too. "+
				"Do not get at the content another way. Leave that file out, "+
				"use a template such as an example file or the code that reads it, or ask the user. "+
				"You may still list the file, test that it exists and append to it.%s",
				step.Speaker, verb, file, keptFromModel, advice),
		Cause:  fmt.Sprintf("a call was about to %s %s, %s.", verb, file, keptFromModel),
		Advice: "Another such call would end it again, so do without that file." + advice,
	}
}
