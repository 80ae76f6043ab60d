package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"aireadme/internal/command/learn"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
)

func learnCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "learn PATH TEXT",
		Short: "Add a lesson to the soft rule file in PATH's directory",
		Long: `Add one lesson to the soft rule file in PATH's own directory, creating the file
if need be. A lesson that a rule for PATH already holds is skipped.`,
		Example: `  aireadme learn db/schema.sql 'Run make generate after changing the schema.'`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) < 2 {
				return diag.WithHint(errors.New("learn needs a path and a text"),
					`write: aireadme learn PATH 'the lesson'`)
			}
			return nil
		},
		RunE: inProject(func(in invocation) error {
			if len(in.args) == 2 && (in.args[1] == "--help" || in.args[1] == "-h") {
				return in.cmd.Help()
			}
			result, err := learn.Add(in.dir, files.Abs(in.dir, in.args[0]), strings.Join(in.args[1:], " "))
			if err != nil {
				return err
			}
			for _, sentence := range result.Sentences(in.args[0]) {
				in.out.Wrap("", sentence)
			}
			return nil
		}),
	}
	cmd.Flags().SetInterspersed(false) // a lesson may start with "--force"
	return cmd
}
