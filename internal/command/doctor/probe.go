package doctor

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aireadme/internal/config"
	"aireadme/internal/install"
	"aireadme/internal/platform/files"
)

const probeRule = "This rule proves that the hook answers."

// checkAnswers runs the hook of the program that each registration names, if that is ours.
// So it runs nothing from the repository, nor a script of the user's that also calls aireadme.
func (c *checker) checkAnswers(h host, registrations []install.Registration) {
	var programs []string
	if h.plugin != "" {
		programs = append(programs, install.ByName)
	}
	for _, r := range registrations {
		switch program := r.Entries[0].Program; {
		case program == install.ByName, program != install.Packaged && c.Site.IsProgram(program):
			programs = append(programs, program)
		case c.launcherFindsUs:
			programs = append(programs, c.Site.Program)
		}
	}
	slices.Sort(programs)
	for _, program := range slices.Compact(programs) {
		if _, err := exec.LookPath(program); err != nil || c.TurnedOff {
			continue // already reported
		}
		if err := probe(h.Host, program); err != nil {
			message := "the registered command failed on a test event: " + err.Error()
			c.problem("no-answer", message, install.AddToPath(c.Site.Program))
		} else {
			c.ok("answers", "the registered command answered a test event")
		}
	}
}

// probe sends the event for a read in a made-up project, and expects that project's rule.
// The hook gets a state directory of its own, so the user's log stays as it is.
func probe(h install.Host, program string) error {
	scratch, err := os.MkdirTemp("", "aireadme-doctor")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	dir := filepath.Join(scratch, "project")
	for _, file := range [][2]string{
		{".git/HEAD", "ref: refs/heads/main\n"},
		{config.Name, "[rules]\nhard = [\"rule.md\"]\nexclude = []\n"},
		{"rule.md", probeRule},
		{"probe.doctor", ""},
	} {
		if err := files.Create(filepath.Join(dir, file[0]), []byte(file[1]), 0o600); err != nil {
			return err
		}
	}

	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, "hook", h.Name)
	var stderr bytes.Buffer
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = dir, &stderr, time.Second
	cmd.Stdin = strings.NewReader(h.Probe(dir, filepath.Join(dir, "probe.doctor")))
	cmd.Env = append(os.Environ(), "AIREADME_STATE_DIR="+filepath.Join(scratch, "state"))
	if h.ProjectVariable != "" {
		cmd.Env = append(cmd.Env, h.ProjectVariable+"="+dir)
	}
	out, err := cmd.Output()
	complaint, _, _ := strings.Cut(stderr.String(), "\n")
	switch {
	case err == nil && bytes.Contains(out, []byte(probeRule)):
		return nil
	case complaint != "":
		return errors.New(complaint)
	}
	return cmp.Or(err, errors.New("the reply lacks the rule"))
}
