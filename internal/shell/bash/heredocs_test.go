package bash

import (
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/syntax"
)

func TestCuttingHeredocsChangesNoResult(t *testing.T) {
	for _, tt := range []struct {
		name, command string
		cut           int
	}{
		{"quoted", "cat > n <<'E'\n@$x `y` \\\nE\nrm a", 1},
		{"unquoted", "cat <<E | tee n\n@E", 1},
		{"two commands", "cat <<\"A\">n\n@A\ncat << B >m\nshort <<C\nB\ncat <<C\n@C\n", 2},
		{"in a substitution", "git commit -m \"$(cat <<'E'\n@E\n)\"", 1},
		{"after a here-string and a shift", "cat <<<E\necho $((1<<2))\ncat <<E\n@ E\nEE\nE", 1},
		{"above a syntax error", "cat <<E\n@E\nif (", 1},
		{"with an expansion", "cat <<E\n@$(rm a)\nE", 0},
		{"with tabs stripped", "cat <<-E\n@\tE\nrm a\nE", 0},
		{"with CRLF", "cat <<E\n@E\r\nrm a\nE", 0},
		{"unclosed", "cat <<E\n@", 0},
		{"in a comment", "# <<E\n@E", 0},
		{"in a string", "echo 'a <<E\n@E\n'", 0},
		{"after a continued line", "cat <<'E' \\\n> n\n@E", 0},
		{"the closing word is the placeholder", "cat <<x\n@x", 0},
	} {
		t.Run(tt.name, func(t *testing.T) {
			src := strings.ReplaceAll(tt.command, "@", strings.Repeat("touch é\n", minCutHeredoc/8))
			want, wantErr := parse(src)
			got, err := parseFast(src)
			if !slices.Equal(literals(got), literals(want)) || (err == nil) != (wantErr == nil) {
				t.Errorf("got %.40q, %v\nwant %.40q, %v", literals(got), err, literals(want), wantErr)
			}
			rest, bodies := cutHeredocs(src)
			if stmts, _ := parse(rest); !restoreHeredocs(stmts, bodies) {
				bodies = nil
			}
			if len(bodies) != tt.cut {
				t.Errorf("%d bodies were cut, want %d", len(bodies), tt.cut)
			}
		})
	}
}

func literals(stmts []*syntax.Stmt) (all []string) {
	for _, s := range stmts {
		walk(s, func(n syntax.Node) bool {
			if lit, ok := n.(*syntax.Lit); ok {
				all = append(all, lit.Value)
			}
			return true
		})
	}
	return all
}
