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

// withholdSecrets keeps the content of secret files from the model. It may end
// the task, since a leak cannot be undone.
func withholdSecrets(ctx *step.Context, effects step.Effects, reply *step.Reply) {
	secrets := &secret.Guard{Finder: ctx.Finder(), Home: ctx.Project()}
	for _, touch := range effects.Touches {
		path := secrets.Exposed(touch.Access)
		if path == "" {
			continue
		}
		file := term.Safe(ctx.Project().Rel(path))
		if ctx.Kind() == hookio.Prompt && ctx.Host().SendsEveryPrompt {
			reply.Notify(fmt.Sprintf("your message mentions %s, %s, and this host lets no hook stop a message. "+
				"The file may have reached the model.", file, keptFromModel))
			reply.Log(journal.Act{Verb: journal.Warned, File: file, Why: "a prompt mentions a secret"})
			continue
		}
		reply.Log(journal.Act{Verb: journal.Refused, File: file, Why: "it is a secret"})
		if ctx.Kind() == hookio.Prompt {
			withholdPrompt(ctx, file, reply)
		} else {
			withholdCall(ctx, file, touch.Op, reply)
		}
		return
	}
}

func withholdPrompt(ctx *step.Context, file string, reply *step.Reply) {
	reason := fmt.Sprintf("aireadme did not send this message: it mentions %s, %s.", file, keptFromModel)
	if ctx.Host().RefusesPrompts {
		reply.Refuse(reason + " Send it again without the @.")
		return
	}
	if ctx.Host().KeepsAbortedPrompt {
		ctx.Ledger().RecordSecretInHistory(file)
	}
	endTask(ctx, reason, withheldPromptNews(file), reply)
}

// withholdLaterPrompt stops a prompt that would take an earlier one to the model.
func withholdLaterPrompt(ctx *step.Context, file string, reply *step.Reply) {
	reason := fmt.Sprintf("aireadme did not send this message: an earlier one mentions %s, %s.", file, keptFromModel)
	endTask(ctx, reason, withheldPromptNews(file), reply)
}

func withheldPromptNews(file string) string {
	return fmt.Sprintf("stopped an earlier message of the user's, because it mentioned %s, %s. "+
		"Do without that file.", file, keptFromModel)
}

func withholdCall(ctx *step.Context, file string, op hookio.Op, reply *step.Reply) {
	verb, advice := "read", ""
	switch op {
	case hookio.Search:
		verb = "search"
		advice = " To search the rest, name narrower directories or exclude that file's name " +
			"(grep --exclude=NAME, a glob !NAME)."
	case hookio.Write:
		verb = "copy"
	}
	if !ctx.Host().Refuses() {
		reason := fmt.Sprintf("aireadme ended the task: the agent was about to %s %s, %s, "+
			"and this host cannot refuse a single call.", verb, file, keptFromModel)
		news := fmt.Sprintf("ended the task earlier, because a call was about to %s %s, %s. "+
			"Another such call would end it again, so do without that file.%s", verb, file, keptFromModel, advice)
		endTask(ctx, reason, news, reply)
		return
	}
	headline := step.Headline("refused to "+verb+" ", file, ": it is a secret")
	reply.Refuse(headline + fmt.Sprintf("%s refused this call: it would %s %s, %s. "+
		"Nothing ran, and a retry will be refused too. "+
		"Do not get at the content another way. Leave that file out, "+
		"use a template such as an example file or the code that reads it, or ask the user. "+
		"You may still list the file, test that it exists and append to it.%s",
		step.Speaker, verb, file, keptFromModel, advice))
}
