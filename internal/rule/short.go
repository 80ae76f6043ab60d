package rule

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Sizes, in characters.
const (
	// ordersMax bounds the short form of the nearest rule, and the other rules get half. Its
	// sentences are picked by a guess and are sent many times, so the bound is low.
	ordersMax = 1200
	// fillMax is the size up to which mild orders, such as "Use X.", are still added to a
	// short form. It also bounds a list of headings.
	fillMax = 700
	// leastShare is what a rule may take even if marked parts have used up the room.
	leastShare = 200
)

// Form says how much of a rule a repetition holds.
type Form int

// The forms of a repetition.
const (
	InFull   Form = iota
	Marked        // the parts between <!-- repeat --> and <!-- /repeat -->
	Orders        // its sentences and list items that command or forbid
	Headings      // its headings, or failing those its summary
)

// A Short is what comes back of a rule that has faded while its text is still in
// the context.
type Short struct {
	Text string
	Form Form
	// Cut says that most of the sentences with "must", "never" and the like did not fit.
	Cut bool
}

// WantsMarks reports whether the author should choose what comes back.
func (s Short) WantsMarks() bool { return s.Cut || s.Form == Headings }

// Long reports whether the rule is too long to come back whole.
func (r *Rule) Long() bool { return r.Bytes() > RepeatMax && r.Chars() > RepeatMax }

// ShortForms returns the short form of each rule of a chain, which has the nearest
// first. A soft rule has none. The long rules share RepeatMax characters: marked
// parts come whole, and of the rest the nearest has a double share. What one
// leaves over goes to those after it, and an order that two have comes once.
func ShortForms(chain []*Rule) []Short {
	shorts := make([]Short, len(chain))
	room := RepeatMax
	var unmarked []int
	for i, r := range chain {
		if r.Kind != Hard {
			continue
		}
		if !r.Long() {
			shorts[i] = Short{Text: r.Whole()}
			continue
		}
		marked := r.Content().MarkedParts()
		size := utf8.RuneCountInString(marked)
		if size > 0 && size <= RepeatMax {
			shorts[i] = Short{Text: marked, Form: Marked}
			room -= size
		} else {
			unmarked = append(unmarked, i)
		}
	}
	given := map[string]bool{}
	for n, i := range unmarked {
		share := min(room/(len(unmarked)-n), ordersMax/2)
		if n == 0 {
			share = min(2*room/(len(unmarked)+1), ordersMax)
		}
		shorts[i] = chain[i].Content().shortForm(max(share, leastShare), given)
		shorts[i].Text = cmp.Or(shorts[i].Text, chain[i].Summary())
		room -= utf8.RuneCountInString(shorts[i].Text)
	}
	return shorts
}

// shortForm returns the firmest orders that fit, and adds them to those given.
func (c *Content) shortForm(room int, given map[string]bool) Short {
	orders := c.orders()
	chosen := make([]bool, len(orders))
	named := map[string]bool{"": true}
	used, firmOrders, firmLeftOut := 0, 0, 0
	for _, i := range byPriority(orders) {
		o := orders[i]
		if o.force > plain {
			firmOrders++
		}
		if given[o.text] {
			continue
		}
		size := utf8.RuneCountInString("- \n" + o.text)
		if !named[o.topic] {
			size += utf8.RuneCountInString(o.topic + ":\n")
		}
		if used+size > room || (o.force == plain && used+size > fillMax) {
			if o.force > plain {
				firmLeftOut++
			}
			continue
		}
		used += size
		chosen[i], given[o.text], named[o.topic] = true, true, true
	}
	if used == 0 {
		return Short{Text: c.headingsWithin(min(room, fillMax)), Form: Headings}
	}
	return Short{Text: listOrders(orders, chosen), Form: Orders, Cut: 2*firmLeftOut > firmOrders}
}

// byPriority returns the indexes of the orders, the firmest first. Each topic gives a few
// in a round, so that a long list under "Always" does not crowd out the one under "Never".
func byPriority(orders []order) []int {
	const perRound = 3
	indexes, rounds := make([]int, len(orders)), make([]int, len(orders))
	earlier := map[order]int{}
	for i, o := range orders {
		alike := order{topic: o.topic, force: o.force}
		indexes[i], rounds[i] = i, earlier[alike]/perRound
		earlier[alike]++
	}
	slices.SortStableFunc(indexes, func(a, b int) int {
		return cmp.Or(cmp.Compare(orders[b].force, orders[a].force), cmp.Compare(rounds[a], rounds[b]))
	})
	return indexes
}

// listOrders returns the chosen orders under their topics, each topic once.
func listOrders(orders []order, chosen []bool) string {
	topics := []string{""}
	items := map[string]string{}
	for i, o := range orders {
		if !chosen[i] {
			continue
		}
		if !slices.Contains(topics, o.topic) {
			topics = append(topics, o.topic)
			items[o.topic] = o.topic + ":\n"
		}
		items[o.topic] += "- " + o.text + "\n"
	}
	var list strings.Builder
	for _, topic := range topics {
		list.WriteString(items[topic])
	}
	return strings.TrimSuffix(list.String(), "\n")
}
