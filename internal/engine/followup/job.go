package followup

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"aireadme/internal/engine/hook"
	"aireadme/internal/platform/runner"
	"aireadme/internal/platform/term"
	"aireadme/internal/store/checkpoint"
	"aireadme/internal/store/journal"
)

const (
	// outputMax bounds one command's output and reportMax all of an event's, in
	// bytes. aroundOutput is ample for the words around each.
	outputMax    = 3000
	reportMax    = 7000
	aroundOutput = 400
	// defaultPatience is how long hosts wait for a hook unless they say less,
	// and leeway is the part of that which commands must leave.
	defaultPatience = 10 * time.Minute
	leeway          = 3 * time.Second
)

// A job is one command to run, and afterwards how it ended.
type job struct {
	runner.Job
	runner.Result
	// notRun says why it could not be started.
	notRun error
	// covered has the absolute paths of the changed files that it is for, deleted ones included.
	covered []string
}

// runJobs runs the jobs in order, since one may format what the next checks. It
// returns their failures, in less than room.
func runJobs(ctx *hook.Context, jobs []*job, room int, reply *hook.Reply) string {
	if len(jobs) == 0 {
		return ""
	}
	room = min(room, reportMax) - aroundOutput
	deadline := ctx.Arrived().Add(cmp.Or(ctx.Host().Patience, defaultPatience) - leeway)
	var failures []string
	ctx.Unlocked(reply, func() {
		for _, j := range jobs {
			j.run(deadline, room)
			if j.failed() && len(j.report()) <= room {
				failures = append(failures, j.report())
				room -= len(j.report()) + len(hook.Paragraph)
			}
		}
	})
	for _, j := range jobs {
		recordJob(ctx, j, reply)
	}
	return strings.Join(failures, hook.Paragraph)
}

func (j *job) run(deadline time.Time, room int) {
	j.Timeout = min(j.Timeout, time.Until(deadline))
	j.OutputMax = max(min(outputMax, room-aroundOutput), 0)
	if j.Timeout <= 0 {
		j.notRun = errors.New("the commands before it took all the time that the host allows")
		return
	}
	j.Result, j.notRun = runner.Run(j.Job)
}

func recordJob(ctx *hook.Context, j *job, reply *hook.Reply) {
	if j.notRun != nil {
		reply.Notify(fmt.Sprintf("cannot run `%s`: %v. Install it, or correct its [[run]] entry.", j.name(), j.notRun))
		return
	}
	act := journal.Act{Verb: journal.Ran, Why: j.Command[0] + ": " + cmp.Or(j.Failure, "passed")}
	if len(j.Files) == 1 {
		act.File = j.Files[0]
	}
	reply.Log(act)
	if j.failed() {
		ctx.Ledger().Turn.MetFriction = true
	}
	if keepsCheckpoint(ctx, reply) {
		ctx.Ledger().Memory.AddCommand(checkpoint.BriefWords(j.Command, j.Dir), j.failed())
	}
}

func (j *job) failed() bool { return j.Failure != "" }

// name returns the command as the model could run it, if that is short.
func (j *job) name() string {
	const maxFileList, maxName = 100, 200
	fileList := strings.Join(j.Files, " ")
	if len(fileList) > maxFileList {
		fileList = fmt.Sprintf("(%d files)", len(j.Files))
	}
	return term.Shorten(strings.ReplaceAll(strings.Join(j.Command, " "), runner.Placeholder, fileList), maxName)
}

func (j *job) report() string {
	if j.Output == "" {
		return fmt.Sprintf("`%s` failed (%s), with no output.", j.name(), j.Failure)
	}
	return fmt.Sprintf("`%s` failed (%s):\n%s", j.name(), j.Failure, j.Output)
}
