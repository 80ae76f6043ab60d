package main

import (
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"aireadme/internal/command/replay"
	"aireadme/internal/command/stats"
	"aireadme/internal/hookio"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/term"
)

func replayCommand() *cobra.Command {
	var age, host string
	_, names := historians("")
	cmd := &cobra.Command{
		Use:   "replay [FILE...]",
		Short: "Try today's rules on your past conversations",
		Long: `Play past conversations through today's rules, and report as stats does what
the hook would have done. It finds this project's conversations by itself, or
takes transcripts and folders of them. It runs none of their commands, changes
nothing, and prints no file's content.`,
		Example: `  aireadme replay                            all of this project's
  aireadme replay --host codex --since 7d    those of one host, for a week`,
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
		RunE: inProject(func(in invocation) error {
			since, err := stats.ParseSince(age, time.Now())
			if err != nil {
				return err
			}
			options := replay.Options{Paths: in.args, Since: since}
			if options.Hosts, _ = historians(host); options.Hosts == nil {
				return diag.WithHint(fmt.Errorf("replay cannot read the transcripts of %q", host),
					"it reads those of "+strings.Join(names, ", "))
			}
			result, err := runReplay(in, options)
			if err != nil {
				return err
			}
			return in.report(result, func() { printReplay(reportPrinter(in.out), result, options) })
		}),
	}
	addReportFlags(cmd, &age)
	cmd.Flags().StringVar(&host, "host", "", "read only this `HOST`: "+strings.Join(names, ", "))
	completeFlag(cmd, "host", names)
	return cmd
}

// historians returns the hosts whose transcripts can be read, or the one of that name.
func historians(name string) (found []replay.Host, names []string) {
	for _, h := range hosts() {
		historian, ok := h.adapter.(hookio.TranscriptReader)
		if ok && (name == "" || name == h.name) {
			found, names = append(found, replay.Host{Name: h.name, TranscriptReader: historian}), append(names, h.name)
		}
	}
	return found, names
}

func runReplay(in invocation, options replay.Options) (replay.Result, error) {
	debug.SetMemoryLimit(historyMemory)
	showProgress("Looking for conversations")
	defer showProgress("")
	shown := int64(-1)
	options.Progress = func(read, total int64) {
		if percent := min(100*read/max(total, 1), 100); percent != shown {
			shown = percent
			showProgress(fmt.Sprintf("Replaying %s MB: %d%%", term.Number(int(total>>20+1)), percent))
		}
	}
	return replay.Run(in.finder, in.project, options)
}

func printReplay(out *term.Printer, result replay.Result, options replay.Options) {
	if result.Totals.Conversations == 0 {
		out.Wrap("", "Found no conversation in this project for that time.")
		out.Wrap("hint: ", "name a transcript, if it is not in "+strings.Join(replay.Archives(options.Hosts), " or "))
	} else {
		where := " with " + term.Count(result.Calls, "call") + " under today's rules"
		stats.Print(out, result.Report, where, stats.WouldHave)
	}
	printUnjudged(out, result.Unjudged)
}

func printUnjudged(out *term.Printer, u replay.Unjudged) {
	var gaps notJudged
	gaps.add(u.Opaque, "call", " of a script or program, whose changes only the hook can see")
	gaps.add(u.Guessed, "call", " on a file whose earlier content is not known, so that the verdict is a guess")
	gaps.add(u.Retries, "held call", ", taken to come again unchanged")
	gaps.add(u.RuleEdits, "edit", " to a rule or the configuration")
	gaps.add(u.Incomplete, "script", " with commands or patches that the transcript does not spell out")
	gaps.add(u.Unanswered, "call", " without a result")
	gaps.add(u.Elsewhere, "conversation", " from another directory, taken for this project's")
	gaps.add(u.DamagedLines, "damaged line", "")
	gaps.add(u.LongLines, "line", fmt.Sprintf(" of over %d MB", replay.MaxLine>>20))
	for _, path := range u.Files {
		gaps = append(gaps, path+" cannot be read as a conversation")
	}
	gaps.print(out)
}
