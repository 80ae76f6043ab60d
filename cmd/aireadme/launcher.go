package main

import (
	"os/exec"
	"slices"

	"aireadme/internal/install"
)

// writeLauncher writes the launcher if the entries will need it. It reports
// whether they can go ahead.
func (s *setup) writeLauncher() bool {
	if s.site.ProgramFor(s.scope) != install.Packaged {
		return true
	}
	launcher := install.Launcher(s.hosts...)
	plan, err := install.Init(launcher, s.site, s.scope)
	return s.carryOut(launcher.Title, plan, err, "already written")
}

// removeLauncher takes the launcher back, unless an entry that stays needs it.
// The entries of this run's hosts in this scope do not stay.
func (s *setup) removeLauncher() {
	for _, h := range registrations() {
		isNamed := slices.ContainsFunc(s.hosts, func(other install.Host) bool { return other.Name == h.Name })
		for _, r := range install.Find(h, s.site) {
			stays := !isNamed || r.Scope != s.scope
			if stays && r.UsesLauncher() {
				return
			}
		}
	}
	launcher := install.Launcher()
	for _, r := range install.Find(launcher, s.site) {
		// The team's launcher is for the team's uninstall to remove.
		if r.Err == nil && (r.Scope == s.scope || s.scope == install.Project) {
			plan, err := install.Uninstall(launcher, s.site, r.Scope)
			s.carryOut(launcher.Title, plan, err, "")
		}
	}
}

// programNote says what may keep the new entries from finding the binary.
func (s *setup) programNote() []string {
	_, err := exec.LookPath(install.ByName)
	switch program := s.site.ProgramFor(s.scope); {
	case program == install.Packaged && s.site.FromNpm() && !s.site.Package.Running:
		return []string{"This copy of aireadme is not in the project's node_modules. " +
			"To give your teammates the same version, add it to the devDependencies and run init from there."}
	case program == install.Packaged:
		return nil
	case program != install.ByName:
		return []string{"aireadme is not on the PATH, so the hooks name it by its full path. " +
			"If you move it, run init again."}
	case err != nil:
		return []string{"aireadme is not on the PATH, and until it is the hooks do nothing. " +
			"Add this to your shell's profile:\n" +
			"  " + install.AddToPath(s.site.Program)}
	case s.site.VirtualEnvironment() != "":
		return []string{"This copy of aireadme is in a virtual environment outside the project, so the hooks " +
			"find it only while that is active. They always find one in the project, such as .venv."}
	}
	return nil
}
