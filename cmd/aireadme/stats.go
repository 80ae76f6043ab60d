package main

import (
	"time"

	"github.com/spf13/cobra"

	"aireadme/internal/command/stats"
	"aireadme/internal/platform/term"
)

func statsCommand() *cobra.Command {
	var age string
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Say what each rule cost and did, over all worktrees",
		Long: `Add up the log, rule by rule: deliveries, tokens, holds, retries that differed
from the held call, refusals, and obligations met and let go. Then list the
rules that never came up, and the busy directories that have none.`,
		Example: `  aireadme stats               all that the log still holds
  aireadme stats --since 7d    the last week`,
		Args: cobra.NoArgs,
		RunE: inProject(func(in invocation) error {
			since, err := stats.ParseSince(age, time.Now())
			if err != nil {
				return err
			}
			logged, err := stats.FromLogs(in.finder, in.project, since)
			if err != nil {
				return err
			}
			return in.report(logged, func() { printStats(reportPrinter(in.out), logged) })
		}),
	}
	addReportFlags(cmd, &age)
	return cmd
}

func printStats(out *term.Printer, logged stats.Logged) {
	if logged.Totals.Conversations == 0 {
		out.Wrap("", "The log has no call of the hook in this project for that time.")
		out.Wrap("hint: ", `run "aireadme doctor" to see whether it is registered, `+
			`or "aireadme replay" to try the rules on past conversations`)
		return
	}
	where := ""
	if logged.Worktrees > 1 {
		where = " in " + term.Count(logged.Worktrees, "worktree")
	}
	stats.Print(out, logged.Report, where, stats.Happened)
	from := logged.CompleteFrom
	if !from.IsZero() {
		out.Printf("\n")
		out.Hang("", "", term.Yellow, "The log is complete only from "+from.Format(stats.DayAndTime)+
			`. "aireadme replay" reaches back as far as the transcripts do.`)
	}
}
