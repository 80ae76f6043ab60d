package rule_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"aireadme/internal/rule"
)

// blocksIn describes the blocks and the problems of a rule file, one to a line.
func blocksIn(text string) string {
	r := rule.Parse("/p/AGENTS.md", text)
	var lines []string
	for part := range r.Parts() {
		if part.Line > 0 {
			values := strings.Join(part.Enforced.Descriptions(true), "; ")
			lines = append(
				lines,
				strings.TrimSpace(fmt.Sprintf("%s | %s %s", part.Content().Description, values, part.Terms())),
			)
		}
	}
	for _, p := range r.Problems {
		lines = append(lines, fmt.Sprint(p.Line, " ", p.Code))
	}
	return strings.Join(lines, "\n")
}

var blockCases = []struct{ name, text, want string }{
	{"ends an item", "- One.\n- Use bun. <!-- aireadme forbid: npm -->\n- Three.", "Use bun. | line 2 forbids npm"},
	{
		"follows a wrapped item",
		"1. Use\n   **bun**.\n   <!-- aireadme\n   forbid: npm\n   -->",
		"Use bun. | line 4 forbids npm",
	},
	{"follows a paragraph", "# Title\nUse\nbun.\n\n<!-- aireadme forbid: npm -->", "Use bun. | line 5 forbids npm"},
	{
		"follows an example",
		"Use bun:\n\n```\nbun x\n```\n<!-- aireadme forbid: npm -->",
		"Use bun: | line 6 forbids npm",
	},
	{"follows a heading", "## No npm\n<!-- aireadme forbid: npm -->", "No npm | line 2 forbids npm"},
	{
		"two for one sentence",
		"A.\n<!-- aireadme forbid: a -->\n<!-- aireadme forbid: b -->",
		"A. | line 2 forbids a\nA. | line 3 forbids b",
	},
	{"a key on the opening line", "A.\n  <!-- aireadme paths: x\n  require: b\n  -->", "A. | line 3 requires b"},
	{
		"closed on its last line",
		"A.\n<!-- aireadme\nforbid:\n  - a\n  - b -->",
		"A. | line 4 forbids a; line 5 forbids b",
	},
	{"no blanks at its ends", "A.<!--AIreadme forbid: a-->", "A. | line 1 forbids a"},
	{"more dashes", "A. <!--- aireadme forbid: a --->", "A. | line 1 forbids a"},
	{"has its own reason", "A. <!-- aireadme\ndescription: B\nforbid: a\n-->", "B | line 3 forbids a"},
	{
		"starts from the front matter", "---\nenforce: warn\nif_new: true\n---\nA. <!-- aireadme forbid: a -->",
		"A. | line 5 forbids a only if the file is new; only warns",
	},
	{
		"may be stricter",
		"---\nenforce: warn\n---\nA. <!-- aireadme\nenforce: error\nforbid: a -->",
		"A. | line 6 forbids a",
	},
	{"an arrow further on", "A. <!-- aireadme forbid: a -->\nThen a --> b.", "A. | line 1 forbids a"},

	{"in a fence", "```\n<!-- aireadme forbid: a -->\n```", ""},
	{"in inline code", "Write `<!-- aireadme forbid: a -->`.", ""},
	{"a silencing comment", "<!-- aireadme:ignore dead-path -->", ""},
	{"a note", "<!-- aireadme reads this file: keep it short -->", ""},

	{"an arrow in a value", "A. <!-- aireadme forbid: 'a-->b' -->", "1 bad-block"},
	{"an arrow that ends a value", "A.\n<!-- aireadme\nforbid: a-->\npaths: x\n-->", "3 bad-block"},
	{"two keys on a line", "A. <!-- aireadme paths: \"*.ts\" forbid: a -->", "1 bad-block"},
	{"a line without a key", "A.\n<!-- aireadme\nforbid: a\npaths x\n-->", "4 bad-block"},
	{"a colon after the name", "A. <!-- aireadme: forbid: a -->", "1 bad-block"},
	{"no colon after the key", "A. <!-- aireadme forbid a -->", "1 bad-block"},
	{"no name", "A. <!-- forbid_code: a -->", "1 bad-block"},
	{"never closed", "A. <!-- aireadme forbid: a", "1 bad-block"},
}

func TestBlocks(t *testing.T) {
	for _, c := range blockCases {
		t.Run(c.name, func(t *testing.T) {
			if got := blocksIn(c.text); got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

// A block changes nothing that the model reads, wherever and however it is written.
func TestBlocksAreNotSent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	forms := []string{
		"",
		" <!-- aireadme forbid: a -->",
		"\n  <!-- aireadme\n  forbid: a\n  -->",
		"\n<!-- aireadme\tforbid: a --> ",
	}
	for range 200 {
		var plain, checked strings.Builder
		blocks := 0
		for i := range 1 + random.IntN(6) {
			sentence, form := fmt.Sprintf(
				"%sOrder %d.",
				[]string{"- ", "\n", "  * "}[random.IntN(3)],
				i,
			), random.IntN(
				len(forms),
			)
			plain.WriteString(sentence + "\n")
			checked.WriteString(sentence + forms[form] + "\n")
			blocks += min(form, 1)
		}
		want, got := rule.Parse("/p/r.md", plain.String()), rule.Parse("/p/r.md", checked.String())
		if got.Whole() != want.Whole() || len(rule.PartsOf([]*rule.Rule{got})) != 1+blocks {
			t.Fatalf("%q is sent as %q, with the blocks\n%s", &checked, got.Whole(), blocksIn(checked.String()))
		}
	}
}

func FuzzBlocks(f *testing.F) {
	for _, c := range blockCases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		lines := strings.Count(text, "\n") + 1
		for part := range rule.Parse("/p/r.md", text).Parts() {
			for _, value := range part.Enforced {
				if value.Line < part.Line || value.Line > lines {
					t.Errorf("a value of the block at line %d has the line %d", part.Line, value.Line)
				}
			}
		}
	})
}
