//go:build e2e

// These tests need python3, node and pwsh, and fail without them. "make e2e" runs them.

package shell

import (
	"os/exec"
	"strings"
	"testing"
)

func TestRealPythonAndNode(t *testing.T) {
	for _, tt := range scriptCases {
		t.Run(tt.name, func(t *testing.T) { compareWithBash(t, tt.command, tt.incomplete) })
	}
}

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
