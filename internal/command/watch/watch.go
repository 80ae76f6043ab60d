// Package watch follows a project: its log as it grows, and its rules and
// configuration as they change.
//
// It polls. That works on every file system, runs into no limit on watched
// directories, and does not depend on how an editor saves.
package watch

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"aireadme/internal/command/check"
	"aireadme/internal/command/explain"
	"aireadme/internal/config"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/rule"
	"aireadme/internal/store"
	"aireadme/internal/store/journal"
	"aireadme/internal/walk"
	"aireadme/internal/walk/scan"
)

const (
	pollTime = 250 * time.Millisecond
	// restFactor keeps a large project cheap to watch. After polling its files, the
	// watcher leaves them alone for this many times as long as that took.
	restFactor = 20
)

// A Listener is told what happens, always on the goroutine that called Run.
type Listener interface {
	// Record gets each call of the hook made since Run began.
	Record(journal.Record)
	// Checked gets a check at the start, and again whenever the rules or the
	// configuration changed. Changed names those files from the root.
	Checked(changed []string, result check.Result)
}

type watcher struct {
	root     string
	hosts    []explain.Host
	listener Listener

	// changeTimes has when each watched file and directory last changed. A directory
	// changes when a file in it is added, removed or renamed.
	changeTimes map[string]int64
	digests     map[string]string // of the rule files and the configuration; nil before the first check

	logStamp   files.Stamp
	lastRecord journal.Record
}

// Run watches the project at root until the context ends.
func Run(ctx context.Context, root string, hosts []explain.Host, listener Listener) error {
	w := watcher{root: root, hosts: hosts, listener: listener}
	_, err := w.newRecords() // the past is for "aireadme log"
	for restUntil := time.Now(); err == nil; {
		if began := time.Now(); !began.Before(restUntil) {
			changed := w.poll()
			restUntil = time.Now().Add(restFactor * time.Since(began))
			if changed {
				if err := w.check(); err != nil {
					return err
				}
			}
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(pollTime):
		}
		var records []journal.Record
		records, err = w.newRecords()
		for _, r := range records {
			listener.Record(r)
		}
	}
	return diag.WithHint(fmt.Errorf("following the log: %w", err), `run "aireadme doctor"`)
}

// newRecords returns what has been added to the log since the last call.
func (w *watcher) newRecords() ([]journal.Record, error) {
	path, err := journal.Path(w.root)
	if err != nil || files.StampOf(path) == w.logStamp {
		return nil, err
	}
	w.logStamp = files.StampOf(path)
	records, err := journal.Read(w.root)
	isLast := func(r journal.Record) bool { return r.Time.Equal(w.lastRecord.Time) && r.Took == w.lastRecord.Took }
	if records = records[slices.IndexFunc(records, isLast)+1:]; len(records) > 0 {
		w.lastRecord = records[len(records)-1]
	}
	return records, err
}

// poll reports whether anything that is watched has changed since the last poll.
func (w *watcher) poll() (changed bool) {
	for path, was := range w.changeTimes {
		w.changeTimes[path] = files.LastChange(path)
		changed = changed || w.changeTimes[path] != was
	}
	return changed || w.digests == nil
}

// check reads the rules again, and the code only if one of them has changed.
func (w *watcher) check() error {
	if _, err := os.Stat(w.root); err != nil {
		return fmt.Errorf("the project is gone: %w", err)
	}
	finder := walk.New(w.root)
	project := finder.Project(w.root)
	before := w.digests
	w.watchFilesOf(scan.Project(project))
	var changed []string
	if before != nil {
		if changed = differing(project, before, w.digests); changed == nil {
			return nil
		}
	}
	result, err := check.Run(finder, project, check.Options{Hosts: w.hosts})
	if err == nil {
		w.listener.Checked(changed, result)
	}
	return err
}

// watchFilesOf replaces what is watched. A path that is new gets no time, so the
// next poll takes it for changed, and misses nothing that was written meanwhile.
func (w *watcher) watchFilesOf(tree *scan.Tree) {
	known := w.changeTimes
	w.changeTimes, w.digests = map[string]int64{}, map[string]string{}
	watch := func(path string) { w.changeTimes[path] = known[path] }
	for _, d := range tree.Dirs {
		watch(d.Path)
		if d.Has(".gitignore") {
			watch(filepath.Join(d.Path, ".gitignore"))
		}
	}
	sources := []string{filepath.Join(w.root, config.Name), config.UserFile()}
	rules, problems := tree.Rules()
	for _, r := range rules {
		sources = append(sources, r.File, r.Real)
	}
	for _, problem := range problems {
		watch(problem.File)
	}
	for _, file := range sources {
		if data, err := files.ReadBytes(file, rule.MaxBytes); err == nil {
			w.digests[file] = store.Digest(string(data))
			watch(filepath.Dir(file)) // which a scan passes by if git ignores it
		}
		watch(file)
	}
}

// differing names the files that came, went or changed.
func differing(project *walk.Project, before, after map[string]string) (names []string) {
	all := maps.Clone(before)
	maps.Copy(all, after)
	for _, file := range slices.Sorted(maps.Keys(all)) {
		if before[file] != after[file] {
			names = append(names, project.Rel(file))
		}
	}
	return names
}
