package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"aireadme/internal/install"
)

func uninstallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "uninstall",
		Short: "Take back what init added",
		Long: `Take back what init added in one scope, for every host or those named with
--host. Rules, configuration and the binary stay.`,
		Example: `  aireadme uninstall
  aireadme uninstall --global --host cline`,
		Args: cobra.NoArgs,
	}
	return asSetup(cmd, func(install.Site) []install.Host { return registrations() }, (*setup).uninstall)
}

func (s *setup) uninstall() {
	var notes []string
	for _, h := range s.hosts {
		notes = append(notes, s.unregister(h)...)
	}
	if !s.failed && s.scope != install.Global {
		s.removeLauncher()
	}
	if !s.changed && !s.failed {
		s.out.Printf("Nothing to remove: no hook is registered in the %s scope.\n", s.scope)
	}
	for _, note := range notes {
		s.note(note)
	}
}

// unregister takes one host's entries back, and returns a note for each other scope that has some.
func (s *setup) unregister(h install.Host) (notes []string) {
	plan, err := install.Uninstall(h, s.site, s.scope)
	if err != nil || len(plan.Changes) > 0 {
		s.carryOut(h.Title, plan, err, "")
	}
	for _, r := range install.Find(h, s.site) {
		if r.Scope != s.scope && len(r.Entries) > 0 {
			notes = append(notes, fmt.Sprintf("%s is still registered in %s. To remove that too:\n"+
				"  aireadme uninstall --host %s%s", h.Title, s.site.Short(r.Path), h.Name, r.Scope.Flag()))
		}
	}
	return notes
}
