package main

import (
	"time"

	"github.com/spf13/cobra"

	"aireadme/internal/config"
	"aireadme/internal/platform/term"
	"aireadme/internal/store/checkpoint"
	"aireadme/internal/walk"
)

func checkpointCommand() *cobra.Command {
	var drop bool
	cmd := &cobra.Command{
		Use:   "checkpoint",
		Short: "Print the saved state of the work here",
		Long: `Print what the latest conversations in this worktree did. With checkpoint = true
under [memory], the hook saves it at the end of each turn, and gives a short
form to each new conversation.`,
		Example: `  aireadme checkpoint           see where the work stands
  aireadme checkpoint --clear   start the next conversation without it`,
		Args: cobra.NoArgs,
		RunE: inProject(func(in invocation) error {
			if drop {
				return clearCheckpoint(in.out, in.project)
			}
			return printCheckpoint(in.out, in.project)
		}),
	}
	cmd.Flags().BoolVar(&drop, "clear", false, "drop it")
	return cmd
}

func printCheckpoint(out *term.Printer, p *walk.Project) error {
	saved, err := checkpoint.Load(p.Root)
	switch {
	case err != nil:
		return err
	case len(saved.Entries) > 0:
		out.Wrap("", saved.Full(time.Now()))
	case p.Config.Memory.Checkpoint:
		out.Wrap("", "There is no checkpoint here yet. One is saved at the end of each turn.")
	default:
		out.Wrap("", "There is no checkpoint here. "+
			"To keep one, set checkpoint = true under [memory] in "+config.Name+".")
	}
	return nil
}

func clearCheckpoint(out *term.Printer, p *walk.Project) error {
	had, err := checkpoint.Clear(p.Root)
	switch {
	case err != nil:
		return err
	case had:
		out.Wrap("", "The checkpoint is dropped.")
	default:
		out.Wrap("", "There is no checkpoint here.")
	}
	return nil
}
