package rule

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
	"unicode/utf8"

	"aireadme/internal/platform/files"
	"aireadme/internal/rule/keys"
)

// outcome is what a file comes to, in a form that is easy to compare.
func outcome(r *Rule) string {
	var parts []string
	add := func(name string, value any, set bool) {
		if set {
			parts = append(parts, fmt.Sprintf("%s=%q", name, value))
		}
	}
	add("description", r.Content().Description, r.Content().Description != "")
	add("paths", r.Paths, r.Paths != nil)
	add("inherit", "false", !r.Inherit)
	protected := r.Enforced.Of(&keys.Protect).Texts()
	add("protect", protected, protected != nil)
	for _, v := range r.Enforced.Of(&keys.Forbid) {
		parts = append(parts, fmt.Sprintf("forbid@%d=%s", v.Line, v.Text))
	}
	for _, p := range r.Problems {
		parts = append(parts, fmt.Sprintf("%s@%d", p.Code, p.Line))
	}
	add("text", r.Text(), r.Text() != "T")
	return strings.Join(parts, " ")
}

func front(lines string) string { return "---\n" + lines + "\n---\nT\n" }

var parseCases = []struct{ name, file, want string }{
	{"no front matter", "\n\nT\n\n", ""},
	{"every key", front("description: Append-only   # the summary\npaths: \"*.sql\" # these\n" +
		"inherit: false\nprotect: \"*.sql\"\nforbid:   # none\n  - '(?i)drop\\s+table'"),
		`description="Append-only" paths=["*.sql"] inherit="false" protect=["*.sql"] forbid@7=(?i)drop\s+table`},
	{"bare globs that are not YAML", front("globs: **/*.go, *.{ts,tsx},!gen/**"),
		`paths=["**/*.go" "*.{ts,tsx}" "!gen/**"]`},
	{"commas inside quotes", front(`applyTo: "a/**,b/**"`), `paths=["a/**" "b/**"]`},
	{"several quoted", front(`paths: "*.ts", '!gen/**'`), `paths=["*.ts" "!gen/**"]`},
	{"brackets", front(`paths: [a, "b c"]`), `paths=["a" "b c"]`},
	{"brackets over lines", front("paths: [\n  \"a\", # first\n  \"b\"\n]"), `paths=["a" "b"]`},
	{"a character class is no list", front("paths: [ab]*.[ch]"), `paths=["[ab]*.[ch]"]`},
	{"block list, not indented", front("paths:\n- a\n\n- b"), `paths=["a" "b"]`},
	{"empty and null globs", front("globs:\npaths: null\nprotect: []"), ""},
	{"folded description", front("description: >-\n  One\n  two: three"), `description="One two: three"`},
	{"apostrophe and number sign", front("description: Don't undo #12"), `description="Don't undo #12"`},
	{"odd spacing and case", "\n--- \n  Paths :\t*.go\u00a0\n---\t\nT", `paths=["*.go"]`},
	{"another keyboard", front("paths： “*.go”，„*.ts“"), `paths=["*.go" "*.ts"]`},
	{"long dashes", "—\nprotect: a\n—-\nT", `protect=["a"]`},
	{"an invisible space", front("protect: \"*.sql\u200b\""), `protect=["*.sql"]`},
	{"an expression is not split", front("forbid: a{1,2},b"), `forbid@2=a{1,2},b`},
	{"quoted expressions", front(`forbid: ['it''s', "\d\\.", '#if # x']`),
		`forbid@2=it's forbid@2=\d\. forbid@2=#if # x`},
	{"another tool's keys", front("alwaysApply: true\nmeta:\n  owner: x"), ""},
	{"a block with no key is text", "---\nJust words.\n---\nT", `text="---\nJust words.\n---\nT"`},
	{"prose with a colon is text", "---\nNote: this\nand that\n---", `text="---\nNote: this\nand that\n---"`},
	{"comments above", "<!-- markdownlint-disable -->\n\n<!-- a\nb -->\n" + front("forbid: x"), "forbid@6=x"},
	{"TOML", "+++\n[rule]\npaths = [\n  'a',\n  \"b\",\n]\nforbid = \"\\\\bx: y\"\ninherit = false\n+++\nT",
		`paths=["a" "b"] inherit="false" forbid@7=\bx: y`},
	{"YAML between plus signs", "+++\nforbid: a = b\n+++\nT", "forbid@2=a = b"},
	{"an equals sign between dashes", front("protect = 'a'"), `protect=["a"]`},
	{"an equation is text", "---\nx = 1\n---", `text="---\nx = 1\n---"`},
	{"slashes and flags", front("forbid:\n- /drop table/i\n- '/a\\/b/g'"), `forbid@3=(?i)drop table forbid@4=a\/b`},
	{"slashes of a path", front("forbid:\n- /components/ui\n- /a/b/i\n- /tmp/"),
		"forbid@3=/components/ui forbid@4=/a/b/i forbid@5=/tmp/"},
	{"not closed", "---\npaths: a\nT", `bad-front-matter@1 text="---\npaths: a\nT"`},
	{"stray line", front("paths: a\ninherit false"), `paths=["a"] bad-front-matter@3`},
	{"bad values", front("inherit: maybe\npaths: \"*.go\nforbid: (\nforbid: [TODO, FIXME]"),
		"bad-front-matter@2 bad-glob@3 bad-expression@4 bad-expression@5"},
	{"comments go", "<!-- a\nb -->\nOne <!-- c -->two\n<!-- d -->\nthree", `text="One two\nthree"`},
	{"comments in code stay", "`<!-- a -->`\n```\n<!-- b -->\n```\n<!-- c -->",
		"text=\"`<!-- a -->`\\n```\\n<!-- b -->\\n```\""},
	{"an open comment stays", "a\n<!-- b", `open-comment@2 text="a\n<!-- b"`},
	{"another encoding", "a\ncaf\xe9", "bad-encoding@2 text=\"a\\ncaf\uFFFD\""},
	{"UTF-16 without a mark", "T\x00", `bad-encoding@1 text=""`},
}

func TestParse(t *testing.T) {
	for _, c := range parseCases {
		t.Run(c.name, func(t *testing.T) {
			if got := outcome(Parse("/r.md", c.file)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestSummaryDropsOneMark(t *testing.T) {
	for text, want := range map[string]string{
		"## Money": "Money", "* one": "one", "- --force is bad": "--force is bad",
		"--force is bad": "--force is bad", "===\n\n+ two": "two",
	} {
		if got := Parse("/r.md", text).Summary(); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestSavedFormsAgree(t *testing.T) {
	for _, c := range parseCases {
		if strings.Contains(c.want, "bad-encoding") {
			continue
		}
		crlf := strings.ReplaceAll(c.file, "\n", "\r\n")
		little, big := []byte{0xff, 0xfe}, []byte{0xfe, 0xff}
		for _, u := range utf16.Encode([]rune(crlf)) {
			little, big = append(little, byte(u), byte(u>>8)), append(big, byte(u>>8), byte(u))
		}
		for form, data := range map[string][]byte{
			"CRLF": []byte(crlf), "CR": []byte(strings.ReplaceAll(c.file, "\n", "\r")),
			"BOM": []byte("\uFEFF" + c.file), "UTF-16LE": little, "UTF-16BE": big,
		} {
			if got := outcome(Parse("/r.md", files.Decode(data))); got != c.want {
				t.Errorf("%s as %s: got %s", c.name, form, got)
			}
		}
	}
}

func TestEverySpellingOfAListAgrees(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	for range 2000 {
		var globs, written []string
		for range 1 + random.IntN(4) {
			g := pick("", "!") + pick("", "**/", "src/", "my docs/") + pick("*.go", "*.{a,b}", "é", "x[0-9].c", "**")
			quote := pick("", `"`, "'")
			globs, written = append(globs, g), append(written, quote+g+quote)
		}
		inline := strings.Join(written, pick(",", ", ", " , "))
		item := "\n" + pick("", "  ", "\t") + "- "
		list := pick(" "+inline, " ["+inline+"]", item+strings.Join(written, item))
		file := front("paths:" + list + pick("", "  # why"))
		if got := Parse("/r.md", file).Paths; !slices.Equal(got, globs) {
			t.Fatalf("%q gives %q", file, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range parseCases {
		f.Add([]byte(c.file))
	}
	f.Add([]byte("## \n" + strings.Repeat("a heading without words ", 60)))
	f.Fuzz(func(t *testing.T, data []byte) {
		text := files.Decode(data)
		r := Parse("/r.md", text)
		var joined strings.Builder
		for s := range Spans(text) {
			joined.WriteString(s.Text)
		}
		repeat := r.Content().shortForm(ordersMax, map[string]bool{}).Text
		r.Imports()
		switch {
		case joined.String() != text:
			t.Error("the spans lose text")
		case !utf8.ValidString(r.Whole()) || strings.Contains(r.Summary(), "\n"):
			t.Errorf("bad text %q or summary %q", r.Whole(), r.Summary())
		case !slices.Equal(strings.Fields(excerptOfAll(r.Text())), strings.Fields(r.Text())):
			t.Error("the passages lose text")
		case utf8.RuneCountInString(repeat) > ordersMax:
			t.Error("the repetition is too long")
		case r.Text() != "" && !r.Within(r.Content().Body):
			t.Error("the rule is not within its own file")
		}
	})
}
