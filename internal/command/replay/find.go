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
		inside, unreadable := transcriptsIn(path, time.Time{}, options.Hosts)
		if files.IsFile(path) {
			if inside, err = identify(path, options.Hosts); err != nil {
				return nil, err
			}
		} else if inside != nil {
			unjudged.Files = append(unjudged.Files, unreadable...)
		}
		found = append(found, inside...)
		if inside == nil {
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
			inside, closed := transcriptsIn(dir, options.Since, []Host{host})
			found, unreadable = append(found, inside...), append(unreadable, closed...)
		}
	}
	return found, unreadable
}

// transcriptsIn returns those below a folder that have been written since a time, and
// the paths that could not be read.
func transcriptsIn(dir string, since time.Time, hosts []Host) (found []transcript, unreadable []string) {
	// The separator makes the walk follow a folder that is a link.
	_ = filepath.WalkDir(dir+string(filepath.Separator), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".jsonl" && writtenSince(path, since) {
			var one []transcript
			one, err = identify(path, hosts)
			found = append(found, one...)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			unreadable = append(unreadable, path)
		}
		return nil
	})
	return found, unreadable
}

func writtenSince(path string, since time.Time) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && !info.ModTime().Before(since)
}

// identify reads a file up to its first event. It returns one transcript, or none if no host finds an event.
func identify(path string, hosts []Host) ([]transcript, error) {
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
		for start := range host.ReadTranscript(path, lines) {
			if !filepath.IsAbs(start.Cwd) {
				return nil, nil // its paths are those of another kind of system
			}
			return []transcript{{host, path, size, start.Session, start.Agent, start.Cwd, start.Time}}, nil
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
