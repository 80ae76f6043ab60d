package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"aireadme/internal/command/explain"
	"aireadme/internal/platform/term"
)

// costHosts returns each host that init can set up, with the adapter that knows what it loads by itself.
func costHosts() (all []explain.Host) {
	for _, h := range hosts() {
		if h.registration != nil {
			all = append(all, explain.Host{Host: h.registration(), Adapter: h.adapter})
		}
	}
	return all
}

func addCostHostFlag(cmd *cobra.Command, name *string) {
	cmd.Flags().StringVar(name, "host", "", "count the cost for this `host` (default: a registered one)")
	completeFlag(cmd, "host", registrationNames())
}

// costHost returns the host of this name, or else the first that is registered at root.
func costHost(name, root string) (explain.Host, error) {
	if name == "" {
		return explain.Registered(costHosts(), root)[0], nil
	}
	named, err := registrationsNamed([]string{name})
	if err != nil {
		return explain.Host{}, err
	}
	return costHosts()[slices.Index(registrationNames(), named[0].Name)], nil
}

// inHost returns the words that say which host a cost is for.
func inHost(title string) string {
	if title == "" {
		return ""
	}
	return " in " + title
}

// describeMapCost says what a first write costs over the whole project.
func describeMapCost(m explain.Map) string {
	text := fmt.Sprintf("A first write%s costs %s for the median file, %s at most.",
		inHost(m.HostTitle), term.Count(m.MedianTokens, "token"), term.Number(m.MaxTokens))
	if m.UnreadTokens > m.MaxTokens {
		text += fmt.Sprintf(" A new file costs up to %s, as no read has made the host load its rules.",
			term.Number(m.UnreadTokens))
	}
	return text
}

// describeCut names the rule to cut, and the ways to do it.
func describeCut(cut *explain.Cut) string {
	adds := term.Count(cut.Tokens, "token")
	if cut.Files > 1 {
		adds = "up to " + adds + " for " + term.Count(cut.Files, "file")
	}
	return term.Safe(fmt.Sprintf(`The rule to cut is %s, which adds %s. `+
		`Shorten it, narrow it with paths, or add "/%[1]s" to rules.soft.`, cut.Path, adds))
}
