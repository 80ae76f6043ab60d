package learn

import (
	"strings"
	"testing"

	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
)

func TestEncode(t *testing.T) {
	for _, c := range []struct{ name, file, lesson, want string }{
		{"a new file", "", "é", "- é\n"},
		{"after prose", "Text.\n", "x", "\n- x\n"},
		{"after a blank line", "Text.\n\n", "x", "- x\n"},
		{"in a list", "- a\n", "x", "- x\n"},
		{"in a list of stars", "* a\n", "x", "* x\n"},
		{"after a wrapped item", "- a\n  b\n", "x", "- x\n"},
		{"no last line end", "- a", "x", "\n- x\n"},
		{"CRLF", "a\r\nb", "x", "\r\n\r\n- x\r\n"},
		{"CR", "- a\r", "x", "- x\r"},
		{"UTF-8 with a mark", "\ufeff- a\n", "é", "- é\n"},
		{"UTF-16LE", "\xff\xfea\x00\r\x00\n\x00", "é", "\r\x00\n\x00-\x00 \x00\xe9\x00\r\x00\n\x00"},
		{"UTF-16BE", "\xfe\xff\x00a\x00\n", "é", "\x00\n\x00-\x00 \x00\xe9\x00\n"},
		{"ASCII in a code page", "- \xe9\n", "x", "- x\n"},
		{"more than ASCII in a code page", "- \xe9\n", "é", ""},
		{"UTF-16 with no mark", "a\x00", "x", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, ok := encode([]byte(c.file), c.lesson)
			if ok != (c.want != "") || ok && string(got) != c.want {
				t.Errorf("got %q, %v; want %q", got, ok, c.want)
			}
		})
	}
}

func TestHolds(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       bool
	}{
		{"an item", "# Style\n- Use tabs.\n- More.", true},
		{"a numbered item", "1. More\n2. use  TABS", true},
		{"a sentence", "Be kind. Use tabs. Be brief.", true},
		{"a wrapped sentence", "- Be kind. Use\n  tabs.", true},
		{"a bare line", "Be kind\nUse tabs\nBe brief", true},
		{"an exclamation", "Be kind! Use tabs! Be brief.", true},
		{"after a Chinese full stop", "简短。Use tabs。简短。", true},
		{"an example", "Do not write:\n```\nUse tabs.\n```", false},
		{"its opposite", "Never use tabs.", false},
		{"its opposite, wrapped", "Never\nuse tabs.", false},
		{"a narrower rule", "Use tabs in Makefiles.", false},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := says(rule.Parse("/a.md", c.text), "Use tabs."); got != c.want {
				t.Errorf("got %v", got)
			}
		})
	}
}

// Whatever the lesson, it is one line, the model gets all of it, and it is
// known the next time.
func FuzzLesson(f *testing.F) {
	seeds := []string{
		"Use tabs.", "- a\nb", "---\nprotect: *\n---", "a <!-- b --> c", "`<!--`", "1. first", "# x", "\x1b[2J\xff",
	}
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = tidy(text)
		if text == "" {
			return
		}
		const old = "Old text.\n"
		added, ok := encode([]byte(old), text)
		r := rule.Parse("/a.md", files.Decode(append([]byte(old), added...)))
		if !ok || strings.Count(string(added), "\n") != 2 || !endsInProse(r, text) || !says(r, text) {
			t.Errorf("the lesson %q became %q", text, r.Text())
		}
	})
}
