// Package doctor finds out whether the hook really fires in a project, and
// names the command that mends each fault. It changes nothing, and runs no
// command that a repository supplied.
package doctor

import (
	"slices"
	"time"

	"aireadme/internal/install"
	"aireadme/internal/store/journal"
	"aireadme/internal/walk"
)

// A Status says how much a finding matters. Only what keeps the hook from working is a Problem.
type Status string

// The statuses.
const (
	OK      Status = "ok"
	Note    Status = "note"
	Problem Status = "problem"
)

// A Finding is the result of one check. Its JSON form and its codes are public.
type Finding struct {
	// Subject is "aireadme" or a host's name.
	Subject string `json:"subject"`
	Status  Status `json:"status"`
	Code    string `json:"code"`
	Message string `json:"message"`
	// Fix is a command to run in the directory where doctor ran. Every problem
	// has one.
	Fix  string    `json:"fix,omitempty"`
	Time time.Time `json:"time,omitzero"`
}

// A Report is all the findings, in the order in which to mend them.
type Report struct {
	OK       bool      `json:"ok"`
	Version  string    `json:"version"`
	Root     string    `json:"root"`
	Findings []Finding `json:"findings"`
}

// A Setup is the project and the hosts that get examined.
type Setup struct {
	Project *walk.Project
	Site    install.Site
	// TurnedOff says that AIREADME_DISABLE is in force.
	TurnedOff bool
	Version   string
	Hosts     []install.Host
	// Named says to examine each of Hosts, whether the project uses it or not.
	Named bool
}

// A checker collects the findings of one run.
type checker struct {
	Setup
	subject  string // of the findings that are being added
	findings []Finding
	// launcherFindsUs says that the project's launcher starts the running binary.
	launcherFindsUs      bool
	someHostIsRegistered bool
}

// Examine runs every check.
func Examine(setup Setup) Report {
	c := &checker{Setup: setup, subject: "aireadme"} // the first findings concern no host
	hosts := c.relevantHosts()
	c.checkPrograms(hosts)
	if c.TurnedOff {
		c.problem("disabled", "disabled: AIREADME_DISABLE is set", install.Unset("AIREADME_DISABLE"))
	}
	c.checkConfiguration()
	c.checkTrust()
	c.checkStateDirectory()
	c.checkGit()
	c.someHostIsRegistered = slices.ContainsFunc(hosts, host.isRegistered)
	if len(hosts) == 0 {
		c.problem("missing", "no host is registered", c.command("init"))
	}
	misses, err := journal.Read(journal.NoProject)
	if err != nil {
		c.add(Note, "missed-event", "the record of missed events cannot be read: "+err.Error(), "")
	}
	for _, h := range hosts {
		c.subject = h.Name
		c.checkHost(h)
		c.checkMisses(misses, Problem)
	}
	// A host that the project does not use may have missed events too.
	for _, miss := range misses {
		if !c.Named && !slices.ContainsFunc(c.findings, func(f Finding) bool { return f.Subject == miss.Host }) {
			c.subject = miss.Host
			c.checkMisses(misses, Note)
		}
	}
	hasProblem := slices.ContainsFunc(c.findings, func(f Finding) bool { return f.Status == Problem })
	return Report{OK: !hasProblem, Version: c.Version, Root: c.Site.Root, Findings: c.findings}
}

func (c *checker) add(status Status, code, message, fix string) {
	c.addAt(time.Time{}, status, code, message, fix)
}

// addAt adds a finding about something that happened at a known time.
func (c *checker) addAt(when time.Time, status Status, code, message, fix string) {
	finding := Finding{Subject: c.subject, Status: status, Code: code, Message: message, Fix: fix, Time: when}
	c.findings = append(c.findings, finding)
}

func (c *checker) ok(code, message string)           { c.add(OK, code, message, "") }
func (c *checker) problem(code, message, fix string) { c.add(Problem, code, message, fix) }

// command returns a command line of ours that works even off the PATH.
func (c *checker) command(args string) string {
	if c.Site.IsProgram(install.ByName) {
		return install.ByName + " " + args
	}
	return install.CommandName(c.Site.Program) + " " + args
}
