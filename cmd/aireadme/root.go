package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"aireadme"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/term"
	"aireadme/internal/walk"
)

// commit is set by "make build" and "make install", to tell builds between releases apart.
var commit string

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "aireadme",
		Short: "Give coding agents the rules kept beside the code, before they write",
		Long: `aireadme runs as a hook of your coding agent. It walks up from each file that
the agent touches and delivers the rules kept there: _ai_readme.md as a
reminder, _ai_readme_hard.md in full. They arrive before the write lands and
come back when they have faded.`,
		Example: `  aireadme init                  register the hooks in this project
  aireadme show src/order.go     see what the agent is told there
  aireadme check --since main    enforce the rules on a branch`,
		Version:       versionString(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return diag.WithHint(err, fmt.Sprintf("run %q", cmd.CommandPath()+" --help"))
	})
	root.AddCommand(initCommand(), uninstallCommand(), doctorCommand(), trustCommand())
	root.AddCommand(showCommand(), treeCommand(), checkCommand(), draftCommand(), tryCommand(), replayCommand())
	root.AddCommand(logCommand(), watchCommand(), statsCommand(), learnCommand(), checkpointCommand())
	root.AddCommand(hookCommand(), joinCommand(), mcpCommand())
	for _, cmd := range root.Commands() {
		explainWrongArguments(cmd)
		// A shell should complete file names only where a path belongs.
		if !strings.Contains(cmd.Use, "PATH") {
			cmd.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
		}
	}
	return root
}

// explainWrongArguments makes a command answer wrong arguments with its usage.
// Cobra would call them an unknown command.
func explainWrongArguments(cmd *cobra.Command) {
	validate := cmd.Args
	if validate == nil {
		return
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		err := validate(cmd, args)
		if err == nil || diag.HintOf(err) != "" {
			return err
		}
		return diag.WithHint(fmt.Errorf("wrong number of arguments for %s", cmd.Name()), "usage: "+cmd.UseLine())
	}
}

func versionString() string {
	if commit != "" {
		return aireadme.Version() + "+" + commit
	}
	return aireadme.Version()
}

// An invocation is one run of a command in a project.
type invocation struct {
	cmd  *cobra.Command
	args []string
	out  *term.Printer
	// dir is the working directory, and project the one around it.
	dir     string
	finder  *walk.Finder
	project *walk.Project
}

// inProject returns the RunE of a command that works on the project around the working directory.
func inProject(run func(invocation) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		dir, err := os.Getwd()
		if err != nil {
			return fmt.Errorf("finding the working directory: %w", err)
		}
		finder := walk.New(dir)
		return run(invocation{cmd, args, term.New(cmd.OutOrStdout()), dir, finder, finder.Project(dir)})
	}
}

// report prints a command's result: as JSON with --json, and otherwise for a person.
func (in invocation) report(result any, forPerson func()) error {
	if in.has("json") {
		return term.JSON(in.out, result)
	}
	forPerson()
	return nil
}

// has reports whether a flag is given, other than as false.
func (in invocation) has(name string) bool {
	flag := in.cmd.Flag(name)
	return flag != nil && flag.Changed && (flag.Value.Type() != "bool" || flag.Value.String() == "true")
}

// notBoth returns an error, with its cure, if both flags are given.
func (in invocation) notBoth(one, other, cure string) error {
	if in.has(one) && in.has(other) {
		return diag.WithHint(fmt.Errorf("--%s and --%s exclude each other", one, other), cure)
	}
	return nil
}

// completeFlag has a shell offer these values for one of the command's flags.
func completeFlag(cmd *cobra.Command, name string, values []string) {
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
