package claude

import (
	"strings"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
)

// outcome tells how a command ended that Claude Code reports as a success. It does
// that also for one that still runs, and for exit code 1 of programs such as grep.
func (p *payload) outcome() hookio.Outcome {
	switch {
	case p.Tool == "Monitor" || p.Response.Get("backgroundTaskId").Str != "":
		return hookio.Unfinished
	case p.Response.Get("interrupted").Bool() || p.Response.Get("returnCodeInterpretation").Str != "":
		return hookio.Failed
	}
	return hookio.Passed
}

// endedJobs returns the commands whose end a message of the host's announces.
func endedJobs(message string) (jobs []hookio.Job) {
	for _, notification := range strings.Split(message, "<task-notification>")[1:] {
		field := func(name string) string {
			_, rest, _ := strings.Cut(notification, "<"+name+">")
			value, _, _ := strings.Cut(rest, "</"+name+">")
			return value
		}
		if field("status") == "" {
			continue // it only passes on some output
		}
		job := hookio.Job{ID: field("task-id"), Outcome: hookio.Failed}
		summary := strings.TrimSuffix(field("summary"), ")")
		if field("status") == "completed" && strings.HasSuffix(summary, "exit code 0") {
			job.Outcome = hookio.Passed
		}
		text, isWhole := wire.Tail(field("output-file"), shellOutputMax)
		job.Output = hookio.TextOf(text)
		job.Output.IsCut = text == "" && !isWhole // the file cannot be read
		jobs = append(jobs, job)
	}
	return jobs
}

func (p *payload) runningJobs() (jobs []hookio.Job) {
	for _, task := range p.Fields["background_tasks"].Array() {
		if task.Get("status").Str == "running" {
			kind := task.Get("type").Str
			isSubagent := kind == "subagent" || kind == "workflow"
			jobs = append(jobs, hookio.Job{ID: task.Get("id").Str, IsSubagent: isSubagent})
		}
	}
	return jobs
}
