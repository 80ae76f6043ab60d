package e2e

import (
	"fmt"

	"aireadme/e2e/internal/rig"
)

const complaint = "sloppy line in src/a.txt"

// tooling returns a project with a linter, a rewrite, and a trace of what ran.
func tooling(when string) rig.Files {
	return rig.Files{
		".aireadme.toml": fmt.Sprintf(`
[[rewrite]]
from = "sh old.sh"
to = "sh new.sh"

[[run]]
when = %q
paths = "*.txt"
command = ["sh", "lint.sh", "{files}"]
`, when),
		"src/present.md": "present\n",
		"old.sh":         "echo \"$@\" >old.ran\n",
		"new.sh":         "echo \"$@\" >new.ran\n",
		"lint.sh":        "touch lint.ran\nif grep -q messy \"$@\"; then echo \"sloppy line in ${1#./}\"; exit 1; fi\n",
	}
}

func trusted(p *play, files rig.Files) *rig.Conversation {
	p.Helper()
	p.setUp(files)
	p.Aireadme("trust", "--yes")
	return p.Start(rig.Options{})
}

func rewrite(p *play) {
	c := trusted(p, tooling("write"))
	c.Do(rig.Shell("true && sh old.sh 'sh old.sh'")).Has("aireadme", "sh new.sh")
	if p.is(advice) {
		p.Absent("new.ran")
		c.Do(rig.Shell("true && sh new.sh 'sh old.sh'"))
	}
	p.Holds("new.ran", "sh old.sh")
	// Only a host that cannot refuse runs the old command.
	if p.host != rig.ClassicCline {
		p.Absent("old.ran")
	}
	c.End()
}

func runOnWrite(p *play) {
	c := trusted(p, tooling("write"))
	c.Do(rig.Write("src/a.txt", "messy\n")).Has(complaint)
	c.Do(rig.Edit("src/a.txt", "messy", "tidy")).Lacks("aireadme", complaint)
	p.Holds("src/a.txt", "tidy")
	c.End()
}

func runOnStop(p *play) {
	c := trusted(p, tooling("stop"))
	c.Do(rig.Write("src/a.txt", "messy\n")).Lacks(complaint)
	p.Absent("lint.ran")
	r := c.Answer("The file is written, and that is all.")
	if p.is(nextTurn) || p.is(notInRun) {
		if r != nil {
			p.Fatal("the turn goes on")
		}
		r = c.Turn("Go on.")
	}
	if r == nil {
		p.Fatal("the turn ended with the linter failing")
	}
	r.Has(complaint)
	c.Do(rig.Edit("src/a.txt", "messy", "tidy"))
	c.End()

	if p.is(yoloOnly) {
		c = p.Start(rig.Options{Args: []string{"--act"}})
		c.Do(rig.Edit("src/a.txt", "tidy", "messy"))
		c.End()
		c.Never(complaint)
	}
	if p.is(notInRun) {
		c = p.Start(rig.Options{Served: true})
		c.Do(rig.Edit("src/a.txt", "tidy", "messy"))
		c.Answer("The file is changed, and that is all.").Has(complaint)
		c.Kill()
	}
}

func untrusted(p *play) {
	files := tooling("write")
	files["src"+hard] = ruleFor("the sources")
	c := p.begin(files)
	c.Do(rig.Read("src/present.md")).Has(ruleFor("the sources")) // so the hook does run
	c.Do(rig.Write("src/a.txt", "messy\n")).Lacks(complaint)
	p.Holds("src/a.txt", "messy")
	c.Do(rig.Shell("sh old.sh as-typed"))
	p.Holds("old.ran", "as-typed")
	c.End()
	p.Absent("lint.ran", "new.ran")
}
