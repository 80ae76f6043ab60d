package gemini

import (
	"strings"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/hookio"
)

// outcome reads how a command ended from the text of its result. That is "Output:"
// and the output, and then a line for each of a few further facts.
func outcome(result string) hookio.Outcome {
	text := strings.TrimPrefix(strings.TrimSpace(result), "<untrusted_context>\n")
	text = strings.TrimSuffix(text, "\n</untrusted_context>")
	switch {
	case wire.HasPrefix(text, "Command moved to background", "Command is running in background"):
		return hookio.Unfinished
	case strings.HasPrefix(text, "Command was "): // cancelled, or timed out
		return hookio.Failed
	case !strings.HasPrefix(text, "Output: "):
		return hookio.Untold // a model has summarised it
	}
	for {
		start := strings.LastIndexByte(text, '\n')
		switch fact, _, _ := strings.Cut(text[start+1:], ": "); {
		case start < 0:
			return hookio.Passed
		case fact == "Exit Code" || fact == "Signal":
			return hookio.Failed
		case fact != "Background PIDs" && fact != "Process Group PGID":
			return hookio.Passed
		}
		text = text[:start]
	}
}
