package main

import (
	"bufio"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	xterm "golang.org/x/term"

	"aireadme/internal/config"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/term"
	"aireadme/internal/store/trust"
	"aireadme/internal/walk"
)

func trustCommand() *cobra.Command {
	var yes, revoke bool
	cmd := &cobra.Command{
		Use:   "trust",
		Short: "Allow this project's commands, rewrites and model calls",
		Long: `Show the [[run]], [[rewrite]], [[directive]] and [mod] tables of .aireadme.toml
and allow them as they now read, in this repository and its worktrees. Until
then, and after any change to them, they do nothing.`,
		Example: `  aireadme trust            read the entries, then answer y
  aireadme trust --revoke   switch them off again`,
		Args: cobra.NoArgs,
		RunE: inProject(func(in invocation) error {
			if err := in.notBoth("yes", "revoke", "--revoke asks nothing: leave --yes out"); err != nil {
				return err
			}
			if revoke {
				return revokeTrust(in.out, in.project)
			}
			return grantTrust(in.out, in.project, yes)
		}),
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "allow them without asking")
	cmd.Flags().BoolVar(&revoke, "revoke", false, "withdraw all trust from this repository")
	return cmd
}

func revokeTrust(out *term.Printer, p *walk.Project) error {
	had, err := trust.Revoke(p)
	switch {
	case err != nil:
		return err
	case had:
		out.Wrap("", "Trust is withdrawn from "+p.Root+".")
	default:
		out.Wrap("", p.Root+" was not trusted.")
	}
	return nil
}

func grantTrust(out *term.Printer, p *walk.Project, yes bool) error {
	for _, problem := range p.Config.Problems {
		out.Problem(p.Rel(problem.File), problem)
	}
	if p.Config.Project.Empty() {
		if slices.ContainsFunc(p.Config.Problems, func(d diag.Problem) bool { return !d.Warning }) {
			return diag.WithHint(errors.New("nothing was trusted"), "correct the configuration, then run this again")
		}
		out.Wrap("", "Nothing here needs trust: "+config.Name+" has no [[run]], [[rewrite]], [[directive]] or [mod].")
		return nil
	}
	trusted, err := trust.Trusted(p)
	if err != nil {
		return err
	}
	printEntries(out, p)
	if trusted {
		out.Wrap("", "They are already trusted.")
		return nil
	}
	if !yes {
		if err := confirmTrust(out); err != nil {
			return err
		}
	}
	if err := trust.Allow(p); err != nil {
		return err
	}
	out.Wrap("", `Trusted, until they change. "aireadme trust --revoke" takes it back.`)
	return nil
}

// printEntries shows the project's entries, and what follows from trusting them.
func printEntries(out *term.Printer, p *walk.Project) {
	out.Wrap("", config.Name+" in "+p.Root+" has these entries:")
	for _, e := range trust.Entries(p.Config.Project) {
		header := "[[" + e.Table + "]]"
		if e.Table == "mod" {
			header = "[mod]"
		}
		out.Printf("\n")
		for _, line := range append([]string{header}, e.Lines()...) {
			out.Printf("  %s\n", term.Safe(line))
		}
	}
	out.Printf("\n")
	for _, warning := range consequences(p.Config.Project) {
		out.Wrap("", warning)
	}
}

func consequences(e config.Extras) (lines []string) {
	if len(e.Run) > 0 {
		lines = append(lines, "[[run]] commands run as you, without asking. "+
			"Trust covers their words, not the scripts that they start.")
	}
	if len(e.Rewrite) > 0 {
		lines = append(lines, "Your agent's permission rules judge the rewritten command, not the original: "+
			"a rewrite can turn a command that you deny into one that you allow.")
	}
	if len(e.Directive) > 0 {
		lines = append(lines, "[[directive]] changes the agent's system prompt.")
	}
	if e.Mod != (config.Mod{}) {
		lines = append(lines, "[mod] spends your tokens on calls to a model.")
	}
	return lines
}

func confirmTrust(out *term.Printer) error {
	if !xterm.IsTerminal(int(os.Stdin.Fd())) {
		return diag.WithHint(errors.New("nothing was trusted: there is no terminal to ask in"),
			"run this in a terminal, or add --yes")
	}
	out.Printf("Allow them? [y/N] ")
	answer, _ := bufio.NewReader(os.Stdin).ReadString('\n') // the end of input is a no
	answer = strings.ToLower(strings.TrimSpace(answer))
	if answer != "y" && answer != "yes" {
		out.Printf("Nothing was trusted.\n")
		return exitCode(1)
	}
	return nil
}
