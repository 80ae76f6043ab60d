package engine

import (
	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/store/ledger"
)

// settle records what the finished reply means for the events to come.
func settle(ctx *hook.Context, reply *hook.Reply) {
	kind, host, agent := ctx.Kind(), ctx.Host(), ctx.Agent()
	switch {
	case kind == hookio.Prompt && (reply.Refused() || reply.Aborted()):
		agent.LastEvent.Digest = "" // a prompt that is sent again must be judged again
	case reply.Refused():
		settleRefusal(ctx, reply)
	case kind == hookio.BeforeTool && ctx.Call().Delegates:
		startDelegate(ctx)
	case kind == hookio.AfterTool && host.ContextMax > 0:
		agent.Rules.RecordFinished(ctx.Call().ID)
	}
	if kind == hookio.BeforeTool && !reply.Refused() && ctx.Call().ID != "" && ctx.Call().Commands != nil {
		agent.Message.RecordStartDir(ctx.Call().ID, ctx.Event().Cwd)
	}
	if reply.Continues() {
		ctx.Ledger().Turn.Continued++
	} else if kind == hookio.Stop && !ctx.InSubagent() {
		ctx.Ledger().Turn = ledger.Turn{}
		ctx.Ledger().LessonPause = max(ctx.Ledger().LessonPause-1, 0)
	}
	agent.Size.OwnTokens += reply.Tokens()
	if readBeforeNextCall(ctx) {
		agent.EndMessageEarly()
	}
	// The time is left alone where nothing needs it, so that the ledger need not be written.
	if agent.LastEvent.Digest != "" || host.MessageEnd != hookio.EndSignalled {
		agent.LastEvent.Time = ctx.Now()
	}
}

func settleRefusal(ctx *hook.Context, reply *hook.Reply) {
	message := ctx.Message()
	if reply.RefusedForGood() {
		// This call must never pass unjudged, even if the host gives its retry the same ID.
		message.Claims.Remove(visitOf(ctx.Event()))
	}
	if id := ctx.Call().ID; id != "" && !message.Refused.Add(id) {
		reply.MarkRepeated()
	} else if reply.Held() {
		message.HeldInputs = append(message.HeldInputs, inputDigest(ctx))
	}
}
