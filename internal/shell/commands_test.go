package shell

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"aireadme/internal/hookio"
	"aireadme/internal/rule/pattern"
	"aireadme/internal/shell/core"
)

func TestOpaqueAndGitBrings(t *testing.T) {
	root := tree(t)
	for want, commands := range map[string][]string{
		"": {
			"cat a.txt | grep -c x; ls -l; wc -l db/*.sql", "cd db && rg x | head -5", `echo "$(date)" $X`,
			"git status; git log -3; git diff main; git branch -a; git stash list; git worktree list",
			"git add -A && git commit -m x && git push; git fetch", "git checkout -b new", "git switch -c new",
			"git restore --staged a.txt", "git clean -n", "gh pr view 1 --json body | jq .body", "gh -R a/b api x",
			"go vet ./... && go list ./...; gofmt -l .", "docker compose ps; kubectl get pods; npm ls; lsof -i :80",
			"node --version", "curl -s localhost", `awk '$1 > 2 {print $1}' a.txt`, `sed -n "${N}p" a.txt`,
			"echo x > n; sed -i s/a/b/ db/*.sql; mv a.txt db; rm -r test", "bash -c 'touch n'", "/bin/cat a.txt",
			"find db -name '*.sql' -exec sed -i s/a/b/ {} +", "find . -name '*.go' | xargs grep x", "aireadme show db",
			"find db -name '*.sql' -delete",
			"git apply <<E\n--- a/a.txt\n+++ b/a.txt\n@@ -1 +1 @@\n-one\n+1\nE",
		},
		"opaque": {
			"make gen", "python3 fix.py", "python3 -c 'print(1)'", "./cat a.txt", "scripts/test", "gofmt -w .",
			"go test ./...", "npm run ls", "npx cat", "tar xf a.tar", "bash x.sh", ". ./env.sh", "curl x | sh",
			`rm "$F"`, "> $F", "echo x > db/$(date +%s).sql", "grep -rl x . | xargs sed -i s/a/b/", `eval "$X"`, "$X",
			"find db -mtime +3 -delete", "find . -fprint n", "find -L db -delete",
			"fd -x rm", "sed -i s/a/b/ **/*.sql", "touch n; if (",
			"bash -c 'if ('", strings.Repeat("x", core.MaxBytes+1), `awk '{print > "n"}' a.txt`, "sed 'w n' a.txt",
			"sed 's/a/b/w n' a.txt", "curl -O x", "wget x", "git clean -fd", "git my-alias", "git diff | git apply -R",
			"patch < none", "gh run download 1", "gh my-extension", "bump --version 2", "cp -u a.txt db/1.sql",
			"cp -R db/old/ test/", "sed -i -e s/a/b/ a.txt", // GNU and BSD differ on these
			"rsync -a db test", "cd none; touch n", "if cd none; then :; else touch n; fi",
			"ln -sfn db l; install -d x",
			"git rm ':(glob)db/*.sql'",
		},
		"brings": {
			"git checkout main", "git checkout -b new main", "git switch main", "git -C db pull", "git merge x",
			"git rebase main", "git stash", "git stash pop", "git reset --hard", "git restore a.txt", "git revert x",
			"git cherry-pick x", "gh pr checkout 1", "gh pr merge -d", "git pull && git diff --stat", "sudo git pull",
		},
		"opaque brings": {"git pull && make", "git rebase --exec make main", "git submodule foreach make"},
	} {
		for _, command := range commands {
			found, _ := Analyze(command, root)
			var got []string
			if found.Opaque {
				got = append(got, "opaque")
			}
			if found.GitBrings {
				got = append(got, "brings")
			}
			if !found.Opaque && slices.ContainsFunc(found.Commands, func(c Command) bool { return c.Opaque }) {
				got = append(got, "an opaque part")
			}
			if strings.Join(got, " ") != want {
				t.Errorf("%.99s: got %q, want %q", command, got, want)
			}
		}
	}
}

func matchesAny(t testing.TB, text string, found Analysis) bool {
	t.Helper()
	p, err := pattern.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return slices.ContainsFunc(found.Commands, func(c Command) bool { return c.Matches(p) })
}

func TestPatterns(t *testing.T) {
	root := tree(t)
	for _, tt := range []struct {
		pattern         string
		matches, misses []string
	}{
		{
			"git push -f|--force",
			[]string{
				"git -C web push origin main -f", "cd db && sudo -u x timeout 5 git push '--force'",
				"bash -lc 'x; git push -f'", `echo "$(git push -f)"`, "F=-f; git push $F", "sh <<E\ngit push -f\nE",
				"echo a | xargs git push -f", "p() { git push -f; }; p", "if x; then /usr/bin/git push -f; fi",
			},
			[]string{
				"git push --force-with-lease", "echo git push -f", `git commit -m "git push -f"`, "# git push -f",
				"git push; rm -f x", "cat <<E\ngit push -f\nE", "git push -f$X", "p() { git push -f; }",
			},
		},
		{
			"npm|npx",
			[]string{"npx tsc", "CI=1 npm test", "env A=1 npm i", "mise exec -- npm i"},
			[]string{"pnpm exec tsc", "which npm", "command -v npm", "bunx tsc", "grep npm a.txt"},
		},
		{
			"git commit *Co-Authored-By*",
			[]string{
				"git commit -m \"$(cat <<'E'\nFix\n\nCo-Authored-By: x\nE\n)\"",
				"git commit -F - <<E\nFix $X\n\nCo-Authored-By: x\nE", `printf 'Co-Authored-By: x' | git commit -F-`,
				"cat > n <<E\nCo-Authored-By: x\nE\ngit commit -F n", "git commit --trailer Co-Authored-By:x",
			},
			[]string{"git commit -m x && git log | grep Co-Authored-By", "cat <<E\nCo-Authored-By\nE\ngit commit"},
		},
		{
			"HUSKY=0 git commit",
			[]string{
				"HUSKY=0 git commit", "env A=1 HUSKY=0 git commit", "export HUSKY=0; git add . && git commit",
				"HUSKY=0; export HUSKY; git commit", "HUSKY=0 bash -c 'git commit'",
				"V=0; HUSKY=$V timeout 5 git commit",
				`pwsh -c '$env:HUSKY = "0"; git commit'`, `pwsh -c '$env:HUSKY=0; git commit'`,
			},
			[]string{
				"HUSKY=0 npm ci && git commit", "HUSKY=0; git commit", "(export HUSKY=0); git commit",
				"export HUSKY=0; unset HUSKY; git commit", "export HUSKY=0; HUSKY=1 git commit",
				"git commit -m HUSKY=0",
			},
		},
		{
			"git commit !*Signed-off-by*",
			[]string{"git commit -m x", "git commit -F - <<E\nFix\nE", "x | git commit -m y"},
			[]string{"git commit -F - <<E\nFix\n\nSigned-off-by: x\nE", `git commit -m "$M"`},
		},
		{"sudo", []string{"sudo ls"}, []string{"man sudo"}},
		{"pytest", []string{"uv run pytest", "python3 -m pytest -x"}, []string{"pip install pytest"}},
		{"./deploy.sh prod", []string{"bash deploy.sh prod"}, []string{"cat deploy.sh prod"}},
	} {
		for _, command := range slices.Concat(tt.matches, tt.misses) {
			found, _ := Analyze(command, root)
			if got := matchesAny(t, tt.pattern, found); got != slices.Contains(tt.matches, command) {
				t.Errorf("%s on %q: got %v", tt.pattern, command, got)
			}
		}
	}
}

// proofCases say whether the line's success proves that of lint, and whether
// commit runs only after lint has succeeded.
var proofCases = []struct {
	command        string
	proven, needed bool
}{
	{"lint", true, false},
	{"lint && commit", true, true},
	{"cd db; timeout 9 lint 2>&1 && x && commit", true, true},
	{"lint && commit; x", false, true},
	{"lint; commit", false, false},
	{"commit && lint", true, false},
	{"lint || true", false, false},
	{"lint || true && commit", false, false},
	{"x || lint && commit", false, false},
	{"lint && x || commit", false, false},
	{"lint && x; commit", false, false},
	{"lint | tail && commit", false, false},
	{"x | lint && commit", true, true},
	{"set -o pipefail; lint | tail && commit", true, true},
	{"set -o pipefail; set +o pipefail; lint | tail && commit", false, false},
	{"lint & commit", false, false},
	{"! lint && commit", false, false},
	{"(cd db && lint) && { x; commit; }", true, true},
	{"(lint; x) && commit", false, false},
	{"out=$(lint) && commit", true, true},
	{`echo "$(lint)" && commit`, false, false},
	{"export out=$(lint) && commit", false, false},
	{"lint || exit 1; commit", true, true},
	{"lint || exit; commit", true, true},
	{"lint || { echo no; exit 0; }; commit", false, true},
	{"(lint || exit 1); commit", false, false},
	{"x || exit 0; lint", false, false},
	{"f() { x || return 0; lint; }; f && commit", false, false},
	{"f() { lint; }; f && commit", true, true},
	{"if lint; then commit; fi", false, true},
	{"if lint; then x; else commit; fi", false, false},
	{"if ! lint; then exit 1; fi; commit", true, true},
	{"if x; then lint; fi && commit", false, false},
	{"for d in a b; do lint; done && commit", false, false},
	{"bash -c 'x; lint' && commit", true, true},
	{"bash -c 'lint; x' && commit", false, false},
	{"bash -ec 'lint; commit'", false, false},
	{"bash -c 'set -e; lint && x; commit'", false, false},
	{"bash -ec '{ lint; x; } && commit'", false, false},
	{"find db -exec lint {} ';' && commit", false, false},
	{"trap lint EXIT && commit", false, false},
}

// proofsOf returns the two answers of proofCases.
func proofsOf(found Analysis) (proven, needed bool) {
	for i, lint := range found.Commands {
		if lint.Words[0] != "lint" {
			continue
		}
		proven = proven || lint.Proven
		for _, c := range found.Commands {
			needed = needed || c.Words[0] == "commit" && c.Needs(i)
		}
	}
	return proven, needed
}

func TestWhatSuccessProves(t *testing.T) {
	root := tree(t)
	for _, tt := range proofCases {
		found, err := Analyze(tt.command, root)
		if proven, needed := proofsOf(found); proven != tt.proven || needed != tt.needed || err != nil {
			t.Errorf("%s: proven %v, needed %v, %v", tt.command, proven, needed, err)
		}
	}
}

func TestCommitsAndTheirDirectories(t *testing.T) {
	root := tree(t)
	for command, want := range map[string]string{
		"git commit -m x": ".",
		"cd db && git -c a=b -C old commit --amend": "db/old",
		"(cd db; git commit); git commit":           "db .",
		`cd "db/$X" && git commit`:                  "db?",
		"git commit --dry-run; git commit --help":   "",
		"git log --grep commit; echo git commit":    "",
	} {
		found, _ := Analyze(command, root)
		var got []string
		for _, c := range found.Commands {
			dir, _ := filepath.Rel(root, c.Dir)
			if c.DirUnknown {
				dir += "?"
			}
			if c.Commits {
				got = append(got, filepath.ToSlash(dir))
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q", command, got)
		}
	}
}

func TestChangesBelongToCommands(t *testing.T) {
	root := tree(t)
	found, _ := Analyze("echo a >> n; cat n; echo b >> n; make", root)
	var got []string
	for _, c := range found.Commands {
		got = append(got, fmt.Sprint(len(c.Changes), c.Opaque))
	}
	if want := "1 false, 0 false, 1 false, 0 true"; strings.Join(got, ", ") != want {
		t.Errorf("got %q", got)
	}
}

func TestByHandOrByProgram(t *testing.T) {
	root := tree(t)
	for byProgram, commands := range map[bool][]string{
		false: {
			"echo x > a.txt", `printf '%s\n' "x $X" >> a.txt`, "cat > a.txt <<E\nx\nE", "echo x | sudo tee a.txt",
			": > a.txt", "sed -i s/a/b/ a.txt", "perl -pi -e s/a/b/ a.txt", "yq -i .a=1 a.txt", "patch a.txt < n",
			`python3 -c "open('a.txt', 'w')"`, `node -e "fs.rmSync('a.txt')"`, "gen > a.txt; echo x >> a.txt",
			"sed s/a/b/ a.txt > t && mv t a.txt", "echo x > t; cp t a.txt", "find . -name a.txt | xargs sed -i 1d",
		},
		true: {
			"gen > a.txt", "gen | tee -a a.txt", `echo "$(gen)" > a.txt`, "gen | sed 1d > a.txt", "rm a.txt",
			"gen > t && mv t a.txt", "cp db/1.sql a.txt", "curl -o a.txt x", "touch a.txt", "git checkout v1 a.txt",
			"python3 gen.py > a.txt", "sed -i 1d n; gen > a.txt",
		},
	} {
		for _, command := range commands {
			found, _ := Analyze(command, root)
			changes := slices.DeleteFunc(found.Files, func(f hookio.Access) bool {
				return !f.Op.Changes() || filepath.Base(f.Path) != "a.txt"
			})
			if len(changes) != 1 || changes[0].ByProgram != byProgram {
				t.Errorf("%s: got %+v", command, changes)
			}
		}
	}
}

func TestAppendCommandsKeepsWhatEachNeeds(t *testing.T) {
	found, _ := Analyze("lint && commit", tree(t))
	both := AppendCommands(slices.Clone(found.Commands), found.Commands)
	if !both[1].Needs(0) || !both[3].Needs(2) || both[3].Needs(0) {
		t.Errorf("got %+v", both)
	}
}

func TestStaging(t *testing.T) {
	root := tree(t)
	for command, want := range map[string]string{
		"git add .env db/1.sql":            ".env db/1.sql",
		"git add .":                        ".env db/1.sql db/old/0.sql",
		"cd db && git add .":               "db/1.sql db/old/0.sql",
		"cd db && git add -A":              ".env db/1.sql db/old/0.sql",
		"git -C db add -f ../.env":         ".env force",
		"git add '*.sql'":                  "db/1.sql db/old/0.sql",
		"git add -A -- . ':!.env'":         "db/1.sql db/old/0.sql",
		"git add ':(exclude)db'":           ".env",
		"cd db; git add :/.env":            ".env",
		"git add d":                        "",
		"git add -u db/old":                "db/old/0.sql tracked",
		"git commit -am .env":              ".env db/1.sql db/old/0.sql tracked",
		"git commit -m x .env":             ".env tracked",
		`git add "$F" db/old/$G`:           "db/old/0.sql unknown",
		"git add -n .; git commit -m .env": "nothing",
	} {
		found, _ := Analyze(command, root)
		if got := describeStaging(root, found.Commands[len(found.Commands)-1].Stages); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func describeStaging(root string, s *Staging) string {
	if s == nil {
		return "nothing"
	}
	words := slices.DeleteFunc([]string{".env", "db/1.sql", "db/old/0.sql"}, func(file string) bool {
		return !s.Covers(filepath.Join(root, file))
	})
	for word, set := range map[string]bool{"tracked": s.TrackedOnly, "force": s.Force, "unknown": s.Unknown} {
		if set {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}
