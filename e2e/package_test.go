//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"aireadme/e2e/internal/rig"
)

// A team adds a package to its project, with no Go and no network. A teammate's
// clone is told what to run, and holds a first write once that has run.
func TestPackages(t *testing.T) {
	t.Parallel()
	packages := t.TempDir()
	dist := exec.Command("go", "run", "./tools/dist", "-native", "-out", packages)
	dist.Dir = rig.Root()
	if out, err := dist.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	const pipInstall = "python3 -m venv --without-pip .venv && " +
		"python3 -m pip --python .venv/bin/python install -r requirements.txt"
	managers := []struct{ name, add, init, advice, install string }{
		{
			name: "npm",
			add: `echo {} > package.json && mkdir vendor && cp "$PACKAGES"/*_npm.tgz vendor && ` +
				"npm install -D ./vendor/aireadme_*_npm.tgz",
			init:    "npx aireadme init",
			advice:  "Run `npm install`",
			install: "npm install",
		},
		{
			name:    "pip",
			add:     "echo aireadme > requirements.txt && " + pipInstall,
			init:    ".venv/bin/aireadme init",
			advice:  "Run `pip install -r requirements.txt`",
			install: pipInstall,
		},
	}
	for _, host := range []*rig.Host{rig.Claude, rig.Cline} {
		for _, manager := range managers {
			t.Run(host.Name+"/"+manager.name, func(t *testing.T) {
				t.Parallel()
				files := migrations()
				files[".gitignore"], files["web/a.txt"] = "node_modules\n.venv\n", "a\n"
				p := rig.NewProject(t, host, files)
				p.NoBinary = true
				p.Env = []string{
					"PATH=" + withoutGo(t, p.Run("printenv", "PATH")), "PACKAGES=" + packages,
					"npm_config_offline=true", "npm_config_update_notifier=false",
					"PIP_NO_INDEX=1", "PIP_FIND_LINKS=" + packages,
				}
				p.Run("sh", "-c", "! command -v go && ! command -v aireadme && "+manager.add)
				p.Run("sh", "-c", manager.init+" --host "+host.Adapter)
				p.Run("sh", "-c", `git add -A && git commit -qm hooks && git clone -q . "../a clone" && rm -r "$PWD"`)
				p.Dir = p.Path("../a clone")

				if host == rig.Claude {
					expectOneNotice(t, p, manager.advice)
				}
				p.Run("sh", "-c", manager.install)
				expectHeldWrite(p, "")
				if host == rig.Claude {
					p.Run("sh", "-c", manager.init+" --host claude --local")
				}
				expectHeldWrite(p, "web")
			})
		}
	}
}

func expectOneNotice(t *testing.T, p *rig.Project, advice string) {
	t.Helper()
	c := p.Start(rig.Options{})
	c.Do(rig.Write("migration/unguarded.sql", "x"))
	c.End()
	c.Never("aireadme")
	p.Holds("migration/unguarded.sql", "x")
	notices := strings.Count(c.Output(), `"output":"{\"systemMessage\":\"aireadme is not installed`)
	if notices != 1 || !strings.Contains(c.Output(), advice) {
		t.Fatalf("want one notice that says %q:\n%s", advice, c.Output())
	}
}

// expectHeldWrite starts the host in a directory, and writes a file under the rule.
func expectHeldWrite(p *rig.Project, dir string) {
	path := "migration/from-" + dir + ".sql"
	c := p.Start(rig.Options{Dir: dir})
	c.Do(rig.Write(path, "new")).Has(migrationRule, "Held")
	p.Absent(path)
	c.End()
}

// withoutGo returns a PATH that finds all the same programs but go.
func withoutGo(t *testing.T, path string) string {
	t.Helper()
	dirs := filepath.SplitList(strings.TrimSpace(path))
	for i, dir := range dirs {
		if _, err := os.Stat(filepath.Join(dir, "go")); err != nil {
			continue
		}
		dirs[i] = t.TempDir()
		programs, _ := os.ReadDir(dir) // one that is then missing fails the test
		for _, program := range programs {
			if program.Name() == "go" {
				continue
			}
			link := filepath.Join(dirs[i], program.Name())
			if err := os.Symlink(filepath.Join(dir, program.Name()), link); err != nil {
				t.Fatal(err)
			}
		}
	}
	return strings.Join(dirs, string(filepath.ListSeparator))
}
