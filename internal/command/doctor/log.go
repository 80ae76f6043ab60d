package doctor

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"aireadme/internal/install"
	"aireadme/internal/platform/term"
	"aireadme/internal/store/journal"
)

// This file holds the checks of what the hook has recorded about a host.

// checkMisses reports last week's events of one host that the hook could not handle,
// with one finding for each cause. Such an event belongs to no project, so it
// is reported in every one.
func (c *checker) checkMisses(misses []journal.Record, status Status) {
	counts := map[string]int{}
	var latest []journal.Record
	for _, miss := range slices.Backward(misses) {
		if miss.Host != c.subject || len(miss.Acts) != 1 || time.Since(miss.Time) > 7*24*time.Hour {
			continue
		}
		if counts[miss.Acts[0].Why]++; counts[miss.Acts[0].Why] == 1 {
			latest = append(latest, miss)
		}
	}
	for _, miss := range latest {
		cause, place := miss.Acts[0].Why, miss.Acts[0].File
		message := fmt.Sprintf("%s had no rules or guards: %s. The last was %s",
			term.Count(counts[cause], "event"), cause, term.Ago(time.Since(miss.Time)))
		if miss.Tool != "" {
			message += ", a " + miss.Tool
		}
		message += ", at " + c.Site.Short(place) + ". Mend the cause, then clear the record"
		c.addAt(miss.Time, status, "missed-event", term.Safe(message), clearMissesCommand())
	}
}

func clearMissesCommand() string {
	var words []string
	for _, path := range journal.Files(journal.NoProject) {
		words = append(words, install.Quote(path))
	}
	return install.ForShell("rm "+strings.Join(words, " "), "Remove-Item "+strings.Join(words, ", "))
}

// checkLog reports what the project's log shows of a host.
func (c *checker) checkLog(h host) {
	records, err := journal.Read(c.Site.Root)
	records = slices.DeleteFunc(records, func(r journal.Record) bool { return r.Host != h.Name })
	switch {
	case err != nil:
		c.add(Note, "last-called", "the log cannot be read: "+err.Error(), "")
	case len(records) == 0:
		c.add(Note, "last-called", "has not called the hook here yet", "")
	default:
		last := slices.MaxFunc(records, func(a, b journal.Record) int { return a.Time.Compare(b.Time) }).Time
		c.addAt(last, OK, "last-called", "last called "+term.Ago(time.Since(last)), "")
	}
	if h.Untried {
		c.checkRealEvents(h, records)
	}
	c.checkEndedTask(records)
	if h.MissingRecords != nil && len(records) > 0 {
		if lost := h.MissingRecords(records[len(records)-1].Session); lost != "" {
			c.add(Note, "session-files", lost, "")
		}
	}
}

// checkEndedTask repeats why the hook has ended a task in the last day, since a
// host may not show that.
func (c *checker) checkEndedTask(records []journal.Record) {
	for _, r := range slices.Backward(records) {
		i := slices.IndexFunc(r.Acts, func(act journal.Act) bool { return act.Verb == journal.Ended })
		age := time.Since(r.Time)
		if i >= 0 && age < 24*time.Hour {
			c.addAt(r.Time, Note, "task-ended", term.Ago(age)+": "+term.Safe(r.Acts[i].Why), "")
			return
		}
	}
}

// Unproven is the code of a finding that a host may or may not work.
const Unproven = "unproven"

// checkRealEvents says how far the events of an untried host have got in this project.
func (c *checker) checkRealEvents(h host, records []journal.Record) {
	var withRules, stopped int
	for _, r := range records {
		if r.Did(journal.Delivered, journal.Reminded) {
			withRules++
		}
		if r.Did(journal.Held, journal.Refused) {
			stopped++
		}
	}
	message := fmt.Sprintf("%s arrived in this project: %d got rules, and %d had their call stopped",
		term.Count(len(records), "real event"), withRules, stopped)
	if stopped > 0 {
		c.ok("real-events", message)
		return
	}
	c.add(Note, Unproven, message+". aireadme has not been run in the real "+h.Title+
		": in a new conversation, have it create a file under a hard rule, and run doctor again", "")
}
