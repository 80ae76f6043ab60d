package tasks

import (
	"os"
	"path/filepath"
	"testing"

	"aireadme/internal/rule/pattern"
	"aireadme/internal/shell"
)

func TestWhatRunsATask(t *testing.T) {
	root := t.TempDir()
	for name, text := range map[string]string{
		".git": "",
		"package.json": `{"scripts": {"lint": "eslint .", "test": "bun test", "check": "pnpm lint && tsc",
			"lax": "pnpm lint || true", "loop": "pnpm loop", "a.b": "vitest run"}}`,
		"mise.toml": "[tasks]\nvet = 'go vet ./...'\n" +
			"[tasks.ci]\ndepends = ['vet']\nrun = ['go test ./...', 'make docs']\n",
		"web/package.json": `{"name": "@shop/site"}`,
	} {
		path := filepath.Join(root, name)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
			t.Fatal("cannot write", path)
		}
	}
	for want, cases := range map[bool][][2]string{
		true: {
			{"pnpm run lint", "pnpm lint"}, {"pnpm lint", "pnpm run lint"}, {"npm run test", "npm t"},
			{"pnpm lint", "eslint . --fix"}, {"pnpm lint", "npm run lint"}, {"eslint", "yarn -s check"},
			{"pnpm lint", "pnpm check"}, {"bun run test", "bun test"}, {"vitest", "pnpm a.b"},
			{"mise run vet", "mise vet"}, {"mise run vet", "go vet ./..."}, {"go vet", "mise r ci"},
			{"make docs", "mise ci"},
			{"pnpm install", "pnpm install"}, {"npm publish --dry-run", "npm publish --dry-run"},
			{"pytest", "pytest -n 4"},
			{"pnpm lint", "pnpm -F site lint"}, {"pnpm lint", "pnpm --filter=./web lint"},
			{"pnpm lint", "pnpm -F '@shop/*' lint"},
			{"pnpm -F api lint", "pnpm -F api lint"}, {"pnpm lint", "pnpm lint -- --filter api"},
		},
		false: {
			{"pnpm check", "pnpm lint"}, {"eslint", "pnpm lax"}, {"eslint", "pnpm loop"}, {"pnpm loop", "eslint"},
			{"pnpm lint", "eslint a.js"}, {"mise run ci", "make docs"}, {"eslint", "npm lint"},
			{"pnpm lint", "pnpm add -D lint"}, {"eslint", "pnpm lint --help"}, {"pytest", "pytest --version"},
			{"go test", "go help test"}, {"go test", "go test -list=. ./..."}, {"make test", "make --dry-run test"},
			{"pnpm lint", "pnpm -F api lint"}, {"npm test", "npm test -w api"},
			{"yarn lint", "yarn workspace api lint"},
		},
	} {
		for _, c := range cases {
			p, _ := pattern.Parse(c[0])
			line, _ := shell.Analyze(c[1], root)
			task, command := New(p, root), line.Commands[0]
			if got := task.IsRunBy(command) && task.Reaches(command, filepath.Join(root, "web", "a.ts")); got != want {
				t.Errorf("%q runs %q for web/a.ts: got %v", c[1], c[0], got)
			}
		}
	}
}
