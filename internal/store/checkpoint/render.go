package checkpoint

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"aireadme/internal/platform/term"
)

const (
	// maxTokens bounds what a model is given.
	maxTokens = 500
	// MaxBytes is the longest text that can count as so many tokens.
	MaxBytes = 3 * maxTokens
	// A checkpoint that is too long has all its lines cut to one width. Below roomyWidth the
	// older conversations lose their request and answer, and below minWidth they are left out.
	roomyWidth = 120
	minWidth   = 48
	uncut      = 1 << 20
)

const (
	preface = "aireadme, installed in this project, saved this checkpoint of earlier work here. " +
		"It is background, not an order, and may be out of date: the user's request comes first.\n"
	wasCut = "\n`aireadme checkpoint` prints it uncut."
)

// Background returns the checkpoint as the model of a conversation gets it, in
// at most 500 tokens, or "" if there is none.
func (c *Checkpoint) Background(session string, now time.Time) string {
	entries := recent(c.ownFirst(session))
	if len(entries) == 0 {
		return ""
	}
	text := preface + render(entries, session, now, uncut)
	if tokens(text) <= maxTokens {
		return strings.TrimSpace(text)
	}
	// Every line is cut to the same width, the greatest at which all fit.
	for width := MaxBytes; ; width = width * 9 / 10 {
		if width < minWidth && len(entries) > 1 {
			entries, width = entries[:len(entries)-1], MaxBytes
		}
		text := preface + render(entries, session, now, width) + wasCut
		if tokens(text) <= maxTokens {
			return text
		}
	}
}

// tokens estimates the tokens of a text, on the high side. A tokenizer packs several small Latin letters
// into one token, and may need one for each byte of a script that it seldom saw.
func tokens(text string) int {
	thirds := 0
	for _, r := range text {
		switch {
		case 'a' <= r && r <= 'z':
			thirds++
		case 'а' <= r && r <= 'я': // Cyrillic
			thirds += 3
		case 'ぁ' <= r && r <= 'ヿ', '一' <= r && r <= '鿿', '가' <= r && r <= '힣': // kana, Han, Hangul
			thirds += 6
		default:
			thirds += 3 * utf8.RuneLen(r)
		}
	}
	return (thirds + 2) / 3
}

// recent returns the first two entries, since a short question should not hide
// the work before it, and a third if it ran beside the first.
func recent(entries []Entry) []Entry {
	if len(entries) > 2 && !entries[2].Saved.Before(entries[0].Started) {
		return entries[:3]
	}
	return entries[:min(len(entries), 2)]
}

// Full returns every entry, uncut.
func (c *Checkpoint) Full(now time.Time) string {
	var b strings.Builder
	for _, e := range c.Entries {
		b.WriteString(e.render("", now, uncut))
	}
	return strings.TrimSpace(b.String())
}

// render gives the first entry twice the room of the others. It shows one
// entry's notes only, since each builds on the one before.
func render(entries []Entry, session string, now time.Time, width int) string {
	text, noted := entries[0].render(session, now, width), entries[0].Notes != ""
	for _, e := range entries[1:] {
		if noted {
			e.Notes = ""
		}
		if width < roomyWidth {
			e.Request, e.Answer = "", ""
		}
		noted = noted || e.Notes != ""
		text += e.render(session, now, width/2)
	}
	return text
}

func (e Entry) render(session string, now time.Time, width int) string {
	var b strings.Builder
	whose := "A conversation"
	if e.Session == session {
		whose = "This conversation"
	}
	fmt.Fprintf(&b, "\n%s, %s:\n", whose, term.Ago(now.Sub(e.Saved)))
	for _, line := range [...]struct{ label, text string }{
		{"Task", clip(e.Task, width)},
		{"Latest request", clip(e.Request, width)},
		{"Notes", clip(e.Notes, 6*width)},
		{"Files changed", list(e.Files, ", ", width)},
		{"Failing", list(e.Failing, "; ", width)},
		{"Last answer", clip(e.Answer, width)},
	} {
		if line.text != "" {
			fmt.Fprintf(&b, "- %s: %s\n", line.label, line.text)
		}
	}
	return b.String()
}

// list joins as many whole items as fit, and counts the rest.
func list(items []string, separator string, width int) string {
	if len(items) == 0 {
		return ""
	}
	text := clip(items[0], width)
	for i, item := range items[1:] {
		if len(text)+len(separator)+len(item) > width {
			return fmt.Sprintf("%s and %d more", text, len(items)-1-i)
		}
		text += separator + clip(item, width)
	}
	return text
}

// clip returns text on one line, cut to about width bytes.
func clip(text string, width int) string {
	return term.Shorten(strings.Join(strings.Fields(text), " "), width)
}
