package main

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"aireadme/internal/command/mcp"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
)

func mcpCommand() *cobra.Command {
	var dir string
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve the rules to an agent that has no hooks, over MCP",
		Long: `Serve the Model Context Protocol on standard input and output, with the tools
"rules", "check" and "learn". MCP cannot hold a write: the model has to ask.
Where the agent has hooks, use "aireadme init" instead.`,
		Example: `  aireadme mcp
  aireadme mcp --project ~/src/shop`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			absolute, err := filepath.Abs(dir)
			if err != nil {
				return err
			}
			if !files.IsDir(absolute) {
				return diag.WithHint(fmt.Errorf("%s is not a directory", absolute), "give --project the project's root")
			}
			server := mcp.Server{Dir: absolute, Version: versionString(), Hosts: costHosts()}
			return server.Serve(cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
	cmd.Flags().StringVar(&dir, "project", ".", "serve the project around this `DIR`")
	_ = cmd.MarkFlagDirname("project")
	return cmd
}
