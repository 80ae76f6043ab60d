package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"aireadme/internal/rule"
)

// runAmong runs a command in a new project that has some files, and returns its output.
func runAmong(t *testing.T, files map[string]string, args ...string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command(binary, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), scratchEnv(t.TempDir())...)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return string(out)
}

// The prompt is all that a model knows, so it must name every key, and its examples must work.
func TestDraftTeachesWhatTheProgramDoes(t *testing.T) {
	prompt := runAmong(t, nil, "draft")
	for _, key := range rule.Keys() {
		isAlias := key == "globs" || key == "applyTo"
		if !isAlias && !strings.Contains(prompt, "`"+key+"`") && !strings.Contains(prompt, "`"+key+":") {
			t.Errorf("it does not name %s", key)
		}
	}
	for s := range rule.Spans(prompt) {
		switch s.Kind {
		case rule.Code:
			checkMention(t, strings.Trim(s.Text, "`"))
		case rule.Fenced:
			report := runAmong(t, map[string]string{
				".aireadme.toml": `min_version = "0.3.0"`, "src/components/a.tsx": "", "src/logger.ts": "",
				"_ai_readme_hard.md": strings.Trim(strings.TrimPrefix(s.Text, "```markdown"), "`"),
			}, "check", "--strict")
			if !strings.HasPrefix(report, "No problems in 1 rule") {
				t.Errorf("check says of the example: %s", report)
			}
		}
	}
}

func TestDraftFitsInOneArgument(t *testing.T) {
	for _, count := range []int{1, 30, 1000} {
		files := map[string]string{}
		for i := range count {
			orders := strings.Repeat(fmt.Sprintf("- Never call the function %d.\n", i), 5000/count)
			files[fmt.Sprintf("service%d/_ai_readme.md", i)] = orders
		}
		prompt := runAmong(t, files, "draft")
		if len(prompt) > 28_000 || len(prompt) < 25_000 || !strings.Contains(prompt, " more") {
			t.Errorf("with %d files it has %d bytes, and ends with %s", count, len(prompt), prompt[len(prompt)-200:])
		}
	}
}
