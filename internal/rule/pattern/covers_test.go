package pattern

import "testing"

func TestCovers(t *testing.T) {
	for _, c := range []struct{ wide, narrow string }{
		{"git push", "git push -f"},
		{"git push -f|--force", "git push -f"},
		{"npm|npx", "npm"},
		{"yarn db:*", "yarn db:mig*"},
		{"npm", "npm !view"},
		{"npm !view", "npm !view|ls"},
		{"git commit", "HUSKY=0 git commit"},
		{"HUSKY=* git commit", "HUSKY=0 git commit"},
	} {
		wide, _ := Parse(c.wide)
		narrow, _ := Parse(c.narrow)
		if !wide.Covers(narrow) || !narrow.Covers(narrow) || narrow.Covers(wide) {
			t.Errorf("%q must cover %q, and not the other way round", c.wide, c.narrow)
		}
	}
	for _, c := range [][2]string{{"git push", "git stash push"}, {"npm view", "npm !view"}} {
		a, _ := Parse(c[0])
		b, _ := Parse(c[1])
		if a.Covers(b) || b.Covers(a) {
			t.Errorf("neither of %q covers the other", c)
		}
	}
}
