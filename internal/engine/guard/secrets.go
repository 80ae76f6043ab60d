package guard

import (
	"fmt"

	"aireadme/internal/enforce/secret"
	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/term"
	"aireadme/internal/rule/keys"
	"aireadme/internal/store/journal"
)

// firstSecret returns the name of a secret whose content an event would expose, or "",
// and what the event does to it.
func firstSecret(ctx *hook.Context, effects hook.Effects) (string, hookio.Op) {
	secrets := &secret.Guard{Finder: ctx.Finder(), Home: ctx.Project()}
	for _, touch := range effects.Touches {
		if touch.Sourced && isForProgram(touch.Path, effects.Commands) {
			continue
		}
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
func secretInPrompt(ctx *hook.Context, effects hook.Effects, reply *hook.Reply) *hook.Verdict {
	if file := ctx.Ledger().SecretInHistory; file != "" {
		point := secretWords(file, "an earlier message mentions a secret", "would reach the model with that message")
		return &hook.Verdict{Force: hook.Prevent, Points: []keys.Words{point}}
	}
	file, _ := firstSecret(ctx, effects)
	switch {
	case file == "":
		return nil
	case ctx.Host().SendsEveryPrompt:
		reply.Notify(fmt.Sprintf("your message mentions the secret %s, and this host lets no hook stop a message. "+
			"The file may have reached the model.", file))
		reply.Log(journal.Act{Verb: journal.Warned, File: file, Why: "a prompt mentions a secret"})
		return nil
	case ctx.Host().KeepsAbortedPrompt:
		ctx.Ledger().SecretInHistory = file
	}
	return &hook.Verdict{
		Force: hook.Prevent, Acts: actOnSecret(file), Outcome: "aireadme did not send this message",
		Next:   "Send it again without the @.",
		Points: []keys.Words{secretWords(file, "your message mentions a secret", "would reach the model")},
	}
}

// exposedSecret keeps the content of secret files from the model. A leak cannot be undone.
func exposedSecret(ctx *hook.Context, effects hook.Effects) *hook.Verdict {
	file, op := firstSecret(ctx, effects)
	if file == "" {
		return nil
	}
	point := secretWords(file, "the agent may not read a secret", "would be read")
	switch op {
	case hookio.Search:
		point = secretWords(file, "the agent may not search a secret", "would be searched")
		point.Advice = "To search the rest, name narrower directories or exclude that file's name " +
			"(grep --exclude=NAME, a glob !NAME)."
	case hookio.Write:
		point = secretWords(file, "the agent may not copy a secret", "would be copied")
	}
	return &hook.Verdict{
		Force: hook.Prevent, Acts: actOnSecret(file), Points: []keys.Words{point},
		Next: "Do not repeat this call or get at the content another way. Use an example file or the code " +
			"that reads it, or ask the user. You may still list the file, test that it exists and append to it.",
	}
}

// secretWords says what would become of a secret file.
func secretWords(file, problem, fate string) keys.Words {
	words := keys.Words{Problem: problem, Fact: fate + ", and the configuration lists it under [guard] secrets."}
	return words.At(keys.Breach{File: file})
}
