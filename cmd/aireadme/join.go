package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"

	"aireadme/internal/install"
)

// joinCommand merges our reply with that of the user's own hook, for a host that runs only one
// hook per event. The script that init installs runs the user's hook and pipes its output here,
// so that aireadme never runs a program it is handed.
func joinCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "join HOST",
		Short:  "Answer an event together with your own hook (init's scripts run this)",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			h, err := hostNamed(args[0])
			if err != nil {
				return err
			}
			scripts, ok := h.Format.(install.Scripts)
			if !ok {
				return fmt.Errorf("%s runs several hooks by itself", h.Title)
			}
			input, err := io.ReadAll(cmd.InOrStdin())
			if err != nil {
				return err
			}
			payload, userReply := install.SplitJoinInput(string(input))
			joined := scripts.Join(payload, userReply, func() []byte { return runHookProcess(h.Name, payload) })
			fmt.Fprint(cmd.OutOrStdout(), joined.Text)
			return exitCode(joined.Status)
		},
	}
}

// runHookProcess runs our hook in a process of its own, so that no failure of ours
// can lose the other hook's answer.
func runHookProcess(host, payload string) []byte {
	self, err := os.Executable()
	if err != nil {
		return nil
	}
	hook := exec.Command(self, "hook", host)
	hook.Stdin, hook.Stderr = strings.NewReader(payload), os.Stderr
	reply, _ := hook.Output()
	return reply
}
