package expr

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

var coverCases = []struct {
	name   string
	wide   []string
	narrow string
	want   bool
}{
	{"the same", []string{`a.*b`}, `a.*b`, true},
	{"one more alternative", []string{`TODO|FIXME|XXX`}, `TODO|FIXME`, true},
	{"an alternative in front", []string{`\bany\b|\bvar\b`}, `\bvar\b`, true},
	{"with a shared start", []string{`log|let|list`}, `log|let`, true},
	{"inside a group", []string{`\bconsole\.(log|warn|error)\(`}, `\bconsole\.(log|warn)\(`, true},
	{"a new group", []string{`(?i)drop\s+(?:table|view)`}, `(?i)drop\s+table`, true},
	{"a wider class", []string{`x[a-f]`}, `x[a-c]`, true},
	{"split into two values", []string{`np[m]`, `npx`}, `npm|npx`, true},
	{"a shorter start", []string{`console\.`}, `\bconsole\.log\(`, true},
	{"beside large classes", []string{`\w\w=\w|foo`}, `\w\w=\w`, true},
	{"nothing left", nil, `a`, false},
	{"one alternative fewer", []string{`TODO`}, `TODO|FIXME`, false},
	{"an alternative swapped", []string{`console\.(log|error)`}, `console\.(log|warn)`, false},
	{"an escaped bar", []string{`drop\|x`}, `drop`, false},
	{"a longer end", []string{`drop never`}, `drop`, false},
	{"a new anchor", []string{`^drop|x`}, `drop`, false},
	{"in one case only", []string{`drop|x`}, `(?i)drop`, false},
	{"more repetitions", []string{`a{3}|x`}, `a{2}`, false},
}

func TestCovers(t *testing.T) {
	for _, c := range coverCases {
		t.Run(c.name, func(t *testing.T) {
			if Covers(c.wide, c.narrow) != c.want {
				t.Errorf("want %v", c.want)
			}
		})
	}
}

func randomExpression(random *rand.Rand, depth int) string {
	atoms := []string{"a", "b", "A", "ab", "[ab]", ".", `\b`, "^", "$", " ", "(?i:a)"}
	if depth == 0 {
		return atoms[random.IntN(len(atoms))]
	}
	shapes := []string{"XY", "XY", "X|Y", "(X|Y)", "(X)?Y", "(X)*Y", "(X)+", "(X){2}", "X"}
	first, second := randomExpression(random, depth-1), randomExpression(random, depth-1)
	return strings.NewReplacer("X", first, "Y", second).Replace(shapes[random.IntN(len(shapes))])
}

// shortLines returns every line of up to four characters that the random
// expressions can tell apart.
func shortLines() []string {
	lines := []string{""}
	for i := 0; len(lines[i]) < 4; i++ {
		for _, c := range "abA " {
			lines = append(lines, lines[i]+string(c))
		}
	}
	return lines
}

func TestCoversIsNeverWrongAndKnowsAnAlternative(t *testing.T) {
	random, lines, covered := rand.New(rand.NewPCG(3, 5)), shortLines(), 0
	for range 4000 {
		wide, narrow := randomExpression(random, 2), randomExpression(random, 2)
		if !Covers([]string{wide + "|" + narrow}, narrow) && !strings.ContainsAny(wide+narrow, ".*+{i") {
			t.Errorf("%s|%s is taken for less than %[2]s", wide, narrow)
		}
		if !Covers([]string{wide}, narrow) {
			continue
		}
		covered++
		wider, narrower := regexp.MustCompile(wide), regexp.MustCompile(narrow)
		for _, line := range lines {
			if narrower.MatchString(line) && !wider.MatchString(line) {
				t.Fatalf("%s is said to cover %s, but misses %q", wide, narrow, line)
			}
		}
	}
	if covered < 100 {
		t.Errorf("only %d pairs were compared", covered)
	}
}

func TestTheQuickTestMissesNoMatch(t *testing.T) {
	random, lines, spared := rand.New(rand.NewPCG(4, 6)), shortLines(), 0
	for range 500 {
		text := randomExpression(random, 2)
		parsed, _ := Parse(text)
		for _, line := range lines {
			if !parsed.MayMatch(line) {
				spared++
				if parsed.compiled().MatchString(line) {
					t.Fatalf("%s is said to miss %q", text, line)
				}
			}
		}
	}
	if spared == 0 {
		t.Error("no line was spared the matcher")
	}
	for _, text := range []string{`dbg!\(|println!\(`, `(?i)drop\s+table`} {
		if parsed, _ := Parse(text); parsed.MayMatch("let total = 0;") {
			t.Errorf("%s is tried on every line", text)
		}
	}
}

// FuzzExpression holds the shortcuts to the verdict of package regexp.
func FuzzExpression(f *testing.F) {
	for _, c := range coverCases {
		f.Add(strings.Join(c.wide, "|"), c.narrow, "console.log(DROP TABLE)")
	}
	f.Add("a", "\uFFFD", "\xff")
	f.Add("a", "(?i)ask", "A\u017f\u212a")
	f.Fuzz(func(t *testing.T, wide, narrow, line string) {
		parsed, err := Parse(narrow)
		compiled, compileErr := regexp.Compile(narrow)
		if (err == nil) != (compileErr == nil) {
			t.Fatalf("Parse says %v, and Compile %v", err, compileErr)
		}
		if err != nil {
			return
		}
		matches := compiled.MatchString(line)
		if parsed.Matches(line) != matches {
			t.Errorf("want %v", matches)
		}
		if matches && Covers([]string{wide}, narrow) && !regexp.MustCompile(wide).MatchString(line) {
			t.Error("the wider expression misses the line")
		}
	})
}
