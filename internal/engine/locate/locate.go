// Package locate finds the folders that an agent works in, for a host that may
// name none, or those of another window.
//
// It goes by evidence, the strongest first: the project whose script ran the
// hook, the directory that the hook started in, and at last the paths that the
// agent touches. What it finds is kept in the ledger, because a host that names the
// wrong project runs that project's script too, and both hooks must agree.
package locate

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
	"aireadme/internal/store"
	"aireadme/internal/store/ledger"
)

// Folders returns what is known of the agent's folders after an event that has
// Clues, given what was known before it.
func Folders(ev hookio.Event, known ledger.Folders, arrived time.Time) ledger.Folders {
	claim := store.Digest(ev.Workspaces...)
	if known.Claim != claim {
		known = ledger.Folders{Claim: claim, Since: arrived.UnixNano(), Paths: firstGuess(ev)}
	}
	proved := provedFolders(ev)
	if proved != nil {
		known.Paths, known.Settled = proved, true
	}
	for _, path := range touchedPaths(ev.Call) {
		if ev.Clues.MayBeStale && !known.Settled {
			known = followPath(ev, known, path)
		}
	}
	return known
}

// firstGuess returns the folders that count until there is evidence: those that the
// host names, or else the directory in which it has started the hook.
func firstGuess(ev hookio.Event) []string {
	start := ev.Clues.StartDir
	if len(ev.Workspaces) > 0 || !couldBeProject(start) {
		return ev.Workspaces
	}
	return []string{start}
}

// provedFolders returns the agent's folders if the way in which the hook was
// started shows them, or else nil.
func provedFolders(ev hookio.Event) []string {
	clues, named := ev.Clues, ev.Workspaces
	// A host also runs scripts in the folders that it wrongly names. So a script's
	// project, or the start directory, is evidence only if the host has not named it.
	isOwner := func(folder string) bool { return isSame(folder, clues.ScriptOwner) }
	holdsStart := func(folder string) bool { return liesIn(folder, clues.StartDir) }
	if clues.ScriptOwner != "" && !slices.ContainsFunc(named, isOwner) {
		return []string{clues.ScriptOwner}
	}
	if clues.ScriptOwner == "" && isProjectRoot(clues.StartDir) && !slices.ContainsFunc(named, holdsStart) {
		return append([]string{clues.StartDir}, named...)
	}
	return nil
}

// followPath returns what is known once the agent has touched a path. The first path in a
// project settles where the agent works.
func followPath(ev hookio.Event, known ledger.Folders, path string) ledger.Folders {
	root := projectAround(path)
	// The open folder may be a part of the project.
	isNear := func(folder string) bool { return files.Within(folder, path) || (root != "" && liesIn(root, folder)) }
	switch {
	case slices.ContainsFunc(known.Paths, isNear):
		known.Settled = true // the host was right
	case root != "" && ev.Clues.ScriptOwner == "" && mayBeUsersProject(root, known):
		// Nothing else tells a global hook which project is open, so this one is taken for it.
		known.Paths, known.Settled = append([]string{root}, known.Paths...), true
	}
	return known
}

// touchedPaths returns the absolute paths in a call. Of a command it takes the
// words, since what the command does depends on where it runs.
func touchedPaths(call hookio.Call) []string {
	const enough = 16
	var paths []string
	add := func(path string) {
		if filepath.IsAbs(path) && len(paths) < enough {
			paths = append(paths, filepath.Clean(path))
		}
	}
	for _, access := range call.Files {
		add(access.Path)
	}
	endsWord := func(r rune) bool { return strings.ContainsRune(" \t\n'\"<>;|&()=", r) }
	for _, command := range call.Commands {
		for word := range strings.FieldsFuncSeq(command.Text, endsWord) {
			add(word)
		}
	}
	return paths
}

func isSame(a, b string) bool { return a == b || files.Same(a, b) }

// liesIn reports whether path is dir or lies below it, however either is spelled.
func liesIn(dir, path string) bool {
	return files.Within(dir, path) || files.Within(files.Resolved(dir), files.Resolved(path))
}
