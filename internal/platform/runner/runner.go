// Package runner runs a configured command on some files: with no shell, for a
// bounded time, and keeping a bounded part of what it prints.
package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

// Placeholder is the argument that stands for the files, one argument each.
const Placeholder = "{files}"

// DefaultTimeout applies where the configuration names none.
const DefaultTimeout = 60 * time.Second

// outputGrace is how long a finished command's children may keep its output open.
const outputGrace = 500 * time.Millisecond

// A Job is a command and the files to run it on.
type Job struct {
	Command []string
	Dir     string
	Files   []string // relative to Dir
	Timeout time.Duration
	// OutputMax bounds Result.Output, in bytes.
	OutputMax int
}

// A Result is what came of a job. The zero Result is a success.
type Result struct {
	// Failure says how it ended, as in "exit status 1". After its timeout it is ended, with all that it has started.
	Failure string
	// Output is the start and the end of stdout and stderr together.
	Output string
}

// Run runs the job, in several parts if the files do not fit one command line.
// It returns an error if the command cannot be started.
func Run(job Job) (Result, error) {
	// A host that gives up on the hook must not leave the command behind.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, job.Timeout)
	defer cancel()

	output := &excerpt{limit: job.OutputMax}
	var result Result
	for _, argv := range commandLines(job.Command, job.Files, lineMax) {
		err := execute(ctx, argv, job.Dir, output)
		_, exited := errors.AsType[*exec.ExitError](err)
		switch {
		case err == nil || errors.Is(err, exec.ErrWaitDelay):
		case ctx.Err() != nil:
			status := fmt.Sprintf("no result after %g s", job.Timeout.Round(time.Second).Seconds())
			return Result{status, output.String()}, nil
		case !exited:
			return Result{}, err
		default:
			result = Result{err.Error(), output.String()}
		}
	}
	return result, nil
}

func execute(ctx context.Context, argv []string, dir string, output *excerpt) error {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = dir, output, output, outputGrace
	cmd.Env = append(cmd.Environ(), "NO_COLOR=1")
	if err := confine(cmd); err != nil {
		return err
	}
	return cmd.Run()
}

// commandLines puts the files in the command, about limit bytes of them at a
// time. Each starts with "./", so that no name can be read as an option.
func commandLines(command, files []string, limit int) (lines [][]string) {
	if !slices.Contains(command[1:], Placeholder) {
		return [][]string{command}
	}
	for len(files) > 0 {
		var batch []string
		for size := 0; len(files) > 0 && size < limit; files = files[1:] {
			batch = append(batch, filepath.FromSlash("./"+files[0]))
			size += len(files[0]) + len(`"./" `)
		}
		line := []string{command[0]}
		for _, word := range command[1:] {
			if word == Placeholder {
				line = append(line, batch...)
			} else {
				line = append(line, word)
			}
		}
		lines = append(lines, line)
	}
	return lines
}
