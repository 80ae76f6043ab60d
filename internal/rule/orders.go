package rule

import (
	"slices"
	"strings"
	"unicode"
)

// This file finds the sentences and list items of a rule that command or forbid.
// It knows English only.

type wordSet []string

var (
	// bindingWords make an order of a sentence wherever they stand in it.
	bindingWords = wordSet{"must", "mustn't", "shall", "forbidden", "prohibited", "banned", "mandatory"}
	// openingWords do so where they open a clause. Elsewhere they mostly describe,
	// as in "the cache never expires".
	openingWords = wordSet{"never", "always", "don't", "avoid", "no", "only"}
	// orderVerbs open a plain command.
	orderVerbs = wordSet{
		"add", "annotate", "apply", "ask", "assert", "avoid", "build", "bump", "call", "catch", "check", "choose",
		"commit", "convert", "create", "declare", "define", "delete", "derive", "document", "emit", "ensure",
		"export", "expose", "extend", "extract", "fail", "favor", "favour", "fix", "follow", "gate", "give",
		"guard", "handle", "hash", "implement", "import", "include", "invalidate", "keep", "leave", "let", "log",
		"make", "mark", "match", "mirror", "mock", "move", "name", "omit", "pass", "pick", "pin", "place", "prefer",
		"prefix", "preserve", "put", "raise", "reach", "read", "record", "register", "reject", "remove", "replace",
		"require", "resolve", "return", "reuse", "route", "run", "scope", "send", "set", "skip", "split", "start",
		"stick", "store", "test", "throw", "treat", "update", "use", "validate", "verify", "wrap", "write",
	}
	// describingWords follow one of those verbs where it is a noun, as in "Test files are".
	describingWords = wordSet{"is", "are", "was", "were", "has", "have", "can", "will", "may", "of"}
	// bindingTitles and ruleTitles mark a heading under which every item is an order.
	bindingTitles = wordSet{
		"always", "never", "must", "don't", "don'ts", "donts", "forbidden", "prohibited", "critical", "mandatory",
		"non-negotiable",
	}
	ruleTitles = wordSet{
		"rules", "rule", "constraints", "invariants", "requirements", "boundaries", "guardrails", "avoid",
	}
	// warningWords say of what follows that it is not to be done, and pointingWords that
	// a sentence is about what follows.
	warningWords = wordSet{
		"never", "not", "don't", "avoid", "forbidden", "prohibited", "banned", "bad", "wrong", "incorrect",
		"deprecated", "mistakes", "pitfalls", "anti-pattern", "anti-patterns", "antipatterns",
	}
	pointingWords = wordSet{"following", "below", "these", "this"}
	// referringWords open a sentence that cannot be understood without the one before.
	referringWords = wordSet{
		"it", "its", "they", "their", "this", "that", "these", "those", "such", "both", "each", "otherwise", "then",
		"there", "here", "so",
	}
	// qualifyingWords open a sentence without which the one before says too much.
	qualifyingWords = wordSet{
		"except", "exception", "exceptions", "unless", "instead", "but", "however", "otherwise",
	}
)

// wholeMax is the size in bytes up to which a passage with an order returns whole.
const wholeMax = 200

// force says how firmly something is ordered.
type force int

const (
	noOrder   force = iota
	plain           // "Use X."
	firm            // "Never use X.", "X must be Y.", or an item under "Rules"
	paramount       // an item under "Always" or "Never", or with MUST in capitals
)

// An order is one or more whole sentences of a paragraph or list item that command or forbid.
type order struct {
	text  string
	force force
	// topic is the heading and the lead-in that the order stands under.
	topic string
}

// orders returns the rule's orders, in the order of its text.
func (c *Content) orders() (orders []order) {
	for _, p := range passagesOf(c.Text) {
		if p.kind == paragraph || p.kind == listItem {
			orders = append(orders, p.orders()...)
		}
	}
	return orders
}

// UncheckedOrders returns the orders that no block checks, the firmest first, and how many orders there
// are in all. A sentence with a check counts as an order even if it does not read like one.
func (r *Rule) UncheckedOrders() (unchecked []string, all int) {
	var checked []string
	for _, b := range r.blocks {
		if len(b.Enforced) > len(b.Cues()) && !slices.Contains(checked, b.Text()) {
			checked = append(checked, b.Text())
		}
	}
	orders := r.Content().orders()
	slices.SortStableFunc(orders, func(a, b order) int { return int(b.force - a.force) })
	for _, o := range orders {
		if !slices.ContainsFunc(checked, func(passage string) bool { return strings.Contains(passage, o.text) }) {
			unchecked = append(unchecked, o.text)
		}
	}
	return unchecked, len(unchecked) + len(checked)
}

func (p *Passage) orders() (orders []order) {
	if p.isLabel() {
		return nil
	}
	topic, given := p.setting()
	words := p.Words()
	sentences := sentencesOf(words)
	if len(words) <= wholeMax && !endsInColon(words) {
		for _, sentence := range sentences {
			given = max(given, forceOf(sentence))
		}
		if given == noOrder {
			return nil
		}
		return []order{{words, given, topic}}
	}
	for i, sentence := range sentences {
		force := forceOf(sentence)
		switch {
		case i == 0:
			force = max(force, given)
		case opensWith(referringWords, sentence):
			sentence = sentences[i-1] + " " + sentence
		case force == plain && !endsWith(orders, sentences[i-1]):
			continue // what precedes may limit it, as in "Scripts are different. Skip the tests."
		}
		if i+1 < len(sentences) && opensWith(qualifyingWords, sentences[i+1]) {
			sentence += " " + sentences[i+1]
		}
		// A sentence that ends in a colon is useless alone. A list below it shows it as its topic.
		if force == noOrder || endsInColon(sentence) {
			continue
		}
		if i > 0 && endsWith(orders, sentences[i-1]) {
			last := len(orders) - 1
			orders[last].text += " " + strings.TrimPrefix(sentence, sentences[i-1]+" ")
			orders[last].force = max(orders[last].force, force)
		} else if !endsWith(orders, sentence) {
			orders = append(orders, order{sentence, force, topic})
		}
	}
	return orders
}

func endsWith(orders []order, sentence string) bool {
	return len(orders) > 0 && strings.HasSuffix(orders[len(orders)-1].text, sentence)
}

// setting returns the headings and lead-ins above a passage, as in "Database > Never", and
// how firm an order they make of it.
func (p *Passage) setting() (topic string, given force) {
	var names []string
	parents := p.context()
	for i, parent := range parents {
		sentences := sentencesOf(parent.Words())
		if len(sentences) == 0 {
			continue
		}
		name := sentences[0]
		if parent.kind == paragraph || (parent.kind == listItem && endsInColon(parent.Text)) {
			name = sentences[len(sentences)-1]
		}
		if parent.kind == paragraph && !parent.leadsIn() && !warnsOfWhatFollows(name) {
			continue
		}
		isOuter := i+1 < len(parents) && parents[i+1].kind == heading
		if isOuter && !bearsOn(name, parents[i+1].Words()) {
			continue
		}
		names = append(names, strings.Trim(strings.ReplaceAll(name, "**", ""), ":. "))
		switch {
		case isOuter:
			if p.kind == listItem && forceOfTitle(name) == paramount {
				given = firm
			}
		case parent.kind == heading || parent.isLabel():
			given = max(given, forceOfTitle(name))
		case endsInColon(name) && forceOf(name) >= firm:
			given = max(given, firm)
		}
	}
	if p.kind != listItem && given == firm {
		given = noOrder // prose under "Rules" mostly explains them
	}
	return strings.Join(names, " > "), given
}

// bearsOn reports whether a topic needs an outer heading as well as the inner one. It does if
// the outer one commands or warns, or if the inner one is a bare "Rules" or "Never".
func bearsOn(outer, inner string) bool {
	const mostWords = 2
	isBare := forceOfTitle(inner) != noOrder && len(wordsOf(inner)) <= mostWords
	return isBare || forceOfTitle(outer) == paramount || hasAny(warningWords, wordsOf(outer))
}

// warnsOfWhatFollows reports whether a sentence is one like "Never do any of these."
func warnsOfWhatFollows(sentence string) bool {
	words := wordsOf(withoutCode(sentence))
	return hasAny(warningWords, words) && hasAny(pointingWords, words)
}

// forceOfTitle returns the force of the items under a heading. A long heading that
// has "never" in it is mostly about one thing, and what follows explains that.
func forceOfTitle(title string) force {
	const mostWords = 4
	words := wordsOf(title)
	line := " " + strings.Join(words, " ") + " "
	binds := hasAny(bindingTitles, words) || strings.Contains(line, " do not ") || line == " ask first "
	switch {
	case binds && len(words) <= mostWords:
		return paramount
	case binds, hasAny(ruleTitles, words), line == " do ":
		return firm
	}
	return noOrder
}

// namesOrders reports whether a file's first heading is one like "Never", "Rules" or
// "Common mistakes", and not the file's name, like "Styling rules".
func namesOrders(title string) bool {
	force, words := forceOfTitle(title), wordsOf(title)
	return force == paramount || (force == firm && len(words) == 1) || hasAny(warningWords, words)
}

// forceOf returns how firmly a sentence orders something by its own words.
func forceOf(sentence string) force {
	prose := strings.ReplaceAll(withoutCode(sentence), "MUST rule", "rule")
	if strings.HasSuffix(prose, "?") {
		return noOrder
	}
	for _, shouted := range [...]string{"MUST", "NEVER", "ALWAYS", "DO NOT", "FORBIDDEN"} {
		if strings.Contains(prose, shouted) {
			return paramount
		}
	}
	strongest := noOrder
	endsClause := func(c rune) bool { return strings.ContainsRune(",;:—–(", c) }
	for i, clause := range strings.FieldsFunc(strings.ReplaceAll(prose, " - ", "—"), endsClause) {
		strongest = max(strongest, forceOfClause(wordsOf(clause), i == 0))
	}
	return strongest
}

func forceOfClause(words []string, opensSentence bool) force {
	if len(words) > 0 && slices.Contains(wordSet{"and", "but", "so", "then", "please"}, words[0]) {
		words = words[1:]
	}
	if len(words) < 2 {
		return noOrder
	}
	first, second := words[0], words[1]
	describes := hasAny(describingWords, words[1:min(len(words), 3)])
	switch {
	case hasAny(bindingWords, words), first == "do" && second == "not":
		return firm
	case first == "no" || first == "only":
		if opensSentence && !describes {
			return plain
		}
	case slices.Contains(openingWords, first):
		return firm
	case slices.Contains(orderVerbs, first) && !describes, slices.Contains(words, "should"):
		return plain
	}
	return noOrder
}

// sentencesOf splits a line after each full stop that no small letter follows.
func sentencesOf(line string) (sentences []string) {
	start, inCode := 0, false
	for i := range len(line) {
		if line[i] == '`' {
			inCode = !inCode
		}
		if line[i] != ' ' || inCode || i+1 == len(line) || unicode.IsLower(rune(line[i+1])) {
			continue
		}
		before := strings.TrimRight(line[start:i], `*_")`)
		lastWord := strings.TrimLeft(before[strings.LastIndexByte(before, ' ')+1:], "(")
		isClosed := strings.Count(line[start:i], "(") <= strings.Count(line[start:i], ")")
		isAbbreviation := slices.Contains(wordSet{"e.g.", "i.e.", "vs.", "cf."}, lastWord)
		if strings.TrimRight(before, ".!?") != before && !isAbbreviation && isClosed {
			sentences = append(sentences, line[start:i])
			start = i + 1
		}
	}
	if start < len(line) {
		sentences = append(sentences, line[start:])
	}
	return sentences
}

// withoutCode puts one neutral word in the place of each span of code.
func withoutCode(text string) string {
	parts := strings.Split(text, "`")
	for i := 1; i < len(parts); i += 2 {
		parts[i] = "x"
	}
	return strings.Join(parts, "")
}

func wordsOf(text string) []string {
	text = strings.ReplaceAll(strings.ToLower(text), "’", "'")
	return strings.FieldsFunc(text, func(c rune) bool { return !unicode.IsLetter(c) && c != '\'' && c != '-' })
}

func hasAny(list wordSet, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, word) })
}

func opensWith(list wordSet, sentence string) bool {
	words := wordsOf(withoutCode(sentence))
	return len(words) > 0 && slices.Contains(list, words[0])
}
