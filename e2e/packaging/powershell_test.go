//go:build e2e && unix

package packaging

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"aireadme/internal/hooktest"
	"aireadme/internal/install"
)

// readEvent is what Cline's extension sends after a read under the rule.
func (p *project) readEvent() []byte {
	return fmt.Appendf(nil, `{"hookName":"PostToolUse","taskId":"t","timestamp":"1","workspaceRoots":[%q],`+
		`"postToolUse":{"toolName":"read_file","parameters":{"path":"db/é.sql"},"result":"","success":true}}`, p.dir)
}

func (p *project) withBinary() *project {
	return p.with("PATH=" + filepath.Dir(binary) + ":/usr/bin:/bin")
}

func (p *project) withoutBinary() *project { return p.with("PATH=/usr/bin:/bin") }

// pwsh runs PowerShell with the flags of the hosts.
func (p *project) pwsh(stdin []byte, args ...string) (string, int) {
	p.t.Helper()
	return p.run(stdin, "pwsh", append([]string{"-NoProfile", "-NonInteractive"}, args...)...)
}

const postToolUse = ".clinerules/hooks/PostToolUse.ps1"

func TestClineScript(t *testing.T) {
	p := newProject(t)
	p.must(binary, "init", "--host", "cline")
	out, status := p.withBinary().pwsh(p.readEvent(), "-File", postToolUse)
	if _, context := hooktest.Heard(out); status != 0 || !strings.Contains(context, rule+" Größe ✓") {
		t.Errorf("exit %d: %s", status, out)
	}
	if out, status := p.withoutBinary().pwsh(p.readEvent(), "-File", postToolUse); status != 0 || out != "" {
		t.Errorf("without the binary, exit %d: %s", status, out)
	}
	// The editor's panel hangs on silence, and CLI 3 would pass an answer on to the model.
	for event, want := range map[string]string{
		`{"clineVersion":"4.0.12"}`:          `{"cancel":false,"errorMessage":"none"}`,
		`{"clineVersion":"","agent_id":"a"}`: "",
	} {
		if out, _ := p.withoutBinary().pwsh([]byte(event), "-File", postToolUse); strings.TrimSpace(out) != want {
			t.Errorf("without the binary, %s got %q", event, out)
		}
	}
	// Classic Cline dies if it cannot write the whole event.
	pwsh, err := exec.LookPath("pwsh")
	if err != nil {
		t.Fatal(err)
	}
	const feed = `{ head -c 1000000 /dev/zero && echo taken >&2; } | "$0" -NoProfile -NonInteractive -File "$1"`
	if out, status := p.withoutBinary().run(nil, "sh", "-c", feed, pwsh, postToolUse); status != 0 || out != "taken\n" {
		t.Errorf("without the binary, a large event: exit %d: %q", status, out)
	}
}

func TestClineScriptKeepsOwnHook(t *testing.T) {
	p := newProject(t)
	p.write(postToolUse, `$e = [Console]::In.ReadToEnd() | ConvertFrom-Json
@{ cancel = ($env:CANCEL -eq 'yes'); `+
		`contextModification = "I saw " + $e.postToolUse.parameters.path } | ConvertTo-Json`)
	p.must(binary, "init", "--host", "cline")
	for _, c := range []struct {
		name string
		user *project
		want string
		rule bool
	}{
		{"cancelled", p.withBinary().with("CANCEL=yes"), `"cancel": true`, false},
		{"without the binary", p.withoutBinary(), `"cancel": false`, false},
		{"both", p.withBinary(), `"cancel":false`, true},
	} {
		out, status := c.user.pwsh(p.readEvent(), "-File", postToolUse)
		_, context := hooktest.Heard(out)
		if status != 0 || !strings.Contains(out, c.want) || !strings.HasPrefix(context, "I saw db/é.sql") ||
			strings.Contains(context, rule+" Größe ✓") != c.rule {
			t.Errorf("%s: exit %d: %s", c.name, status, out)
		}
	}
}

// The commands in settings files must start the program with the event on stdin,
// and succeed whatever becomes of it.
func TestCommands(t *testing.T) {
	p := newProject(t)
	dir := filepath.Join(p.dir, "O'Neil’s $Tools [1]")
	program := filepath.Join(dir, "aireadme")
	p.write(filepath.Base(dir)+"/aireadme", "#!/bin/sh\necho \"$* $(cat)\"\nexit 2\n")
	if err := os.Chmod(program, 0o755); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name, program string
		user          *project
		want          string
	}{
		{"by name", install.ByName, p.with("PATH=" + dir + ":/usr/bin:/bin"), "hook x événement\n"},
		{"by path", program, p.withoutBinary(), "hook x événement\n"},
		{"name not found", install.ByName, p.withoutBinary(), ""},
	} {
		for _, shell := range []install.Shell{install.PowerShell, install.AnyShell} {
			// Gemini CLI adds this ending.
			host := install.Host{Name: "x", ShowsStderr: true}
			command := host.Command(shell, c.program, install.Event{}) +
				"; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }"
			if out, status := c.user.pwsh([]byte("événement"), "-Command", command); status != 0 || out != c.want {
				t.Errorf("%s: %s\nexit %d: %q", c.name, command, status, out)
			}
		}
	}
}
