package checkpoint

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"
)

const root = "/src/shop"

var noon = time.Date(2026, 1, 2, 12, 0, 0, 0, time.UTC)

// saved puts a file where the checkpoint of root belongs, and returns its path.
func saved(t *testing.T, content string) string {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("AIREADME_STATE_DIR", dir)
	path := filepath.Join(dir, "checkpoints", "1vdabrfrcmm8n.json")
	must(t, os.Mkdir(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// The file was written by the first release, and must never be regenerated.
func TestFormat1StillOpens(t *testing.T) {
	golden, err := os.ReadFile("testdata/format1.json")
	must(t, err)
	saved(t, string(golden))
	c, err := Load(root)
	must(t, err)
	want := `A conversation, 3 hours ago:
- Task: Add refunds.
- Latest request: Now the tests.
- Notes: Goal: refunds.
- Files changed: b.go, a.go
- Failing: go test ./...
- Last answer: One test fails.`
	if got := c.Full(noon.Add(3 * time.Hour)); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestStrangeFilesAreKept(t *testing.T) {
	for name, content := range map[string]string{
		"newer":           `{"version": 2, "project": {"path": "/src/shop"}}`,
		"cut short":       `{"version": 1, "proj`,
		"empty":           ``,
		"no version":      `{"project": "/src/shop"}`,
		"another project": `{"version": 1, "project": "/src/other"}`,
		"a wrong type":    `{"version": 1, "project": "/src/shop", "conversations": 3}`,
	} {
		t.Run(name, func(t *testing.T) {
			path := saved(t, content)
			_, clearErr := Clear(root)
			for _, err := range []error{Save(root, News{Session: "a"}, noon), clearErr} {
				if err == nil || !strings.Contains(err.Error(), path) {
					t.Errorf("error = %v, want one that names the file", err)
				}
			}
			if after, _ := os.ReadFile(path); string(after) != content {
				t.Errorf("the file now holds %s", after)
			}
		})
	}
}

func TestAFileRepairedInAnEditorOpens(t *testing.T) {
	saved(t, "\ufeff{\"version\": 1,\r\n\"project\": \"/src/shop\"}\r\n")
	must(t, Save(root, News{Session: "a"}, noon))
}

func TestARootThatIsNotUTF8(t *testing.T) {
	t.Setenv("AIREADME_STATE_DIR", t.TempDir())
	must(t, Save("/src/caf\xe9", News{Session: "a"}, noon))
	if c, err := Load("/src/caf\xe9"); err != nil || len(c.Entries) != 1 {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestConversationsAtOnce(t *testing.T) {
	t.Setenv("AIREADME_STATE_DIR", t.TempDir())
	var wg sync.WaitGroup
	for i := range 12 {
		wg.Go(func() {
			if err := Save(root, News{Session: fmt.Sprint(i % 3), Files: []string{fmt.Sprint(i)}}, noon); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	c, err := Load(root)
	must(t, err)
	if len(c.Entries) != 3 || slices.ContainsFunc(c.Entries, func(e Entry) bool { return len(e.Files) != 4 }) {
		t.Errorf("want 3 conversations of 4 files each, got %+v", c.Entries)
	}
}

func TestBackgroundFits(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	text := func() string {
		return strings.Repeat([]string{"word ", "語", "x", "😀\n"}[r.IntN(4)], 1+r.IntN(600))
	}
	texts := func() (all []string) {
		for range r.IntN(30) {
			all = append(all, text())
		}
		return all
	}
	for range 100 {
		var c Checkpoint
		for i := range 1 + r.IntN(5) {
			c.Entries = append(c.Entries, Entry{
				Session: fmt.Sprint(i), Started: noon, Saved: noon, Task: fmt.Sprint("task", i, " ", text()),
				Request: text(), Answer: text(), Notes: text(), Files: texts(), Failing: texts(),
			})
		}
		own := fmt.Sprint(len(c.Entries) - 1)
		got := c.Background(own, noon)
		head := "This conversation, just now:\n- Task: task" + own
		if len(got) > MaxBytes || !utf8.ValidString(got) || !strings.Contains(got, head) {
			t.Fatalf("%d bytes:\n%s", len(got), got)
		}
	}
}

// The bounds are what tokenizers need at worst for common letters of each script.
func TestBackgroundFitsInDenseScripts(t *testing.T) {
	for letter, cost := range map[string]int{"ሀ": 3, "ա": 2, "😀": 4, "語": 2, "한": 2, "ж": 1, "7": 1, "{": 1} {
		t.Run(letter, func(t *testing.T) {
			text := strings.Repeat(letter, 600)
			e := Entry{Session: "a", Started: noon, Saved: noon, Task: text, Request: text, Answer: text, Notes: text}
			got := (&Checkpoint{Entries: []Entry{e, e, e}}).Background("b", noon)
			const around = 90 // the preface and the labels, in English
			n := strings.Count(got, letter) * cost
			if n < 150 || n > 500-around || !strings.HasSuffix(got, "prints it uncut.") {
				t.Errorf("%d tokens of text in:\n%s", n, got)
			}
		})
	}
}

func TestOnlyTheNewestNotesAreGiven(t *testing.T) {
	c := Checkpoint{Entries: []Entry{{Task: "b", Notes: "new notes"}, {Task: "a", Notes: "old notes"}}}
	if got := c.Background("s", noon); !strings.Contains(got, "new notes") || strings.Contains(got, "old notes") {
		t.Errorf("got:\n%s", got)
	}
}

func TestScrub(t *testing.T) {
	const plain = "Fix the token parser in internal/auth/TestRefreshTokenIsRotatedOnUse2.go; the password is"
	for _, c := range []struct{ name, text, want string }{
		{"prose", plain, plain},
		{"lines", "one\n\n  two", "one two"},
		{"code", "See:\n```go\nconst key = 1\n```\nand `x`.", "See: [code] and `x`."},
		{"code opened in a line", "See ```go\nconst key = 1\n``` and fix it.", "See [code] and fix it."},
		{"code in code", "````md\n```\nkey\n```\n````\nok", "[code] ok"},
		{"open code", "See:\n```\nconst key = 1", "See: [code]"},
		{"variable", "set DB_PASSWORD=hunter2 first", "set DB_PASSWORD=[hidden] first"},
		{"JSON", `{"api_key": "a b"}`, `{"api_key": [hidden]}`},
		{"option", "run it with --auth-token abc now", "run it with --auth-token [hidden] now"},
		{"sentence", "the password is hunter2", "the password is [hidden]"},
		{"URL", "postgres://me:p@ss@db/shop", "postgres://[hidden]db/shop"},
		{"header", "Authorization: Basic bWU6cGFzcw==", "Authorization: Basic [hidden]"},
		{"known prefix", "use sk-" + strings.Repeat("ab-", 8) + "c here", "use [hidden] here"},
		{"random word", "use " + strings.Repeat("a1B", 10), "use [hidden]"},
		{"private key", "-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY----- ok", "[hidden] ok"},
		{"long", strings.Repeat("é", 5000), strings.Repeat("é", 500) + "…"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := Scrub(c.text); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestBrief(t *testing.T) {
	for _, c := range []struct{ name, command, want string }{
		{"tests", "go test -race ./... -run TestX", "go test -race ./... -run …"},
		{"a script", "npm run test:unit", "npm run test:unit"},
		{"a path that exists", "cat testdata/format1.json other.txt", "cat testdata/format1.json …"},
		{"a variable", "TOKEN=hunter make deploy", "make deploy"},
		{"a value", "tool --password hunter --key=hunter", "tool --password … --key"},
		{"an attached value", "mysql -phunter", "mysql …"},
		{"quoted text", `curl -H "Authorization: x" 'y'`, "curl -H …"},
		{"printed content", "echo hunter > f && false", "echo …; false"},
		{"a here-document", "cat > f <<EOF\nhunter\nEOF", "cat"},
		{"backticks in a here-document", "cat > f <<EOF\nSay `hunter two`, $(hunter).\nEOF\nmake", "cat; make"},
		{"a script on standard input", "python3 - <<'EOF'\nhunter\nEOF", "python3 -"},
		{"a substitution", "make $(hunter)", "make …"},
		{"operators", "make lint || true; (make test | tail) && ls", "make lint; true; make test; tail; ls"},
		{"another directory", "cd testdata && jq . format1.json", "cd testdata; jq . format1.json"},
		{"a module", "python3 -m pytest -k hunter", "python3 -m pytest -k …"},
		{"no shell", "echo 'hunter", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := Brief(c.command, "."); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
