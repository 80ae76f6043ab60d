package copilot

import (
	"strings"

	"aireadme/internal/hookio"
)

// jobOf reads a command's name and how it ended from the last line of its result, such as
// "<shellId: 0 completed with exit code 1>". Any exit code is a "success" to Copilot.
func jobOf(output hookio.Text) hookio.Job {
	result := strings.TrimSpace(output.String())
	last := result[strings.LastIndexByte(result, '\n')+1:]
	_, rest, _ := strings.Cut(strings.TrimSuffix(last, ">"), "shellId: ")
	id, _, _ := strings.Cut(rest, " ")
	return hookio.Job{ID: id, Outcome: outcome(last), Output: output}
}

// endedJobs returns the command whose output the model has read, if that has ended.
func endedJobs(output hookio.Text) []hookio.Job {
	if job := jobOf(output); job.Outcome == hookio.Passed || job.Outcome == hookio.Failed {
		return []hookio.Job{job}
	}
	return nil
}

func outcome(last string) hookio.Outcome {
	switch {
	case !strings.HasPrefix(last, "<"):
		return hookio.Untold
	case strings.HasSuffix(last, " exit code 0>"):
		return hookio.Passed
	case strings.Contains(last, " exit code "):
		return hookio.Failed
	case strings.Contains(last, "running") || strings.Contains(last, "background"):
		return hookio.Unfinished
	}
	return hookio.Untold
}
