package enforce

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"aireadme/internal/rule"
)

func TestAdded(t *testing.T) {
	r := rule.Parse("/r.md", "---\nforbid: bad$\n---\n")
	lines := Lines{bans: []demand{{&r.Enforced[0], r}}}
	const quiet = "# aireadme:ignore forbidden-line\n"
	for name, c := range map[string]struct {
		before, after string
		want          []int
	}{
		"a new line":                   {"a\n", "a\nbad\n", []int{2}},
		"moved and indented":           {"bad\na\n", "a\n\tbad\n", nil},
		"other line ends":              {"bad\r\n", "bad\na\rso bad\r\n", []int{3}},
		"other encodings":              {"\xff\xfeb\x00a\x00d\x00", "\xef\xbb\xbfbad", nil},
		"a copy above the original":    {"a\nb\nbad\nc\n", "bad\na\nb\nbad\nc\n", []int{1}},
		"changed, and still offending": {"bad\n", "so bad\n", []int{1}},
		"binary":                       {"", "\x00\nbad\n", nil},
		"under an old comment":         {quiet, quiet + "bad\n", nil},
		"under a new comment":          {"", quiet + "bad\n", []int{1}},
		"its comment removed":          {quiet + "bad\n", "bad\n", []int{1}},
	} {
		t.Run(name, func(t *testing.T) {
			var got []int
			before := lines.Marks("f", VersionOf([]byte(c.before)))
			added := lines.Added("f", before, VersionOf([]byte(c.after)))
			for _, f := range added {
				got = append(got, f.Line)
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got lines %v, want %v", got, c.want)
			}
		})
	}
}

func TestSilencedAt(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want bool
	}{
		"on the line":            {"x // aireadme:ignore stub", true},
		"alone above":            {"<!-- aireadme:ignore stub-->\nx", true},
		"one of several":         {"x # aireadme:ignore forbidden-line, stub: it is a sample", true},
		"after code above":       {"y // aireadme:ignore stub\nx", false},
		"two lines above":        {"// aireadme:ignore stub\n\nx", false},
		"no code":                {"x // aireadme:ignore", false},
		"the code in the reason": {"x // aireadme:ignore dead-link not a stub", false},
	} {
		t.Run(name, func(t *testing.T) {
			if lines := strings.Split(c.text, "\n"); SilencedAt(lines, len(lines), Stub) != c.want {
				t.Errorf("want %v", c.want)
			}
		})
	}
}

// The shortcut that tries only the changed lines must find what a search of both
// whole files does.
func TestOnlyChangedLinesAreAtStake(t *testing.T) {
	r := rule.Parse("/r.md", "---\nforbid: bad$\nforbid_code: ^ugly\nunless: excused\n---\n")
	lines := Lines{bans: []demand{{&r.Enforced[0], r}, {&r.Enforced[1], r}}}
	words := []string{"fine", "bad", "  bad", "ugly", "/*", "*/", "// excused", "// aireadme:ignore forbidden-line", ""}
	random, breaches := rand.New(rand.NewPCG(5, 8)), 0
	pick := func() string { return words[random.IntN(len(words))] }
	for range 5000 {
		text := []string{pick(), pick(), pick(), pick(), pick()}
		change := Change{Path: "a.go", Old: VersionOf([]byte(strings.Join(text, "\n")))}
		text[random.IntN(len(text))] = pick()
		text = slices.Insert(text, random.IntN(len(text)), pick())
		text = slices.Delete(text, 2, 2+random.IntN(3))
		change.New = VersionOf([]byte(strings.Join(text, "\n")))
		added := func(l Lines) (numbers []int) {
			found := l.Added("a.go", l.Marks("a.go", change.Old), change.New)
			for _, f := range found {
				numbers = append(numbers, f.Line)
			}
			return numbers
		}
		got, want := added(lines.atStake(change)), added(lines)
		if !slices.Equal(got, want) {
			t.Fatalf("from %q to %q: got lines %v, want %v", change.Old.Text, change.New.Text, got, want)
		}
		breaches += len(want)
	}
	if breaches == 0 {
		t.Error("no change was a breach")
	}
}
