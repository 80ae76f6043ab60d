package ledger

// ContextSize measures how much a context has grown, in tokens.
type ContextSize struct {
	Now Stamp
	// Began is the growth at the start of this context.
	Began int
	// OwnTokens is aireadme's own text, which does not count as growth.
	OwnTokens int
	// StaleCount is the count from before a compaction, which a host goes on
	// reporting until the model next answers.
	StaleCount int
	// AwaitsSummary says that a compaction runs in the background. The next clear
	// fall of the count is then its summary, and not a rewind of the conversation.
	AwaitsSummary bool
}

// A Stamp is a moment in the growth of a context.
type Stamp struct {
	// Growth is the host's count less our own text. While there is no new count,
	// an estimate carries it on.
	Growth int
	// Count is the host's latest count, or 0 if it has given none.
	Count int
}

// AddTraffic adds a call's input and output to the estimate of the context, at
// the measured 2.5 bytes a token.
func (s *ContextSize) AddTraffic(bytes int) { s.Now.Growth += bytes * 2 / 5 }

// Since returns how many tokens have been added since an earlier growth.
func (s *ContextSize) Since(growth int) int { return s.Now.Growth - growth }

// countJitter is how far a count may fall without a rewind. It is less than any call
// with a rule beside it.
const countJitter = 50

// RecordCount takes the host's count of the context's tokens, and dates the rules by it. While the
// count stands still, as in a transcript that lags, the estimate goes on.
func (a *Agent) RecordCount(count int) {
	s := &a.Size
	standsStill := count <= s.Now.Count && count >= s.Now.Count-countJitter
	if count <= 0 || count == s.StaleCount || standsStill {
		return
	}
	// A count may fall a little by itself, as when the host drops the model's reasoning.
	showsSummary := s.AwaitsSummary && count < max(s.StaleCount, s.Now.Count)*9/10
	isFirst := showsSummary || s.Now.Count == 0
	hasFallen := !isFirst && count < s.Now.Count
	s.Now = Stamp{Growth: count - s.OwnTokens, Count: count}
	s.StaleCount, s.AwaitsSummary = 0, s.AwaitsSummary && !showsSummary
	if isFirst {
		s.Began = s.Now.Growth
	}
	a.Rules.redate(s.Now, isFirst, hasFallen)
}
