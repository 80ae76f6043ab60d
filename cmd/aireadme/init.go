package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"aireadme/internal/install"
)

func initCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Register the hooks with your coding agents",
		Long: `Register the hooks for the team, in files to commit. With --local, register them
for this checkout only, and with --global for all your projects.

Without --host, init registers the hosts that the project is set up for, or else
Claude Code and Cline. Other settings and hooks are kept as they are, and a
second run changes nothing.

With --adopt, init also writes the lines of .aireadme.toml that put AGENTS.md,
CLAUDE.md, .cursor/rules and their like to use.`,
		Example: `  aireadme init
  aireadme init --adopt
  aireadme init --starter
  aireadme init --host claude,codex --dry-run
  aireadme init --global`,
		Args: cobra.NoArgs,
	}
	cmd.Flags().Bool("enable", false, "also undo a host's setting that turns hooks off")
	cmd.Flags().Bool("adopt", false, "also configure the rule files that the project has")
	cmd.Flags().Bool("starter", false, "also write a few rules for git, and guard .env")
	return asSetup(cmd, hostsInUse, (*setup).init)
}

func (s *setup) init() {
	if s.has("adopt") && !s.writeAdoption() || s.has("starter") && !s.writeStarter() || !s.writeLauncher() {
		return
	}
	var notes []string
	for _, h := range s.hosts {
		notes = append(notes, s.register(h)...)
	}
	if !s.failed {
		notes = append(notes, s.programNote()...)
	}
	for _, note := range notes {
		s.note(note)
	}
	if !s.failed && s.scope != install.Global {
		s.adviseOnRules()
	}
}

// hostsInUse returns the hosts that the project is set up for. If none of them is
// known to work, it adds the defaults.
func hostsInUse(site install.Site) []install.Host {
	used := slices.DeleteFunc(registrations(), func(h install.Host) bool { return !h.UsedIn(site) })
	if slices.ContainsFunc(used, func(h install.Host) bool { return !h.Untried }) {
		return used
	}
	defaults := slices.DeleteFunc(registrations(), func(h install.Host) bool { return !h.Default })
	return append(defaults, used...)
}

// register sets one host up and returns what the user should know about it.
func (s *setup) register(h install.Host) (notes []string) {
	if h.HasVersionedEvents() {
		installed := h.Version.Installed()
		var left []install.Event
		h, left = h.ForVersion(installed)
		if h.Version.TooOld(installed) {
			notes = append(notes, versionNote(h, installed, left))
		}
	}
	plan, err := install.Init(h, s.site, s.scope)
	idle := "already registered"
	if plan.IsOthers {
		idle = "already registered for the team, in the files that --local would use"
	}
	if !s.carryOut(h.Title, plan, err, idle) {
		return nil
	}

	for _, off := range h.SwitchesIn(s.site) {
		note := fmt.Sprintf("%s will not run the hook while %s in %s turns it off. ",
			h.Title, off.Key, s.site.Short(off.File))
		switch {
		case off.Fix != "":
			notes = append(notes, note+"To undo that:\n  "+off.Fix)
		case s.has("enable"):
			plan, err := off.Enable(s.site)
			s.carryOut(h.Title, plan, err, "already enabled")
		default:
			notes = append(notes, note+"Add --enable to undo that.")
		}
	}
	for _, r := range install.Find(h, s.site) {
		if hidden := r.HiddenFromTeam(s.site); hidden != nil && s.scope == install.Project && !s.dryRun {
			notes = append(notes, fmt.Sprintf("Git ignores %s, so your teammates will lack the hook for %s. "+
				"To share it:\n  %s", s.site.Short(hidden[0]), h.Title, install.ForceAdd(hidden)))
		}
	}
	notes = append(notes, h.OtherRuleHooks(s.site)...)
	if h.Untried {
		notes = append(notes, fmt.Sprintf("aireadme has not been run in the real %[1]s, only on its documented "+
			"events. Have %[1]s change a file under a hard rule, then run \"aireadme doctor\" to see whether "+
			"that worked.", h.Title))
	}
	if h.TrustStep != "" {
		notes = append(notes, h.TrustStep)
	}
	if slices.Contains(h.RootOnly, s.scope) {
		wider := "--local or --global"
		if slices.Contains(h.RootOnly, install.Local) {
			wider = "--global"
		}
		notes = append(notes, fmt.Sprintf("%s ignores these hooks when it is started in a subdirectory. "+
			"If you start it there, also run init with %s.", cmp.Or(h.RootOnlyTitle, h.Title), wider))
	}
	return notes
}

func versionNote(h install.Host, installed string, left []install.Event) string {
	note := fmt.Sprintf("%s %s is too old: aireadme needs %s or newer.", h.Title, installed, h.Version.Needs)
	for _, e := range left {
		note += fmt.Sprintf(" %s was left out, as before %s it may void the settings.", e.Name, e.Since)
	}
	return note + fmt.Sprintf(" Run %q, then init again.", h.Version.Update)
}
