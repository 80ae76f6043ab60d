package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"aireadme/internal/command/check"
	"aireadme/internal/command/check/report"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/term"
	"aireadme/internal/walk"
)

func checkCommand() *cobra.Command {
	var options check.Options
	var format string
	var strict, preCommit bool
	formats := []string{"text", "json", "github", "sarif"}
	cmd := &cobra.Command{
		Use:   "check [PATH...]",
		Short: "Lint the rules and enforce them on the code",
		Long: `Lint the rule files and the configuration, and hold the code to "forbid". With
no PATH, the whole project is checked.

With --since, only what the working tree changed from the merge base counts:
added lines, protected files and stubs, judged by the base's rules as well. With
--staged, the same goes for what the next commit would change: use that in a
commit hook. What a merge brings does not count.

Exit 0: clean, or only warnings. 1: errors. 2: the check could not run.`,
		Example: `  aireadme check
  aireadme check src/order
  aireadme check --staged
  aireadme check --since origin/main --strict --format github`,
		RunE: inProject(func(in invocation) error {
			if !slices.Contains(formats, format) {
				return diag.WithHint(fmt.Errorf("there is no format %q", format),
					"use one of "+strings.Join(formats, ", "))
			}
			if options.Since == "" && in.has("since") {
				return diag.WithHint(errors.New("--since is empty"), "name a branch or commit, or leave the flag out")
			}
			result, err := runCheck(in, options, preCommit)
			if err == nil {
				err = printCheck(format, result, in.finder.Resolve(in.dir))
			}
			if err == nil && result.Fails(strict) {
				return exitCode(1)
			}
			return err
		}),
	}
	cmd.Flags().StringVar(&options.Since, "since", "", "judge only what changed since the merge base with `REF`")
	cmd.Flags().BoolVar(&options.Staged, "staged", false, "judge only what the next commit would change")
	cmd.Flags().BoolVar(&preCommit, "pre-commit", false, "judge what the pre-commit framework asks for")
	cmd.Flags().BoolVar(&strict, "strict", false, "exit 1 on warnings too")
	cmd.Flags().StringVar(&format, "format", "text", "text, json, github or sarif")
	completeFlag(cmd, "format", formats)
	return cmd
}

func runCheck(in invocation, options check.Options, preCommit bool) (check.Result, error) {
	// Nearly all that a scan allocates lives to the end, so collecting early is waste.
	debug.SetGCPercent(800)
	options.Hosts = costHosts()
	for _, path := range in.args {
		options.Paths = append(options.Paths, files.Abs(in.dir, path))
	}
	if preCommit {
		return check.RunForPreCommit(in.finder, in.project, options)
	}
	if options.Paths == nil {
		return check.Run(in.finder, in.project, options)
	}
	// The first path may lie in a worktree, or in a project somewhere else.
	dir := options.Paths[0]
	if !files.IsDir(dir) {
		dir = filepath.Dir(dir)
	}
	if in.finder.Project(dir) == nil {
		in.finder = walk.New(dir)
	}
	return check.Run(in.finder, in.finder.Project(dir), options)
}

func printCheck(format string, result check.Result, cwd string) error {
	switch format {
	case "json":
		return report.JSON(os.Stdout, result)
	case "github":
		return report.GitHub(os.Stdout, result)
	case "sarif":
		return report.SARIF(os.Stdout, result, versionString())
	}
	report.Text(term.New(os.Stdout), result, cwd)
	return nil
}
