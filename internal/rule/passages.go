package rule

import (
	"cmp"
	"slices"
	"strings"
)

// A passageKind says what a passage is.
type passageKind int

const (
	paragraph passageKind = iota
	heading
	listItem
	tableHead // with the line of dashes below it
	tableRow
	codeBlock
)

// A Passage is the smallest piece of Markdown that can be kept or left out by itself: a
// paragraph, heading, list item, row of a table or block of code.
type Passage struct {
	// Text has its lines as they are written.
	Text string
	// Key is equal for passages that have the same words under the same headings and
	// lead-in, however their lines are wrapped and their items marked. So an item under
	// "Never" is no copy of one under "Always". Only [Content.Passages] sets it.
	Key string

	kind passageKind
	// spaced says that a blank line precedes it.
	spaced bool
	// depth is the level of a heading, and the indentation of anything else.
	depth int
	// isTitle marks a heading that opens the file and only names it.
	isTitle bool
	// parent is what the passage may not be understood without: the item that it is
	// nested in, the head of its table, the paragraph that it follows, or its heading.
	parent *Passage
	// previous is the passage above it.
	previous *Passage
}

// passagesOf cuts a text into passages, and loses only its blank lines.
func passagesOf(text string) []*Passage {
	var all []*Passage
	var last *Passage
	spaced := false
	for at := 0; at < len(text); {
		line, _, _ := strings.Cut(text[at:], "\n")
		content := strings.TrimLeft(line, " \t")
		if strings.TrimSpace(content) == "" {
			spaced = true
			at += len(line) + 1
			continue
		}
		p := &Passage{kind: kindOfLine(content), Text: line, spaced: spaced, depth: len(line) - len(content)}
		if content[0] == '`' || content[0] == '~' {
			kind, end := spanAt(text, at+p.depth, -1)
			if kind == Fenced {
				p.kind, p.Text = codeBlock, text[at:end]
			}
		}
		start := at
		at += len(p.Text) + 1
		spaced = false
		if last != nil && p.continues(last) {
			last.Text = text[start-len(last.Text)-1 : start+len(line)]
			if last.kind == paragraph && underlineLevel(last.Text) > 0 {
				last.kind = heading
				last.follow(last.previous)
			}
			continue
		}
		p.follow(last)
		all = append(all, p)
		last = p
	}
	return all
}

func kindOfLine(content string) passageKind {
	mark, _, hasWords := strings.Cut(strings.TrimSpace(content), " ")
	switch {
	case content[0] == '|':
		return tableRow
	case !hasWords:
		return paragraph
	case len(mark) <= 6 && strings.Trim(mark, "#") == "":
		return heading
	case mark == "-" || mark == "*" || mark == "+":
		return listItem
	}
	end := strings.TrimLeft(mark, "0123456789")
	if end != mark && (end == "." || end == ")") {
		return listItem
	}
	return paragraph
}

// underlineLevel returns the level of a heading that is underlined with = or -, or 0.
func underlineLevel(text string) int {
	_, line, _ := strings.Cut(text, "\n")
	line = strings.TrimSpace(line)
	switch {
	case line == "":
		return 0
	case strings.Trim(line, "=") == "":
		return 1
	case strings.Trim(line, "-") == "":
		return 2
	}
	return 0
}

// continues reports whether a line is more of the passage above it.
func (p *Passage) continues(last *Passage) bool {
	if p.spaced {
		return false
	}
	if p.kind == tableRow {
		return last.kind == tableHead && strings.Trim(p.Text, "|-: \t") == ""
	}
	return p.kind == paragraph && (last.kind == paragraph || last.kind == listItem)
}

// follow places a passage after the last one, which is nil at the start.
func (p *Passage) follow(last *Passage) {
	if p.kind == heading {
		p.depth = cmp.Or(underlineLevel(p.Text), strings.IndexByte(strings.TrimSpace(p.Text), ' '))
		p.isTitle = last == nil && p.depth == 1 && !namesOrders(p.Words())
	}
	if p.kind == tableRow && (last == nil || p.spaced || (last.kind != tableHead && last.kind != tableRow)) {
		p.kind = tableHead
	}
	p.parent, p.previous = last, last
	if last != nil && last.leadsIn() && p.kind == paragraph && !p.isLabel() {
		return // a lead-in reaches one paragraph, but all of a list
	}
	for p.parent != nil && !p.parent.governs(p) {
		p.parent = p.parent.parent
	}
}

// governs reports whether a later passage belongs under this one.
func (p *Passage) governs(later *Passage) bool {
	if later.kind == heading {
		return p.kind == heading && p.depth < later.depth
	}
	switch p.kind {
	case heading:
		return true
	case listItem:
		return later.depth > p.depth
	case tableHead:
		return later.kind == tableRow
	case paragraph:
		return later.kind != paragraph && later.depth >= p.depth && p.mayIntroduce()
	}
	return false
}

// mayIntroduce reports whether a paragraph may set the terms of a list, table or code
// below it. One that is long, and so costs more to keep, has to say so at its end.
func (p *Passage) mayIntroduce() bool {
	if len(p.Text) <= wholeMax || p.leadsIn() {
		return true
	}
	return hasAny(pointingWords, wordsOf(p.Text[len(p.Text)-wholeMax:]))
}

// leadsIn reports whether a passage is a paragraph that plainly introduces what follows it.
func (p *Passage) leadsIn() bool { return p.isLabel() || (p.kind == paragraph && endsInColon(p.Text)) }

// isLabel reports whether a paragraph serves as a heading, as "**Never**" or "Bad:" does.
func (p *Passage) isLabel() bool {
	const mostBytes = 40
	words := strings.Trim(p.Text, "*_- \t")
	return p.kind == paragraph && words != "" && len(words) <= mostBytes && !strings.ContainsAny(words, ".!?")
}

func endsInColon(text string) bool { return strings.HasSuffix(strings.TrimRight(text, "*_ \t"), ":") }

// IsHeading reports whether the passage is a heading.
func (p *Passage) IsHeading() bool { return p.kind == heading }

// Words returns the passage on one line, without the mark of a heading or list item.
// A block of code has none.
func (p *Passage) Words() string {
	if p.kind == codeBlock {
		return ""
	}
	words := p.Text
	if p.kind == heading && underlineLevel(words) > 0 {
		title, _, _ := strings.Cut(words, "\n")
		words = "# " + title
	}
	words = strings.Join(strings.Fields(words), " ")
	if p.kind == heading || p.kind == listItem {
		_, words, _ = strings.Cut(words, " ")
	}
	return words
}

// context returns the passage's parents, the outermost first. The file's title is none of them.
func (p *Passage) context() (parents []*Passage) {
	for p.parent != nil && !p.parent.isTitle {
		p = p.parent
		parents = append(parents, p)
	}
	slices.Reverse(parents)
	return parents
}
