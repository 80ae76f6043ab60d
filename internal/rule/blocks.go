package rule

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/term"
	"aireadme/internal/rule/keys"
)

// A block is a comment that holds the keys of front matter for one sentence of a rule file:
//
//   - Use bun. <!-- aireadme forbid_commands: npm|npx -->
//
// It is a [Rule] of its own, whose text is the paragraph or list item that it ends or follows.
// It starts from its file's scope, conditions and `enforce`.

const blockName = "aireadme"

// Parts yields the rule, which stands for its front matter, and then each of its blocks.
func (r *Rule) Parts() iter.Seq[*Rule] {
	return func(yield func(*Rule) bool) {
		if !yield(r) {
			return
		}
		for _, b := range r.blocks {
			if b.Parent == nil {
				b.placeIn(r) // not before now, since package walk places a rule after parsing it
			}
			if !yield(b) {
				return
			}
		}
	}
}

// PartsOf returns the parts of some rules, without those of the rules that never apply by path.
func PartsOf(rules []*Rule) (parts []*Rule) {
	for _, r := range rules {
		if !r.Manual {
			parts = slices.AppendSeq(parts, r.Parts())
		}
	}
	return parts
}

// Distinct returns one rule for each file, however many links and imports reach it.
func Distinct(rules []*Rule) (once []*Rule) {
	at := map[string]int{}
	for _, r := range rules {
		i, seen := at[r.Real]
		if !seen {
			at[r.Real], once = len(once), append(once, r)
		} else if r.File == r.Real && r.Importers == nil {
			once[i] = r
		}
	}
	return once
}

// Count says how many rule files there are, and how many blocks if they have any.
func Count(rules []*Rule) string {
	blocks := 0
	for _, r := range rules {
		blocks += len(r.blocks)
	}
	if blocks == 0 {
		return term.Count(len(rules), "rule")
	}
	return term.Count(len(rules), "rule file") + ", " + term.Count(blocks, "block")
}

func (r *Rule) placeIn(file *Rule) {
	r.Parent, r.Kind, r.Dir = file, file.Kind, file.Dir
	r.File, r.Real, r.Root, r.Path = file.File, file.Real, file.Root, file.Path
	r.Imported, r.Manual, r.WhyManual, r.Personal = file.Imported, file.Manual, file.WhyManual, file.Personal
	r.Importers = file.Importers
}

// Enforces reports whether the front matter or any block has a key that enforces something.
func (r *Rule) Enforces() bool {
	return len(r.Enforced) > 0 || slices.ContainsFunc(r.blocks, (*Rule).Enforces)
}

// Name returns the rule's Path, and for a block also its line.
func (r *Rule) Name() string { return diag.Problem{Line: r.Line}.Place(r.Path) }

// afterBlockName returns what follows the word "aireadme" in a comment that opens with it.
func afterBlockName(comment string) (rest string, opens bool) {
	inside := strings.TrimLeftFunc(strings.TrimLeft(comment[len("<!"):], "-"), unicode.IsSpace)
	if len(inside) < len(blockName) || !strings.EqualFold(inside[:len(blockName)], blockName) {
		return inside, false
	}
	return inside[len(blockName):], true
}

// blockLines returns the lines of keys in a comment, if it is a block.
func blockLines(comment string) (lines []string, isBlock bool) {
	rest, opens := afterBlockName(comment)
	if !opens || strings.TrimLeftFunc(rest, unicode.IsSpace) == rest {
		return nil, false
	}
	rest = strings.TrimSuffix(rest, "-->")
	if strings.HasPrefix(comment, "<!---") {
		rest = strings.TrimRight(rest, "-") // its author closes it with more dashes too
	}
	lines = strings.Split(rest, "\n")
	for i, line := range lines {
		lines[i] = withColon(line, false)
	}
	for _, line := range lines {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			_, _, isBlock = cutKey(line)
			break
		}
	}
	return lines, isBlock
}

// readBlocks adds the blocks of the rule's body.
func (p parser) readBlocks() {
	body := p.rule.content.Body
	var before strings.Builder // the text so far, without comments and fenced code
	before.Grow(len(p.rule.content.Text))
	line := p.rule.content.BodyLine
	for s := range Spans(body) {
		switch s.Kind {
		case Comment:
			p.readComment(s.Text, line, before.String(), body[s.Offset+len(s.Text):])
		case Fenced:
			before.WriteString("\n\n")
		default:
			before.WriteString(s.Text)
		}
		line += strings.Count(s.Text, "\n")
	}
}

// readComment adds a block, or reports a comment that only looks like one. A block that
// cannot be read whole has no effect, since the part that is lost may be what narrows it.
func (p parser) readComment(comment string, line int, before, after string) {
	lines, isBlock := blockLines(comment)
	if !isBlock {
		if looksLikeBlock(comment) {
			p.warn(line, diag.BadBlock, "this comment looks like a block, but is none and has no effect",
				`open it with "<!-- aireadme", white space and "key: value"`)
		}
		return
	}
	if len(lines) > 1 && strings.TrimSpace(lines[0]) != "" {
		lines[0] = lines[1][:indentOf(lines[1])] + strings.TrimSpace(lines[0]) // in line with the keys below it
	}
	fields, strays := splitFields(lines, line)
	crowded := slices.IndexFunc(fields, Field.holdsAnotherKey)
	switch {
	case closesAgain(after):
		p.fail(line+len(lines)-1, diag.BadBlock, `a "-->" in a value ends this block early, so it has no effect`,
			`write "--[>]" in an expression, and reword anything else`)
	case strays != nil:
		p.fail(strays[0], diag.BadBlock, `this line is not "key: value", so its block has no effect`,
			`add the colon, or end the block with "-->" before this line`)
	case crowded >= 0:
		p.fail(fields[crowded].Line, diag.BadBlock, "this line holds two keys, so its block has no effect",
			"give each key a line of its own, or put the value in quotes")
	default:
		p.addBlock(&Content{Fields: fields, Comment: comment, Text: lastPassage(before), BodyLine: line})
	}
}

func (p parser) addBlock(c *Content) {
	file := p.rule
	b := &Rule{File: file.File, Line: c.BodyLine, Inherit: true, Warns: file.Warns, content: c}
	c.Body, c.Description = c.Text, cmp.Or(strings.ReplaceAll(c.Text, "**", ""), file.Content().Description)
	for _, f := range c.Fields {
		parser{b}.readField(f)
	}
	file.blocks, file.Problems, b.Problems = append(file.blocks, b), append(file.Problems, b.Problems...), nil
}

// looksLikeBlock reports whether a comment that is no block opens with one of our keys,
// with or without our name before it.
func looksLikeBlock(comment string) bool {
	rest, isNamed := afterBlockName(comment)
	rest = strings.TrimLeft(rest, ":- \t\n")
	end := strings.IndexAny(rest, ": \t\n")
	if end < 0 {
		return false
	}
	word := rest[:end]
	return unmistakable(word) && (isNamed || (keys.Named(word) != nil && rest[end] == ':'))
}

// closesAgain reports whether the paragraph after a comment has an end of a comment that nothing opened.
func closesAgain(after string) bool {
	isFirst := true
	for line := range strings.Lines(after) {
		line, _, opens := strings.Cut(strings.TrimSpace(line), "<!--")
		if strings.HasSuffix(strings.TrimSpace(line), "-->") {
			return true
		}
		if opens || (line == "" && !isFirst) {
			break
		}
		isFirst = false
	}
	return false
}

// holdsAnotherKey reports whether a second key stands on the field's line, outside quotes.
// In an example it may be text.
func (f Field) holdsAnotherKey() bool {
	if len(f.Values) == 0 || f.Values[0].Line != f.Line || !strings.Contains(f.Values[0].Text, ":") {
		return false
	}
	_, rest, _ := cutQuoted(uncomment(f.Values[0].Text))
	isKeyHere := func(word string) bool {
		name, hasColon := strings.CutSuffix(word, ":")
		return hasColon && Known(name)
	}
	takesText := f.isExample() || strings.EqualFold(f.Key, "description")
	return !takesText && slices.ContainsFunc(strings.Fields(rest), isKeyHere)
}

// lastPassage returns the paragraph, list item or heading that a text ends with, on one line.
func lastPassage(text string) string {
	text = strings.TrimRightFunc(text, unicode.IsSpace)
	start := max(0, strings.LastIndex(text, "\n- ")) // so that a long list is not cut up again for each of its blocks
	start += max(0, strings.LastIndex(text[start:], "\n\n"))
	if passages := passagesOf(text[start:]); passages != nil {
		return passages[len(passages)-1].Words()
	}
	return ""
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeftFunc(line, unicode.IsSpace)) }
