//go:build e2e

// These tests need zsh, python3, node and pwsh, and fail without them. "make e2e" runs them.

package shell

import (
	"bytes"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestRealPythonAndNode(t *testing.T) {
	for _, tt := range scriptCases {
		t.Run(tt.name, func(t *testing.T) { compareWithBash(t, tt.command, tt.incomplete) })
	}
}

// Whatever zsh changes must be predicted, with its content or as unknown, or else the line be opaque.
func TestRealZsh(t *testing.T) {
	commands := slices.Concat(zshCases, opaqueCases, randomCommands())
	for _, tt := range changeCases {
		commands = append(commands, tt.command)
	}
	for _, command := range commands {
		r := try(t, Bash, exec.Command("zsh", "-f", "-c", command), command)
		switch {
		case slices.Contains(zshCases, command) && maps.Equal(r.before, r.got):
			t.Errorf("%s: zsh changed nothing\n%s", command, r.output)
		case bytes.Contains(r.output, []byte("no matches found")) && maps.Equal(r.before, r.got):
			// Zsh runs no command with a glob that matches nothing, such as app/[id]/page.ts.
		case !r.opaque:
			r.compare(t, command, true)
		}
	}
}

func TestRealZshKeepsTheProofs(t *testing.T) { checkProofs(t, "zsh") }

// realPwsh returns a pwsh that has the alias sc, as Windows PowerShell does.
func realPwsh(t *testing.T, command string) *exec.Cmd {
	t.Helper()
	pwsh := exec.Command("pwsh", "-NoProfile", "-NonInteractive", "-Command", "Set-Alias sc Set-Content; "+
		"Set-Alias ac Add-Content; "+command)
	pwsh.Env = []string{"POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off", "HOME=" + t.TempDir()}
	return pwsh
}

func TestRealPowerShell(t *testing.T) {
	for _, tt := range powerShellCases {
		t.Run(tt.name, func(t *testing.T) {
			compareWithShell(t, PowerShell, realPwsh(t, tt.command), tt.command, tt.incomplete)
		})
	}
	for _, command := range opaquePowerShellCases {
		checkOpaque(t, PowerShell, realPwsh(t, command), command)
	}
}

func TestRealPowerShellKeepsTheProofs(t *testing.T) {
	root, path := tree(t), pathWithFailingLint(t)
	for _, tt := range powerShellProofCases {
		if !tt.proven && !tt.needed {
			continue
		}
		pwsh := realPwsh(t, tt.command)
		pwsh.Dir, pwsh.Env = root, append(pwsh.Env, "PATH="+path)
		output, err := pwsh.CombinedOutput()
		if pwsh.ProcessState == nil || tt.proven && err == nil || strings.Contains(string(output), "committed") {
			t.Errorf("%s: lint failed, and pwsh gave %q, %v", tt.command, output, err)
		}
	}
}
