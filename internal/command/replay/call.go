package replay

import (
	"slices"

	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/shell"
)

// A call is the moment of a call, with what the player must know of it before the engine does.
type call struct {
	hookio.Moment
	// changes has its writes and deletions, with absolute paths.
	changes         []hookio.Access
	opaque, commits bool
	// retries counts how often the player has made it again.
	retries int
}

func newCall(m hookio.Moment) call {
	c := call{Moment: m, opaque: m.Call.Opaque}
	abs := func(path string) string { return files.Abs(m.Cwd, path) }
	accesses := slices.Clone(m.Call.Files)
	for _, command := range m.Call.Commands {
		// A line that cannot be analysed to its end is opaque.
		found, _ := shell.DialectOf(command).Analyze(command.Text, abs(command.Dir))
		accesses = append(accesses, found.Files...)
		c.opaque = c.opaque || found.Opaque
		c.commits = c.commits || slices.ContainsFunc(found.Commands, func(s shell.Command) bool { return s.Commits })
	}
	for _, access := range accesses {
		access.Path = abs(access.Path)
		if access.From != "" {
			access.From = abs(access.From)
		}
		if access.Op.Changes() {
			c.changes = append(c.changes, access)
		}
	}
	return c
}

// size is about how much memory the call holds on to.
func (c call) size() int {
	size := len(c.Input) + c.Result.Call.Output.Size
	if c.Original != nil {
		size += len(c.Original.Text)
	}
	return size
}
