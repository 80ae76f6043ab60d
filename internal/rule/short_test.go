package rule

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

// background makes a rule long, and orders nothing.
var background = "\n\n" + strings.Repeat("Some words.\n", 400)

// story makes a paragraph long.
var story = strings.Repeat("The ledger has grown over the years. ", 7)

func hardRule(text string) *Rule {
	r := Parse("/r.md", text)
	r.Kind = Hard
	return r
}

func excerptOfAll(text string) string {
	all := (&Content{Text: text}).Passages()
	return excerpt(all, all)
}

func TestShortFormOfOneRule(t *testing.T) {
	for _, c := range []struct {
		name, file, want string
		form             Form
	}{
		{"short", "<!-- repeat -->a<!-- /repeat --> b", "a b", InFull},
		{"marked", "<!-- repeat -->a<!-- /repeat -->" + background + "<!--REPEAT-->\nb", "a\n\nb", Marked},
		{"marked, but too much", "# A\n<!-- repeat -->" + background, "# A", Headings},
		{"deep headings go first", "# A\n## B\n" + strings.Repeat("### A deeper heading\n", 300),
			"# A\n## B", Headings},
		{"no headings", background, "Some words.", Headings},

		{"an item keeps the heading that forbids it", "# API\n## Never\n* raw SQL\n## History\n- old SQL" + background,
			"Never:\n- raw SQL", Orders},
		{"a title that forbids", "# Never\n1. raw SQL\n## History" + background, "Never:\n- raw SQL", Orders},
		{"a shouted label before code", "- FORBIDDEN: `uv pip`\n\n## History" + background,
			"- FORBIDDEN: `uv pip`", Orders},
		{"a label in bold", "**Don't**\n\n- raw SQL\n\n## History" + background, "Don't:\n- raw SQL", Orders},
		{"a lead-in that orders", "A handler must not:\n- panic\n- block" + background,
			"A handler must not:\n- panic\n- block", Orders},
		{"a sentence in a long paragraph", story + "Never round,\ne.g. To cents. " + story + background,
			"- Never round, e.g. To cents.", Orders},
		{"its exception", story + "Do not round. Except for display. " + story + background,
			"- Do not round. Except for display.", Orders},
		{"what it refers to", story + "Money is cents. It must be whole. " + story + background,
			"- Money is cents. It must be whole.", Orders},
		{"a plain command", "## Tests\nUse `t.Run`.\n\nTest files are small." + background,
			"Tests:\n- Use `t.Run`.", Orders},
		{"a heading further up that forbids", "## Never\n### SQL\n- use `SELECT *`\n### History" + background,
			"Never > SQL:\n- use `SELECT *`", Orders},
		{"a heading further up that says where", "## Tests\n### Rules\n- mocks only\n## History" + background,
			"Tests > Rules:\n- mocks only", Orders},
		{"a heading further up that adds nothing",
			"## Requirements\n### Layout\n- a tool\n- Keep it flat." + background, "Layout:\n- Keep it flat.", Orders},
		{"a title that warns", "# Common mistakes\n- Use floats." + background,
			"Common mistakes:\n- Use floats.", Orders},
		{"an underlined heading", "Never\n-----\n\n- use floats\n\nHistory\n---" + background,
			"Never:\n- use floats", Orders},
		{"a warning without a colon", "Some are tempting. All of these are wrong.\n\n- Use floats." + background,
			"All of these are wrong:\n- Use floats.", Orders},
		{"a long lead-in to a paragraph",
			"What the old code did, and what has cost us dearly:\n\nUse floats." + background,
			"What the old code did, and what has cost us dearly:\n- Use floats.", Orders},
		{"a command that the sentence before limits", "# A\n" + story + "Scripts differ. Skip the tests." + background,
			"# A", Headings},
		{"an item after another's paragraph", "- Old code\n\n  It had these faults:\n- Use cents." + background,
			"- Use cents.", Orders},
		{"descriptions, questions and code", "# A\nThe cache never expires.\n\nMust it?\n\nSee `MUST`.\n\n" +
			"```\n- Never here\n```\nRun this:" + background, "# A", Headings},
	} {
		if got := ShortForms([]*Rule{hardRule(c.file)})[0]; got.Text != c.want || got.Form != c.form {
			t.Errorf("%s: got %q in form %d", c.name, got.Text, got.Form)
		}
	}
}

// manyOrders returns a long rule with more under "Always" than any short form holds.
func manyOrders(topic string) *Rule {
	var text strings.Builder
	text.WriteString("## Always\n")
	for n := range 200 {
		fmt.Fprintf(&text, "- step %d of the %s\n", n, topic)
	}
	return hardRule(text.String() + "## Never\n- skip the " + topic + "\n- be rude")
}

func TestLongRulesShareTheRoom(t *testing.T) {
	for count := 1; count <= 12; count++ {
		chain := []*Rule{hardRule("Be brief."), Parse("/soft.md", background)}
		for n := range count {
			chain = append(chain, manyOrders(fmt.Sprint("list ", n)))
		}
		shorts := ShortForms(chain)
		all := ""
		for n, short := range shorts[2:] {
			all += short.Text
			if !strings.Contains(short.Text, fmt.Sprint("Never:\n- skip the list ", n)) || !short.WantsMarks() {
				t.Errorf("rule %d of %d: %+v", n, count, short)
			}
			if n > 0 && len(short.Text) >= len(shorts[2].Text) {
				t.Errorf("rule %d of %d has as much room as the nearest", n, count)
			}
		}
		if size := utf8.RuneCountInString(all); size > RepeatMax || strings.Count(all, "be rude") != 1 {
			t.Errorf("%d rules take %d characters:\n%s", count, size, all)
		}
		if shorts[0].Text != "Be brief." || shorts[1] != (Short{}) {
			t.Errorf("the short and the soft rule give %+v", shorts[:2])
		}
	}
}

func TestRemainder(t *testing.T) {
	var shared strings.Builder
	for n := range 12 {
		fmt.Fprintf(&shared, "- Point %d is the same in both files.\n", n)
	}
	points := shared.String()
	rewrapped := strings.NewReplacer("- ", "* ", " in both", "\n  in both").Replace(points)
	const none = "no near copy"
	for _, c := range []struct{ name, original, file, want string }{
		{"another title", "# CLAUDE.md\n" + points, "# AGENTS.md\n" + points + "- Mine.", "# AGENTS.md\n- Mine."},
		{"other marks and line ends", points, rewrapped, ""},
		{"an item under its parents", points + "## B\nDo:\n- a\n  - b\n- c", points + "## B\nDo:\n- a\n  - new\n- c",
			"## B\nDo:\n- a\n  - new"},
		{"a row under its head", points + "\n| A |\n|---|\n| 1 |", points + "\n| A |\n|---|\n| 1 |\n| 2 |",
			"| A |\n|---|\n| 2 |"},
		{"code stays whole", points + "```\na\n\nb\n```", points + "```\na\n\nc\n```", "```\na\n\nc\n```"},
		{"what it enforces", points, "---\nprotect: a\n---\n" + points,
			"Enforced: committed files that match a may not be changed, moved or deleted."},
		{"the opposite heading", "## Always\n" + points, "## Never\n" + points, none},
		{"the opposite title", "# Always\n" + points, "# Never\n" + points, none},
		{"the opposite lead-in", "Good:\n" + points, "Bad:\n" + points, none},
		{"the opposite heading further up", "## Always\n### A\n" + points, "## Never\n### A\n" + points, none},
		{"another place further up", "## Web\n### A\n" + points, "## API\n### A\n" + points, none},
		{"the opposite underlined heading", "Do\n--\n\nAll.\n" + points, "Avoid\n--\n\nAll.\n" + points, none},
		{"the opposite sentence before", "Do all of these.\n" + points, "Do none of these.\n" + points, none},
		{"a long opposite lead-in", story + "Do these.\n" + points, story + "Shun these.\n" + points, none},
		{"an item after a long paragraph", points + "\n" + story, points + "\n" + story + "\n- Mine.", "- Mine."},
		{"steps in another order", points + "## B\n1. Test\n2. Ship", points + "## B\n1. Ship\n2. Test",
			"## B\n1. Ship\n2. Test"},
		{"an exception with its rule", points + "\nNo floats.", points + "\nNo floats.\n\nExcept in charts.",
			"No floats.\n\nExcept in charts."},
		{"too little in common", points, points + background, none},
	} {
		original := Parse("/a.md", c.original)
		rest, ok := Parse("/b.md", c.file).Remainder([]*Rule{Parse("/c.md", "Other."), original})
		if !ok {
			rest.Text = none
		}
		if rest.Text != c.want || (ok && (len(rest.Originals) != 1 || rest.Originals[0] != original)) {
			t.Errorf("%s: got %q from %d originals", c.name, rest.Text, len(rest.Originals))
		}
	}
}
