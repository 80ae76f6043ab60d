package learn

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"

	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
)

// tidy makes a lesson one line of Markdown that hides nothing.
func tidy(text string) string {
	separates := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	words := strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), separates)
	if len(words) > 0 && (words[0] == "-" || words[0] == "*" || words[0] == "--") {
		words = words[1:]
	}
	var b strings.Builder
	for span := range rule.Spans(strings.Join(words, " ")) {
		if span.Kind != rule.Code {
			span.Text = strings.ReplaceAll(span.Text, "<!--", `<\!--`)
		}
		b.WriteString(span.Text)
	}
	if start, closes := strings.CutSuffix(b.String(), "-->"); closes {
		return start + `--\>` // or it would pass for the true end of a block above it, and disable that
	}
	return b.String()
}

// endsInProse reports whether the lesson that ends a rule is read as prose, and not as
// part of a comment or a block of code.
func endsInProse(r *rule.Rule, lesson string) bool {
	all := r.Content().Passages()
	return len(all) > 0 && strings.HasSuffix(all[len(all)-1].Words(), lesson)
}

// says reports whether a rule's text contains the lesson, in whole sentences.
// "Never use tabs" does not hold "use tabs".
func says(r *rule.Rule, lesson string) bool {
	holdsLesson := func(text string) bool { return strings.Contains(sentences(text), sentences(lesson)) }
	for _, p := range r.Content().Passages() {
		if holdsLesson(p.Words()) {
			return true
		}
		// A line that starts with a capital may be a sentence, although the one above has no full stop.
		for line := range strings.Lines(p.Text) {
			first, _ := utf8.DecodeRuneInString(strings.TrimSpace(line))
			if p.Words() != "" && !unicode.IsLower(first) && holdsLesson(line) {
				return true
			}
		}
	}
	return false
}

// sentences evens out case and spacing, and puts ". " around each sentence.
func sentences(text string) string {
	text = strings.NewReplacer("! ", ". ", "。", ". ", "！", ". ").Replace(strings.ToLower(text))
	return ". " + strings.TrimRight(strings.Join(strings.Fields(text), " "), ".!") + ". "
}

// encode returns the bytes that add a list item to a file, in the file's own
// encoding and line ends. It fails where the encoding is not known.
func encode(file []byte, lesson string) ([]byte, bool) {
	item := itemPrefix(files.Decode(file)) + lesson + "\n"
	// In UTF-16 the zero bytes stand between those of a line end.
	switch plain := bytes.ReplaceAll(file, []byte{0}, nil); {
	case bytes.Contains(plain, []byte("\r\n")):
		item = strings.ReplaceAll(item, "\n", "\r\n")
	case bytes.Contains(plain, []byte("\r")) && !bytes.Contains(plain, []byte("\n")):
		item = strings.ReplaceAll(item, "\n", "\r")
	}
	order := encoding.LittleEndian
	switch {
	case bytes.HasPrefix(file, []byte{0xfe, 0xff}):
		order = encoding.BigEndian
	case !bytes.HasPrefix(file, []byte{0xff, 0xfe}):
		// ASCII is the same in the code page of an older editor.
		isASCII := utf8.RuneCountInString(item) == len(item)
		return []byte(item), bytes.IndexByte(file, 0) < 0 && (isASCII || utf8.Valid(file))
	}
	data, err := encoding.UTF16(order, encoding.IgnoreBOM).NewEncoder().Bytes([]byte(item))
	return data, err == nil && len(file)%2 == 0
}

// itemPrefix returns the line ends and the bullet that let an item follow the text: in
// the list that it ends with, or else after a blank line.
func itemPrefix(text string) string {
	body := strings.TrimRight(text, "\n")
	if body == "" {
		return "- "
	}
	last := "" // the last line that does not continue another
	for line := range strings.Lines(body) {
		if !strings.HasPrefix(line, " ") && !strings.HasPrefix(line, "\t") && line != "\n" {
			last = line
		}
	}
	bullet, lineEnds := "- ", 2
	start := last[:min(len(last), 2)]
	if start == "- " || start == "* " || start == "+ " {
		bullet, lineEnds = start, 1
	}
	return strings.Repeat("\n", max(0, lineEnds-(len(text)-len(body)))) + bullet
}
