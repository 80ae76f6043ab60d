//go:build unix

package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var seedsFlag = flag.Int("seeds", 12, "how many seeded runs TestNobodysWorkIsLostOrBlamed makes")

// A day is one seeded run, in which a user, git and two conversations work in one repository.
// Every line that anybody writes is unique, and names its author. A line with BAD is
// forbidden, and the .sql files are protected.
type day struct {
	*workshop
	random *rand.Rand
	lines  int
	// usersLines has all that the user has saved.
	usersLines []string
	// toldFiles has the files of which a model or the user was told, since an agent last broke a rule there.
	toldFiles map[string]bool
	notices   string
}

var dayFiles = []string{"a.ts", "b.ts", "1.sql", "draft.ts"}

func TestNobodysWorkIsLostOrBlamed(t *testing.T) {
	for seed := range *seedsFlag {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			d := &day{random: rand.New(rand.NewPCG(uint64(seed), 21)), toldFiles: map[string]bool{}}
			d.workshop = newWorkshop(t, "forbid: BAD\n"+protectSQL, "pulled.ts", "", "pulled.sql", "")
			d.sh("git clone -q --template= . ../upstream && git remote add origin ../upstream && git fetch -q && " +
				"git branch -qu origin/main")
			agents := []*agent{d.agent("claude", "a"), d.agent([]string{"claude", "cline-classic"}[seed%2], "b")}
			for i := 0; i < 25 && !t.Failed(); i++ {
				d.act(agents[d.random.IntN(2)], agents[d.random.IntN(2)])
				d.checkNothingIsLost()
			}
		})
	}
}

// newLine returns a file and a line for it, which is forbidden one time in three.
func (d *day) newLine(author string) (file, line string) {
	d.lines++
	line = fmt.Sprintf("%s line %d %s", author, d.lines, []string{"BAD", "fine", "fine"}[d.random.IntN(3)])
	return dayFiles[d.random.IntN(len(dayFiles))], line
}

func (d *day) usersSave() string {
	file, line := d.newLine("user")
	d.usersLines = append(d.usersLines, line)
	return fmt.Sprintf("echo %s >> %s", line, file)
}

// agentsLine returns a file and a line that an agent is about to add to it.
func (d *day) agentsLine() (file, line string) {
	file, line = d.newLine("agent")
	if strings.HasSuffix(line, "BAD") || strings.HasSuffix(file, ".sql") {
		d.toldFiles[file] = d.toldFiles[file] && strings.HasSuffix(file, ".sql") && d.sh("git status -s "+file) != ""
	}
	return file, line
}

func (d *day) script() string {
	file, line := d.agentsLine()
	name := fmt.Sprintf("../script%d.sh", d.lines)
	d.put(name, fmt.Sprintf("echo %s >> %s\n", line, file))
	return "sh " + name
}

func (d *day) act(a, other *agent) {
	switch d.random.IntN(12) {
	case 0:
		d.user(d.usersSave())
	case 1:
		d.react(a, a.run("make test", d.usersSave()))
	case 2, 3:
		d.react(a, a.run(d.script()))
	case 4:
		file, line := d.agentsLine()
		d.react(a, a.write(file, d.text(file)+line+"\n"))
	case 5:
		file, line := d.agentsLine()
		d.react(a, a.run(fmt.Sprintf("echo %s | tr -d . >> %s", line, file)))
	case 6:
		if other != a {
			var inner response
			outer := a.call(func() error { inner = other.run(d.script()); return nil }, "shell", "make test")
			d.react(other, inner)
			d.react(a, outer)
		}
	case 7:
		d.lines++
		d.sh(
			fmt.Sprintf(
				"cd ../upstream && echo upstream BAD %d | tee -a pulled.ts >> pulled.sql && git commit -qam more",
				d.lines,
			),
		)
		o := a.run("git pull -q --rebase --autostash" + []string{"", " && make test"}[d.random.IntN(2)])
		d.must(!strings.Contains(o.context+o.notice, "pulled."), "what git brings is nobody's")
		d.react(a, o)
	case 8:
		if d.sh("git status -s -uno") != "" {
			d.react(a, a.run("git stash -q").and(a.run("git stash pop -q && make test")))
		}
	case 9:
		d.react(a, a.stop().and(a.prompt()))
	default:
		d.commit(a, []string{"git add -A && git commit -qm all", "git commit -qam all", "git commit -qm a a.ts",
			d.hiddenCommit()}[d.random.IntN(4)])
	}
}

func (d *day) hiddenCommit() string {
	d.put("../commit.sh", "git add -A && git commit -qm hidden\n")
	return "sh ../commit.sh"
}

var namedFile = regexp.MustCompile(`(?m)(?:^- |^aireadme: .*\(|goes for |, )(\S+\.(?:ts|sql))\b`)

func namesFile(text, file string) bool {
	return slices.ContainsFunc(namedFile.FindAllStringSubmatch(text, -1), func(m []string) bool { return m[1] == file })
}

// react does the worst that the words allow, half of the time: it throws each named file's
// changes away, whoever made them. The user may save once more before that.
func (d *day) react(a *agent, o response) {
	d.notices += o.notice + o.context
	for _, file := range dayFiles {
		d.toldFiles[file] = d.toldFiles[file] || strings.Contains(o.refusal+o.notice, file) ||
			namesFile(o.context, file)
	}
	if strings.Contains(o.refusal, "Refused") || strings.Contains(o.context, "the new commit holds") {
		return // nothing has landed, or nothing is asked but a new commit
	}
	for _, match := range namedFile.FindAllStringSubmatch(o.refusal+o.context, -1) {
		if d.random.IntN(2) == 0 {
			continue
		}
		if d.random.IntN(3) == 0 {
			d.user(d.usersSave())
		}
		line := "git checkout HEAD -- " + match[1]
		if d.sh("git ls-tree HEAD "+match[1]) == "" {
			line = "rm -f " + match[1]
		}
		undone := a.run(line)
		d.notices += undone.notice + undone.context
	}
}

// commit checks that a commit is stopped only for a breach, and lands with none that is an agent's and untold.
func (d *day) commit(a *agent, line string) {
	head := strings.TrimSpace(d.sh("git rev-parse HEAD"))
	o := a.run(line)
	if o.refused() {
		held := d.sh("cp .git/index ../index && export GIT_INDEX_FILE=$TMPDIR/index && " +
			strings.Replace(line, "git commit -q", "git -c core.hooksPath=/dev/null commit -q", 1) +
			" && git diff HEAD~ HEAD && git update-ref HEAD HEAD~")
		d.must(
			regexp.MustCompile(`(?m)^\+.*BAD|^--- a/1.sql`).MatchString(held),
			"a commit that is stopped holds a breach",
		)
	}
	d.react(a, o)
	for _, file := range dayFiles {
		breach := `(?m)^\+agent .*BAD`
		if strings.HasSuffix(file, ".sql") {
			breach = `(?m)^\+agent `
		}
		if regexp.MustCompile(breach).MatchString(d.sh("git diff " + head + " HEAD -- " + file)) {
			d.must(d.toldFiles[file], "the breach in "+file+" was told")
		}
	}
}

// checkNothingIsLost looks for each of the user's lines on the disk, in git, or in a copy that the user was told of.
func (d *day) checkNothingIsLost() {
	present := d.sh("cat *.ts *.sql; git log -p --all")
	d.usersLines = slices.DeleteFunc(d.usersLines, func(line string) bool {
		if strings.Contains(present, line+"\n") {
			return false
		}
		wasTold := func(path string) bool { return strings.Contains(d.notices, path) }
		d.must(slices.ContainsFunc(d.stateHolding(line+"\n"), wasTold), "the user knows where to find: "+line)
		return true
	})
}
