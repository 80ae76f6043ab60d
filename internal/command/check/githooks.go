package check

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"aireadme/internal/platform/files"
	"aireadme/internal/platform/git"
	"aireadme/internal/rule/keys"
	"aireadme/internal/shell"
	"aireadme/internal/shell/tasks"
)

// stepsOfGitHooks reports the steps that git's own hook runs anyway. The agent would be
// stopped for each of them, only to run it twice.
func (l *ruleLinter) stepsOfGitHooks() {
	hooks := map[*keys.Key]string{&keys.BeforeCommit: "pre-commit", &keys.BeforePush: "pre-push"}
	for _, v := range l.rule.Enforced {
		if hooks[v.Key] == "" {
			continue
		}
		repo, isRepo := git.Around(l.project.Root)
		if !isRepo {
			return
		}
		text, _ := files.Read(hookScript(repo, hooks[v.Key]), 1<<20)
		script, _ := shell.Analyze(text, repo.Root)
		task := tasks.New(v.Pattern, l.rule.Dir)
		// A command in a branch may not run.
		runsStep := func(c shell.Command) bool { return !c.Output.MayBeMissing && task.IsRunBy(c) }
		if slices.ContainsFunc(script.Commands, runsStep) {
			message := fmt.Sprintf("%s has %s, but git's %s hook runs that anyway", v.Key.Name, v.Text, hooks[v.Key])
			l.warnAt(v.Line, IdleValue, message, "the step can go from the rule, if everyone has that hook")
		}
	}
}

// hookScript returns the file with the commands of one of git's hooks, or "" if git runs none.
func hookScript(repo git.Repo, name string) string {
	dir := repo.HooksDir()
	info, err := os.Stat(filepath.Join(dir, name))
	switch {
	case err != nil || (info.Mode()&0o100 == 0 && runtime.GOOS != "windows"):
		return ""
	case filepath.Base(dir) == "_": // husky's hooks run the script of the same name above them
		return filepath.Join(filepath.Dir(dir), name)
	}
	return filepath.Join(dir, name)
}
