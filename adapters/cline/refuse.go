package cline

import (
	"encoding/json"
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
	"aireadme/internal/store"
)

// failingInput returns the input by which CLI 3 is made to refuse one call: its
// only other way, cancel, ends the task.
//
// Cline also ends the task after three invalid inputs in a row, or five equal
// ones. So this one is valid, fails while it runs, and differs between calls.
// The model sees the failure, which therefore points to the reason.
func failingInput(ev hookio.Event) json.RawMessage {
	note := "aireadme refused this call and says why below - " + store.Digest(ev.Call.ID, ev.Input)
	field := func(name, value string) json.RawMessage { return wire.WithField("", name, value) }
	switch ev.Call.Tool {
	case "editor":
		// Inserting never creates a file.
		return wire.WithField(`{"new_text":"","insert_line":1000000000}`, "path", wire.Quote(note))
	case "apply_patch":
		return field("input", wire.Quote("*** Begin Patch\n*** Update File: "+note+"\n@@\n-"+note+"\n*** End Patch"))
	case "run_commands":
		return field("commands", "["+wire.Quote("echo '"+note+"'; exit 1")+"]")
	case "read_files":
		return field("files", `[{"path":`+wire.Quote(note)+"}]")
	case "search_codebase":
		return field("queries", "["+wire.Quote("("+note)+"]")
	case "submit_and_exit":
		// Any valid input would end the task.
		return field("aireadme", wire.Quote(note))
	}
	// Leaving an unknown tool's paths out might widen what it does. They are
	// replaced by one that neither Unix nor Windows can create.
	input := ev.Input
	for _, path := range wire.PathValues(gjson.Parse(input)) {
		input = strings.ReplaceAll(input, path.Raw, wire.Quote("/dev/null/<"+note+">/x"))
	}
	if input == ev.Input || !gjson.Valid(input) {
		return field("aireadme", wire.Quote(note))
	}
	return json.RawMessage(input)
}
