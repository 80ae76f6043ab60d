package main

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"aireadme/internal/command/doctor"
	"aireadme/internal/platform/term"
)

func doctorCommand() *cobra.Command {
	var names []string
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Find out whether the hook really fires",
		Long: `Check the binary, the configuration, the state directory and each host that the
project uses, and run the registered command on a made-up event. Each problem
comes with the command that mends it. The exit status is 1 if there is one.`,
		Example: `  aireadme doctor
  aireadme doctor --host claude --json`,
		Args: cobra.NoArgs,
		RunE: inProject(func(in invocation) error {
			hosts, err := registrationsNamed(names, registrations())
			if err != nil {
				return err
			}
			site, err := in.site()
			if err != nil {
				return err
			}
			report := doctor.Examine(doctor.Setup{
				Project: in.project, Site: site, Hosts: hosts, Named: len(names) > 0,
				TurnedOff: turnedOff(), Version: versionString(),
			})
			err = in.report(report, func() { printFindings(in.out, report.Findings) })
			if err == nil && !report.OK {
				return exitCode(1)
			}
			return err
		}),
	}
	addHostFlag(cmd, &names)
	cmd.Flags().Bool("json", false, "print the findings as JSON")
	return cmd
}

func printFindings(out *term.Printer, findings []doctor.Finding) {
	const indent = "           "
	styles := map[doctor.Status]term.Style{doctor.OK: term.Green, doctor.Note: term.Yellow, doctor.Problem: term.Red}
	problems := 0
	var unproven, optional string
	for i, f := range findings {
		host, _ := hostNamed(f.Subject) // a subject that is no host has no title
		if i == 0 || findings[i-1].Subject != f.Subject {
			title := cmp.Or(host.Title, f.Subject)
			out.Printf("%s%s\n", strings.Repeat("\n", min(i, 1)), out.Paint(term.Bold, title))
		}
		out.Wrap(term.Pad("  "+out.Paint(styles[f.Status], string(f.Status)), len(indent)), f.Message)
		if f.Fix != "" {
			// Never wrapped, so that it can be copied.
			out.Printf("%sfix: %s\n", indent, out.Paint(term.Cyan, f.Fix))
			optional = " The fix under a note is up to you."
		}
		if f.Status == doctor.Problem {
			problems++
		}
		if f.Code == doctor.Unproven {
			unproven = host.Title
		}
	}
	switch {
	case problems > 0:
		out.Printf("\n%s.\n", out.Paint(term.Red, term.Count(problems, "problem")))
	case unproven != "":
		out.Printf("\nNothing shows yet that the hook works in %s. All else is in order.\n", unproven)
	default:
		out.Printf("\nNo problems.%s\n", optional)
	}
}
