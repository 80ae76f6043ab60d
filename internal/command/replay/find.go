package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"aireadme/internal/command/stats"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/walk"
)

// A transcript is one file of a host: a conversation's own, or one subagent's.
type transcript struct {
	host           Host
	path           string
	size           int64
	session, agent string
	dir            string // where it began
	started        time.Time
}

// A conversation is a transcript with those of its subagents, in the order of their starts.
type conversation struct {
	host        Host
	transcripts []transcript
	mover       mover
}

// find returns the conversations to replay, the oldest first.
func find(finder *walk.Finder, project *walk.Project, options Options, unjudged *Unjudged) ([]conversation, error) {
	checkouts := stats.Worktrees(project)
	isOurs := func(t transcript) bool {
		return slices.ContainsFunc(checkouts, func(root string) bool {
			return files.Within(root, t.dir) || files.Within(root, finder.Resolve(t.dir))
		})
	}
	chosen, err := named(options, unjudged)
	if err != nil {
		return nil, err
	}
	archived, unreadable := inArchives(options)
	if len(options.Paths) == 0 {
		unjudged.Files = append(unjudged.Files, unreadable...)
		chosen = slices.DeleteFunc(slices.Clone(archived), func(t transcript) bool { return !isOurs(t) })
	}
	conversations := group(withSubagents(chosen, archived))
	elsewhere := map[string]bool{}
	for i, c := range conversations {
		roots := checkouts
		first := c.transcripts[0]
		if !isOurs(first) {
			elsewhere[first.session] = true
			roots = append(slices.Clip(roots), rootAround(first.dir, project.Root))
		}
		conversations[i].mover = newMover(project.Root, roots, c.host.Archive().Worktrees)
	}
	unjudged.Elsewhere = len(elsewhere)
	return conversations, nil
}

// named returns the transcripts that the user has named, or that lie in a named folder.
func named(options Options, unjudged *Unjudged) (found []transcript, err error) {
	for _, path := range options.Paths {
		if _, err := os.Stat(path); err != nil {
			return nil, diag.WithHint(err, "name a transcript, or none to replay all of this project's")
		}
		paths := []string{path}
		if !files.IsFile(path) {
			paths, _ = transcriptsIn(path, time.Time{})
		}
		count := len(found)
		for _, file := range paths {
			t, err := identify(file, options.Hosts)
			if err != nil {
				return nil, err
			}
			if t != nil {
				found = append(found, *t)
			}
		}
		if len(found) == count {
			unjudged.Files = append(unjudged.Files, path)
		}
	}
	if found == nil && len(options.Paths) > 0 {
		err := fmt.Errorf("%s holds no conversation of %s", options.Paths[0], namesOf(options.Hosts))
		return nil, diag.WithHint(err, "transcripts are in "+strings.Join(Archives(options.Hosts), ", "))
	}
	return found, nil
}

func namesOf(hosts []Host) string {
	var names []string
	for _, host := range hosts {
		names = append(names, host.Name)
	}
	return strings.Join(names, " or ")
}

// Archives returns the folders in which transcripts are looked for.
func Archives(hosts []Host) (dirs []string) {
	for _, host := range hosts {
		dirs = append(dirs, host.Archive().Dirs...)
	}
	return dirs
}

// inArchives returns the transcripts of all projects, and the paths that could not be read.
func inArchives(options Options) (found []transcript, unreadable []string) {
	for _, host := range options.Hosts {
		for _, dir := range host.Archive().Dirs {
			paths, closed := transcriptsIn(dir, options.Since)
			unreadable = append(unreadable, closed...)
			for _, path := range paths {
				t, err := identify(path, []Host{host})
				if err != nil {
					unreadable = append(unreadable, path)
				} else if t != nil {
					found = append(found, *t)
				}
			}
		}
	}
	return found, unreadable
}

// transcriptsIn lists those below a folder that have been written since a time.
func transcriptsIn(dir string, since time.Time) (paths, unreadable []string) {
	// The separator makes the walk follow a folder that is a link.
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(path string, _ fs.DirEntry, err error) error {
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			unreadable = append(unreadable, path)
		}
		if filepath.Ext(path) != ".jsonl" {
			return nil
		}
		info, statErr := os.Stat(path)
		if statErr == nil && info.Mode().IsRegular() && !info.ModTime().Before(since) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths, unreadable
}

// identify reads a file up to its first event. It returns nil if no host finds one.
func identify(path string, hosts []Host) (*transcript, error) {
	f, size, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	for _, host := range hosts {
		// A transcript shows whose it is in its first lines, whatever their size.
		linesLeft := 1000
		lines := func(yield func(string) bool) {
			err = (&reader{unjudged: &Unjudged{}}).scan(io.NewSectionReader(f, 0, size), func(line string) bool {
				linesLeft--
				return linesLeft > 0 && yield(line)
			})
		}
		for start := range host.Recall(path, lines) {
			if !filepath.IsAbs(start.Cwd) {
				return nil, nil // its paths are those of another kind of system
			}
			return &transcript{host, path, size, start.Session, start.Agent, start.Cwd, start.Time}, nil
		}
	}
	return nil, err
}

// withSubagents adds the transcripts of the chosen conversations' subagents, wherever
// those worked. It returns each once, the oldest first.
func withSubagents(chosen, archived []transcript) []transcript {
	sessions := map[string]bool{}
	for _, t := range chosen {
		sessions[t.session] = sessions[t.session] || t.agent == ""
	}
	for _, t := range archived {
		if t.agent != "" && sessions[t.session] {
			chosen = append(chosen, t)
		}
	}
	slices.SortStableFunc(chosen, func(a, b transcript) int {
		return cmp.Or(a.started.Compare(b.started), cmp.Compare(a.agent, b.agent), cmp.Compare(a.session, b.session))
	})
	return slices.CompactFunc(chosen, func(a, b transcript) bool {
		return a.session == b.session && a.agent == b.agent && a.size == b.size
	})
}

func group(transcripts []transcript) (conversations []conversation) {
	bySession := map[string]int{}
	for _, t := range transcripts {
		i, known := bySession[t.session]
		if !known || t.agent == "" {
			i = len(conversations)
			bySession[t.session] = i
			conversations = append(conversations, conversation{host: t.host})
		}
		conversations[i].transcripts = append(conversations[i].transcripts, t)
	}
	return conversations
}

// rootAround guesses the root of a checkout that is not known here, from the directory
// in which a conversation began. That may be one of the project's subdirectories.
func rootAround(dir, project string) string {
	root := dir
	for above := filepath.Dir(dir); above != filepath.Dir(above); above = filepath.Dir(above) {
		below, _ := files.Rel(above, dir)
		if files.IsDir(filepath.Join(project, below)) {
			root = above
		}
	}
	if filepath.Base(dir) == filepath.Base(project) {
		return dir // a project may have a package of its own name
	}
	return root
}
