//go:build e2e && unix

package packaging

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// documented returns the YAML example in docs/ci.md that holds a text.
func documented(t *testing.T, text string) string {
	t.Helper()
	page, err := os.ReadFile(filepath.Join(checkout, "docs", "ci.md"))
	example := regexp.MustCompile("```yaml\n([^`]*" + regexp.QuoteMeta(text) + "[^`]*)```").FindSubmatch(page)
	if example == nil {
		t.Fatalf("docs/ci.md has no example with %s: %v", text, err)
	}
	return string(example[1])
}

// expect runs a shell command, and checks its status and that it prints each
// text, or does not if the text starts with "!".
func (p *project) expect(command string, status int, texts ...string) {
	p.t.Helper()
	out, got := p.run(nil, "sh", "-c", command)
	ok := got == status
	for _, text := range texts {
		text, unwanted := strings.CutPrefix(text, "!")
		ok = ok && strings.Contains(out, text) != unwanted
	}
	if !ok {
		p.t.Errorf("%s: want exit %d and %q, got exit %d:\n%s", command, status, texts, got, out)
	}
}

func TestPreCommit(t *testing.T) {
	p, aireadme := newProject(t), source(t)
	revision := strings.TrimSpace(p.must("git", "-C", aireadme, "rev-parse", "HEAD"))
	config := strings.NewReplacer("URL-OR-PATH-OF-AIREADME", aireadme, "REF", revision).Replace(documented(t, "repos:"))
	p.write(".pre-commit-config.yaml", config)
	p.write("db/_ai_readme_hard.md", "---\nforbid: '(?i)drop table'\nprotect: '*.sql'\n---\n"+rule+"\n")
	p.write("db/old.txt", "drop table old\n")
	p.commit()
	p.must("pre-commit", "install", "-t", "pre-commit", "-t", "pre-merge-commit", "-t", "pre-push")
	p.must("git", "clone", "-q", "--bare", ".", ".git/remote")

	// A commit is judged by what it changes, be that only a deletion.
	p.expect("git switch -qc work && echo more >> db/old.txt && git commit -qam old", 0)
	p.expect("git rm -q db/é.sql && git commit -qm delete", 1, "[protected-file]")
	p.expect("git reset -q --hard && echo 'DROP TABLE a;' > db/2.sql && git add -A && echo clean > db/2.sql", 0)
	p.expect("git commit -qm staged", 1, "db/2.sql:1")
	p.expect("pre-commit run", 1, "db/2.sql:1", "!old.txt")

	// CI finds what was committed past the hook, also with the arguments that were once documented.
	p.expect("git commit -qm past --no-verify && git reset -q --hard && echo 'drop table' > db/untracked.txt", 0)
	for _, args := range []string{"        args: [--since, HEAD]\n", ""} {
		p.write(".git/config.yaml", config+args)
		const run = "pre-commit run -c .git/config.yaml "
		p.expect(run+"--from-ref main --to-ref HEAD", 1, "db/2.sql:1", "!old.txt", "!untracked")
		p.expect(run+"--all-files", 1, "db/2.sql:1", "db/old.txt:1", "!untracked")
	}
	p.expect("rm db/untracked.txt && git push -q .git/remote work:main", 1, "db/2.sql:1", "!old.txt")

	// The user's own exclusions hold.
	p.write(".git/config.yaml", config+"        exclude: 2.sql\n")
	p.expect("pre-commit run -c .git/config.yaml --from-ref main --to-ref HEAD", 0)

	// A merge brings main's change to a protected file.
	p.expect("git switch -q main && echo 2 >> db/é.sql && git commit -qam main --no-verify && git switch -q work", 0)
	p.expect("git merge --no-edit main", 0, "Passed")
	p.expect("git reset -q --hard HEAD~ && git merge -q --no-commit main && git commit -qm merge", 0, "Passed")
}
