package config

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
)

var problemCases = []struct{ name, text, want string }{
	{"bare word", "[rules]\nhold = off", "2 bad-config"},
	{"wrong type", "\n[guard]\nstubs = \"yes\"", "3 bad-config guard.stubs has a value of the wrong type"},
	{"wrong item", "[rules]\nhard = [1]", "2 bad-config rules.hard has a value of the wrong type"},
	{"wrong list", "[rules]\nhard = 1", "write a string or a list of strings"},
	{"typographic quotes", "[rules]\nhold = “off”", "typographic quotes"},
	{"non-breaking space", "[rules]\nhold\u00a0= \"off\"", "non-breaking"},
	{"Windows path", "[rules]\nimport = [\".cursor\\xrules\"]", "forward slashes"},
	{"another encoding", "# caf\xe9", "save it as UTF-8"},
	{"unknown value", "[rules]\n\nhold = \"soft\"", `3 bad-config rules.hold is "soft"`},
	{"not Markdown", "[rules]\nhard = [\".env\"]", `2 bad-config rules.hard cannot use ".env"`},
	{"out of the project", "[rules]\nimport = \"../rules\"", `rules.import cannot use "../rules"`},
	{"globs with spaces between", "[guard]\nsecrets = '.env *.pem'", `guard.secrets cannot use ".env *.pem"`},
	{"an expression for a glob", "[guard]\nsecrets = '^secret'", `2 bad-config guard.secrets cannot use "^secret"`},
	{"one table for a list of them", "\n[run]\ncommand = ['a']", "2 bad-config run has a value of the wrong type"},
	{"misspelt key", "[rules]\nrefresh_token = 1", "did you mean rules.refresh_tokens?"},
	{"misspelt table", "\n[gurd]\nstubs = true",
		"2 unknown-config-key the key gurd is unknown and has no effect: did you mean guard?"},
	{"key in the wrong table", "[rules]\nstubs = true", "move it into the table guard"},
	{"second entry", "[[run]]\ncommand = [\"a\"]\n[[run]]\ncommand = [\"b\"]\nwhen = \"later\"",
		"5 bad-config this [[run]] has when"},
	{"missing key", "[[rewrite]]\nfrom = \"a\"\nto = \"b\"\n\n[[rewrite]]\nfrom = \"c\"",
		"5 bad-config this [[rewrite]] has neither"},
}

func parsed(text string) (Config, []diag.Problem) {
	c := Config{}.WithProjectText("/p", text)
	return c, c.Problems
}

func TestProblemsNameTheLineAndTheCure(t *testing.T) {
	for _, c := range problemCases {
		t.Run(c.name, func(t *testing.T) {
			_, problems := parsed(c.text)
			if len(problems) != 1 {
				t.Fatalf("got %+v", problems)
			}
			p := problems[0]
			if got := fmt.Sprintf("%d %s %s: %s", p.Line, p.Code, p.Message, p.Cure); !strings.Contains(got, c.want) {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestProjectCannotSwitchOffTheUsersGuards(t *testing.T) {
	user := Default()
	const userText = "[rules]\nhold = \"off\"\nrefresh_tokens = 7\n[guard]\nsecrets = \".env\"\nstubs = true"
	user.User = user.parse("user", userText)
	c := user.WithProjectText("/p", "[rules]\nhold = \"all\"\n[guard]\nsecrets = [\"*.pem\", \"!.env\"]\nstubs = false")
	if !c.IsSecret("a/.env") || !c.IsSecret("a.pem") || c.IsSecret("a.go") || !c.Stubs ||
		c.Rules.Hold != HoldAll || c.Rules.RefreshTokens != 7 {
		t.Errorf("got %+v", c)
	}
	if user.IsSecret("a.pem") {
		t.Error("the project changed the user's configuration")
	}
}

func TestExceptionsAloneSelectNothing(t *testing.T) {
	c := Default().WithProjectText("/p", "guard.secrets = ['!k']\nrules.exclude = '!vendor'")
	if c.IsSecret("a.go") || c.Rules.Exclude.Match("src") || !c.Rules.Exclude.Match("vendor/p") {
		t.Errorf("got %q and %q", c.Secrets, c.Rules.Exclude)
	}
	if len(c.Problems) != 2 || !strings.Contains(c.Problems[1].Message, "guard.secrets has only exceptions") {
		t.Errorf("got %v", c.Problems)
	}
	if c = Default().WithProjectText("/p", "guard.secrets = ['*', '!k']"); !c.IsSecret("a/b") || c.IsSecret("k") {
		t.Errorf("got %q", c.Secrets)
	}
}

func TestBlanksAroundAGlobMakeNoDifference(t *testing.T) {
	c := Default().WithProjectText("/p", "guard.secrets = ['.env ', ' *.pem\u200b', ' !test.pem']")
	if !c.IsSecret(".env") || !c.IsSecret("a.pem") || c.IsSecret("test.pem") {
		t.Errorf("got %q", c.Secrets)
	}
}

func TestCommasSeparateItems(t *testing.T) {
	const text = "guard.secrets = '.env, .env.*,*.{pem,key}'\nrules.hard = ['A.md, B.md']\nrules.soft = []"
	c := Default().WithProjectText("/p", text)
	got := fmt.Sprintf("%q %q %q %v", c.Secrets, c.Rules.Hard, c.Rules.Soft, c.Problems)
	if want := `[[".env" ".env.*" "*.{pem,key}"]] ["A.md" "B.md"] [] []`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestLayoutMakesNoDifference(t *testing.T) {
	lines := []string{
		"[rules]", `hard=["AGENTS.md"]`, `import=['.cursor\rules\']`, "[[run]]", `paths="*.go"`, `command=["go","vet"]`,
	}
	want, problems := parsed(strings.Join(lines, "\n"))
	if problems != nil || want.Rules.Import[0] != ".cursor/rules" || want.Project.Run[0].When != WhenWrite {
		t.Fatalf("got %+v, %+v", want, problems)
	}
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	for range 300 {
		text := pick("", "\uFEFF")
		for _, line := range lines {
			text += pick("", " ", "\t") + strings.Replace(line, "=", pick("=", " = ", "\t=  "), 1)
			text += pick("", " # é") + pick("\n", "\r\n", "\r", "\n\n")
		}
		got, problems := parsed(files.Decode([]byte(text)))
		if problems != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q gives %+v, %+v", text, got, problems)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range problemCases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, problems := parsed(text)
		for _, p := range problems {
			if p.Message == "" || p.Cure == "" || p.Line < 0 {
				t.Errorf("got %+v", p)
			}
		}
	})
}

func TestAValueOfTheWrongTypeCostsOnlyItsEntry(t *testing.T) {
	f, problems := parsed(`[guard]
stubs = "yes"
secrets = ".env"
[[run]]
paths = [
  1,
]
command = ["a"]
[[run]]
command = "b c"
[[run]]
command = ["d"]
`)
	if runs := f.Project.Run; len(f.Secrets) != 1 || len(runs) != 1 || runs[0].Command[0] != "d" || len(problems) != 3 {
		t.Errorf("got %+v and %v", f, problems)
	}
}
