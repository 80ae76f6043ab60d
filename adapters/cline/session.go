package cline

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/store"
)

// A session names the folder in which Cline's SDK keeps one task, in CLI 3 and in
// the editor alike. The files there are no documented interface.
type session string

// sessionsOfTasks remembers the session that was found for a task. To look for
// it takes time, and another window may start a task later on.
var sessionsOfTasks = store.Cache{Folder: "cline-sessions", Lifetime: 30 * 24 * time.Hour}

// The files of a session, by the ends of their names.
const (
	manifestFile   = ".json"
	messagesFile   = ".messages.json"
	compactionFile = ".compaction.json"
)

func (s session) file(suffix string) string {
	return filepath.Join(sessionsDir(), string(s), string(s)+suffix)
}

// compactionStamp changes with each compaction, for which the SDK sends no event.
func (s session) compactionStamp() string {
	info, err := os.Stat(s.file(compactionFile))
	if err != nil {
		return ""
	}
	return strconv.FormatInt(info.Size(), 10) + "@" + strconv.FormatInt(info.ModTime().UnixNano(), 10)
}

// manifest returns what the session says of itself, such as its status and its folder.
func (s session) manifest() gjson.Result {
	const maxBytes = 32 << 20 // it holds the first prompt, with the files that this mentions
	text, _ := wire.Tail(s.file(manifestFile), maxBytes)
	return gjson.Parse(text)
}

// findSession looks for the session of an event of the editor, which does not name
// it. The session's folder becomes the first workspace, since the event's own list
// may be empty or another window's.
func (p *payload) findSession() {
	name, folder, known := strings.Cut(sessionsOfTasks.Load(p.task), "\n")
	if !known {
		// Even the only session that runs may be another window's.
		running := slices.DeleteFunc(runningSessions(p.task), func(s session) bool { return !p.fits(s) })
		if len(running) != 1 {
			return
		}
		name, folder = string(running[0]), running[0].manifest().Get("cwd").Str
		if !filepath.IsAbs(folder) {
			return
		}
		if p.toolUse.Exists() { // only a call is evidence enough for the rest of the task
			_ = sessionsOfTasks.Save(p.task, name+"\n"+folder) // or else it is looked for again
		}
	}
	p.session, p.roots = session(name), []string{folder}
}

// fits reports whether a running session is at the point of its turn that the event tells of.
func (p *payload) fits(s session) bool {
	answer := lastAnswer(s.messages())
	switch {
	case p.toolUse.Exists():
		return makesCall(answer, p.toolUse)
	case p.name == "TaskComplete":
		return answer.Exists() && !answer.Get(`content.#(type=="tool_use")`).Exists()
	}
	// The turn begins. Its manifest has been written, and its prompt has not.
	info, err := os.Stat(s.file(manifestFile))
	return err == nil && answer.Get("ts").Int() <= info.ModTime().UnixMilli()
}

// runningSessions returns the editor's sessions that may be a task's. A manifest is
// written when a turn begins, so it is no older than the time in the task's name.
func runningSessions(task string) (running []session) {
	created, _, _ := strings.Cut(strings.TrimPrefix(task, "conv_"), "_")
	milliseconds, err := strconv.ParseInt(created, 10, 64)
	if err != nil {
		return nil
	}
	notBefore := time.UnixMilli(milliseconds).Add(-2 * time.Second) // some disks keep coarse times
	entries, _ := os.ReadDir(sessionsDir())
	for _, entry := range entries {
		s := session(entry.Name())
		info, err := os.Stat(s.file(manifestFile))
		if err != nil || info.ModTime().Before(notBefore) {
			continue
		}
		manifest := s.manifest()
		status := manifest.Get("status") // a half-written manifest may lack it
		if (status.Str == "running" || !status.Exists()) && manifest.Get("source").Str != "cli" {
			running = append(running, s)
		}
	}
	return running
}

// missingSession is [install.Host.MissingRecords]. The classic engine, whose IDs are
// numbers, keeps no session.
func missingSession(id string) string {
	if !strings.Contains(id, "_") {
		return ""
	}
	for message := range session(id).messages() {
		if message.Get("role").Exists() {
			return ""
		}
	}
	return "the last task has no readable files in " + sessionsDir() + ". Without them a compaction goes unseen " +
		"and rules fade by the bytes that hooks see. In the editor, any run of a step then counts"
}
