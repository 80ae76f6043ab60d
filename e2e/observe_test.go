package e2e

import "aireadme/e2e/internal/rig"

func script(p *play) {
	files := migrations()
	files["migration"+hard] = "---\nprotect: \"*.sql\"\n---\n" + migrationRule
	files["fix.sh"] = "echo 'create table b;' >> migration/001.sql\n"
	c := p.begin(files)
	c.Do(rig.Shell("sh fix.sh")).Has(migrationRule, "migration/001.sql", "put it right").Lacks("Undo")
	if p.is(undo) {
		c.End()
		return
	}
	const commit = "git -c user.name=agent -c user.email=agent@example.com commit -qam fix; echo ran > commit.ran"
	c.Do(rig.Shell(commit)).Has("Commit stopped")
	p.Absent("commit.ran")
	c.Do(rig.Shell("echo 'create table a;' > migration/001.sql")).Lacks("Refused", "Undo")
	c.End()
}
