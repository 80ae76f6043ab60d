package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"aireadme/internal/hooktest"
	"aireadme/internal/platform/term"
)

func TestDemo(t *testing.T) {
	binary, err := hooktest.Build(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("COLUMNS", "")

	t.Run("each scene shows what its title says", func(t *testing.T) {
		var text strings.Builder
		if err := play(term.New(&text), binary, "../shop", story(), wholeReply); err != nil {
			t.Fatal(err)
		}
		scenes := regexp.MustCompile(`(?m)^\d\. `).Split(text.String(), -1)[1:]
		wants := []string{
			`002_note.sql stopped\n.*Never edit one that has shipped.*002_note.sql passes`,
			`003_paid.sql passes\n.*Never edit one that has shipped`,
			`- src/order/Domain/_ai_readme.md.*- src/order/_ai_readme.md.*> edit \S+ passes in silence`,
			`Money.php stopped\n.*Money is whole cents.*Money.php passes in silence`,
			`Money.php stopped\n.*use\W+an\W+int.*float.*forbids`,
			`001_init.sql stopped\n.*protect`,
			`only' stopped\n.*php -l.*> shell php -l \S+ passes.*only' passes`,
			`main -f stopped\n.*--force-with-lease`,
			`cat .env stopped\n.*secret`,
		}
		if len(scenes) != len(wants) {
			t.Fatalf("%d scenes:\n%s", len(scenes), &text)
		}
		for i, want := range wants {
			if !regexp.MustCompile("(?s)" + want).MatchString(scenes[i]) {
				t.Errorf("no %s in scene %d. %s", want, i+1, scenes[i])
			}
		}
	})

	t.Run("the picture is current", func(t *testing.T) {
		want, err := draw(binary, "../shop")
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := os.ReadFile("../../docs/demo.svg"); string(got) != want {
			t.Error(`docs/demo.svg is stale: run "make demo-svg"`)
		}
	})
}
