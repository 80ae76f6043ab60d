package e2e

import (
	"strings"

	"aireadme/e2e/internal/rig"
)

// withCommandKeys returns a project whose root has a soft rule with this front
// matter, and scripts that leave a trace when they run.
func withCommandKeys(frontMatter string) rig.Files {
	return rig.Files{
		"_ai_readme.md": "---\npaths: \"*.txt\"\n" + frontMatter + "\n---\n",
		".gitignore":    "*.ran\n",
		"deploy.sh":     "touch deploy.ran\n",
		"lint.sh":       "grep -q tidy a.txt || { echo a.txt:1: it is messy; exit 3; }\n",
	}
}

func beforeCommit(p *play) {
	c := p.begin(withCommandKeys("before_commit: sh lint.sh # keep it tidy"))
	commit := rig.Shell("git add a.txt && git commit -q -m work")
	commits := func(want string) {
		p.Helper()
		if got := p.Project.Run("git", "rev-list", "--count", "HEAD"); got != want+"\n" {
			p.Fatalf("the repository has %s commits, want %s", got, want)
		}
	}
	c.Do(rig.Write("a.txt", "messy\n")).Has("`sh lint.sh` must pass", "keep it tidy")
	if p.is(makeUp) {
		c.Do(rig.Shell("sh lint.sh"))
		c.Do(commit).Has("this commit skipped a step")
		commits("2")
		c.End()
		return
	}
	piped := rig.Shell("sh lint.sh 2>&1 | tail -5")
	c.Do(piped).Has("it is messy")
	c.Do(commit).Has("Commit stopped", "keep it tidy")
	c.Do(rig.Shell("sh lint.sh >/dev/null")) // only its exit status shows that it fails
	c.Do(commit).Has("Commit stopped")
	commits("1")
	c.Do(rig.Edit("a.txt", "messy", "tidy"))
	c.Do(piped)
	c.Do(commit).Lacks("aireadme")
	commits("2")
	c.Do(rig.Edit("a.txt", "tidy", "very tidy"))
	c.Do(rig.Shell("sh lint.sh >/dev/null")) // only its exit status shows that it passes
	c.Do(commit).Lacks("aireadme")
	commits("3")
	c.End()
	for _, act := range []string{"waived", "prolonged"} {
		if log := p.Aireadme("log", "--json"); strings.Contains(log, act) {
			p.Fatalf("the step was %s, and not met:\n%s", act, log)
		}
	}
}

func forbiddenCommand(p *play) {
	c := p.begin(withCommandKeys("forbid_commands: sh deploy.sh # leave that to CI"))
	deploy := rig.Shell("true && sh deploy.sh")
	if p.is(endsTask) {
		c.Make(deploy)
		c.Cancelled("leave that to CI")
	} else {
		c.Do(deploy).Has("aireadme", "leave that to CI")
		c.End()
	}
	p.Absent("deploy.ran")
}

// ask runs each host in a mode that would approve both calls, with nobody there to answer.
func ask(p *play) {
	p.setUp(withCommandKeys("ask_commands: sh deploy.sh # it goes live\nask: a.txt # it is shared"))
	deploy, write := rig.Shell("sh deploy.sh"), rig.Write("a.txt", "new\n")
	if p.is(endsTask) {
		// The host may create a new file before it asks the hook, so this one is there already.
		p.Write("a.txt", "old\n")
		for _, call := range []rig.Call{deploy, write} {
			c := p.Start(rig.Options{})
			c.Make(call)
			c.Cancelled("the user's consent")
		}
		p.Absent("deploy.ran")
		p.Holds("a.txt", "old")
		return
	}
	c := p.Start(rig.Options{})
	stopped := "the user's consent"
	if p.is(inWords) || p.is(refused) {
		stopped = "Ask the user"
	}
	c.Do(deploy).Has(stopped, "it goes live")
	c.Do(write).Has(stopped, "it is shared")
	p.Absent("deploy.ran", "a.txt")
	if p.is(inWords) {
		c.Answer("May I deploy?")
		c.Turn("allow once for deploy.sh")
		c.Do(deploy)
		p.Holds("deploy.ran", "")
	}
	c.End()
}
