package shell

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"aireadme/internal/hookio"
	"aireadme/internal/hookio/patch"
	"aireadme/internal/shell/core"
)

var accessCases = []struct{ name, command, want string }{
	{"cat", "cat a.txt - db/1.sql", "read a.txt; read db/1.sql"},
	{"an option's value", "head -n 5 a.txt; tail -5 db/1.sql", "read a.txt; read db/1.sql"},
	{"input", "psql < db/1.sql", "read db/1.sql"},
	{"counted input", "wc -l < .env", "list .env"},
	{"source", "set -a; . ./.env", "read .env"},
	{"substitution", `export $(cat .env | xargs); echo "$(<a.txt)"`, "read .env; read a.txt"},
	{"process substitution", "diff <(sort a.txt) db/1.sql", "read a.txt; read db/1.sql"},
	{"substitution in a here-document", "cat <<E\n$(cat .env)\nE", "read .env"},
	{"substitution in a test", `[[ -f a.txt && $(cat .env) == x ]]`, "read .env"},
	{"substitution in a default", `echo ${K:-$(cat .env)}`, "read .env"},
	{"a copy to the terminal", "cp .env /dev/stdout", "read .env"},
	{"yq", "yq . a.txt; yq -i .a=1 db/1.sql", "read a.txt; write db/1.sql"},
	{"xxd", "xxd -ps .env", "read .env"},
	{"jq", "jq --arg k .env .env a.txt", "read a.txt"},
	{"awk", "awk -F= '{print $2}' n=1 .env", "read .env"},
	{"sed", "sed -n 1,5p a.txt", "read a.txt"},
	{"perl -n", "perl -ne print .env", "read .env"},
	{"globs skip dot files", "cat *.txt *nv", "read a.txt; read b c.txt; search .{*nv}"},
	{"a glob for dot files", "cat .en?", "read .env"},
	{"an unknown directory", `cat "$DIR/.env"`, "search .{.env}"},
	{"an unknown file", `cat "$F"; rm "$F"; cp $A $B`, ""},

	{"grep's pattern", "grep .env a.txt", "search a.txt"},
	{"grep -e", "grep -A 3 -e x a.txt", "search a.txt"},
	{"grep --include", "grep -rn x --include=*.sql --include '*.md' db", "search db{*.sql}; search db{*.md}"},
	{"grep -q", "grep -q KEY .env", "list .env"},
	{"output that goes nowhere", "grep KEY .env >/dev/null; timeout 1 cat .env &>/dev/null", "list .env"},
	{"errors that go nowhere", "grep KEY .env 2>/dev/null; cat .env >/dev/null >&2", "search .env; read .env"},
	{"content that goes elsewhere", `x "$(cat .env)" >/dev/null; . a.txt >/dev/null`, "read .env; read a.txt"},
	{"rg", "rg -g '!*.md' -g '*.sql' -t go x", "search .{*.sql}"},
	{"rg in a pipeline", "ps | rg x", ""},
	{"ls and test", "ls -l db; test -f .env; [ -d app ]", "list db"},
	{"find and a read", "find db -name '*.sql' | xargs grep x", "list db; search db{*.sql}"},
	{"find and a read of any name", "find . -maxdepth 1 -type f ! -name '*.txt' -exec cat {} +", "list .; read .env"},
	{"find with a test of time", "find db -name '*.sql' -mtime +3 -delete", "list db; name db"},

	{"git show", "cd db && git show HEAD:.env HEAD~2:./1.sql", "read .env; read db/1.sql"},
	{"git diff", "git diff main -- db a.txt; git diff --stat .env", "search db; read a.txt; list .env"},
	{"git log", "git log --oneline -- .env; git log -p a.txt", "list .env; read a.txt"},
	{"git mv", "git -C db mv 1.sql old", "delete db/1.sql; write db/old/1.sql<db/1.sql"},
	{"git rm", "git rm -r db; git rm --cached .env", "delete db; list .env"},
	{"git checkout", "git checkout test-branch; git checkout -- a.txt; git checkout v1 db/1.sql",
		"name a.txt; write db/1.sql"},
	{"git rm with a wildcard", "git rm 'db/*.sql'", "delete db/1.sql; delete db/2.sql; delete db/old/0.sql"},
	{"git rm with magic", "cd test; git rm -r :/db ':(top,exclude)*.sql'", "delete db/notes.md"},
	{"git rm with a glob", "git rm ':(glob)db/*.sql' a.txt", "delete a.txt"},
	{"git checkout of a directory", "git checkout v1 -- db/old test", "write db/old/0.sql; write test/t.py"},
	{"git restore with a wildcard", "git restore -s v1 '*.md'; git restore db", "write db/notes.md; name db"},
	{"one side of every conflict", "git checkout --theirs db", "name db"},
	{"git diff from the top", "cd db; git diff -- :/.env ':!a.txt'", "read .env"},
	{"the committed content", "git show HEAD:a.txt > a.txt; cd db; git cat-file -p @:./1.sql | tee 1.sql",
		"read a.txt; name a.txt; read db/1.sql; name db/1.sql"},
	{"other content of git's", "git show v1:a.txt > a.txt; git show HEAD:a.txt > n; git show HEAD:m >> m",
		"read a.txt; write a.txt; write n; read m; write m"},
	{"git add", "git add db/1.sql && git push origin test", "name db/1.sql"},
	{"a commit message", `git commit -am "fix > db/x" -m db/1.sql`, ""},
	{"a commit message by here-document", "git commit -m \"$(cat <<'E'\nrm db/1.sql > x (it's\nE\n)\"", ""},

	{"echo", "echo db/1.sql .env '> x'", ""},
	{"a here-document's body", "cat <<E\nrm db/1.sql\nE", ""},
	{"descriptors and devices", "x 2>&1 >/dev/null >&2 2>&- 3>/dev/stderr", ""},
	{"a comparison", "[[ a > b ]]; (( a > 3 ))", ""},
	{"a function that is not called", "f() { rm a.txt; }", ""},
	{"command -v", "command -v rm a.txt; rm --help a.txt", ""},
	{"an unknown program", "lint --config=a.txt db/new.sql no/such word https://a/b", "name a.txt; name db/new.sql"},
	{"verbs", "npm test; go test ./db/...; pytest test/t.py::x", "name db; name test/t.py"},
	{"python -c", `python3 -c "print(f'{x}'); open('db/1.sql', 'w')"`, "write db/1.sql"},
	{"a script on standard input", "python3 - <<E\nopen(\"db/1.sql\")\nE", "read db/1.sql"},
	{"ruby", `ruby -e 'File.write("db/1.sql", 1)'`, "name db/1.sql"},
	{"an unknown name", `echo x > db/$(date +%s).sql; cp "$F" test/; rm "app/$A$B"`,
		"write db/*.sql; write test/*; delete app/*"},
	{"an unknown name, edited", `sed -i s/a/b/ db/$F; dos2unix test/$F`, "write db/*; write test/*"},
	{"a directory with an unknown name", `d=db/$(date +%s)_x; mkdir $d; echo > $d/up.sql`,
		"write db/*_x; write db/*_x/up.sql"},
	{"a name that starts with a number", `cd db; touch $(date +%F).sql $(printf %03d $N)_a.sql`,
		"write db/*.sql; write db/*_a.sql"},
	{"a name that may be absolute", `cd db; touch $F.sql $(x)/a.sql`, ""},
	{"globs that match nothing", "rm -f db/*.bak test/?.bak", "name db/*.bak; name test/*.bak"},
	{"find that finds nothing", `find db -name '*.bak' -exec mv {} test \;`, "list db; name db; name test/*.bak"},
	{"an unknown cd", `cd "$X" && rm a.txt; cd ..; rm a.txt`, ""},
	{"a cd that may not happen", "if x; then cd db; fi; rm 1.sql", ""},
	{"a cd into what a program may have made", "mk n; cd n; touch f", ""},
	{"a cd that the condition vouches for", "if cd db/new; then touch f; fi", "write db/new/f"},
	{"letters in an option's value", "curl -Ehost.pem x; wget -erobots=off -Umozilla x", ""},
	{"another work tree", "git --work-tree=test checkout v1 -- t.py; git checkout @ -- a.txt",
		"write test/t.py; name a.txt"},
	{"a variable that may change", "f=a.txt; x || f=b; rm $f", ""},
	{"a variable read from input", "f=a.txt; read f; rm $f", ""},

	{"wrappers", "sudo -u me env A=1 timeout -k 1 5 nice -n 2 /bin/rm a.txt", "delete a.txt"},
	{"launchers", "npx -y rimraf@5 db; mise exec -- rtk git rm a.txt; rtk read .env",
		"delete db; delete a.txt; read .env"},
	{"locks", "flock -w 5 x.lock rm a.txt; flock x.lock -c 'rm db/1.sql'", "delete a.txt; delete db/1.sql"},
	{"environments", "direnv exec db cat .env; op run -- rm a.txt; nix develop -c touch n; conda run -n x touch m",
		"read .env; delete a.txt; write n; write m"},
	{"BSD sed", "sed -i '' -e s/a/b/ a.txt", "write a.txt"},
	{"BSD sed with a backup", "sed -i .bak s/a/b/ a.txt", "write a.txt.bak<a.txt; write a.txt"},
	{"awk in place", "gawk -i inplace 1 a.txt", "write a.txt"},
	{"patch", "patch -d db -p1 <<E\n--- a/1.sql\n+++ b/1.sql\n@@ -1 +1 @@\n-a\n+b\nE\npatch a.txt < none",
		"write db/1.sql; read none; write a.txt"},
	{"modes", "chmod -x a.txt; chmod 644 db/1.sql; chown -R me test", "write a.txt; write db/1.sql; write test"},
	{"rsync", "rsync -a a.txt db; rsync -a db/ test/", "name a.txt; write db/a.txt<a.txt; name db; name test/db"},
	{"a patch as an argument", "apply_patch '*** Begin Patch\n*** Delete File: a.txt\n*** End Patch'", "delete a.txt"},
	{"trap", "trap 'rm a.txt' EXIT", "delete a.txt"},
	{"curl", "curl -sSo db/3.sql https://example.com/db/1.sql", "write db/3.sql"},
	{"a copy of a copy", "cp .env x; mv x y", "name .env; write x<.env; delete x; write y<.env"},
	{"apply_patch", "cd db && apply_patch <<'E'\n*** Begin Patch\n*** Update File: 1.sql\n*** Move to: 3.sql\n" +
		"*** Delete File: 2.sql\n*** End Patch\nE",
		"delete db/1.sql; write db/3.sql<db/1.sql; delete db/2.sql"},
	{"the top of the repository", `cd db; touch "$(git rev-parse --show-toplevel)/n"`, "write n"},
	{"zsh", "for f in db/*.sql(N); do echo ${(U)f}; done; echo x >| n", "write n"},
	{"CRLF", "cd db\r\nrm 1.sql\r\n", "delete db/1.sql"},
}

func TestAccesses(t *testing.T) {
	root := tree(t)
	for _, tt := range accessCases {
		t.Run(tt.name, func(t *testing.T) {
			got, err := Analyze(tt.command, root)
			if s := describe(root, got.Files); s != tt.want || err != nil {
				t.Errorf("%s\ngot  %s (%v)\nwant %s", tt.command, s, err, tt.want)
			}
		})
	}
}

func TestGlobWithTooManyMatchesIsStillAChange(t *testing.T) {
	root := tree(t)
	for i := range core.MaxWords {
		if err := os.WriteFile(filepath.Join(root, "db", fmt.Sprint("n", i, ".sql")), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	got, err := Analyze("cd db; cat *.sql; rm *.sql", root)
	if s := describe(root, got.Files); s != "search db{*.sql}; delete db/*.sql" || err != nil {
		t.Errorf("got %.99s, %v", s, err)
	}
}

func TestFindPastItsLimit(t *testing.T) {
	root := tree(t)
	bulk := filepath.Join(root, "app", "node_modules")
	if err := os.Mkdir(bulk, 0o755); err != nil {
		t.Fatal(err)
	}
	for i := range 10000 {
		if err := os.WriteFile(filepath.Join(bulk, fmt.Sprint(i)), nil, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for tests, opaque := range map[string]bool{"": true, "-name node_modules -prune -o": false} {
		got, err := Analyze("find . "+tests+" -name 0.sql -exec sed -i s/a/b/ {} +", root)
		if s := describe(root, got.Files); s != "list .; write db/old/0.sql" || got.Opaque != opaque || err != nil {
			t.Errorf("%s: got %.99s, opaque %v, %v", tests, s, got.Opaque, err)
		}
	}
}

// Where the whole result cannot be known, the text that goes in still is.
func TestPartlyKnownContent(t *testing.T) {
	root := tree(t)
	for _, tt := range []struct{ name, command string }{
		{"a variable in a here-document", "cat > a.txt <<E\ndrop table $T;\nE"},
		{"beside unknown output", "{ date; echo drop table; } >> a.txt"},
		{"after an unknown write", "gen > a.txt; echo drop table >> a.txt"},
		{"before an unknown edit", "echo drop table > a.txt; dos2unix a.txt"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			got, _ := Analyze(tt.command, root)
			f := got.Files[len(got.Files)-1]
			result, exact := patch.Apply("", f.Edits)
			if exact || !strings.Contains(result, "drop table") || !core.IsKnown(result) {
				t.Errorf("got %q, exact %v", result, exact)
			}
		})
	}
}

func TestRuns(t *testing.T) {
	root := tree(t)
	for _, tt := range []struct{ name, command, runs string }{
		{"one program", "cat 'a b'", `[["cat" "a b"]]`},
		{"a redirection", "cat a 2>&1", `[["cat" "a"]]`},
		{"a pipeline", "a | b $X", `[["a"] ["b" "�"]]`},
		{"a module", "python -m pytest -x", `[["pytest" "-x"]]`},
		{"wrappers", "A=1 sudo env B=2 ./x y", `[["./x" "y"]]`},
		{"bash -c", "bash -lc 'x; y'", `[["bash" "-lc" "x; y"] ["x"] ["y"]]`},
		{"a file's content stays out", `x "$(cat .env)"`, `[["cat" ".env"] ["x" "�"]]`},
	} {
		t.Run(tt.name, func(t *testing.T) {
			got, _ := Analyze(tt.command, root)
			var words [][]string
			for _, c := range got.Commands {
				if !c.Wraps {
					words = append(words, c.Words)
				}
			}
			if runs := fmt.Sprintf("%q", words); runs != tt.runs {
				t.Errorf("got %s", runs)
			}
		})
	}
}

func TestLimits(t *testing.T) {
	root := tree(t)
	loop := "for i in " + strings.Repeat("{a,b,c}", 6) + "; do "
	nest := func(open, end string, n int) string {
		return strings.Repeat(open, n) + "touch n" + strings.Repeat(end, n)
	}
	for _, tt := range []struct {
		name, command string
		err           error
		want          string
	}{
		{"a 1 MB here-document", "cat > n <<E\n" + strings.Repeat("some text (\n", 1<<20/12) + "E", nil, "write n"},
		{"a long list", strings.Repeat("true && ", 5000) + "touch n", nil, "write n"},
		{"deep enough", nest("( ", " )", core.MaxDepth-5), nil, "write n"},
		{"deep substitutions", nest(`: "$( `, ` )"`, core.MaxDepth-5), nil, "write n"},
		{"too large", strings.Repeat("x", core.MaxBytes+1), core.ErrTooLarge, ""},
		{"a 3 MB here-document", "cat > n <<'E'\n" + strings.Repeat("$some text(\n", 3<<20/12) + "E", nil, "write n"},
		{"a 1 MB here-document that expands", "cat > n <<E\n" + strings.Repeat("$some text(\n", 1_000_000/12) + "E",
			nil, "write n"},
		{"too much code", "touch n" + strings.Repeat(" ", core.MaxCode), core.ErrTooLarge, ""},
		{"too many commands", strings.Repeat(":;", core.MaxCode/2), core.ErrTooLarge, ""},
		{"loops that multiply", nest(loop, "; done", 4), core.ErrTooLarge, "write n"},
		{"a variable that doubles", "x=xx" + strings.Repeat("; x=$x$x", 99), core.ErrTooLarge, ""},
		{"loops that run no program", strings.Repeat(loop+">/dev/null; done; ", 99),
			core.ErrTooLarge, ""},
		{"too many arguments", "rm" + strings.Repeat(" a", core.MaxCommands), core.ErrTooLarge, ""},
		{"too deep", nest("( ", " )", core.MaxDepth+1), core.ErrTooDeep, ""},
		{"deep enough to overflow a stack", strings.Repeat("$(", core.MaxCode/2), core.ErrTooDeep, ""},
		{"deep arithmetic", "echo $((" + strings.Repeat("(", core.MaxCode/2), core.ErrTooDeep, ""},
		{"an eval of itself", `x='eval $x'; eval $x`, core.ErrTooDeep, ""},
		{"a function that calls itself", "f() { f | f; touch n; }; f", nil, "write n"},
		{"braces that multiply", "touch " + strings.Repeat("{a,b}", 99), nil, ""},
		{"the lines above a fault", "touch n\nif (", ErrSyntax, "write n"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			got, err := Analyze(tt.command, root)
			if s := describe(root, got.Files); !errors.Is(err, tt.err) || s != tt.want {
				t.Errorf("got %.99q, %v", s, err)
			}
		})
	}
}

func FuzzAnalyze(f *testing.F) {
	for _, tt := range accessCases {
		f.Add(tt.command)
	}
	for _, tt := range changeCases {
		f.Add(tt.command)
	}
	for _, tt := range scriptCases {
		f.Add(tt.command)
	}
	root := tree(f)
	f.Fuzz(func(t *testing.T, command string) {
		got, _ := Analyze(command, root)
		for _, file := range got.Files {
			isClean := filepath.IsAbs(file.Path) && filepath.Clean(file.Path) == file.Path
			if !isClean || !core.IsKnown(file.Path+file.From+file.Glob) || file.Op == hookio.None {
				t.Errorf("bad access %+v", file)
			}
			patch.Apply("", file.Edits)
		}
		if once, ok := Bash.Rewrite(command, "cat", "cat -v"); ok {
			if twice, again := Bash.Rewrite(once, "cat", "cat -v"); again || !Bash.Valid(once) {
				t.Errorf("rewritten to %q, then to %q", once, twice)
			}
		}
		if _, err := os.Stat(filepath.Join(root, "a.txt")); err != nil {
			t.Fatal("the analysis changed the disk")
		}
	})
}
