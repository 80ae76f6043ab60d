package config

import (
	"strings"
	"testing"
)

// additions are texts with the place and the form of the addition of "A.md" to rules.hard between « and ».
var additions = map[string]string{
	"empty":             "«[rules]\nhard = [\"A.md\"]\n»",
	"only a mark":       "\ufeff«[rules]\nhard = [\"A.md\"]\n»",
	"no table":          "[guard]\nstubs = true\n«\n[rules]\nhard = [\"A.md\"]\n»",
	"no last line end":  "# ours«\n\n[rules]\nhard = [\"A.md\"]\n»",
	"empty table":       "\ufeff[ rules ] # ours\n«hard = [\"A.md\"]\n»\n[guard]\n",
	"indented":          "[rules]\n  hold = 'all' # x\n«  hard = [\"A.md\"]\n»# next\n[guard]\n",
	"one line":          "[rules]\nhard = [ 'x.md'«, \"A.md\"» ] # ]\n",
	"trailing comma":    "[rules]\nhard = ['x.md'«, \"A.md\"»,]\n",
	"empty list":        "[rules]\nhard = [«\"A.md\"»]\n",
	"one string":        "[rules]\nhard = «[»'x.md, y.md'«, \"A.md\"]» # two\n",
	"a line each":       "[rules]\nhard = [\n\t'x.md', # ]\n«\t\"A.md\",\n»\t# 'y.md',\n]\n",
	"no comma":          "[rules]\nhard = [\n  'x.md'«,» # x\n«  \"A.md\"\n»]\n",
	"open and empty":    "[rules]\nhard = [\n«  \"A.md\",\n»]\n",
	"dotted":            "rules.hold = 'all'\n«rules.hard = [\"A.md\"]\n»[guard]\n",
	"dotted list":       "rules . \"hard\" = ['x.md'«, \"A.md\"»]\n",
	"inline table":      "rules = { hold = 'all'«, hard = [\"A.md\"]» }\n",
	"inline list":       "rules = { hold = 'all', hard = ['x.md'«, \"A.md\"»] }\n",
	"capitals":          "[Rules]\nHard = ['x.md'«, \"A.md\"»]\n",
	"there already":     "[rules]\nhard = './A.md'\n",
	"table in a string": "[[directive]]\nfind = \"\"\"\n[rules]\nhard = \\\"\"\"\"\"\n«\n[rules]\nhard = [\"A.md\"]\n»",
	"key of another":    "[other]\nhard = []\nday = 2020-01-01 10:00:00\n[rules]\n«hard = [\"A.md\"]\n»",
}

func beforeAndAfter(marked string) (before, after string) {
	for part := range strings.SplitSeq(marked, "»") {
		kept, added, _ := strings.Cut(part, "«")
		before, after = before+kept, after+kept+added
	}
	return before, after
}

func TestAddNames(t *testing.T) {
	for name, marked := range additions {
		t.Run(name, func(t *testing.T) {
			for _, newline := range []string{"\n", "\r\n", "\r"} {
				before, want := beforeAndAfter(strings.ReplaceAll(marked, "\n", newline))
				if !strings.Contains(before, newline) {
					_, want = beforeAndAfter(marked)
				}
				if got, err := AddNames(before, "rules.hard", []string{"A.md"}); got != want || err != nil {
					t.Errorf("got %q, %v; want %q", got, err, want)
				}
			}
		})
	}
}

// An addition keeps every byte of the text, and a second one changes nothing.
func FuzzAddNames(f *testing.F) {
	for _, marked := range additions {
		before, _ := beforeAndAfter(marked)
		f.Add(before)
	}
	f.Fuzz(func(t *testing.T, text string) {
		once, err := AddNames(text, "rules.hard", []string{"A.md"})
		if err != nil {
			return
		}
		kept := 0
		for i := range len(once) {
			if kept < len(text) && once[i] == text[kept] {
				kept++
			}
		}
		if twice, _ := AddNames(once, "rules.hard", []string{"A.md"}); kept < len(text) || twice != once {
			t.Errorf("%q became %q, and then %q", text, once, twice)
		}
	})
}

func TestWithMinVersion(t *testing.T) {
	for text, want := range map[string]string{
		"":                            "min_version = \"0.3.0\"\n",
		"\ufeff[rules]\r\n":           "\ufeffmin_version = \"0.3.0\"\r\n[rules]\r\n",
		"min_version='0.2.0' # why\n": "min_version = \"0.3.0\" # why\n",
		"min_version='1.0.0'\n":       "min_version='1.0.0'\n",
	} {
		if got := WithMinVersion(text, "0.3.0"); got != want {
			t.Errorf("%q gives %q", text, got)
		}
	}
}
