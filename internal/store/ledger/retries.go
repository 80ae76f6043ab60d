package ledger

import "slices"

// Retries has the calls that were held in this turn and have not come again.
type Retries []HeldCall

// A HeldCall is a call that was held for rules, and that the model is to make again.
type HeldCall struct {
	// Input is a digest of the call, and Message the number of the message that made it.
	Input   string
	Message int
	// Rules are the paths of the rules that it waited for. Files are those that it
	// would change under them, and an empty one stands for a command.
	Rules, Files []string
}

// Await notes a held call.
func (r *Retries) Await(call HeldCall) {
	const most = 16
	*r = appendBounded(*r, call, most)
}

// Take returns and forgets the first matching call that was held before the given message.
func (r *Retries) Take(message int, matches func(HeldCall) bool) (HeldCall, bool) {
	i := slices.IndexFunc(*r, func(call HeldCall) bool { return call.Message != message && matches(call) })
	if i < 0 {
		return HeldCall{}, false
	}
	call := (*r)[i]
	*r = slices.Delete(*r, i, i+1)
	return call, true
}
