package hook

import (
	"os"
	"time"

	"aireadme/internal/store/journal"
)

// NoFolderCause is the cause of a miss for which [Locate] has found no place.
const NoFolderCause = "the host named no folder by its full path, and nothing else showed the project"

// RecordMiss leaves a trace, for doctor, of an event that gets no rules or guards.
// path is what the event is about, and the default is the hook's directory.
func RecordMiss(host, event, path, cause string) {
	if path == "" {
		path, _ = os.Getwd()
	}
	miss := journal.Act{Verb: journal.Warned, File: path, Why: cause}
	record := journal.Record{Time: time.Now(), Host: host, Tool: event, Acts: []journal.Act{miss}}
	_ = journal.Append("", journal.NoProject, record) // doctor reports a state directory that cannot be written
}
