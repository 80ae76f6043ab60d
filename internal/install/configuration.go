package install

import "path/filepath"

// configurationLabel names the lines that keep the configuration out of git.
const configurationLabel = "aireadme init --local --adopt"

// Configure plans to change the project's configuration file, of this name at the
// root. change gets its text, which is empty if there is no such file yet. For Local
// the file is kept out of git, and for Project it no longer is.
func Configure(s Site, scope Scope, name string, change func(text string) (string, error)) (Plan, error) {
	p := Plan{site: s}
	if s.rootIsHome() {
		return p, &Error{Path: s.Root, Problem: "this is your home directory, not a project",
			Cure: "run init in a project"}
	}
	path := filepath.Join(s.Root, name)
	if err := s.checkLinks(path); err != nil {
		return p, err
	}
	c, err := s.edit(path)
	if err == nil {
		c.New, err = change(c.Old)
	}
	if err != nil || scope == Local && c.New == c.Old {
		return p, err
	}
	if c.New != c.Old {
		p.Changes = []Change{c}
	}
	const cure = `adopt the rules for the team with "aireadme init --adopt"`
	return p.keepingLocal(scope == Local, configurationLabel, []string{path}, cure)
}

// ConfigurationIsLocal reports whether init keeps a project's configuration out of git.
func ConfigurationIsLocal(root string) bool { return Site{Root: root}.excludes(configurationLabel) }
