package followup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"aireadme/internal/config"
	"aireadme/internal/engine/hook"
	"aireadme/internal/engine/record"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/runner"
	"aireadme/internal/rule/glob"
	"aireadme/internal/store"
	"aireadme/internal/walk"
)

// runAfterWrite runs the commands that follow a write, and notes the files for
// those at the end of the turn.
func runAfterWrite(ctx *hook.Context, changed []hook.Touch, changes *record.Record, reply *hook.Reply) {
	var paths []string
	for _, touch := range changed {
		paths = append(paths, touch.Chain.Path)
	}
	slices.Sort(paths)
	for _, j := range jobsFor(ctx, config.WhenStop, paths, reply) {
		for _, path := range j.covered {
			ctx.Ledger().AwaitingStop.Add(path)
		}
	}
	if reply.Room() < 2*aroundOutput {
		return
	}
	jobs := jobsFor(ctx, config.WhenWrite, paths, reply)
	failures := runJobs(ctx, jobs, reply.Room(), reply)
	if len(jobs) > 0 {
		changes.Reformatted(paths)
	}
	if failures != "" {
		reply.Tell(hook.Speaker + " ran the checks that are configured for what you changed.\n\n" + failures)
	}
}

// runAtStop runs the commands of the turn's end, and returns what to tell the
// model if they fail and it is worth another try. Otherwise the user is told.
func runAtStop(ctx *hook.Context, room int, canRetry bool, reply *hook.Reply) string {
	paths := ctx.Ledger().AwaitingStop
	ctx.Ledger().AwaitingStop = nil
	jobs := jobsFor(ctx, config.WhenStop, paths, reply)
	failures := runJobs(ctx, jobs, room, reply)
	if failures == "" {
		return ""
	}
	if turn, failure := &ctx.Ledger().Turn, store.Digest(failures); canRetry && failure != turn.LastFailure {
		turn.LastFailure = failure
		ctx.Ledger().AwaitingStop = paths
		return hook.Speaker + " ran the checks that are configured for the end of a turn.\n\n" + failures +
			"\n\nNext: correct what your changes caused, or say why not. Then close with your full answer again."
	}
	for _, j := range jobs {
		if j.failed() {
			reply.Notify(fmt.Sprintf("the turn ends although `%s` still fails (%s).", j.name(), j.Failure))
		}
	}
	return ""
}

// covers leaves out secrets, which a linter would quote.
func covers(p *walk.Project, entry config.Run, rel string) bool {
	selected := len(entry.Paths) == 0 || glob.Set(entry.Paths).MatchFile(rel)
	return selected && !p.Config.IsSecret(rel) && !strings.HasPrefix(rel, ".git/")
}

// maxJobFiles is how many files one command is given.
const maxJobFiles = 500

// jobsFor returns the commands in force that cover any of some absolute paths. Each path is
// judged by its own project. A command that wants files is left out if all of its own are gone.
func jobsFor(ctx *hook.Context, when string, paths []string, reply *hook.Reply) (jobs []*job) {
	var projects []*walk.Project
	for _, path := range paths {
		if p := ctx.Finder().Project(path); p != nil && !slices.Contains(projects, p) {
			projects = append(projects, p)
		}
	}
	for _, p := range projects {
		for _, entry := range hook.TrustedExtras(p, reply).Run {
			j := newJob(p, entry, slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
				return entry.When != when || ctx.Finder().Project(path) != p || !covers(p, entry, p.Rel(path))
			}))
			if len(j.Files) > 0 || (len(j.covered) > 0 && !slices.Contains(entry.Command, runner.Placeholder)) {
				jobs = append(jobs, j)
			}
		}
	}
	return jobs
}

func newJob(p *walk.Project, entry config.Run, covered []string) *job {
	var existing []string
	for _, path := range covered {
		if rel := p.Rel(path); files.IsFile(path) && !slices.Contains(existing, rel) {
			existing = append(existing, rel)
		}
	}
	const maxSeconds = 1 << 20 // so that the product cannot overflow
	return &job{covered: covered, Job: runner.Job{
		Command: entry.Command,
		Dir:     p.Root,
		Files:   existing[max(0, len(existing)-maxJobFiles):],
		Timeout: cmp.Or(time.Duration(min(entry.Timeout, maxSeconds))*time.Second, runner.DefaultTimeout),
	}}
}
