package check

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"aireadme/internal/config"
	"aireadme/internal/walk"
)

func captured(t *testing.T, pattern string, files ...string) (found []string) {
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range regexp.MustCompile(pattern).FindAllSubmatch(text, -1) {
			found = append(found, string(m[1]))
		}
	}
	slices.Sort(found)
	return found
}

func TestCodesAreListedAndDocumented(t *testing.T) {
	var names, rows []string
	for _, c := range Codes() {
		names, rows = append(names, c.Name), append(rows, c.Name+"` | "+string(c.Level))
	}
	slices.Sort(names)
	slices.Sort(rows)
	sources, _ := filepath.Glob("../../rule/keys/*.go")
	sources = append(sources, "codes.go", "../../platform/diag/diag.go", "../../enforce/finding.go")
	declared := captured(t, `(?m)^(?:\t|const )[A-Z]\w+ += "([a-z-]+)"`, sources...)
	if !slices.Equal(declared, names) {
		t.Errorf("declared: %q\n  listed: %q", declared, names)
	}
	const row = "(?m)^\\| `([a-z-]+` \\| (?:error|warning|note)) \\| .+ \\|"
	if documented := captured(t, row, "../../../docs/findings.md"); !slices.Equal(documented, rows) {
		t.Errorf("documented: %q\n    listed: %q", documented, rows)
	}
}

func TestRuleNameLike(t *testing.T) {
	c := config.Default()
	c.Rules.Hard = append(c.Rules.Hard, "AGENTS.md")
	l := linter{names: ruleNames(c)}
	for name, want := range map[string]string{
		"_ai_readme.hard.md": "_ai_readme_hard.md", "_ai_raedme.md": "_ai_readme.md", ".ai_readme.md": "ai_readme.md",
		"_ai_readme.md.txt": "_ai_readme.md", "ai_readme": "ai_readme.md",
		"AGENT.md": "AGENTS.md", "AGENTS.MD": "AGENTS.md",
		"agents.md": "", "ci_readme.md": "", "ai_readme_old.md": "", "README.md": "", ".md": "",
	} {
		if got := l.ruleNameLike(name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

// FuzzRule checks a project with any rule: every finding has a known code and a cure.
func FuzzRule(f *testing.F) {
	f.Add("---\npaths: db/*.sql, **/a/**, ../x, {a,b}\nprotect: /\nforbid: a\nkey: 1\n---\n" +
		"[a](b.md) [c](</d e.md>) `db/x.sql` @f.md\n[g]: ../h.md")
	root := f.TempDir()
	if err := os.Mkdir(filepath.Join(root, "db"), 0o777); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(filepath.Join(root, "_ai_readme_hard.md"), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
		finder := walk.New(root)
		result, err := Run(finder, walk.NewProject(finder.Resolve(root), config.Default()), Options{})
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range result.Findings {
			describes := func(c Code) bool { return c.Name == found.Code && c.Level == found.Level }
			if found.Cure == "" || !slices.ContainsFunc(Codes(), describes) {
				t.Errorf("%+v", found)
			}
		}
	})
}
