package main

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"aireadme/internal/command/doctor"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/term"
)

func doctorCommand() *cobra.Command {
	var (
		names  []string
		asJSON bool
	)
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
			report, err := examine(in, names)
			if err != nil {
				return err
			}
			if asJSON {
				err = term.JSON(in.out, report)
			} else {
				printFindings(in.out, report.Findings)
			}
			if err == nil && !report.OK {
				return exitCode(1)
			}
			return err
		}),
	}
	addHostFlag(cmd, &names)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the findings as JSON")
	return cmd
}

func examine(in invocation, names []string) (doctor.Report, error) {
	named, err := registrationsNamed(names)
	if err != nil {
		return doctor.Report{}, err
	}
	site, err := in.site()
	if err != nil {
		return doctor.Report{}, err
	}
	p := doctor.Setup{
		Project:        in.project,
		Site:           site,
		InSubdirectory: !files.Same(".", site.Root),
		TurnedOff:      turnedOff(),
		Version:        versionString(),
		Hosts:          registrations(),
	}
	if len(named) > 0 {
		p.Hosts, p.Named = named, true
	}
	return doctor.Examine(p), nil
}

func printFindings(out *term.Printer, findings []doctor.Finding) {
	const indent = "           "
	titles := map[string]string{}
	for _, h := range registrations() {
		titles[h.Name] = h.Title
	}
	styles := map[doctor.Status]term.Style{doctor.OK: term.Green, doctor.Note: term.Yellow, doctor.Problem: term.Red}
	problems := 0
	unproven := ""
	for i, f := range findings {
		if i == 0 || findings[i-1].Subject != f.Subject {
			title := cmp.Or(titles[f.Subject], f.Subject)
			out.Printf("%s%s\n", strings.Repeat("\n", min(i, 1)), out.Paint(term.Bold, title))
		}
		out.Wrap(term.Pad("  "+out.Paint(styles[f.Status], string(f.Status)), len(indent)), f.Message)
		if f.Fix != "" {
			// Never wrapped, so that it can be copied.
			out.Printf("%sfix: %s\n", indent, out.Paint(term.Cyan, f.Fix))
		}
		if f.Status == doctor.Problem {
			problems++
		}
		if f.Code == doctor.Unproven {
			unproven = titles[f.Subject]
		}
	}
	switch {
	case problems > 0:
		out.Printf("\n%s.\n", out.Paint(term.Red, term.Count(problems, "problem")))
	case unproven != "":
		out.Printf("\nNothing shows yet that the hook works in %s. All else is in order.\n", unproven)
	default:
		out.Printf("\nNo problems.\n")
	}
}
