package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"aireadme/internal/command/explain"
	"aireadme/internal/platform/term"
)

func addCostHostFlag(cmd *cobra.Command) {
	cmd.Flags().String("host", "", "count the cost for this `host` (default: a registered one)")
	completeFlag(cmd, "host", registrationNames())
}

// costHost returns the host that --host names, or else the first that is registered in the project.
func (in invocation) costHost() (explain.Host, error) {
	name := in.cmd.Flag("host").Value.String()
	if name == "" {
		return explain.Registered(costHosts(), in.project.Root)[0], nil
	}
	return hostNamed(name)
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
	if m.UnreadTokens <= m.MaxTokens {
		return text
	}
	if m.MaxTokens == 0 {
		text = m.HostTitle + " loads these rules itself when it reads a file, so aireadme usually adds nothing."
	}
	return text + " A write with no read before it, as of a new file, costs up to " +
		term.Count(m.UnreadTokens, "token") + "."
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
