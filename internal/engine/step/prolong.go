package step

import "aireadme/internal/hookio"

// minProlongRoom is ample for a list of findings with the words around it.
const minProlongRoom = 5000

// CanProlong reports whether the turn is about to end and can be kept going: by
// text on Stop, or by refusing the tool with which the model finishes.
func (r *Reply) CanProlong() bool {
	if r.ctx.Kind() == hookio.Stop {
		return r.Room() >= minProlongRoom
	}
	return r.ctx.Call().Finishes && r.CanRefuse() && len(r.ctx.Message().HeldInputs()) == 0
}

// Prolong keeps the turn going with a text for the model. The caller has made sure
// that it can, and that it will not do so for ever.
func (r *Reply) Prolong(text string) {
	if r.ctx.Kind() == hookio.Stop {
		r.Tell(text)
	} else {
		r.Refuse(text)
	}
}
