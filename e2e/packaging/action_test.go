//go:build e2e && unix

package packaging

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const runAction = `bash "$GITHUB_ACTION_PATH/packaging/action.sh"`

// onRunner returns the project with what GitHub's runner and action.yml put in the environment.
func (p *project) onRunner() *project {
	return p.with("GITHUB_ACTION_PATH="+checkout, "RUNNER_TEMP="+p.t.TempDir(), "RUNNER_TOOL_CACHE="+p.t.TempDir(),
		"INPUT_SINCE=", "INPUT_STRICT=false", "INPUT_PATHS=",
		"GITHUB_BASE_REF=", "GITHUB_REF=refs/heads/main", "EVENT_BASE=", "DEFAULT_BRANCH=main")
}

func TestActionInputs(t *testing.T) {
	p := newProject(t).onRunner()
	p.write("db/old name.sql", "drop table a;\n")
	p.commit()
	p.with("INPUT_STRICT=true").expect(runAction, 1, "::error file=db/old name.sql,line=1", "(db/old name.sql:1)")
	p.with("INPUT_SINCE=main").expect(runAction, 0)
	p.with("INPUT_PATHS=db/é.sql\r\n\ndb/old name.sql\n").expect(runAction, 1, "::error file=db/old name.sql")
	p.with("INPUT_PATHS=db/é.sql").expect(runAction, 0)
	p.with("INPUT_SINCE=$(echo main)").expect(runAction, 2, "$(echo main)")
	p.with("INPUT_STRICT=yes").expect(runAction, 2, `must be "true" or "false"`)
}

func TestActionFindsItsBase(t *testing.T) {
	p := newProject(t).onRunner().with("INPUT_SINCE=auto")
	// Each commit adds a forbidden line: one on main, and then two on a branch.
	var commits []string
	for _, name := range []string{"on-main", "first", "second"} {
		p.write("db/"+name+".sql", "drop table a;\n")
		p.commit()
		commits = append(commits, strings.TrimSpace(p.must("git", "rev-parse", "HEAD")))
	}
	p.must("git", "update-ref", "refs/remotes/origin/main", commits[0])
	const branch = "GITHUB_REF=refs/heads/work"
	newBranch, forced := "EVENT_BASE="+strings.Repeat("0", 40), "EVENT_BASE="+strings.Repeat("1", 40)
	wholeBranch, lastCommit := []string{"first.sql", "second.sql", "!on-main"}, []string{"second.sql", "!first.sql"}
	wholeProject := []string{"on-main.sql", "::notice::"}
	for name, c := range map[string]struct{ env, want []string }{
		"pull request":        {[]string{"GITHUB_BASE_REF=main", "EVENT_BASE=" + commits[1]}, wholeBranch},
		"merge queue or push": {[]string{branch, "EVENT_BASE=" + commits[1]}, lastCommit},
		"the older workflow":  {[]string{"INPUT_SINCE=origin/", "EVENT_BASE=" + commits[1]}, lastCommit},
		"new branch":          {[]string{branch, newBranch}, wholeBranch},
		"forced push":         {[]string{branch, forced}, wholeBranch},
		"forced push to main": {[]string{forced}, wholeProject},
		"schedule":            {nil, wholeProject},
	} {
		t.Log(name)
		p.with(c.env...).expect(runAction, 1, c.want...)
	}
	p.with("EVENT_BASE="+commits[1]).expect(`git clone -q --depth 1 "file://$PWD" shallow && cd shallow && `+runAction,
		2, "git fetch --unshallow")
}

// inlineSteps returns the scripts that stand in action.yml itself.
func inlineSteps(t *testing.T) (scripts []string) {
	text, err := os.ReadFile(filepath.Join(checkout, "action.yml"))
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range regexp.MustCompile(`run: \|\n((?: {8}.*\n)+)`).FindAllSubmatch(text, -1) {
		scripts = append(scripts, string(m[1]))
	}
	if len(scripts) != 2 {
		t.Fatalf("want the steps before and after setup-go, got %q", scripts)
	}
	return scripts
}

func TestActionLeavesTheJobsGoAlone(t *testing.T) {
	p, steps := newProject(t).onRunner(), inlineSteps(t)
	fakeGo := func(dir, version string) string {
		p.write(dir+"/go", "#!/bin/sh\necho go version go"+version+" linux/amd64\n")
		p.must("chmod", "+x", dir+"/go")
		return filepath.Join(p.dir, dir)
	}
	old := fakeGo("old", "1.20.14")
	p = p.with("PATH="+old+":/usr/bin:/bin", "RUNNER_TOOL_CACHE="+filepath.Join(p.dir, "tools"), "GOTOOLCHAIN=",
		"GITHUB_OUTPUT=output", "GITHUB_ENV=env", "GITHUB_PATH=path")
	runStep := func(p *project, script string) { p.must("bash", "-eo", "pipefail", "-c", script) }

	// The job's Go is too old, so setup-go is needed, and what that changes is put back.
	runStep(p, steps[0])
	p.expect("cat output; rm output", 0, "usable-go=\ngo="+old+"/go\ntoolchain=\n")
	runStep(p.with("GOTOOLCHAIN=local", "JOB_TOOLCHAIN=", "JOB_GO="+old+"/go"), steps[1])
	p.expect("cat env path", 0, "GOTOOLCHAIN=\n"+old+"\n")

	// With one in the runner's cache, setup-go is not needed.
	fakeGo("tools/go/1.22.1/x64/bin", "1.22.1")
	newest := fakeGo("tools/go/1.100.0/x64/bin", "1.100.0")
	runStep(p, steps[0])
	p.expect("cat output", 0, "usable-go="+newest+"/go\n")
}

func TestDocumentedWorkflowFitsTheAction(t *testing.T) {
	p := newProject(t)
	p.must("cp", filepath.Join(checkout, "action.yml"), ".")
	p.write(".github/workflows/rules.yml", strings.Replace(documented(t, "OWNER/"), "OWNER/aireadme@REF", "./", 1))
	p.expect("actionlint", 0)
}
