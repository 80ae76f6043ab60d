package install

import (
	"context"
	"os/exec"
	"regexp"
	"slices"
	"time"

	"golang.org/x/mod/semver"
)

// A Version says which releases of a host the hook works with.
type Version struct {
	Program string // prints its version for --version
	Needs   string
	// From, if set, is the first release that Needs is about. Earlier ones are
	// another product line, and work.
	From   string
	Update string // the command that updates the host
}

// Installed returns the version of the host on the PATH, or "".
func (v Version) Installed() string {
	if v.Program == "" {
		return ""
	}
	return regexp.MustCompile(`\d+\.\d+\.\d+`).FindString(Ask(v.Program, "--version"))
}

// TooOld reports whether the release installed lacks what the hook needs.
func (v Version) TooOld(installed string) bool {
	return older(installed, v.Needs) && !older(installed, v.From)
}

// Ask returns what a quick command prints, or "" if it cannot be run.
func Ask(program string, args ...string) string {
	ctx, cancel := context.WithTimeout(context.Background(), 15*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.WaitDelay = time.Second
	out, _ := cmd.Output()
	return string(out)
}

// older reports whether both versions are known and a comes before b.
func older(a, b string) bool { return a != "" && b != "" && semver.Compare("v"+a, "v"+b) < 0 }

// HasVersionedEvents reports whether some release of the host rejects one of its events.
func (h Host) HasVersionedEvents() bool {
	return slices.ContainsFunc(h.Events, func(e Event) bool { return e.Since != "" })
}

// ForVersion returns the host with only the events that the installed release
// accepts, and the events that were left out.
func (h Host) ForVersion(installed string) (Host, []Event) {
	var kept, left []Event
	for _, e := range h.Events {
		if older(installed, e.Since) {
			left = append(left, e)
		} else {
			kept = append(kept, e)
		}
	}
	h.Events = kept
	return h, left
}
