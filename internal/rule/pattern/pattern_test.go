package pattern

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

func TestMatch(t *testing.T) {
	for _, tt := range []struct {
		name, pattern string
		command       []string
		want          bool
	}{
		{"in any order", "git push -f|--force", strings.Fields("git -C web push origin main -f"), true},
		{"the other alternative", "git push -f|--force", strings.Fields("git push --force"), true},
		{"whole words", "git push -f|--force", strings.Fields("git push --force-with-lease"), false},
		{"every word", "git push -f|--force", strings.Fields("git clean -f"), false},
		{"an option in a bundle", "git push -f|--force", strings.Fields("git push -quf origin"), true},
		{"a bundle without it", "git push -f|--force", strings.Fields("git push -qu --follow-tags"), false},
		{"a letter that takes a value elsewhere", "git restore -W", strings.Fields("git restore -SW a"), true},
		{"a value joined to its option", "git commit -n", strings.Fields("git commit -mnew -uno"), false},
		{"an option before such a value", "git commit -n -m", []string{"git", "commit", "-anmFix 2 bugs"}, true},
		{"a letter that takes a value elsewhere", "git push -f", strings.Fields("git push -uf"), true},
		{"a subcommand with a dash", "git commit", strings.Fields("git cat-file commit HEAD"), false},
		{"a bundle taken apart", "rm -rf", strings.Fields("/bin/rm -f x -vr"), true},
		{"half of a bundle", "rm -rf", strings.Fields("rm -r x"), false},
		{"a file named like a bundle", "rm -r", strings.Fields("rm -- -rf"), false},
		{"a program that does not bundle", "go test -v", strings.Fields("go test -cover"), false},
		{"only git has subcommands", "docker push", strings.Fields("docker image push app"), true},
		{"another subcommand", "git push", strings.Fields("git stash push -m x"), false},
		{"a subcommand as a value", "git commit|merge", strings.Fields("git log --grep commit"), false},
		{"a subcommand behind options", "git push", strings.Fields("git -P -C log --config-env a=B push"), true},
		{"a subcommand behind unknown text", "git push", strings.Fields("git \uFFFD push"), true},
		{"git within git", "git push -f", strings.Fields("git submodule foreach git push -f"), true},
		{"a word that is no subcommand", "git main", strings.Fields("git push origin main"), true},
		{"the program comes first", "git push", strings.Fields("echo git push"), false},
		{"the program is no argument", "git git", strings.Fields("git push"), false},
		{"either program", "npm|npx", strings.Fields("npx tsc"), true},
		{"the end of a name", "npm|npx", strings.Fields("pnpm install"), false},
		{"a program by its path", "git", []string{"/usr/bin/git"}, true},
		{"a program on Windows", "npm", []string{`C:\Program Files\nodejs\npm.CMD`}, true},
		{"a directory of that name", "npm", []string{"npm/cli"}, false},
		{"a script by its path", "./scripts/deploy.sh", []string{"/p/scripts/deploy.sh"}, true},
		{"a script elsewhere", "./scripts/deploy.sh", []string{"./myscripts/deploy.sh"}, false},
		{"a star in the program", "python*", []string{"/usr/bin/python3"}, true},
		{"a star does not reach into directories", "python*", []string{"/opt/python3/bin/ruff"}, false},
		{"any program", "* --no-verify", strings.Fields("git commit --no-verify"), true},
		{"a star crosses lines", "git *Co-Authored-By*", []string{"git", "a/b\n\nCo-Authored-By: x"}, true},
		{"quotes keep blanks", `git "*made with*"`, []string{"git", "it is made with x"}, true},
		{"quotes keep a bar", `grep 'a|b'`, []string{"grep", "a"}, false},
		{"commas are text", "cut -d, -f1,2", strings.Fields("cut -f1,2 -d,"), true},
		{"letter case", "git push", strings.Fields("git PUSH"), false},
		{"odd spacing", "\tgit \u00a0 push\r", strings.Fields("git push"), true},
		{"a missing word", "go test !-tags*", strings.Fields("go test ./..."), true},
		{"a word that must be missing", "go test !-tags*", strings.Fields("go test -tags=dep"), false},
		{"neither word", "npm !view|ls", strings.Fields("npm ls"), false},
		{"a missing word in a bundle", "git clean -f !-n", strings.Fields("git clean -fn"), false},
		{"a missing word is no subcommand", "git !push", strings.Fields("git log"), true},
		{"an unknown word may be that one", "go test !-tags*", strings.Fields("go test \uFFFD"), false},
		{"but not behind --", "git checkout !--ours", strings.Fields("git checkout -- \uFFFD"), true},
		{"quotes keep a !", "find '!'", strings.Fields("find . ! -name x"), true},
		{"a variable", "HUSKY=0 git commit", strings.Fields("A=1 HUSKY=0 git commit"), true},
		{"another value", "HUSKY=0 git commit", strings.Fields("HUSKY=1 git commit"), false},
		{"an argument is no variable", "HUSKY=0 git commit", strings.Fields("git commit -m HUSKY=0"), false},
		{"a missing variable", "!CI=* npm test", strings.Fields("A=1 npm test"), true},
		{"a variable that must be missing", "!CI=* npm test", strings.Fields("CI=1 npm test"), false},
		{"a prefix as in permissions", "npm install:*", strings.Fields("npm install x"), true},
		{"the same for the program", "npm:*", strings.Fields("npm ci"), true},
		{"no command", "git", nil, false},
	} {
		t.Run(tt.name, func(t *testing.T) {
			p, err := Parse(tt.pattern)
			if got := p.Match(tt.command, false); got != tt.want || err != nil {
				t.Errorf("got %v, %v", got, err)
			}
		})
	}
}

func TestMatchIgnoringCase(t *testing.T) {
	p, _ := Parse("Remove-Item -Recurse")
	if !p.Match(strings.Fields("remove-item x -RECURSE"), true) {
		t.Error("no match")
	}
}

func TestParseSaysWhatToWrite(t *testing.T) {
	for text, want := range map[string]string{
		" ":                      "is empty",
		"pnpm lint && pnpm test": "its own entry",
		"pnpm lint; pnpm test":   "its own entry",
		"curl | sh":              "without blanks",
		"git push -f|":           "empty word or alternative",
		"make >log":              "leave redirections out",
		"make 2>&1":              "leave redirections out",
		"git push <remote>":      "write * for any text",
		"^git push":              "regular expression",
		`git\s+push`:             "regular expression",
		"git push (-f|--force)":  "regular expression",
		"npm, npx":               "not split on commas",
		"CI=1":                   "has no program",
		"HUSKY=0|false git":      "repeat the name",
		"!npm":                   "start with the program",
		"npm !view|!ls":          "for neither",
		"npm ! view":             "opens no word",
		"`npm`":                  "bare command",
		"$ npm test":             "bare command",
		"Bash(npm install:*)":    "bare command",
		"WebFetch(domain:a.b)":   "names a tool",
		"mcp__github__*":         "names a tool",
		"--no-verify":            "with * for any",
		"git commit *don't*":     "not closed",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestStarsAgreeWithRegexp(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	random := func(letters string) string {
		text := make([]byte, r.IntN(7))
		for i := range text {
			text[i] = letters[r.IntN(len(letters))]
		}
		return string(text)
	}
	for range 3000 {
		alternative, text := random("ab*"), random("aab\n")
		want := regexp.MustCompile("(?s)^" + strings.ReplaceAll(alternative, "*", ".*") + "$").MatchString(text)
		if got := matchText(alternative, text); got != want {
			t.Fatalf("%q on %q: got %v", alternative, text, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`git push -f|--force "*a b*"`, "git push -f")
	f.Fuzz(func(t *testing.T, text, command string) {
		p, err := Parse(text)
		if p.Match(strings.Fields(command), true) && err != nil {
			t.Error("a pattern with an error matches")
		}
		if _, again := Parse(p.String()); err == nil && again != nil {
			t.Errorf("its own text does not parse: %v", again)
		}
	})
}
