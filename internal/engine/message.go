package engine

import (
	"slices"
	"time"

	"aireadme/internal/engine/deliver"
	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/store"
	"aireadme/internal/store/ledger"
)

// This file decides where a model message ends. Only then has the model read
// what was sent, and only then may a held write pass.

const (
	// modelPause is a silence that only the model's next message explains.
	modelPause = 2 * time.Second
	// maxHeld ends a run of holds that nothing else has ended.
	maxHeld = 64
	// maxHeldUnsignalled is the same on a host that shows no end of a message, if the
	// rules came with a read. The model has then most likely read them.
	maxHeldUnsignalled = 2
)

// opensMessage reports whether a call belongs to a new model message although
// no signal has said so.
func opensMessage(ctx *hook.Context) bool {
	switch ctx.Host().MessageEnd {
	case hookio.EndSignalled:
		return opensMessageDespiteSignals(ctx)
	case hookio.EndAfterBatch:
		return ctx.Message().HasResults || followsPauseOrRetries(ctx)
	case hookio.EndNotPromised:
		// Where the rules came with a read, no retry is to be expected before the
		// next message, so the holds must stop by themselves.
		expectsNoRetry := !ctx.Rules().SentInRefusal() && !ctx.Ledger().SawMessageEnd
		return followsPauseOrRetries(ctx) || (expectsNoRetry && len(ctx.Message().HeldInputs) >= maxHeldUnsignalled)
	}
	return false
}

// opensMessageDespiteSignals notices a retry although the host's signal of the message's
// end got lost. One message may well run the tests after each of its edits, so only
// the repetition of the first held call counts as a retry.
func opensMessageDespiteSignals(ctx *hook.Context) bool {
	held := ctx.Message().HeldInputs
	if len(held) == 0 {
		return false
	}
	input := inputDigest(ctx)
	if len(held) >= maxHeld || held[0] == input {
		return true
	}
	// The signal is promised, but its event may not be registered.
	first := slices.Index(held, input)
	heldTwice := first >= 0 && slices.Contains(held[first+1:], input)
	return heldTwice && !ctx.Ledger().SawMessageEnd
}

// followsPauseOrRetries reports whether the call follows a pause, or repeats a held call.
// Every host shows these two signs of a new message.
func followsPauseOrRetries(ctx *hook.Context) bool {
	if sinceLastEvent(ctx) >= modelPause {
		return true
	}
	held := ctx.Message().HeldInputs
	return len(held) >= maxHeld || (len(held) > 0 && slices.Contains(held, inputDigest(ctx)))
}

// readBeforeNextCall reports whether the model is sure to read the reply to this
// event before it acts again.
func readBeforeNextCall(ctx *hook.Context) bool {
	switch ctx.Kind() {
	case hookio.Start, hookio.Prompt, hookio.Stop:
		return true
	case hookio.AfterTool:
		return ctx.Host().MessageEnd == hookio.EndWithEachResult
	}
	return false
}

// endSignalledMessage ends a message on the host's word. Text that went out in a
// refusal counts only if the host showed that refusal, and not another hook's.
func endSignalledMessage(ctx *hook.Context) {
	ctx.Ledger().SawMessageEnd = true
	if results := ctx.Event().Results; len(results) > 0 {
		unsendRefusals(ctx, results)
	}
	ctx.Agent().EndMessage()
}

// unsendRefusals takes back the rules that were sent in refusals, except those that
// stand in one of the given results.
func unsendRefusals(ctx *hook.Context, shown []hookio.Result) {
	ctx.Rules().Unsend(ctx.Message().Number, func(e *ledger.Entry) bool {
		return e.Sending.InRefusal && !slices.ContainsFunc(shown, func(r hookio.Result) bool {
			return r.ID == e.Sending.Call && deliver.Carries(r.Text.String(), e.Path)
		})
	})
}

// endInterruptedMessage ends the message that a new turn finds open. Where its
// end would have been signalled it was cut off, and hosts drop the text that
// came with a call that the user stopped or rejected.
func endInterruptedMessage(ctx *hook.Context) {
	if ctx.Host().MessageEnd == hookio.EndSignalled {
		ctx.Rules().Unsend(ctx.Message().Number, func(e *ledger.Entry) bool { return !e.Sending.Finished })
	}
	ctx.Agent().EndMessage()
}

// inputDigest is equal for calls that do the same, whatever else the model wrote
// beside it, such as a description.
func inputDigest(ctx *hook.Context) string {
	call := ctx.Call()
	parts := []string{call.Tool}
	for _, command := range call.Commands {
		parts = append(parts, command.Text, command.Dir)
	}
	for _, file := range call.Files {
		parts = append(parts, file.Op.String(), ctx.Abs(file.Path))
		for _, edit := range file.Edits {
			if !edit.TooLarge() {
				parts = append(parts, edit.Old.String(), edit.New.String())
			}
		}
		if len(file.Edits) == 0 {
			parts = append(parts, ctx.Event().Input)
		}
	}
	return store.Digest(parts...)
}
