//go:build unix

package main

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

const ownHook = "#!/bin/sh\necho mine\n"

// listing returns every name, mode and byte in the project.
func (s site) listing() string {
	var list strings.Builder
	s.must(filepath.WalkDir(s.root, func(path string, entry fs.DirEntry, err error) error {
		s.must(err)
		info, err := entry.Info()
		s.must(err)
		content, _ := os.ReadFile(path)
		fmt.Fprintf(&list, "%s %s %q\n", path, info.Mode(), content)
		return nil
	}))
	return list.String()
}

func (s site) expectListing(what, want string) {
	s.t.Helper()
	if diff := udiff.Unified("wanted", what, want, s.listing()); diff != "" {
		s.t.Fatal(diff)
	}
}

func (s site) putOwnHook() {
	s.put(".clinerules/hooks/PreToolUse", ownHook)
	s.must(os.Chmod(filepath.Join(s.root, ".clinerules/hooks/PreToolUse"), 0o750))
}

// atOnce runs aireadme with each of the command lines at the same time. They share
// no state directory and no home, so only the project can keep them apart.
func (s site) atOnce(lines ...string) {
	var crowd sync.WaitGroup
	for i, line := range lines {
		crowd.Go(func() {
			cmd := exec.Command(binary, strings.Fields(line)...)
			cmd.Dir, cmd.Env = s.root, scratchEnv(filepath.Join(s.scratch, fmt.Sprint(i)))
			if out, err := cmd.CombinedOutput(); err != nil {
				s.t.Errorf("%s: %v\n%s", line, err, out)
			}
		})
	}
	crowd.Wait()
}

func TestCommandsAtOnceNeverLoseTheUsersHook(t *testing.T) {
	s := newSite(t)
	s.putOwnHook()
	const register, unregister = "init --host cline,codex", "uninstall --host cline,codex"
	bare := s.listing()
	s.atOnce(register)
	registered := s.listing()
	for range 10 {
		s.atOnce(unregister, unregister, unregister, unregister)
		s.expectListing("after four uninstall", bare)
		s.atOnce(register, register, register, register)
		s.expectListing("after four init", registered)
		s.atOnce(register, unregister, register, unregister)
		s.atOnce(register)
		s.expectListing("after both at once", registered)
	}
}

// withRoomFor runs aireadme where no file can grow past some blocks of 512 bytes,
// which fails as a full disk does.
func (s site) withRoomFor(blocks int, args string) (string, int) {
	return s.shell(fmt.Sprintf("trap '' XFSZ; ulimit -f %d; exec aireadme %s", blocks, args))
}

func TestSetupOnAFullDiskLeavesNoHostHalfDone(t *testing.T) {
	for _, args := range []string{"init --host cline", "init --local --host cline", "init --host gemini"} {
		t.Run(args, func(t *testing.T) {
			s := newSite(t)
			s.putOwnHook()
			s.put(".gemini/settings.json", `{"a": "`+strings.Repeat("x", 3000)+`"}`)
			s.must(os.Link(filepath.Join(s.root, ".gemini/settings.json"), filepath.Join(s.root, "twin")))
			before := s.listing()
			for blocks := 0; ; blocks++ {
				out, status := s.withRoomFor(blocks, args)
				if status == 0 && blocks > 0 {
					break
				}
				if status != 2 || !strings.Contains(out, "as they were") || strings.Contains(out, "created") {
					t.Fatalf("with %d blocks, exit %d:\n%s", blocks, status, out)
				}
				s.expectListing(fmt.Sprint("with ", blocks, " blocks"), before)
			}
			if strings.HasSuffix(args, "gemini") { // only here does uninstall have to write
				registered := s.listing()
				if out, status := s.withRoomFor(2, "uninstall"); status != 2 {
					t.Fatalf("uninstall exits %d:\n%s", status, out)
				}
				s.expectListing("after uninstall", registered)
			}
		})
	}
}

// The longest path here is that of a typical "go install".
func TestInitWritesOnlyShortLines(t *testing.T) {
	const limit, typicalPath = 140, "/home/firstname.lastname/go/bin"
	for mode, bin := range map[string]string{"by name": "", "by path": "../bin", "pinned": ".venv/bin"} {
		for _, scope := range []string{"", "--local", "--global"} {
			if mode == "pinned" && scope == "--global" {
				continue // init refuses that
			}
			t.Run(mode+scope, func(t *testing.T) {
				s := newSite(t)
				command := "aireadme"
				if bin != "" {
					command = fmt.Sprintf("mkdir -p %[1]s .venv && touch .venv/pyvenv.cfg && "+
						`cp "$(command -v aireadme)" %[1]s && PATH=/usr/bin:/bin %[1]s/aireadme`, bin)
				}
				out, status := s.shell(command + " init --host " + strings.Join(registrationNames(), ",") + " " + scope)
				created := regexp.MustCompile(`(?m)^  created (.*)`).FindAllStringSubmatch(out, -1)
				if status != 0 || len(created) < len(registrationNames()) {
					t.Fatalf("exit %d:\n%s", status, out)
				}
				dir := regexp.MustCompile(`/[^\s"]*/bin\b`)
				for _, file := range created {
					if strings.HasPrefix(file[1], ".aireadme/") {
						continue // the launcher is no host's
					}
					text, status := s.shell("cat " + file[1])
					for line := range strings.SplitSeq(dir.ReplaceAllString(text, typicalPath), "\n") {
						if status != 0 || len(line) > limit {
							t.Errorf("%s has %d characters in %s", file[1], len(line), line)
						}
					}
				}
			})
		}
	}
}

func TestLearnOnAFullDiskChangesNothing(t *testing.T) {
	s := newSite(t)
	s.put(".aireadme.toml", "rules.soft = ['notes/rules.md']\n")
	s.put("notes/rules.md", strings.Repeat("Old text.\n", 50))
	before := s.listing()
	// There is room for a part of the lesson: in the file that exists, and in a new one.
	for _, dir := range []string{".", "db"} {
		out, status := s.withRoomFor(1, "learn "+dir+strings.Repeat(" A long lesson.", 50))
		if status != 2 || !strings.Contains(out, "rules.md cannot be written: file too large") {
			t.Errorf("exit %d:\n%s", status, out)
		}
		s.expectListing("after learn", before)
	}
}

func TestHostThatMayNotBeWrittenStopsNoOther(t *testing.T) {
	s := newSite(t)
	s.put(".codex/config.toml", "")
	out, status := s.shellAsUser("chmod a-w .codex; aireadme init --host claude,codex,gemini; status=$?; " +
		"chmod u+w .codex; ls .claude/* .gemini/* >/dev/null && exit $status")
	if status != 2 || !strings.Contains(out, ".codex/hooks.json: permission denied") || strings.Contains(out, "ls:") {
		t.Errorf("exit %d:\n%s", status, out)
	}
}

func TestDoctorNoticesAStateFolderThatMayNotBeWritten(t *testing.T) {
	out, _ := newSite(t).shellAsUser(`mkdir -p "$AIREADME_STATE_DIR/trust"; chmod 500 "$AIREADME_STATE_DIR/trust"; ` +
		`aireadme doctor; chmod 700 "$AIREADME_STATE_DIR/trust"`)
	if !regexp.MustCompile(`problem +state directory .* is not writable.*\n +fix: chmod`).MatchString(out) {
		t.Error(out)
	}
}

func TestDoctorNoticesAFullStateDirectory(t *testing.T) {
	s := newSite(t)
	out, status := s.withRoomFor(0, "doctor")
	if status != 1 || !regexp.MustCompile(`problem +state directory .* cannot be written`).MatchString(out) {
		t.Errorf("exit %d:\n%s", status, out)
	}
}
