//go:build e2e && linux

package shells

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"sync"
	"testing"
)

type shell interface {
	name() string
	// tool is the name of Claude Code's tool for the shell.
	tool() string
	run(p project, command string) (output string, err error)
}

// A unixShell is one that Claude Code's Bash tool may start, by the name of its program.
type unixShell string

const (
	bash unixShell = "bash"
	zsh  unixShell = "zsh"
)

func (s unixShell) name() string { return string(s) }
func (unixShell) tool() string   { return "Bash" }

func (s unixShell) run(p project, command string) (string, error) {
	output, err := p.command(s.name(), "-c", command).CombinedOutput()
	return string(output), err
}

// pwsh is one process for all commands, since it is slow to start.
type pwsh struct {
	sync.Mutex
	requests io.Writer
	replies  *json.Decoder
}

// serve runs each request in a scope of its own. Replies go to standard error,
// since a program that a command starts may write to standard output.
const serve = `
$ErrorActionPreference = 'Stop'
$ProgressPreference = 'SilentlyContinue'
while ($line = [Console]::In.ReadLine()) {
	$dir, $command = $line | ConvertFrom-Json
	Set-Location $dir
	[Environment]::CurrentDirectory = $dir
	$global:LASTEXITCODE = 0
	try {
		$output = & ([scriptblock]::Create($command)) *>&1 | Out-String
		$reply = @{ Output = $output; Failed = $LASTEXITCODE -ne 0 }
	} catch {
		$reply = @{ Output = "$_"; Failed = $true }
	}
	[Console]::Error.WriteLine(($reply | ConvertTo-Json -Compress))
}`

func startPwsh(t *testing.T) *pwsh {
	cmd := project{t.TempDir()}.command("pwsh", "-NoProfile", "-NonInteractive", "-Command", serve)
	cmd.Dir = os.TempDir()
	requests, inErr := cmd.StdinPipe()
	replies, outErr := cmd.StderrPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		t.Fatalf("%v\nhint: this test needs pwsh on the PATH", err)
	}
	t.Cleanup(func() {
		if err := errors.Join(requests.Close(), cmd.Wait()); err != nil {
			t.Error(err)
		}
	})
	return &pwsh{requests: requests, replies: json.NewDecoder(replies)}
}

func (*pwsh) name() string { return "pwsh" }
func (*pwsh) tool() string { return "PowerShell" }

func (s *pwsh) run(p project, command string) (string, error) {
	s.Lock()
	defer s.Unlock()
	if err := json.NewEncoder(s.requests).Encode([]string{p.dir(), command}); err != nil {
		return "", err
	}
	var reply struct {
		Output string
		Failed bool
	}
	err := s.replies.Decode(&reply)
	if reply.Failed {
		err = errors.New("an error")
	}
	return reply.Output, err
}
