package main

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
	"github.com/spf13/cobra"

	"aireadme/internal/command/adopt"
	"aireadme/internal/install"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/term"
	"aireadme/internal/store"
)

// A setup is one run of init or uninstall.
type setup struct {
	invocation
	site     install.Site
	scope    install.Scope
	hosts    []install.Host
	dryRun   bool
	proposal *adopt.Proposal // what --adopt adds, or nil if there is nothing new

	changed bool // some plan had changes
	failed  bool
}

// asSetup gives a command the flags that init and uninstall share, and has it run while no other
// command changes the scope's files. defaultHosts returns the hosts to work on without --host.
func asSetup(cmd *cobra.Command, defaultHosts func(install.Site) []install.Host, run func(*setup)) *cobra.Command {
	var names []string
	addHostFlag(cmd, &names)
	cmd.Flags().Bool("local", false, "for this checkout only, kept out of git")
	cmd.Flags().Bool("global", false, "for this user, in every project")
	cmd.Flags().Bool("dry-run", false, "show the changes and write nothing")
	cmd.RunE = inProject(func(in invocation) (err error) {
		s := &setup{invocation: in, scope: install.Project, dryRun: in.has("dry-run")}
		if s.site, err = in.site(); err != nil {
			return err
		}
		if s.hosts, err = registrationsNamed(names, defaultHosts(s.site)); err != nil {
			return err
		}
		dir := s.site.Root
		if in.has("local") {
			s.scope = install.Local
		} else if in.has("global") {
			s.scope, dir = install.Global, s.site.Home
		}
		if err := s.checkFlags(names); err != nil {
			return err
		}
		if !s.dryRun {
			unlock, err := store.LockDir(dir)
			if err != nil {
				return err
			}
			defer unlock()
		}
		run(s)
		if s.failed {
			return exitCode(exitCouldNotRun)
		}
		return nil
	})
	return cmd
}

// checkFlags returns an error if the flags ask for what cannot be done. names are those of --host.
func (s *setup) checkFlags(names []string) error {
	switch {
	case s.has("host") && len(names) == 0:
		return diag.WithHint(errors.New("--host names no host"), "choose from "+strings.Join(registrationNames(), ", "))
	case s.cmd.Name() == "init" && s.scope == install.Global && s.site.Package.Running:
		// A binary that one repository supplies must not run in all the others.
		return diag.WithHint(
			errors.New("this copy of aireadme belongs to the project, so it cannot serve all projects"),
			"install a copy for yourself and run init --global with that, or leave --global out")
	}
	const forTeam = `the starter rules are files for the team to commit: run "aireadme init --starter" in the project`
	return cmp.Or(
		s.notBoth("local", "global", "run the command once for each"),
		s.notBoth("adopt", "global", `a project's rule files are its own: run "aireadme init --adopt" there`),
		s.notBoth("starter", "local", forTeam),
		s.notBoth("starter", "global", forTeam))
}

// carryOut applies a plan and says what was done, or idle if there was nothing to do. It reports
// whether that worked. A host whose files cannot be edited does not stop the others.
func (s *setup) carryOut(title string, plan install.Plan, err error, idle string) bool {
	if err == nil && !s.dryRun {
		err = plan.Apply()
	}
	if err != nil {
		s.fail(title, err)
		return false
	}
	if len(plan.Changes) == 0 {
		s.out.Wrap(s.out.Paint(term.Bold, title)+": ", idle)
		return true
	}
	s.changed = true
	s.out.Printf("%s\n", s.out.Paint(term.Bold, title))
	for _, c := range plan.Changes {
		s.describe(c)
	}
	return true
}

func (s *setup) fail(title string, err error) {
	s.failed = true
	out := term.New(s.cmd.ErrOrStderr())
	if e, ok := errors.AsType[*install.Error](err); ok {
		out.Hang("aireadme: ", "  ", term.Plain, e.At(s.site.Short(e.Path)))
		out.Wrap("hint: ", e.Cure)
	} else {
		out.Hang("aireadme: ", "  ", term.Plain, title+": "+err.Error())
	}
}

func (s *setup) describe(c install.Change) {
	verbs := [...][2]string{
		install.Create:         {"created", "would create"},
		install.Update:         {"updated", "would update"},
		install.Delete:         {"removed", "would remove"},
		install.Move:           {"moved", "would move"},
		install.MakeExecutable: {"made executable", "would make executable"},
	}[c.Action]
	verb, name := verbs[0], s.site.Short(c.Path)
	if s.dryRun {
		verb = verbs[1]
	}
	if c.Action == install.Move {
		name = "your own " + name + " to " + filepath.Base(c.To)
	}
	s.out.Printf("  %s %s\n", s.out.Paint(term.Green, verb), term.Safe(name))
	if s.dryRun && c.Action != install.Delete {
		s.printDiff(slices.Collect(strings.Lines(c.Old)), slices.Collect(strings.Lines(c.New)))
	}
}

// printDiff lays the differences out itself, because the package that would do
// so compiles a regular expression at the start of every hook call.
func (s *setup) printDiff(before, after []string) {
	show := func(style term.Style, sign string, lines []string) {
		for _, line := range lines {
			s.out.Printf("    %s\n", s.out.Paint(style, term.SafeText(sign+strings.TrimRight(line, "\r\n"))))
		}
	}
	for _, d := range lcs.DiffLines(before, after) {
		show(term.Dim, "@@ line ", []string{strconv.Itoa(d.Start + 1)})
		show(term.Red, "-", before[d.Start:d.End])
		show(term.Green, "+", after[d.ReplStart:d.ReplEnd])
	}
}

// note prints a paragraph. Its indented lines are commands, and are not wrapped.
func (s *setup) note(text string) {
	s.out.Printf("\n")
	for line := range strings.SplitSeq(text, "\n") {
		if strings.HasPrefix(line, " ") {
			s.out.Printf("%s\n", s.out.Paint(term.Cyan, line))
		} else {
			s.out.Wrap("", line)
		}
	}
}
