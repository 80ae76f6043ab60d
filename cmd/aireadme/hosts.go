package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"aireadme/adapters/claude"
	"aireadme/adapters/cline"
	"aireadme/adapters/codex"
	"aireadme/adapters/copilot"
	"aireadme/adapters/cursor"
	"aireadme/adapters/gemini"
	"aireadme/adapters/opencode"
	"aireadme/internal/command/explain"
	"aireadme/internal/hookio"
	"aireadme/internal/install"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
)

// A host is a coding agent that aireadme can serve.
type host struct {
	name string
	// adapter is nil for claude-mod, a part of the Claude Code plugin with a protocol of its own.
	adapter hookio.Adapter
	// registration is nil for a host that init does not set up.
	registration func() install.Host
	// isBorrowed, if set, reports whether another host has run this one's entry.
	isBorrowed func() bool
}

// hosts returns every supported host. A new adapter is added here.
func hosts() []host {
	return []host{
		{name: "claude", adapter: claude.Adapter{}, registration: claude.Registration,
			isBorrowed: claude.StartedByCursor},
		{name: "cline", adapter: cline.Adapter{}, registration: cline.Registration},
		{name: "codex", adapter: codex.Adapter{}, registration: codex.Registration},
		{name: "gemini", adapter: gemini.Adapter{}, registration: gemini.Registration},
		{name: "copilot", adapter: copilot.Adapter{}, registration: copilot.Registration},
		{name: "cursor", adapter: cursor.Adapter{}, registration: cursor.Registration},
		{name: "opencode", adapter: opencode.Adapter{}, registration: opencode.Registration},
		{name: "claude-mod"},
	}
}

// site returns the project and the user that init, uninstall and doctor work for.
func (in invocation) site() (install.Site, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return install.Site{}, err
	}
	program, err := os.Executable()
	// The path that it was started by may be a link that outlives an upgrade.
	started, _ := exec.LookPath(os.Args[0])
	if files.Same(started, program) {
		program, err = filepath.Abs(started)
	}
	site := install.Site{Root: in.project.Root, Home: filepath.Clean(home), Program: program}
	site.Package = site.FindPackage(in.dir)
	return site, err
}

// costHosts returns each host that init can set up, with the adapter that knows what it loads by itself.
func costHosts() (all []explain.Host) {
	for _, h := range hosts() {
		if h.registration != nil {
			all = append(all, explain.Host{Host: h.registration(), Adapter: h.adapter})
		}
	}
	return all
}

// registrations returns, for each host that init can set up, how the hook is installed there.
func registrations() (all []install.Host) {
	for _, h := range costHosts() {
		all = append(all, h.Host)
	}
	return all
}

func registrationNames() (names []string) {
	for _, h := range registrations() {
		names = append(names, h.Name)
	}
	return names
}

// hostNamed returns the one of [costHosts] that the user means by a name.
func hostNamed(name string) (explain.Host, error) {
	i := slices.Index(registrationNames(), strings.ToLower(strings.TrimSpace(name)))
	if i < 0 {
		return explain.Host{}, diag.WithHint(fmt.Errorf("unknown host %q", name),
			"choose from "+strings.Join(registrationNames(), ", "))
	}
	return costHosts()[i], nil
}

// registrationsNamed returns the hosts of these names, in the order of [hosts]. Without a name it returns otherwise.
func registrationsNamed(names []string, otherwise []install.Host) ([]install.Host, error) {
	if len(names) == 0 {
		return otherwise, nil
	}
	named := map[string]bool{}
	for _, name := range names {
		h, err := hostNamed(name)
		if err != nil {
			return nil, err
		}
		named[h.Name] = true
	}
	return slices.DeleteFunc(registrations(), func(h install.Host) bool { return !named[h.Name] }), nil
}

func addHostFlag(cmd *cobra.Command, names *[]string) {
	cmd.Flags().StringSliceVar(names, "host", nil, "the `hosts`, among\n"+strings.Join(registrationNames(), ", "))
	completeFlag(cmd, "host", registrationNames())
}
