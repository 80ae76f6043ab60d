package e2e

import (
	"fmt"
	"strings"

	"aireadme/e2e/internal/rig"
)

var migrationRule = ruleFor("the migrations")

func migrations() rig.Files {
	return rig.Files{"migration" + hard: migrationRule, "migration/001.sql": "create table a;\n"}
}

func hold(p *play) {
	files := migrations()
	files["core"+hard], files["core/money.txt"] = ruleFor("the core"), "cents\n"
	c := p.begin(files)
	c.Last.Lacks(migrationRule)
	p.firstWrite(c, "migration/002.sql", migrationRule).Has("aireadme", "migration"+hard).Lacks(ruleFor("the core"))
	c.Do(rig.Read("migration/001.sql")).Lacks("aireadme").Count(migrationRule, 1)

	edit := rig.Edit("core/money.txt", "cents", "euros")
	c.Do(edit).Has(ruleFor("the core"))
	if !p.is(afterWrite) {
		p.Holds("core/money.txt", "cents")
		c.Do(edit).Lacks("aireadme")
	}
	p.Holds("core/money.txt", "euros")
	c.End()
}

func siblings(p *play) {
	c := p.begin(migrations())
	paths := []string{"migration/002.sql", "migration/003.sql", "migration/004.sql"}
	var writes []rig.Call
	for _, path := range paths {
		writes = append(writes, rig.Write(path, "new\n"))
	}
	c.Do(writes...).Count(migrationRule, 1)
	if !p.is(afterWrite) {
		p.Absent(paths...)
		c.Do(writes...).Count(migrationRule, 1)
	}
	for _, path := range paths {
		p.Holds(path, "new")
	}
	c.End()
}

func fiveHolds(p *play) {
	dirs := []string{"one", "two", "three", "four", "five"}
	files := rig.Files{}
	for _, dir := range dirs {
		files[dir+hard] = ruleFor(dir)
	}
	c := p.begin(files)
	var writes []rig.Call
	for _, dir := range dirs {
		write := rig.Write(dir+"/a.txt", "new\n")
		c.Do(write).Has(ruleFor(dir))
		p.Absent(dir + "/a.txt")
		writes = append(writes, write)
	}
	c.Do(writes...)
	for _, dir := range dirs {
		p.Holds(dir+"/a.txt", "new")
	}
	c.End()
}

func patch(p *play) {
	files := migrations()
	files["core"+hard], files["core/money.txt"] = ruleFor("the core"), "cents\n"
	p.setUp(files)
	c := p.Start(rig.Options{Patches: true})
	both := rig.Patch("*** Add File: migration/002.sql\n+new\n*** Update File: core/money.txt\n@@\n-cents\n+euros")
	c.Do(both).Has(migrationRule, ruleFor("the core"))
	if !p.is(afterWrite) {
		p.Absent("migration/002.sql")
		p.Holds("core/money.txt", "cents")
		c.Do(both).Count(migrationRule, 1)
	}
	p.Holds("migration/002.sql", "new")
	p.Holds("core/money.txt", "euros")
	c.End()
}

func shell(p *play) {
	// Each command gets a directory whose rule the model has not seen.
	files := rig.Files{"listed/present.txt": "", "edited/001.sql": "old\n"}
	for _, dir := range []string{"committed", "listed", "created", "edited"} {
		files[dir+hard] = ruleFor(dir)
	}
	c := p.begin(files)
	c.Do(rig.Shell(`git commit --allow-empty -m "fix > committed/x"`)).Lacks(ruleFor("committed"))
	if subject := p.Project.Run("git", "log", "-1", "--format=%s"); subject != "fix > committed/x\n" {
		p.Fatalf("the commit was not made; the last one is %q", subject)
	}
	c.Do(rig.Shell("ls listed")).Has("present.txt")

	create := rig.Shell("cat > created/002.sql <<EOF\nnew\nEOF")
	c.Do(create).Has(ruleFor("created"))
	if !p.is(afterWrite) {
		p.Absent("created/002.sql")
		c.Do(create).Count(ruleFor("created"), 1)
	}
	p.Holds("created/002.sql", "new")

	edit := rig.Shell("cd edited && sed -i.bak s/old/new/ 001.sql")
	c.Do(edit).Has(ruleFor("edited"))
	if !p.is(afterWrite) {
		p.Holds("edited/001.sql", "old")
		c.Do(edit).Count(ruleFor("edited"), 1)
	}
	p.Holds("edited/001.sql", "new")
	c.End()
}

func largeChain(p *play) {
	files, dir := rig.Files{}, "."
	var rules []string
	for depth, size := range []int{4_000, 9_000, 12_000} {
		dir += fmt.Sprintf("/level%d", depth)
		rules = append(rules, prose(dir, size))
		files[dir+hard] = rules[depth]
	}
	c := p.begin(files)
	if p.is(severalHolds) {
		write := rig.Write(dir+"/a.txt", "new\n")
		const mostHolds = 4
		for range mostHolds {
			hold := c.Do(write)
			p.Absent(dir + "/a.txt")
			if !strings.Contains(hold.New, "more follow") {
				break
			}
		}
		for line := range strings.Lines(strings.Join(rules, "")) {
			if !strings.Contains(c.Last.All, line) {
				p.Fatalf("the holds have not brought %q", line)
			}
		}
		c.Do(write)
		p.Holds(dir+"/a.txt", "new")
		c.End()
		return
	}
	r := p.firstWrite(c, dir+"/a.txt", rules...)
	p.inOrder(r, rules[2], rules[1], rules[0])
	c.End()
}
