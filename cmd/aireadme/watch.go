package main

import (
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"aireadme/internal/command/check"
	"aireadme/internal/command/check/report"
	"aireadme/internal/command/watch"
	"aireadme/internal/platform/term"
	"aireadme/internal/store/journal"
)

func watchCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "watch",
		Short: "Follow the log live, and check the rules as they change",
		Long: `Print what the hook does as it happens, and run "check" again whenever a rule or
the configuration changes. Keep it open beside your agent; Ctrl-C ends it.`,
		Example: "  aireadme watch",
		Args:    cobra.NoArgs,
		RunE: inProject(func(in invocation) error {
			ctx, stop := signal.NotifyContext(in.cmd.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			in.out.Wrap("", "Watching "+term.Safe(in.project.Root)+". Ctrl-C ends it.")
			return watch.Run(ctx, in.project.Root, costHosts(), &watchPrinter{out: in.out})
		}),
	}
}

// A watchPrinter is the watch.Listener that prints.
type watchPrinter struct {
	out          *term.Printer
	conversation string // of the record printed last
}

func (w *watchPrinter) Record(r journal.Record) {
	if r.Session != w.conversation {
		w.conversation = r.Session
		w.out.Printf("\n")
		printConversationHead(w.out, r.Time, r.Host, r.Session)
	}
	printRecord(w.out, r)
}

func (w *watchPrinter) Checked(changed []string, result check.Result) {
	const maxNames = 5
	more := len(changed) - maxNames
	if more > 0 {
		changed = append(slices.Clip(changed[:maxNames]), term.Number(more)+" more")
	}
	cause := "check"
	if len(changed) > 0 {
		cause += ", after a change to " + strings.Join(changed, ", ")
	}
	w.conversation = ""
	w.out.Printf("\n")
	w.out.Wrap(w.out.Paint(term.Dim, time.Now().Format(time.TimeOnly))+"  ", term.Safe(cause))
	report.Text(w.out, result, result.Root)
}
