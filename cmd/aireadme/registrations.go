package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"aireadme/internal/install"
	"aireadme/internal/platform/diag"
)

// site returns the project and the user that init, uninstall and doctor work for.
func (in invocation) site() (install.Site, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return install.Site{}, err
	}
	program, err := os.Executable()
	// The path that it was started by may be a link that outlives an upgrade.
	started, _ := exec.LookPath(os.Args[0])
	if install.SameFile(started, program) {
		program, err = filepath.Abs(started)
	}
	site := install.Site{Root: in.project.Root, Home: filepath.Clean(home), Program: program}
	site.Package = site.FindPackage(in.dir)
	return site, err
}

func registrations() (all []install.Host) {
	for _, h := range costHosts() {
		all = append(all, h.Host)
	}
	return all
}

func registrationNames() []string {
	var names []string
	for _, h := range hosts() {
		if h.registration != nil {
			names = append(names, h.name)
		}
	}
	return names
}

func registrationsNamed(names []string) ([]install.Host, error) {
	for i, name := range names {
		names[i] = strings.ToLower(strings.TrimSpace(name))
		if !slices.Contains(registrationNames(), names[i]) {
			return nil, diag.WithHint(fmt.Errorf("unknown host %q", name),
				"choose from "+strings.Join(registrationNames(), ", "))
		}
	}
	return slices.DeleteFunc(registrations(), func(h install.Host) bool { return !slices.Contains(names, h.Name) }), nil
}

func addHostFlag(cmd *cobra.Command, names *[]string) {
	cmd.Flags().StringSliceVar(names, "host", nil, "the `hosts`, among\n"+strings.Join(registrationNames(), ", "))
	completeFlag(cmd, "host", registrationNames())
}
