package sed

import (
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
)

const sample = "a+b (one) aa\nfoo/bar two.two\r\n\n  Three {3}\t|x\nlast a*"

func compareWithSed(t *testing.T, source, flags, input string) {
	t.Helper()
	script := Parse(source, strings.Contains(flags, "E"))
	if !script.Simple {
		t.Fatalf("%q is not taken for simple", source)
	}
	sed := exec.Command("sed", "-"+flags+"e", source)
	sed.Stdin = strings.NewReader(input)
	want, err := sed.Output()
	if got := script.Run(input); err != nil || got != string(want) {
		t.Errorf("sed -%se %q (%v)\ngot  %q\nwant %q", flags, source, err, got, want)
	}
}

func TestAgreesWithSed(t *testing.T) {
	for _, tt := range []struct{ name, flags, script string }{
		{"plain operators", "", `s/a+b (one)/[&]/; s/{3}/\&/; s/|x/y/`},
		{"basic operators", "", `s/\(a\)\+\|o\{2\}/<\1>/g`},
		{"extended operators", "E", `s/(a|aa)$/\1!/; s/\(one\)/1/`},
		{"delimiters", "", `s|foo/bar|a\|b|; s/a\/b/c/; s#two#/#`},
		{"anchors as text", "", `s/a^/x/; s/$a/x/; s/^*/x/; s/a\*$/y/`},
		{"brackets", "", `s/[[:space:]]\+/_/g; s/[]+.\t]/-/g; s/[^a-z_]/?/`},
		{"empty matches", "", `s/a*/-/g`},
		{"case and words", "", `s/\bthree\b/3\n\t/I`},
		{"addresses", "", `2d; /Three/s/^/#/; $ d`},
		{"one-line text", "", "1i top\n$a   end\\nmore"},
		{"text on its own lines", "", "/one/a\\\n  x\\\n  y"},
		{"text that keeps its blanks", "", `2i\  x`},
	} {
		t.Run(tt.name, func(t *testing.T) { compareWithSed(t, tt.script, tt.flags, sample) })
	}
}

func TestRandomScriptsAgreeWithSed(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	for range 300 {
		var script []string
		for range 1 + r.IntN(3) {
			address := pick("", "", "1", "$", "/a/", "/^$/", "4", "/two/")
			verb := pick("d", "a new", "i new", "s/a/b/", "s/[a-o]/&&/g", "s/.$//", `s/\(.\) /\1/g`)
			script = append(script, address+verb)
		}
		compareWithSed(t, strings.Join(script, "\n"), "", sample+pick("", "\n"))
	}
}

func TestUnsupported(t *testing.T) {
	for _, source := range []string{`s/\(a\)\1/b/`, `s/a/\U&/`, "s/a/b/w f", "y/a/b/", "/a/{d}", "0,/a/d", "1~2d",
		"1,+2d", "s//b/", "s/a/b", "N", "2,3d", "/a/!d", "2p", "s/a/b/2", "3c x", `s/[\.]/x/`, `s/[[:space:]\.]/x/`} {
		if Parse(source, false).Simple {
			t.Errorf("%q is taken for simple", source)
		}
	}
}

func TestWhichScriptsMayWriteFiles(t *testing.T) {
	for source, writes := range map[string]bool{
		"2,4s/a/new/": false, "/a/,/we/!{n;s/a/new/2p}": false, "2,$c new": false, "10,20p": false, "/we/,$p": false,
		"y/aiw/cew/": false, ":again;N;$!bagain": false, "1,2w file": true, "s/a//gw file": true, "s/a//e": true,
	} {
		if got := Parse(source, false).MayWriteFiles; got != writes {
			t.Errorf("%q: may write files is %v", source, got)
		}
	}
}
