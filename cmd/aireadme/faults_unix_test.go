//go:build unix

package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/gofrs/flock"
)

func TestOddRuleFilesAreReportedAndPassedOver(t *testing.T) {
	for why, create := range map[string]func(path string) error{
		"not a regular file": func(path string) error { return syscall.Mkfifo(path, 0o600) },
		"in a loop":          func(path string) error { return os.Symlink(filepath.Base(path), path) },
		"too large": func(path string) error {
			if err := os.WriteFile(path, nil, 0o600); err != nil {
				return err
			}
			return os.Truncate(path, 1<<30)
		},
	} {
		t.Run(why, func(t *testing.T) {
			s := newSite(t)
			s.must(create(filepath.Join(s.root, "_ai_readme_hard.md")))
			s.must(create(filepath.Join(s.root, ".aireadme.toml")))
			reply := s.send(s.event("1", "write", "db/1.sql"))
			s.expect(reply, true, true)
			if !strings.Contains(reply, why) || !strings.Contains(reply, ".aireadme.toml") {
				t.Errorf("want both files reported, got %s", reply)
			}
		})
	}
}

func TestPipesInPlaceOfStateAndTranscript(t *testing.T) {
	s := newSite(t)
	s.send(s.event("0", "read", "a"))
	s.must(syscall.Mkfifo(filepath.Join(s.scratch, "s.jsonl"), 0o600))
	path := s.ledgerFile()
	s.must(os.Remove(path))
	s.must(syscall.Mkfifo(path, 0o600))
	s.expectNoState(s.send)
}

func TestPipeInPlaceOfTheLog(t *testing.T) {
	s := newSite(t)
	s.send(s.event("0", "read", "a"))
	logs, _ := filepath.Glob(filepath.Join(s.scratch, "state", "log", "*.log"))
	if len(logs) != 2 {
		t.Fatalf("want the project's log and the repository's, got %q", logs)
	}
	for _, log := range logs {
		s.must(os.Remove(log))
		s.must(syscall.Mkfifo(log, 0o600))
	}
	s.expect(s.send(s.event("1", "write", "db/1.sql")), true, true)
}

func TestPipeNamedInACommand(t *testing.T) {
	s := newSite(t)
	s.put("db/_ai_readme_hard.md", "---\nforbid: x\n---\n"+ruleText)
	s.put(".aireadme.toml", "[guard]\nsecrets = ['.env']\nstubs = true\n")
	s.must(syscall.Mkfifo(filepath.Join(s.root, "db", "p"), 0o600))
	const command = "cd db; ls p/*; grep -r --include=*.c a p; patch < p; cp p q; " +
		"cat /dev/zero >> r; rmdir p; sed -i s/a/b/ p"
	s.expect(s.send(s.event("1", "shell", command)), true, true)
}

func TestReadOnlyStateDirectory(t *testing.T) {
	s := newSite(t)
	s.must(os.Mkdir(filepath.Join(s.scratch, "state"), 0o500))
	s.expectNoState(func(payload []byte) string {
		cmd := s.command("claude", bytes.NewReader(payload))
		if os.Getuid() == 0 { // root may write anywhere
			const nobody = 65534
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
			s.must(errors.Join(
				os.Chmod(filepath.Dir(binary), 0o755),
				os.Chmod(filepath.Dir(s.root), 0o755),
				os.Chown(s.scratch, nobody, nobody),
			))
		}
		return s.finish(cmd)
	})
}

// A limit on file size of 0 makes every write fail as on a full disk.
func (s site) sendOnFullDisk(payload []byte) string {
	cmd := exec.Command("sh", "-c", "trap '' XFSZ; ulimit -f 0; exec aireadme hook claude")
	cmd.Dir, cmd.Env, cmd.Stdin = s.root, scratchEnv(s.scratch), bytes.NewReader(payload)
	return s.finish(cmd)
}

func TestDiskFullFromTheStart(t *testing.T) {
	s := newSite(t)
	s.expectNoState(s.sendOnFullDisk)
}

func TestDiskFillsUpLater(t *testing.T) {
	s := newSite(t)
	s.send(s.event("0", "read", "a"))
	s.expectNoState(s.sendOnFullDisk)
}

func TestStuckHookDoesNotStopTheOthers(t *testing.T) {
	s := newSite(t)
	s.send(s.event("0", "read", "a"))
	stuck := flock.New(s.ledgerFile())
	s.must(stuck.Lock())
	s.expect(s.send(s.event("1", "write", "db/1.sql")), false, true)
	s.must(stuck.Unlock())
}
