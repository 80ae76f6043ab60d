package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"aireadme/internal/command/stats"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/term"
	"aireadme/internal/store/journal"
)

// A logReport is what "aireadme log" prints. Later releases may only add to its JSON.
type logReport struct {
	Conversations []journal.Conversation `json:"conversations"`
	Totals        journal.Totals         `json:"totals"`
	NeverFired    []string               `json:"never_fired"`
}

func logCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   "log [CONVERSATION]",
		Short: "Say what the hook did in this project, and why",
		Long: `Say what the hook did and why, what that cost, and which rules never came up.
The default is the conversation that was active last. The log holds the names
of files and rules, never their content or a command's arguments.`,
		Example: `  aireadme log           the latest conversation
  aireadme log --all     every conversation that the log still holds
  aireadme log 3f2a      the one whose ID starts with 3f2a`,
		Args: cobra.MaximumNArgs(1),
		RunE: inProject(func(in invocation) error {
			records, err := journal.Read(in.project.Root)
			if err != nil {
				return diag.WithHint(fmt.Errorf("reading the log: %w", err), `run "aireadme doctor"`)
			}
			conversations, err := chooseConversations(journal.Conversations(records), in.args, all)
			if err != nil {
				return err
			}
			report, counter := logReport{Conversations: conversations}, stats.NewCounter()
			for _, c := range conversations {
				report.Totals.Add(c.Totals)
				for _, r := range c.Events {
					counter.Add(r)
				}
			}
			report.NeverFired = counter.NeverFired(in.project)
			return in.report(report, func() { printLog(in.out, report) })
		}),
	}
	cmd.Flags().BoolVar(&all, "all", false, "show every conversation")
	cmd.Flags().Bool("json", false, "print JSON")
	return cmd
}

func chooseConversations(conversations []journal.Conversation, ids []string, all bool) ([]journal.Conversation, error) {
	if len(ids) == 0 && all {
		return conversations, nil
	}
	if len(ids) == 0 {
		return conversations[max(len(conversations)-1, 0):], nil
	}
	i := slices.IndexFunc(conversations, func(c journal.Conversation) bool { return c.ID == ids[0] })
	if i >= 0 {
		return conversations[i : i+1], nil
	}
	conversations = slices.DeleteFunc(conversations, func(c journal.Conversation) bool {
		return !strings.HasPrefix(c.ID, ids[0])
	})
	if len(conversations) == 0 {
		return nil, diag.WithHint(fmt.Errorf("this project's log has no conversation %q", ids[0]),
			`run "aireadme log --all" to see those it has`)
	}
	return conversations, nil
}

func printLog(out *term.Printer, report logReport) {
	conversations, unused := report.Conversations, report.NeverFired
	if len(conversations) == 0 {
		out.Wrap("", "No agent has called the hook in this project lately.")
		out.Wrap("hint: ", `start a new conversation here; if the log stays empty, run "aireadme doctor"`)
		return
	}
	for i, c := range conversations {
		if i > 0 {
			out.Printf("\n")
		}
		printConversationHead(out, c.Started, c.Host, c.ID)
		for _, r := range c.Events {
			printRecord(out, r)
		}
		out.Printf("\n")
		out.Wrap("", describeTotals(c.Totals))
	}
	if len(conversations) > 1 {
		out.Printf("\n")
		out.Wrap(out.Paint(term.Bold, "In all:")+" ", describeTotals(report.Totals))
	}
	if len(unused) > 0 {
		out.Printf("\n%s never came up:\n", term.Count(len(unused), "rule"))
		for _, path := range unused {
			out.Printf("  %s\n", term.Safe(path))
		}
	}
}

func printConversationHead(out *term.Printer, started time.Time, host, id string) {
	out.Hang("", "  ", term.Bold, term.Safe(fmt.Sprintf("%s, %s, conversation %s",
		started.Format(stats.DayAndTime), host, cmp.Or(id, "unknown"))))
}

// printRecord prints a call of the hook and, below it, each thing that it did.
func printRecord(out *term.Printer, r journal.Record) {
	if r.Silent() {
		return
	}
	r.Acts = stopFirst(r.Acts)
	// The file of a step is one that changed earlier, and not this call's.
	file := ""
	for _, a := range r.Acts {
		if !stats.IsObligation(a.Why) || a.Verb == journal.Obliged {
			file = cmp.Or(file, a.File)
		}
	}
	head := strings.TrimSpace(r.Tool + " " + file)
	if r.Tool == "" {
		head, file = "At a start, prompt or stop", "."
	}
	if r.Agent != "" {
		head += ", subagent " + term.Clip(r.Agent, 9)
	}
	if r.Tokens > 0 {
		head += "  +" + term.Count(r.Tokens, "token")
	}
	out.Wrap(out.Paint(term.Dim, r.Time.Format(time.TimeOnly))+"  ", term.Safe(head))
	printActs(out, r.Acts, file)
}

// stopFirst puts what became of a call before what went with it.
func stopFirst(acts []journal.Act) []journal.Act {
	i := slices.IndexFunc(acts, func(a journal.Act) bool { return a.Verb == journal.Held || a.Verb == journal.Refused })
	if i <= 0 {
		return acts
	}
	return slices.Concat(acts[i:i+1], acts[:i], acts[i+1:])
}

// printActs prints what the hook did at one call, which is about a file or else about "".
func printActs(out *term.Printer, acts []journal.Act, file string) {
	var printed []string
	for _, a := range acts {
		line := describeAct(a, file)
		isSent := func(other journal.Act) bool { return other.Verb == journal.Delivered && other.Rule == a.Rule }
		if a.Verb == journal.Held && slices.ContainsFunc(acts, isSent) {
			line = strings.TrimSpace(a.Value + " until the agent had read the rules below")
		}
		if verb := verbWords(a); !slices.Contains(printed, verb+line) {
			printed = append(printed, verb+line)
			out.Wrap("  "+term.Pad(out.Paint(verbStyle(a.Verb), verb), 9)+"  ", term.Safe(line))
		}
	}
}

// describeAct returns the rule, the place unless that is the call's own file, and the reason.
func describeAct(a journal.Act, callsFile string) string {
	what := a.Rule
	switch {
	case a.File == callsFile && a.Line > 0:
		what = strings.TrimPrefix(fmt.Sprintf("%s for line %d", what, a.Line), " for ")
	case a.File != callsFile && a.File != "":
		what = strings.TrimPrefix(what+" for "+a.Place(), " for ")
	}
	why := stats.Plain(cmp.Or(a.Value, a.Why))
	if what == "" || why == "" {
		return what + why
	}
	return what + ": " + why
}

// verbWords puts a verb of the JSON into everyday words.
func verbWords(a journal.Act) string {
	if a.Verb == journal.Refused && stats.IsObligation(a.Why) {
		return "stopped"
	}
	plain := map[journal.Verb]string{
		journal.Credited: "not sent", journal.Obliged: "now due", journal.Met: "done",
		journal.Prolonged: "sent back", journal.Waived: "let go",
	}
	return cmp.Or(plain[a.Verb], string(a.Verb))
}

func verbStyle(verb journal.Verb) term.Style {
	switch verb {
	case journal.Refused, journal.Ended:
		return term.Red
	case journal.Held, journal.Warned, journal.Reported, journal.Prolonged, journal.Waived:
		return term.Yellow
	case journal.Delivered, journal.Repeated, journal.Met:
		return term.Green
	}
	return term.Cyan
}

func describeTotals(t journal.Totals) string {
	return fmt.Sprintf("%s added, %s, %s; %s ms in %s, %s silent",
		term.Count(t.Tokens, "token"), term.Count(t.Holds, "hold"), term.Count(t.Refusals, "refusal"),
		term.Number(int(math.Round(t.Milliseconds))),
		term.Count(t.Calls, "hook call"), term.Number(t.Silent))
}
