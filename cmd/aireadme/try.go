package main

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"aireadme/internal/command/stats"
	"aireadme/internal/command/try"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/term"
	"aireadme/internal/store/journal"
)

func tryCommand() *cobra.Command {
	var options try.Options
	var line string
	cmd := &cobra.Command{
		Use:   "try [RULE_FILE...]",
		Short: "Try today's rules on the last commits, or on one command",
		Long: `Judge each of the last commits against its parent, by today's rules, and say for
each value how many of them break it. A merge counts as all that it brings.
With --command, say what the hook would do with that command here, and why.
Nothing is run or changed, and the exit code is 0 whatever is found.`,
		Example: `  aireadme try                               all rules, on 200 commits
  aireadme try AGENTS.md --commits 500       the rules of one file
  aireadme try --command 'git push --force'`,
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
		RunE: inProject(func(in invocation) error {
			switch {
			case !in.has("command"):
				return tryCommits(in, options)
			case strings.TrimSpace(line) == "" || len(in.args) > 0:
				return diag.WithHint(errors.New("--command takes one command line, and no rule file"),
					"put the whole line in quotes")
			}
			if err := in.notBoth("command", "commits", "try each in a run of its own"); err != nil {
				return err
			}
			answer := try.Command(in.dir, line, costHosts())
			return in.report(answer, func() { printAnswer(in.out, answer) })
		}),
	}
	cmd.Flags().IntVar(&options.Commits, "commits", 200, "judge the last `N` commits")
	cmd.Flags().StringVar(&line, "command", "", "judge this `LINE` of shell, and no commit")
	cmd.Flags().Bool("json", false, "print JSON, with up to 100 hits for each value")
	return cmd
}

func tryCommits(in invocation, options try.Options) error {
	if options.Commits < 1 {
		return diag.WithHint(fmt.Errorf("--commits is %d", options.Commits), "give a number from 1 up")
	}
	for _, path := range in.args {
		options.Paths = append(options.Paths, files.Abs(in.dir, path))
	}
	debug.SetMemoryLimit(historyMemory)
	options.Progress = func(done, total int) { showProgress(fmt.Sprintf("Trying commit %d of %d", done+1, total)) }
	result, err := try.Run(in.finder, in.project, options)
	showProgress("")
	if err != nil {
		return err
	}
	return in.report(result, func() { printTrial(reportPrinter(in.out), result) })
}

func printTrial(out *term.Printer, result try.Result) {
	commits := term.Count(result.Commits, "commit")
	out.Hang("", "", term.Bold, term.Count(len(result.Values), "value")+" tried on "+commits)
	if len(result.Values)+result.OnlyInHook == 0 {
		out.Wrap("", `There is no check to try. "aireadme draft" has your agent write some.`)
	}
	var entries []stats.Entry
	for i, v := range result.Values {
		entries = append(entries, stats.Entry{
			Value:    fmt.Sprintf("line %d %s: %s", v.Line, v.Key, v.Text),
			Outcome:  fmt.Sprintf("%d of %s (%d in its scope); it %s", v.Commits, commits, v.InScope, v.Effect),
			Examples: describeHits(v.Hits, out.Width-4), Total: v.HitCount,
		})
		if i+1 == len(result.Values) || result.Values[i+1].File != v.File {
			stats.PrintEntries(out, v.File, entries)
			entries = nil
		}
	}
	if slices.ContainsFunc(result.Values, func(v *try.Value) bool { return v.HitCount > min(v.Commits, 5) }) {
		out.Printf("\n")
		out.Wrap("", `"More" counts further lines or files. --json lists up to 100 for each value.`)
	}
	var gaps notJudged
	gaps.add(result.OnlyInHook, "value", ` that only the hook can judge: for a command, use "aireadme try --command"`)
	gaps.add(result.Unread, "change", " to a file whose content is too large, is a filter's, or is not in this clone")
	gaps.add(result.Faults, "fault", ` in the rules or the configuration, which "aireadme check" names`)
	if result.Shallow {
		gaps = append(gaps, `earlier commits, since this clone is shallow: run "git fetch --unshallow"`)
	}
	gaps.print(out)
}

// describeHits gives the first hit of each commit, since those of one commit tend to be alike.
func describeHits(hits []try.Hit, width int) (lines []string) {
	sameCommit := func(a, b try.Hit) bool { return a.Commit == b.Commit }
	for _, hit := range slices.CompactFunc(slices.Clone(hits), sameCommit) {
		what := term.Clip(cmp.Or(hit.Text, "("+hit.Subject+")"), width)
		place := diag.Problem{Line: hit.Line}.Place(hit.File)
		lines = append(lines, fmt.Sprintf("%.9s  %s  %s", hit.Commit, place, what))
	}
	return lines
}

func printAnswer(out *term.Printer, answer try.Answer) {
	verdict := map[string]string{"refused": "refuse it", "asks": "ask you", "passes": "let it run"}[answer.Verdict]
	isWarning := func(act journal.Act) bool { return act.Verb == journal.Reported }
	if answer.Verdict == "passes" && slices.ContainsFunc(answer.Acts, isWarning) {
		verdict += ", with a warning"
	}
	if answer.Held {
		verdict = "hold it once, so that the agent reads the rules, and then " + verdict
	}
	out.Hang("", "", term.Bold, "The hook would "+verdict+".")
	printActs(out, stopFirst(answer.Acts), "")
	printQuote(out, "Its changes would then call for:", strings.Join(answer.Arising, "\n"))
	printQuote(out, "It is stopped if the agent has left one of these open:", strings.Join(answer.MayStop, "\n"))
	printQuote(out, "In its place would run:", answer.Rewritten)
	printQuote(out, "It would say:", answer.Words)
}
