package explain

import (
	"os"
	"path/filepath"
	"slices"

	"aireadme/internal/engine/deliver"
	"aireadme/internal/hookio"
	"aireadme/internal/install"
	"aireadme/internal/rule"
	"aireadme/internal/walk"
)

// A Host is a coding agent that costs are counted for. What it loads by itself
// costs nothing more. The zero Host loads nothing.
type Host struct {
	install.Host
	Adapter hookio.Adapter
}

// Registered returns those of the hosts that run the hook in the project at root,
// or else the zero Host. The team's registrations set the user's own aside, so
// that everyone gets the same figures.
func Registered(hosts []Host, root string) []Host { return RegisteredWith(hosts, root, nil, "") }

// RegisteredWith is Registered as it will be once more hosts are, in a scope.
func RegisteredWith(hosts []Host, root string, more []install.Host, scope install.Scope) []Host {
	home, _ := os.UserHomeDir()
	site := install.Site{Root: root, Home: filepath.Clean(home)}
	var team, own []Host
	for _, h := range hosts {
		isUnreadable := func(r install.Registration) bool { return r.Err != nil }
		found := slices.DeleteFunc(install.Find(h.Host, site), isUnreadable)
		isAdded := slices.ContainsFunc(more, func(other install.Host) bool { return other.Name == h.Name })
		switch {
		case (isAdded && scope == install.Project) || (len(found) > 0 && found[0].Scope == install.Project):
			team = append(team, h)
		case isAdded || len(found) > 0 || h.HasPlugin(site):
			own = append(own, h)
		}
	}
	switch {
	case team != nil:
		return team
	case own != nil:
		return own
	}
	return []Host{{}}
}

// A writeCost is what the first write to one path costs.
type writeCost struct {
	deliver.FirstWrite
	tokens int
	// unreadTokens is the cost if the model has not read the file, as with a new one.
	// It is 0 unless that is more.
	unreadTokens int
}

// costAt returns the cost of a first write to a path, for show, tree and check alike. It is for
// a host that was started at the root, and whose model has read the file if it exists.
func (h Host) costAt(finder *walk.Finder, root, path string) writeCost {
	afterRead := h.loadsAt(h.Probe, root, path)
	beforeWrite := h.loadsAt(h.ProbeWrite, root, path)
	readCounts := false
	preview := func(hasRead bool) deliver.FirstWrite {
		if h.Adapter == nil {
			return deliver.Preview(finder, path, nil)
		}
		return deliver.Preview(finder, path, func(r hookio.NativeRule) hookio.Loading {
			read := r
			read.Op = hookio.Read
			when := afterRead(read)
			readCounts = readCounts || when == hookio.WithCall
			if when == hookio.AtStart || (hasRead && when == hookio.WithCall) {
				return hookio.AtStart
			}
			return beforeWrite(r)
		})
	}
	b := writeCost{FirstWrite: preview(true)}
	b.tokens = rule.Tokens(len(b.Text))
	if readCounts {
		unread := rule.Tokens(len(preview(false).Text))
		if unread > b.tokens {
			b.unreadTokens = unread
		}
	}
	return b
}

// loadsAt returns what the adapter knows of the host's loading at a made-up event.
func (h Host) loadsAt(probe func(dir, file string) string, root, path string) func(hookio.NativeRule) hookio.Loading {
	if h.ProjectVariable != "" {
		// The adapter finds the project where the host would have named it. Only a bad name can fail.
		_ = os.Setenv(h.ProjectVariable, root)
	}
	if h.Adapter != nil && probe != nil {
		loads := h.Adapter.Decode(probe(root, path)).Loads
		if loads != nil {
			return loads
		}
	}
	return func(hookio.NativeRule) hookio.Loading { return hookio.NotLoaded }
}
