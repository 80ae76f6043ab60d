package doctor

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"aireadme/internal/config"
	"aireadme/internal/install"
)

// A host is one that the project uses or that has the hook registered.
type host struct {
	install.Host
	installed     string // its version, if known
	registrations []install.Registration
	// plugin is an enabled plugin that registers the hook, and disablePlugin a command.
	plugin, disablePlugin string
	// used is false for a host that only the user's own settings bring in.
	used bool
}

func (c *checker) relevantHosts() []host {
	var hosts []host
	for _, description := range c.Hosts {
		h := host{Host: description, used: c.Named || description.UsedIn(c.Site)}
		if h.Plugin != nil {
			h.plugin, h.disablePlugin = h.Plugin(c.Site)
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

// needsPath reports whether the host finds aireadme by its name, or would after init.
func (h host) needsPath() bool {
	return len(h.registrations) == 0 || h.callsByName()
}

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

func (c *checker) uninstallCommand(h host, scope install.Scope) string {
	return c.command("uninstall --host " + h.Name + scope.Flag())
}

func (c *checker) checkHost(h host) {
	if h.Version.TooOld(h.installed) {
		message := fmt.Sprintf("version %s is too old: aireadme needs %s or newer", h.installed, h.Version.Needs)
		c.problem("old-host", message, h.Version.Update)
	}
	if len(h.registrations) == 0 && h.plugin == "" {
		status := Problem
		if h.Untried && !c.Named {
			status = Note // its files may be there only for the rules in them
		}
		c.add(status, "missing", "the hook is not registered", c.initCommand(h, install.Project))
		return
	}
	if h.plugin != "" {
		c.ok("registered", "registered by the plugin "+h.plugin)
	}
	var upToDate, withEntries []install.Registration
	for _, r := range h.registrations {
		if c.checkRegistration(h, r) {
			upToDate = append(upToDate, r)
		}
		if len(r.Entries) > 0 {
			withEntries = append(withEntries, r)
		}
		hidden := r.HiddenFromTeam(c.Site)
		if hidden != nil {
			message := "git ignores " + c.Site.Short(hidden[0]) + ", so your teammates will lack the hook"
			c.add(Note, "git-ignored", message, install.ForceAdd(hidden))
		}
	}
	h.registrations = withEntries
	c.checkDoubles(h)
	c.checkSwitches(h)
	c.checkObstacles(h)
	c.checkSubdirectories(h)
	c.checkAnswers(h, upToDate)
	if h.InEditor && len(upToDate) > 0 && h.needsPath() && c.Site.IsProgram(install.ByName) {
		c.checkLoginPath()
	}
	c.checkLog(h)
}

// checkRegistration adds the findings about r, and returns whether it is as init
// would write it.
func (c *checker) checkRegistration(h host, r install.Registration) bool {
	if r.Err != nil {
		file, isFile := errors.AsType[*install.Error](r.Err)
		switch {
		case isFile && file.LeadsOut:
			remove := forShell("rm ", "Remove-Item -LiteralPath ") + install.Quote(file.Path)
			c.problem("unreadable", file.At(c.Site.Short(file.Path)), remove)
		case isFile:
			c.problem("unreadable", file.At(c.Site.Short(file.Path)), editCommand(file.Path))
		default:
			c.problem("unreadable", r.Err.Error(), c.initCommand(h, r.Scope))
		}
		return false
	}
	before := len(c.findings)
	where, fix := c.Site.Short(r.Path), c.initCommand(h, r.Scope)
	var stale, notExecutable []string
	var elsewhere string
	for _, entry := range r.Entries {
		if !entry.Current && !entry.Older && !slices.Contains(stale, entry.Event) {
			stale = append(stale, entry.Event)
		}
		if entry.NotExecutable {
			notExecutable = append(notExecutable, entry.Event)
		}
		other := c.unwantedProgram(entry.Program, r.Scope)
		if other != "" {
			elsewhere = other
		}
	}
	for _, fault := range []struct {
		code, what string
		events     []string
	}{
		{"missing", "missing", r.Missing},
		{"stale", "stale", stale},
		{"not-executable", "not executable", notExecutable},
	} {
		if len(fault.events) > 0 {
			c.problem(fault.code, fmt.Sprintf("%s in %s: %s", fault.what, where, strings.Join(fault.events, ", ")), fix)
		}
	}
	if elsewhere != "" {
		c.problem("stale", fmt.Sprintf("stale: %s calls %s", where, elsewhere), fix)
	}
	if r.Repeated {
		c.problem("doubled", "doubled: "+where+" has the hook twice for one event", fix)
	}
	if len(c.findings) > before {
		return false
	}
	c.ok("registered", fmt.Sprintf("registered in %s (%s)", where, r.Scope))
	lacksOptionalEvent := len(r.Entries) < len(h.Events)
	if lacksOptionalEvent || slices.ContainsFunc(r.Entries, func(entry install.Entry) bool { return entry.Older }) {
		c.add(Note, "older", "an earlier release wrote the entries in "+where+"; they still work", fix)
	}
	if h.LacksNote(c.Site, r.Scope) {
		c.add(Note, "older", h.Note.Rel+" is missing; it helps the model to get rules before it writes", fix)
	}
	return true
}

// unwantedProgram describes an entry's program if it has no place in the scope. Otherwise it returns "".
func (c *checker) unwantedProgram(program string, scope install.Scope) string {
	switch {
	case program == install.Packaged && scope == install.Global:
		return "whichever launcher a project supplies"
	case program == install.ByName && scope != install.Global && c.Site.Package.Running:
		return "the aireadme on the PATH, not the project's own copy"
	case program == install.Packaged, program == install.ByName:
		return ""
	case scope == install.Project || !c.Site.IsProgram(program):
		return program
	}
	return ""
}

func (c *checker) checkDoubles(h host) {
	if len(h.registrations) == 0 {
		return
	}
	// Suggest removing one of the user's own registrations, not the one that the team has committed.
	private := h.registrations[min(1, len(h.registrations)-1)]
	if h.registrations[0].Scope == install.Local {
		private = h.registrations[0]
	}
	if h.plugin != "" {
		c.doubledByPlugin(h, private)
		return
	}
	if len(h.registrations) == 1 {
		return
	}
	var paths []string
	equal := true
	for _, r := range h.registrations {
		paths = append(paths, c.Site.Short(r.Path))
		equal = equal && !slices.ContainsFunc(h.registrations, r.DiffersFrom)
	}
	if equal && h.RunsEqualOnce {
		c.add(Note, "doubled", "doubled, but harmless: the commands are equal, and "+h.Title+" runs them once", "")
		return
	}
	team := h.registrations[0]
	needsBoth := team.UsesLauncher() || slices.Contains(h.RootOnly, install.Local)
	if len(paths) == 2 && needsBoth && slices.Contains(h.RootOnly, team.Scope) &&
		!slices.Contains(h.RootOnly, h.registrations[1].Scope) {
		message := "doubled at the root, where each rule still arrives once; a subdirectory needs " + paths[1]
		c.add(Note, "doubled", message, "")
		return
	}
	message := "doubled: " + strings.Join(paths, " and ") + " each run the hook"
	c.problem("doubled", message, c.uninstallCommand(h, private.Scope))
}

func (c *checker) doubledByPlugin(h host, r install.Registration) {
	message := "doubled: the plugin and " + c.Site.Short(r.Path) + " both run the hook"
	extras := c.Project.Config.User.Plus(c.Project.Config.Project)
	switch {
	case r.Scope != install.Project:
		c.problem("doubled", message, c.uninstallCommand(h, r.Scope))
	case len(extras.Directive) > 0 || extras.Mod != config.Mod{}:
		message += "; the team needs the one and your configuration the other, and each rule arrives once"
		c.add(Note, "doubled", message, "")
	default:
		c.problem("doubled", message, h.disablePlugin)
	}
}

func (c *checker) checkSwitches(h host) {
	if h.Switches == nil {
		return
	}
	scope := install.Local
	if len(h.registrations) > 0 {
		scope = h.registrations[0].Scope
	}
	for _, off := range h.Switches(c.Site) {
		message := fmt.Sprintf("disabled by %s in %s", off.Key, c.Site.Short(off.File))
		c.problem("disabled", message, c.initCommand(h, scope)+" --enable")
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
	if c.InSubdirectory {
		ignored := c.Site.Short(h.registrations[0].Path)
		c.problem("not-reached", "not reached from this subdirectory: started here, "+title+" ignores "+ignored, fix)
	} else {
		c.add(Note, "not-reached", "not reached if "+title+" is started in a subdirectory", fix)
	}
}
