package main

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	xterm "golang.org/x/term"

	"aireadme/internal/command/stats"
	"aireadme/internal/platform/term"
)

// historyMemory makes the collector work harder before what replay and try have read piles up.
const historyMemory = 64 << 20

// addReportFlags adds the flags that stats and replay share.
func addReportFlags(cmd *cobra.Command, since *string) {
	cmd.Flags().StringVar(since, "since", "", "count from an `AGE` such as 12h, 7d or 4w, or from a date")
	cmd.Flags().Bool("json", false, "print JSON")
}

// reportPrinter keeps to the report's width in a pipe too, since a report gets pasted.
func reportPrinter(out *term.Printer) *term.Printer {
	out.Width = min(cmp.Or(out.Width, stats.Columns), stats.Columns)
	return out
}

// showProgress writes over the last line, if a person is watching.
func showProgress(text string) {
	if xterm.IsTerminal(int(os.Stderr.Fd())) {
		fmt.Fprintf(os.Stderr, "\r%-40s\r", text) // spaces wipe the line, since a terminal may know no escape codes
	}
}

// notJudged has a line for each kind of thing that a report had to leave out.
type notJudged []string

func (n *notJudged) add(count int, noun, words string) {
	if count > 0 {
		*n = append(*n, term.Count(count, noun)+words)
	}
}

func (n *notJudged) print(out *term.Printer) {
	if len(*n) > 0 {
		out.Printf("\n%s\n", out.Paint(term.Bold, "Not judged"))
	}
	for _, line := range *n {
		out.Hang("  ", "    ", term.Plain, term.Safe(line))
	}
}
