// Package replay plays past conversations through the engine with today's rules, and
// counts what the hook would have logged. It runs no command but git, to read, and
// writes nothing.
//
// History cannot answer the hook, so it goes on as it did: a call that would have been
// held comes again unchanged, and one that would have been refused still lands. Files
// are judged as they were then, as far as the transcript and git tell; see past.go.
package replay

import (
	"iter"
	"slices"
	"time"

	"aireadme/internal/command/stats"
	"aireadme/internal/hookio"
	"aireadme/internal/walk"
)

// A Host is a coding agent whose transcripts can be read.
type Host struct {
	Name string
	hookio.TranscriptReader
}

// Options say what to replay.
type Options struct {
	Hosts []Host
	// Paths are transcripts, or folders of them. The default is all the project's.
	Paths []string
	// Since, if set, leaves uncounted what came before it.
	Since time.Time
	// Progress, if set, is told often how many bytes of how many have been read.
	Progress func(read, total int64)
}

// A Result is the report of "aireadme replay".
type Result struct {
	stats.Report
	// Calls counts the calls that were played.
	Calls    int      `json:"calls"`
	Unjudged Unjudged `json:"not_judged"`
}

// Unjudged counts what a replay had to pass over, or to guess.
type Unjudged struct {
	DamagedLines int `json:"damaged_lines"`
	LongLines    int `json:"long_lines"`
	// Files names those that could not be read to their end, or hold no conversation.
	Files []string `json:"unreadable_files"`
	// Elsewhere counts the conversations of another directory, taken for this project's.
	Elsewhere int `json:"conversations_elsewhere"`

	Opaque     int `json:"opaque_calls"`
	Incomplete int `json:"illegible_calls"`
	Unanswered int `json:"unanswered_calls"`
	// Guessed counts the calls on a file under a key whose earlier content is not known.
	Guessed   int `json:"guessed_calls"`
	RuleEdits int `json:"rule_edits"`
	// Retries counts the held calls that were taken to come again unchanged.
	Retries int `json:"assumed_retries"`
}

// Run replays the conversations, the oldest first.
func Run(finder *walk.Finder, project *walk.Project, options Options) (Result, error) {
	result := Result{Unjudged: Unjudged{Files: []string{}}}
	conversations, err := find(finder, project, options, &result.Unjudged)
	if err != nil {
		return result, err
	}
	reader := &reader{unjudged: &result.Unjudged, progress: options.Progress}
	for _, c := range conversations {
		for _, t := range c.transcripts {
			reader.total += t.size
		}
	}
	player := newPlayer(project.Root, options.Since, &result)
	for _, c := range conversations {
		player.play(c.host.Name, reader.moments(c))
	}
	result.Report = player.counter.Report(finder, project)
	return result, nil
}

// moments yields those of a conversation and its subagents in the order of their times.
// A transcript is open only from its first moment to its last.
func (r *reader) moments(c conversation) iter.Seq[hookio.PastEvent] {
	type source struct {
		head hookio.PastEvent
		next func() (hookio.PastEvent, bool)
		stop func()
	}
	return func(yield func(hookio.PastEvent) bool) {
		var open []*source
		defer func() {
			for _, s := range open {
				s.stop()
			}
		}()
		advance := func(s *source) {
			var more bool
			s.head, more = s.next()
			if !more {
				open = slices.DeleteFunc(open, func(other *source) bool { return other == s })
			}
		}
		for waiting := c.transcripts; len(open)+len(waiting) > 0; {
			var first *source
			if len(open) > 0 {
				first = slices.MinFunc(open, func(a, b *source) int { return a.head.Time.Compare(b.head.Time) })
			}
			if len(waiting) > 0 && (first == nil || waiting[0].started.Before(first.head.Time)) {
				first = &source{}
				path := waiting[0].path
				first.next, first.stop = iter.Pull(c.host.ReadTranscript(path, r.lines(path, c.mover)))
				open, waiting = append(open, first), waiting[1:]
			} else if !yield(first.head) {
				return
			}
			advance(first)
		}
	}
}
