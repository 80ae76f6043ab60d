package deliver

import (
	"path/filepath"
	"sort"
	"strings"
	"unicode/utf8"

	"aireadme/internal/engine/step"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
)

// framing is ample for the words around one rule.
const framing = 2000

// headingRoom is what the heading of one rule usually takes.
const headingRoom = 150

// headlineRoom is ample for the first line of a hold, in any unit.
const headlineRoom = 400

// namingRoom is kept from the texts, so that what does not fit can be named.
const namingRoom = 500

// A parcel packs rules into one channel's limit. Whatever is added is added
// whole or not at all.
type parcel struct {
	host hookio.Abilities
	room int
	// isRefusal says that the parcel is a hold's reason, not context.
	isRefusal bool

	// Rules under root are named from it, and others by their whole path.
	root             string
	opening, closing string

	// sections has the texts of rules under "", and each list of names under its heading.
	sections map[string][]string
	// lastTokens is the cost of the text that was added last.
	lastTokens int
}

func newParcel(ctx *step.Context, opening, closing string, limit int) *parcel {
	p := &parcel{host: ctx.Host(), root: ctx.Project().Root, opening: opening, closing: closing}
	p.sections = map[string][]string{}
	if ctx.Finder().Resolve(ctx.Event().Cwd) != p.root {
		p.opening += " " + rootWords(p.root)
	}
	fixedWords := []string{p.opening, orderWords, requestWords, heldAgainWords, mentionWords, reminderWords, closing}
	p.room = limit - p.host.Measure(strings.Join(fixedWords, step.Paragraph))
	return p
}

func (p *parcel) addRule(r *rule.Rule, note, text string) bool {
	return p.add("", ruleHeading(p.nameOf(r), p.scopeOf(r), note)+"\n"+text, namingRoom)
}

// addPart adds as much of a long rule as fits, from a byte of its text on, and
// returns where that part ends. It adds no part that is hardly worth a reply.
func (p *parcel) addPart(r *rule.Rule, from int) (end int, ok bool) {
	rest := r.Whole()[from:]
	if p.addRule(r, partNote(from, true), rest) {
		return from + len(rest), true
	}
	const leastPart = 2000
	note := partNote(from, false)
	room := p.room - p.host.Measure(ruleHeading(p.nameOf(r), p.scopeOf(r), note)) - namingRoom - len("\n\n\n")
	if room < leastPart {
		return from, false
	}
	part := firstPart(rest, func(text string) bool { return p.host.Fits(text, room) })
	return from + len(part), p.addRule(r, note, part)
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
func (p *parcel) addRequest(r *rule.Rule, file string) bool {
	name, ok := files.Rel(p.root, file)
	if !ok {
		name = filepath.ToSlash(file)
	}
	return p.add(requestWords, "- "+name+scopeOpening+p.scopeOf(r)+")", namingRoom)
}

func (p *parcel) add(heading, text string, spare int) bool {
	size := p.host.Measure(text) + len(step.Paragraph)
	if size+spare > p.room {
		return false
	}
	p.sections[heading] = append(p.sections[heading], text)
	p.room -= size
	p.lastTokens = rule.Tokens(len(text))
	return true
}

// addSummary lists a rule's name and summary under a heading.
func (p *parcel) addSummary(heading string, r *rule.Rule) bool {
	return p.add(heading, "- "+p.nameOf(r)+": "+r.Summary(), 0)
}

func (p *parcel) nameOf(r *rule.Rule) string {
	if r.Root == p.root {
		return r.Path
	}
	return filepath.ToSlash(r.Real)
}

func (p *parcel) scopeOf(r *rule.Rule) string {
	dir, ok := files.Rel(p.root, r.Dir)
	if !ok || r.Root != p.root {
		dir = filepath.ToSlash(r.Dir)
	}
	return scopeWords(r, dir)
}

func (p *parcel) String() string {
	parts, rules := []string{p.opening}, p.sections[""]
	if len(rules) > 1 {
		parts[0] += " " + orderWords
	}
	parts = append(parts, rules...)
	for _, heading := range []string{heldAgainWords, waitingWords, mentionWords, reminderWords, requestWords} {
		if lines := p.sections[heading]; lines != nil {
			parts = append(parts, heading+"\n"+strings.Join(lines, "\n"))
		}
	}
	if p.closing != "" && (p.isRefusal || len(rules) > 0) {
		parts = append(parts, p.closing)
	}
	return strings.Join(parts, step.Paragraph)
}
