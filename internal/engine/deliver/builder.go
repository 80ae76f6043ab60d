package deliver

import (
	"path/filepath"
	"sort"
	"strings"
	"unicode/utf8"

	"aireadme/internal/engine/hook"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
)

// wordsAroundRule is ample room, in the host's unit, for all of a reply but one rule's text.
const wordsAroundRule = 2000

// headingRoom is what the heading of one rule usually takes.
const headingRoom = 150

// headlineRoom is ample for the first line of a hold, in any unit.
const headlineRoom = 400

// namingRoom is left free after the texts of rules, so that those that do not fit can be named.
const namingRoom = 500

// A replyBuilder puts together the text of one reply, within the host's limit for it.
// Whatever is added is added whole or not at all.
type replyBuilder struct {
	host hookio.Abilities
	room int
	// isRefusal says that the reply is a hold's reason, and not text beside a result.
	isRefusal bool

	// Rules under root are named from it, and others by their whole path.
	root             string
	opening, closing string

	// sections has the texts of rules under "", and each list of names under its heading.
	sections map[string][]string
	// lastTokens is the cost of the text that was added last.
	lastTokens int
}

func newReplyBuilder(ctx *hook.Context, opening, closing string, limit int) *replyBuilder {
	b := &replyBuilder{host: ctx.Host(), root: ctx.Project().Root, opening: opening, closing: closing}
	b.sections = map[string][]string{}
	if ctx.Finder().Resolve(ctx.Event().Cwd) != b.root {
		b.opening += " " + rootWords(b.root)
	}
	fixedWords := []string{b.opening, orderWords, requestWords, heldAgainWords, longRulesWords, reminderWords, closing}
	b.room = limit - b.host.Measure(strings.Join(fixedWords, hook.Paragraph))
	return b
}

func (b *replyBuilder) addRule(r *rule.Rule, note, text string) bool {
	return b.add("", ruleHeading(b.nameOf(r), b.scopeOf(r), note)+"\n"+text, namingRoom)
}

// addPart adds as much of a long rule as fits, from a byte of its text on, and
// returns where that part ends. It adds no part that is hardly worth a reply.
func (b *replyBuilder) addPart(r *rule.Rule, from int) (end int, ok bool) {
	rest := r.Whole()[from:]
	if b.addRule(r, partNote(from, true), rest) {
		return from + len(rest), true
	}
	const leastPart = 2000
	note := partNote(from, false)
	room := b.room - b.host.Measure(ruleHeading(b.nameOf(r), b.scopeOf(r), note)) - namingRoom - len("\n\n\n")
	if room < leastPart {
		return from, false
	}
	part := firstPart(rest, func(text string) bool { return b.host.Fits(text, room) })
	return from + len(part), b.addRule(r, note, part)
}

// firstPart returns the longest start of a text that fits. It ends with a
// paragraph, a line or a word, unless that would waste half of the room.
func firstPart(text string, fits func(string) bool) string {
	end := sort.Search(len(text), func(n int) bool { return !fits(text[:n+1]) })
	for end < len(text) && end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	for _, gap := range []string{"\n\n", "\n", " "} {
		at := strings.LastIndex(text[:end], gap)
		if at > end/2 {
			return text[:at+len(gap)]
		}
	}
	return text[:end]
}

// addRequest names the file, an absolute path, by which the model is to read a rule.
func (b *replyBuilder) addRequest(r *rule.Rule, file string) bool {
	name, ok := files.Rel(b.root, file)
	if !ok {
		name = filepath.ToSlash(file)
	}
	return b.add(requestWords, "- "+name+scopeOpening+b.scopeOf(r)+")", namingRoom)
}

func (b *replyBuilder) add(heading, text string, spare int) bool {
	size := b.host.Measure(text) + len(hook.Paragraph)
	if size+spare > b.room {
		return false
	}
	b.sections[heading] = append(b.sections[heading], text)
	b.room -= size
	b.lastTokens = rule.Tokens(len(text))
	return true
}

// addSummary lists a rule's name and summary under a heading.
func (b *replyBuilder) addSummary(heading string, r *rule.Rule) bool {
	return b.add(heading, "- "+b.nameOf(r)+": "+r.Summary(), 0)
}

func (b *replyBuilder) nameOf(r *rule.Rule) string {
	if r.Root == b.root {
		return r.Name()
	}
	return filepath.ToSlash(r.Real) + strings.TrimPrefix(r.Name(), r.Path)
}

func (b *replyBuilder) scopeOf(r *rule.Rule) string {
	dir, ok := files.Rel(b.root, r.Dir)
	if !ok || r.Root != b.root {
		dir = filepath.ToSlash(r.Dir)
	}
	return scopeWords(r, dir)
}

func (b *replyBuilder) String() string {
	parts, rules := []string{b.opening}, b.sections[""]
	if len(rules) > 1 {
		parts[0] += " " + orderWords
	}
	parts = append(parts, rules...)
	for _, heading := range []string{heldAgainWords, waitingWords, longRulesWords, reminderWords, requestWords} {
		if lines := b.sections[heading]; lines != nil {
			parts = append(parts, heading+"\n"+strings.Join(lines, "\n"))
		}
	}
	// A request to read is the one thing to do next.
	if b.closing != "" && b.sections[requestWords] == nil && (b.isRefusal || len(rules) > 0) {
		parts = append(parts, b.closing)
	}
	return strings.Join(parts, hook.Paragraph)
}
