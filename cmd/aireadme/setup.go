package main

import (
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
	"aireadme/internal/walk"
)

// setupFlags are the flags that init and uninstall share.
type setupFlags struct {
	hosts                 []string
	local, global, dryRun bool
}

func (f *setupFlags) add(cmd *cobra.Command) {
	addHostFlag(cmd, &f.hosts)
	cmd.Flags().BoolVar(&f.local, "local", false, "for this checkout only, kept out of git")
	cmd.Flags().BoolVar(&f.global, "global", false, "for this user, in every project")
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "show the changes and write nothing")
}

// A setup is one run of init or uninstall.
type setup struct {
	out, errOut *term.Printer
	project     *walk.Project
	site        install.Site
	scope       install.Scope
	named       []install.Host
	dryRun      bool
	starts      bool            // --starter is given
	adopts      bool            // --adopt is given
	proposal    *adopt.Proposal // what it adds, or nil if there is nothing new

	changed bool // some plan had changes
	failed  bool
}

func (f *setupFlags) begin(in invocation) (*setup, error) {
	s := &setup{
		out:     in.out,
		project: in.project,
		errOut:  term.New(in.cmd.ErrOrStderr()),
		scope:   install.Project,
		dryRun:  f.dryRun,
	}
	switch {
	case f.local && f.global:
		return nil, diag.WithHint(errors.New("--local and --global exclude each other"),
			"run the command once for each")
	case in.cmd.Flags().Changed("host") && len(f.hosts) == 0:
		return nil, diag.WithHint(errors.New("--host names no host"),
			"choose from "+strings.Join(registrationNames(), ", "))
	case f.local:
		s.scope = install.Local
	case f.global:
		s.scope = install.Global
	}
	var err error
	s.named, err = registrationsNamed(f.hosts)
	if err != nil {
		return nil, err
	}
	s.site, err = in.site()
	return s, err
}

func (s *setup) hostsOr(fallback []install.Host) []install.Host {
	if len(s.named) > 0 {
		return s.named
	}
	return fallback
}

// lock waits until no other command is changing the scope's files. Plans are made after it.
func (s *setup) lock() (unlock func(), err error) {
	switch {
	case s.dryRun:
		return func() {}, nil
	case s.scope == install.Global:
		return store.LockDir(s.site.Home)
	}
	return store.LockDir(s.site.Root)
}

// carryOut applies a plan and says what was done, or idle if there was nothing to do. It reports
// whether that worked. A host whose files cannot be edited does not stop the others.
func (s *setup) carryOut(h install.Host, plan install.Plan, err error, idle string) bool {
	if err == nil && !s.dryRun {
		err = plan.Apply()
	}
	if err != nil {
		s.fail(h, err)
		return false
	}
	if len(plan.Changes) == 0 {
		s.out.Wrap(s.out.Paint(term.Bold, h.Title)+": ", idle)
		return true
	}
	s.changed = true
	s.out.Printf("%s\n", s.out.Paint(term.Bold, h.Title))
	for _, c := range plan.Changes {
		s.describe(c)
	}
	return true
}

func (s *setup) fail(h install.Host, err error) {
	s.failed = true
	e, ok := errors.AsType[*install.Error](err)
	if ok {
		s.errOut.Hang("aireadme: ", "  ", term.Plain, e.At(s.site.Short(e.Path)))
		s.errOut.Wrap("hint: ", e.Cure)
	} else {
		s.errOut.Hang("aireadme: ", "  ", term.Plain, h.Title+": "+err.Error())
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

func (s *setup) end() error {
	if s.failed {
		return exitCode(exitCouldNotRun)
	}
	return nil
}
