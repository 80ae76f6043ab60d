package glob

import "testing"

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		name    string
		set     Set
		yes, no []string
	}{
		{"no slash matches at any depth", Set{"*.sql"}, []string{"a.sql", "x/y/.b.sql"}, []string{"a.sqlx", "a.sql/b"}},
		{"a slash pins", Set{"src/*.go"}, []string{"src/a.go"}, []string{"x/src/a.go", "src/x/a.go"}},
		{"a leading slash or dot pins", Set{"/*.go", "./*.ts"}, []string{"a.go", "a.ts"}, []string{"x/a.go", "x/a.ts"}},
		{"a name covers its directory", Set{"gen", "docs/api/"},
			[]string{"gen", "x/gen/a", "docs/api/a/b"}, []string{"general", "x/docs/api/a"}},
		{"braces", Set{"*.{ts,tsx}"}, []string{"a.tsx"}, []string{"a.js"}},
		{"leaving out, in any order", Set{"!gen/**", "*.ts"}, []string{"a.ts", "x/gen/a.ts"}, []string{"gen/a.ts"}},
		{"only leaving out", Set{"!*.md"}, []string{"a.go"}, []string{"x/a.md"}},
		{"Windows separators", Set{`src\**\*.cs`}, []string{"src/a/b.cs"}, []string{"b.cs"}},
		{"escaped brackets", Set{`app/\[id\]/*`}, []string{"app/[id]/page.tsx"}, []string{"app/i/page.tsx"}},
		{"brackets in a name", Set{"[id]/*.[jt]s"}, []string{"[id]/a.ts", "i/a.js"}, []string{"id/a.ts", "[id]/a.cs"}},
		{"a directory in brackets", Set{"app/[team-id]"}, []string{"app/[team-id]/a/b"}, []string{"app/[id]/a"}},
		{"double brackets", Set{"{a,b}/[[...slug]]/*"}, []string{"b/[[...slug]]/page.tsx"}, []string{"b/[slug]/x"}},
		{"a directory itself", Set{"src/**"}, []string{"src", "src/a"}, []string{"x/src"}},
		{"pinned", Set{"*.py", "./a/**", "!b.py"}.Pinned(), []string{"a.py", "a/b.py"}, []string{"x/a.py", "b.py"}},
		{"empty", nil, nil, []string{"a"}},
		{"malformed", Set{"[a"}, nil, []string{"a", "[a"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			for want, paths := range map[bool][]string{true: c.yes, false: c.no} {
				for _, path := range paths {
					if c.set.Match(path) != want {
						t.Errorf("%q on %q: want %t", c.set, path, want)
					}
				}
			}
		})
	}
}

func TestAGlobForDirectoriesMatchesNoFileBesideThem(t *testing.T) {
	packages := Set{"packages/*/"}
	if packages.MatchFile("packages/README.md") || (Set{"*/"}).MatchFile("a.go") || !(Set{"!*/"}).MatchFile("a.go") {
		t.Error("a file is taken for a directory")
	}
	if !packages.MatchFile("packages/a/b") || !packages.MatchFile("packages/a/b/c") || !packages.Match("packages/a") {
		t.Error("a directory, or a file in one, is missed")
	}
}
