package doctor

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"aireadme/internal/install"
	"aireadme/internal/platform/files"
)

// A host is one that the project uses or that has the hook registered.
type host struct {
	install.Host
	installed     string // its version, if known
	registrations []install.Registration
	plugin        string // an enabled one that registers the hook
	// used is false for a host that only the user's own settings bring in.
	used bool
}

func (c *checker) relevantHosts() []host {
	var hosts []host
	for _, description := range c.Hosts {
		h := host{Host: description, used: c.Named || description.UsedIn(c.Site)}
		if h.Plugin != nil {
			h.plugin = h.Plugin(c.Site)
		}
		if !h.used && h.plugin == "" && len(install.Find(h.Host, c.Site)) == 0 {
			continue
		}
		h.installed = h.Version.Installed()
		h.Host, _ = h.ForVersion(h.installed)
		h.registrations = install.Find(h.Host, c.Site)
		hosts = append(hosts, h)
	}
	return hosts
}

func (h host) isRegistered() bool { return len(h.registrations) > 0 || h.plugin != "" }

// callsByName reports whether the plugin or an entry looks for aireadme on the PATH alone.
func (h host) callsByName() bool {
	byName := func(entry install.Entry) bool { return entry.Program == install.ByName }
	return h.plugin != "" || slices.ContainsFunc(h.registrations, func(r install.Registration) bool {
		return slices.ContainsFunc(r.Entries, byName)
	})
}

func (c *checker) initCommand(h host, scope install.Scope) string {
	return c.command("init --host " + h.Name + scope.Flag())
}

func (c *checker) checkHost(h host) {
	if !h.isRegistered() {
		status := Problem
		if c.someHostIsRegistered && !c.Named {
			status = Note // the user has chosen other hosts
		}
		c.add(status, "missing", "the hook is not registered", c.initCommand(h, install.Project))
		return
	}
	if h.Version.TooOld(h.installed) {
		message := fmt.Sprintf("version %s is too old: aireadme needs %s or newer", h.installed, h.Version.Needs)
		c.problem("old-host", message, h.Version.Update)
	}
	if h.plugin != "" {
		c.ok("registered", "registered by the plugin "+h.plugin)
	}
	var working []install.Registration
	for _, r := range h.registrations {
		if c.checkRegistration(h, r) {
			working = append(working, r)
		}
		hidden := r.HiddenFromTeam(c.Site)
		if hidden != nil {
			message := "git ignores " + c.Site.Short(hidden[0]) + ", so your teammates will lack the hook"
			c.add(Note, "git-ignored", message, install.ForceAdd(hidden))
		}
	}
	h.registrations = slices.DeleteFunc(h.registrations, func(r install.Registration) bool { return r.Entries == nil })
	c.checkDoubles(h)
	c.checkSwitches(h)
	c.checkObstacles(h)
	c.checkSubdirectories(h)
	c.checkAnswers(h, working)
	if h.InEditor && len(working) > 0 && h.callsByName() && c.Site.IsProgram(install.ByName) {
		c.checkLoginPath()
	}
	c.checkLog(h)
}

// checkRegistration adds the findings about r, and returns whether it works.
func (c *checker) checkRegistration(h host, r install.Registration) bool {
	where, fix := c.Site.Short(r.Path), c.initCommand(h, r.Scope)
	if !c.checkEntries(r, fix) {
		return false
	}
	c.ok("registered", fmt.Sprintf("registered in %s (%s)", where, r.Scope))
	lacksOptionalEvent := len(r.Entries) < len(h.Events)
	program := r.Entries[0].Program
	switch {
	case lacksOptionalEvent, slices.ContainsFunc(r.Entries, isOlder):
		c.add(Note, "older", "the entries in "+where+" are of another release or were edited; init updates them", fix)
	case program == install.ByName && r.Scope != install.Global && c.Site.Package.Running:
		c.add(Note, "other-copy", where+" calls the aireadme on the PATH, not the project's own copy", fix)
	case r.Entries[0].HasPath() && !c.Site.IsProgram(program):
		c.add(Note, "other-copy", where+" calls "+program+", which was not tried", fix)
	}
	if h.LacksNote(c.Site, r.Scope) {
		c.add(Note, "older", h.Note.Rel+" is missing; it helps the model to get rules before it writes", fix)
	}
	return true
}

func isOlder(entry install.Entry) bool { return !entry.Current }

// checkEntries reports what keeps the entries of r from running, and returns whether there is nothing.
func (c *checker) checkEntries(r install.Registration, fix string) bool {
	before := len(c.findings)
	switch file, isFile := errors.AsType[*install.Error](r.Err); {
	case isFile && file.LeadsOut:
		remove := install.ForShell("rm ", "Remove-Item -LiteralPath ") + install.Quote(file.Path)
		c.problem("unreadable", file.At(c.Site.Short(file.Path)), remove)
	case isFile:
		c.problem("unreadable", file.At(c.Site.Short(file.Path)), install.Edit(file.Path))
	case r.Err != nil:
		c.problem("unreadable", r.Err.Error(), fix)
	case r.Missing != nil:
		c.problem("missing", "missing in "+c.Site.Short(r.Path)+": "+strings.Join(r.Missing, ", "), fix)
	}
	for _, entry := range r.Entries {
		where := c.Site.Short(r.Path)
		_, notFound := exec.LookPath(entry.Program)
		switch {
		case len(c.findings) > before, entry.OtherSystem: // one run of init mends them all
		case entry.Broken:
			c.problem("stale", "stale in "+where+": "+entry.Event, fix)
		case entry.NotExecutable:
			c.problem("not-executable", "not executable in "+where+": "+entry.Event, fix)
		case entry.HasPath() && notFound != nil:
			c.problem("stale", "stale: "+where+" calls "+entry.Program+", which is not there", fix)
		case entry.Program == install.Packaged && r.Scope == install.Global:
			c.problem("stale", "stale: "+where+" calls whichever launcher a project supplies", fix)
		}
	}
	return len(c.findings) == before
}

// checkDoubles notes what delivers the rules a second time, or only costs a second process.
func (c *checker) checkDoubles(h host) {
	for _, note := range h.OtherRuleHooks(c.Site) {
		c.add(Note, "other-hook", note, "")
	}
	var ways []string
	if h.plugin != "" {
		ways = append(ways, "the plugin")
	}
	for _, r := range h.registrations {
		ways = append(ways, c.Site.Short(r.Path))
	}
	if len(ways) > 1 {
		message := "registered in " + strings.Join(ways, " and in ") + "; each rule still arrives once"
		c.add(Note, "doubled", message, "")
	}
}

func (c *checker) checkSwitches(h host) {
	scope := install.Local
	if len(h.registrations) > 0 {
		scope = h.registrations[0].Scope
	}
	for _, off := range h.SwitchesIn(c.Site) {
		message := fmt.Sprintf("disabled by %s in %s", off.Key, c.Site.Short(off.File))
		c.problem("disabled", message, cmp.Or(off.Fix, c.initCommand(h, scope)+" --enable"))
	}
}

func (c *checker) checkObstacles(h host) {
	if h.Obstacles == nil {
		return
	}
	status := Problem
	if !h.used {
		status = Note
	}
	var told []install.Obstacle
	for _, r := range h.registrations {
		for _, o := range h.Obstacles(c.Site, r) {
			if !slices.Contains(told, o) {
				told = append(told, o)
				c.add(status, o.Code, o.Problem, o.Fix)
			}
		}
	}
}

// checkSubdirectories reports a host that ignores the registration when it is
// started in a subdirectory. That is a problem only for a user who works in one.
func (c *checker) checkSubdirectories(h host) {
	reaches := func(r install.Registration) bool { return !slices.Contains(h.RootOnly, r.Scope) }
	if h.plugin != "" || len(h.registrations) == 0 || slices.ContainsFunc(h.registrations, reaches) {
		return
	}
	fix := c.initCommand(h, install.Local)
	if slices.Contains(h.RootOnly, install.Local) {
		fix = c.initCommand(h, install.Global)
	}
	title := cmp.Or(h.RootOnlyTitle, h.Title)
	if !files.Same(".", c.Site.Root) {
		ignored := c.Site.Short(h.registrations[0].Path)
		c.problem("not-reached", "not reached from this subdirectory: started here, "+title+" ignores "+ignored, fix)
	} else {
		c.add(Note, "not-reached", "not reached if "+title+" is started in a subdirectory", fix)
	}
}
