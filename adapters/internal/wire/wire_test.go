package wire_test

import (
	"encoding/json"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/adapters/internal/wire/wiretest"
	"aireadme/internal/hookio"
)

func TestField(t *testing.T) {
	for _, tt := range []struct{ name, value, want string }{
		{"a string", `"a\n"`, "a\n"},
		{"blocks", `[{"text":"a"},{"type":"image"},"b"]`, "a\nb"},
		{"a result", `{"content":[{"text":"a"}]}`, "a"},
		{"a string that looks like one", `"{\"content\":[]}"`, `{"content":[]}`},
		{"a number", `7`, ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			for _, padding := range []int{0, 1 << 20} {
				v := gjson.Parse(`{"x":"` + strings.Repeat("x", padding) + `","f":` + tt.value + `}`)
				wiretest.Equal(t, wire.Field(v, "f").String(), tt.want)
			}
		})
	}
}

func TestUnnumbered(t *testing.T) {
	got := wire.Unnumbered(hookio.TextOf("  9 |   a\n 10 |\n 11 | 2 | b\n | c\n3 apples"), " |")
	wiretest.Equal(t, got.String(), "  a\n\n2 | b\n | c\n3 apples")
}

func TestCallID(t *testing.T) {
	id := wire.CallID("1", "edit", "a")
	wiretest.Equal(t, wire.CallID("1", "edit", "a"), id)
	wiretest.Equal(t, wire.CallID("", "edit", "a"), "")
	if wire.CallID("2", "edit", "a") == id || wire.CallID("1", "edit", "b") == id {
		t.Error("different calls share an identifier")
	}
}

func TestNamed(t *testing.T) {
	for _, tt := range []struct{ name, input, want string }{
		{"by the field", `{"relative_path":"a","filePath":"b","directories":["c"],"body":"d/e.go"}`, "a b c"},
		{"nested, once each", `{"edits":[{"file":"a"},{"file":"a"}]}`, "a"},
		{"a move", `{"source":"a/b","destination":"c.go"}`, "a/b c.go"},
		{"no paths", `{"to":"a@b.example","from":"main","profile":"x","xpath":"//a","file":"two\nlines","path":7}`, ""},
		{"addresses", `{"path":"https://a.example/b","uri":"file:///a%20b","x":"file:///c:/d"}`, "/a b c:/d"},
		{"Windows", `{"path":"C:\\a\\b"}`, `C:\a\b`},
		{"no object", `"a"`, ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			var paths []string
			for _, file := range wire.Named(gjson.Parse(tt.input)) {
				wiretest.Equal(t, file.Op, hookio.Name)
				paths = append(paths, file.Path)
			}
			wiretest.Equal(t, strings.Join(paths, " "), tt.want)
		})
	}
}

func TestMentions(t *testing.T) {
	root := wiretest.Tree(t, "a.go", "", "d/b c.md", "", ".env", "", "@x/y", "")
	for _, tt := range []struct{ name, prompt, want string }{
		{"at the start, once", "@a.go and\n@a.go", "a.go"},
		{"before punctuation", "see @a.go, or @.env.", "a.go .env"},
		{"with lines", "see @a.go#L1-9", "a.go"},
		{"quoted", `see @"d/b c.md"`, "b c.md"},
		{"escaped", `see @d/b\ c.md now`, "b c.md"},
		{"an at sign in the name", "see @@x/y", "y"},
		{"no files", "mail me@a.go, ask @alice about @d @ @", ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			var names []string
			for _, path := range wire.Mentions(tt.prompt, root) {
				names = append(names, filepath.Base(path))
			}
			wiretest.Equal(t, strings.Join(names, " "), tt.want)
		})
	}
}

func TestQuote(t *testing.T) {
	const text = "a\"\\\n<é😀\u2028"
	quoted := wire.Quote(text)
	wiretest.Equal(t, quoted, `"a\"\\\n<\u00e9\ud83d\ude00\u2028"`)
	var back string
	if err := json.Unmarshal([]byte(quoted), &back); err != nil || back != text {
		t.Errorf("read back as %q, %v", back, err)
	}
}

func TestWithField(t *testing.T) {
	for object, want := range map[string]string{
		`{"n":12345678901234567890, "f":1,"o":{"f":[]}}`: `{"f":2,"n":12345678901234567890,"o":{"f":[]}}`,
		`{"f":1,"\u0066":1}`:                             `{"f":2}`,
		`["f"]`:                                          `{"f":2}`,
	} {
		wiretest.Equal(t, string(wire.WithField(object, "f", "2")), want)
	}
}

// Whatever the lines' lengths, they come whole and in reverse, across reads.
func TestLastLines(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 40 {
		var lines []string
		for i := range r.IntN(12) {
			lines = append(lines, strings.Repeat(string(rune('a'+i)), 1+r.IntN(1<<r.IntN(16))))
		}
		path := filepath.Join(wiretest.Tree(t, "f", strings.Join(lines, "\n")+strings.Repeat("\n", r.IntN(3))), "f")
		slices.Reverse(lines)
		if got := slices.Collect(wire.LastLines(path)); !slices.Equal(got, lines) {
			t.Fatalf("got %d lines, want %d", len(got), len(lines))
		}
	}
}

func TestTailIsBounded(t *testing.T) {
	dir := wiretest.Tree(t, "f", "first\n"+strings.Repeat("x", 1<<20)+"\nlast\n")
	wiretest.Equal(t, strings.Join(slices.Collect(wire.LastLines(filepath.Join(dir, "f"))), " "), "last")
	for path, want := range map[string]string{"f": "last\n", ".": "", "missing": ""} {
		if text, whole := wire.Tail(filepath.Join(dir, path), 5); text != want || whole {
			t.Errorf("%s: got %q, whole %v", path, text, whole)
		}
	}
}
