package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"aireadme/internal/command/draft"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/walk/scan"
)

func draftCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "draft [PATH]",
		Short: "Print a prompt that has your agent turn instructions into checks",
		Long: `Print a prompt for your own coding agent. It has the agent write a check beside
each instruction that a machine can decide, as a warning, prove it with check
and try, and tell you which are fit to enforce. With PATH, it is about that
instruction file, or those in and below that directory.`,
		Example: `  claude "$(aireadme draft)"
  aireadme draft packages/api    one part of a large project`,
		Args: cobra.MaximumNArgs(1),
		RunE: inProject(func(in invocation) error {
			path := in.project.Root
			if len(in.args) > 0 {
				path = in.finder.Resolve(files.Abs(in.dir, in.args[0]))
			}
			if !files.Exists(path) || !files.Within(in.project.Root, path) {
				return diag.WithHint(fmt.Errorf("this project has no %s", in.project.Rel(path)),
					"name an instruction file or a directory")
			}
			in.out.Printf("%s", draft.Prompt(scan.Project(in.project), path))
			return nil
		}),
	}
}
