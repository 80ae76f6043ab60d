package explain

import (
	"cmp"
	"maps"
	"slices"

	"aireadme/internal/rule"
)

// ReplyTokens is about how many tokens fit in one reply of the hook.
const ReplyTokens = rule.ReplyMax / 4

// A Cut is the rule whose shortening saves the most on heavy chains, those that cost over [HeavyTokens].
type Cut struct {
	Path string `json:"path"`
	// Tokens is the most that it adds to an agent's first write to a file. Files counts the files it adds to.
	Tokens int `json:"tokens"`
	Files  int `json:"files"`
}

// An Overload is a path whose rules do not fit in one reply.
type Overload struct {
	// Rule is the path of the costliest of them, and RuleTokens its share of Tokens.
	Rule               string
	RuleTokens, Tokens int
	// Where is the path whose rules do not fit.
	Where string
	// Alone says that the rule would not fit by itself. Otherwise, rules of that size are left out of Tokens.
	Alone bool
	// Shares has the tokens of each rule that Tokens counts.
	Shares map[string]int
}

// A ruleCost is what one rule costs over all the files that it applies to.
type ruleCost struct {
	Cut
	onHeavyChains int  // its tokens, summed over the files whose chains are heavy
	sent          bool // for some file, the hook sends its text
}

// account adds up each rule's cost over all groups of files, and finds the Cut and the Overloads.
func (m *Map) account(groups []*group) {
	costs := map[string]ruleCost{}
	loaded := map[string]bool{} // for some file, the host loads the rule by itself
	for _, g := range groups {
		maps.Copy(loaded, g.Loaded)
		for path, tokens := range g.Shares {
			cost := costs[path]
			cost.Cut = Cut{Path: path, Tokens: max(cost.Tokens, tokens), Files: cost.Files + g.files}
			isSent := slices.Contains(g.Sent, path)
			cost.sent = cost.sent || isSent
			if g.tokens > HeavyTokens && isSent {
				cost.onHeavyChains += tokens * max(g.files, 1)
			}
			costs[path] = cost
		}
		m.Overloads = append(m.Overloads, overloadsOf(g.writeCost, g.name)...)
	}
	for _, d := range m.Dirs {
		for i, r := range d.Rules {
			cost := costs[r.source.Path]
			d.Rules[i].Cost, d.Rules[i].Loaded = cost.Tokens, loaded[r.source.Path] && !cost.sent
			d.Rules[i].Sent = cost.sent
		}
	}
	most := 0
	for _, path := range slices.Sorted(maps.Keys(costs)) {
		cost := costs[path]
		if cost.onHeavyChains > most {
			most, m.Cut = cost.onHeavyChains, &cost.Cut
		}
	}
	// Each rule is named once, with its worst path.
	slices.SortFunc(m.Overloads, func(a, b Overload) int {
		return cmp.Or(cmp.Compare(a.Rule, b.Rule), cmp.Compare(b.Tokens, a.Tokens), cmp.Compare(a.Where, b.Where))
	})
	m.Overloads = slices.CompactFunc(m.Overloads, func(a, b Overload) bool { return a.Rule == b.Rule })
}

func overloadsOf(first writeCost, where string) (overloads []Overload) {
	together := Overload{Where: where, Shares: map[string]int{}}
	for _, path := range first.Sent {
		tokens := first.Shares[path]
		if tokens > ReplyTokens {
			overloads = append(overloads, Overload{path, tokens, tokens, where, true, map[string]int{path: tokens}})
			continue
		}
		together.Tokens += tokens
		together.Shares[path] = tokens
		if tokens > together.RuleTokens {
			together.Rule, together.RuleTokens = path, tokens
		}
	}
	if together.Tokens > ReplyTokens {
		overloads = append(overloads, together)
	}
	return overloads
}

// cutOf returns the costliest rule of a heavy first write, the nearest of equals.
func cutOf(first writeCost) *Cut {
	if first.tokens <= HeavyTokens || len(first.Sent) == 0 {
		return nil
	}
	path := slices.MaxFunc(first.Sent, func(a, b string) int { return cmp.Compare(first.Shares[a], first.Shares[b]) })
	return &Cut{Path: path, Tokens: first.Shares[path], Files: 1}
}
