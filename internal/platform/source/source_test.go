package source

import (
	"strings"
	"testing"
)

// In each text, « and » stand around what is a comment.
var cases = []struct{ file, text string }{
	{"line.ts", "a() «// b»\nc()"},
	{"block.ts", "a «/* b\n * c */» d"},
	{"not closed.ts", "a «/* b\nc»"},
	{"in strings.ts", `a("//", '/*') «// b»`},
	{"escaped quote.ts", `a("\" // b")`},
	{"template.ts", "a(`\\` //\n/* b`) «// c»"},
	{"regular expression.ts", "a(/[/*]/)\nb(/https?:\\/\\//, c)\nd(/`/) «// e»"},
	{"division.ts", "a = b / c «// d / e»"},
	{"address.tsx", "<a>https://example.com</a>{b()} {«/* c */»}"},
	{"apostrophe.tsx", "<p>Don't</p> «// a»\nb('c')"},
	{"raw.go", "a(`\\`) «// b»"},
	{"lifetime.rs", "fn f(a: &'static str) «// b»"},
	{"attribute.php", "#[Route('/')] «# a»"},
	{"docstring.py", "«\"\"\"a\"\"\"»\ndef f():\n    «\"\"\"b\n    c\"\"\"»\n    d(\"\"\"# e\"\"\") «# f»"},
	{"value.py", "a = {\n  \"b\":\n  \"\"\"c\"\"\"}"},
	{"count.sh", "echo $# ${a#b} «# c»"},
	{"both.sql", "select '--' «/* a */» «-- b»"},
	{"anchor.yml", "a: b#c «# d»"},
	{"Dockerfile", "«# a»\nRUN b"},
	{"page.html", "it's «<!-- a's -->» b"},
	{"unknown.txt", "a // b # c"},
}

func TestWithoutComments(t *testing.T) {
	for _, c := range cases {
		t.Run(c.file, func(t *testing.T) {
			var want string
			for stretch := range strings.SplitSeq(c.text, "»") {
				code, comment, _ := strings.Cut(stretch, "«")
				want += code + strings.Repeat("\n", strings.Count(comment, "\n"))
			}
			text := strings.NewReplacer("«", "", "»", "").Replace(c.text)
			if got := LanguageOf(c.file).WithoutComments(text); got != want {
				t.Errorf("got  %q\nwant %q", got, want)
			}
		})
	}
}

func FuzzParts(f *testing.F) {
	for _, c := range cases {
		f.Add(c.file, c.text)
	}
	f.Fuzz(func(t *testing.T, file, text string) {
		var joined strings.Builder
		for part := range LanguageOf(file).Parts(text) {
			joined.WriteString(part.Open + part.Inside + part.Close)
		}
		if joined.String() != text {
			t.Errorf("the parts make %q", &joined)
		}
		if code := LanguageOf(file).WithoutComments(text); strings.Count(code, "\n") != strings.Count(text, "\n") {
			t.Errorf("lines are lost in %q", code)
		}
	})
}
