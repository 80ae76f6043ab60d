package stats

import (
	"fmt"
	"slices"
	"strings"

	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/term"
)

// DayAndTime is how the report writes a time.
const DayAndTime = "Jan 2 15:04"

// Columns is the most that the report takes.
const Columns = 100

// A Tense says whether the report is of what happened, or of what would have.
type Tense int

// The tenses of a log and of a replay.
const (
	Happened Tense = iota
	WouldHave
)

func (t Tense) pick(happened, wouldHave string) string { return [...]string{happened, wouldHave}[t] }

// Print prints all of a report. where is put after the number of conversations.
func Print(out *term.Printer, report Report, where string, tense Tense) {
	totals := report.Totals
	out.Hang("", "", term.Bold, fmt.Sprintf("%s%s, %s to %s", term.Count(totals.Conversations, "conversation"), where,
		report.From.Local().Format(DayAndTime), report.To.Local().Format(DayAndTime)))
	out.Wrap("", fmt.Sprintf("%s added, %s, %s", term.Count(totals.Tokens, "token"),
		term.Count(totals.Holds, "hold"), term.Count(totals.Refusals, "refusal")))
	printTable(out, report.Rules)
	for _, row := range report.Rules {
		printValues(out, row.Path, row.Values, totals.Commits, tense)
	}
	printValues(out, "Guards", report.Guards, totals.Commits, tense)
	if len(report.NeverFired) > 0 {
		never := tense.pick(" never came up", " would never have come up")
		printHeading(out, term.Count(len(report.NeverFired), "rule")+never)
		printFirst(out, "  ", report.NeverFired, 10, len(report.NeverFired))
	}
	if len(report.Busy) > 0 {
		printHeading(out, "Busy directories with no rule of their own")
		for _, dir := range report.Busy {
			out.Printf("  %12s  %s/\n", term.Count(dir.Writes, "write"), term.Safe(dir.Path))
		}
	}
}

func printHeading(out *term.Printer, text string) { out.Printf("\n%s\n", out.Paint(term.Bold, text)) }

// printFirst prints the first of some lines, and how many more of the total there are.
func printFirst(out *term.Printer, indent string, lines []string, most, total int) {
	if len(lines) > most+1 {
		lines = lines[:most:most]
	}
	if total > len(lines) {
		lines = append(lines, fmt.Sprintf("and %s more", term.Number(total-len(lines))))
	}
	for _, line := range lines {
		out.Hang(indent, indent+"  ", term.Plain, term.Safe(line))
	}
}

func printTable(out *term.Printer, rules []*Rule) {
	if len(rules) == 0 {
		return
	}
	table := [][]string{{"Rule", "Sent", "Known", "Tokens", "Holds", "Changed", "Refused", "Met", "Let go"}}
	for _, r := range rules {
		changed := "-"
		if r.Retries > 0 {
			changed = term.Number(r.ChangedRetries) + " of " + term.Number(r.Retries)
		}
		table = append(table, []string{
			term.Safe(r.Path), figure(r.Deliveries), figure(r.Credits), figure(r.Tokens), figure(r.Holds), changed,
			figure(r.Refusals), figure(r.Met), figure(r.LetGo),
		})
	}
	widths := make([]int, len(table[0]))
	for _, row := range table {
		for i, cell := range row {
			widths[i] = max(widths[i], term.Width(cell))
		}
	}
	room := out.Width
	for _, width := range widths[1:] {
		room -= width + 2
	}
	widths[0] = min(widths[0], max(room, 4))

	out.Printf("\n%s\n", out.Paint(term.Bold, formatRow(table[0], widths)))
	for _, row := range table[1:] {
		if term.Width(row[0]) > widths[0] {
			out.Printf("%s\n", row[0]) // a path stays whole, so that it can be copied
			row[0] = ""
		}
		out.Printf("%s\n", formatRow(row, widths))
	}
	out.Hang("", "", term.Dim,
		"Known: the host loaded it, or the agent read it. Changed: retries that differed from the hold.")
}

func formatRow(cells []string, widths []int) string {
	line := term.Pad(cells[0], widths[0])
	for i, cell := range cells[1:] {
		line += fmt.Sprintf("  %*s", widths[i+1], cell)
	}
	return line
}

func figure(n int) string {
	if n == 0 {
		return "-"
	}
	return term.Number(n)
}

func printValues(out *term.Printer, heading string, values []*Value, commits int, tense Tense) {
	var entries []Entry
	for _, v := range values {
		stops := describeRefusals(withLatest(slices.Clone(v.refused), v.continued...))
		entries = append(entries, Entry{Plain(v.Text), describe(v, commits, tense), stops, v.Refusals + v.Turns})
	}
	PrintEntries(out, heading, entries)
}

// An Entry is one value of a rule in a report, what came of it, and some out of a total of examples.
type Entry struct {
	Value, Outcome string
	Examples       []string
	Total          int
}

// PrintEntries prints the values of one rule, if it has any, each with its first examples.
func PrintEntries(out *term.Printer, heading string, entries []Entry) {
	if len(entries) == 0 {
		return
	}
	printHeading(out, heading)
	const widest = 30 // of a value that shares its line
	width := 0
	for _, e := range entries {
		own := term.Width(term.Safe(e.Value))
		if own <= widest {
			width = max(width, own)
		}
	}
	for _, e := range entries {
		text := out.Paint(term.Cyan, term.Clip(e.Value, out.Width-2))
		if term.Width(text) > widest {
			out.Printf("  %s\n", text)
			text = ""
		}
		out.Wrap("  "+term.Pad(text, width)+"  ", e.Outcome)
		printFirst(out, "    ", e.Examples, 4, e.Total)
	}
}

func describe(v *Value, commits int, tense Tense) string {
	var parts []string
	add := func(count int, words string) {
		if count > 0 {
			parts = append(parts, words)
		}
	}
	would := tense.pick("", "would have ")
	if v.Commits > 0 {
		add(v.Commits, would+"stopped "+term.Number(v.Commits)+" of "+term.Count(commits, "commit"))
	} else {
		add(v.Refusals, would+"refused "+term.Count(v.Refusals, "call"))
	}
	add(v.Turns, would+"sent the agent back "+times(v.Turns))
	add(v.Reports, tense.pick("", "would have been ")+"reported after "+term.Count(v.Reports, "call"))
	add(v.Questions, would+"asked you about "+term.Count(v.Questions, "call"))
	add(v.Met, "met "+times(v.Met))
	add(v.LetGo, "let go "+times(v.LetGo))
	return strings.Join(parts, ", ")
}

func times(n int) string {
	if n == 1 {
		return "once"
	}
	return term.Count(n, "time")
}

// describeRefusals puts the latest first.
func describeRefusals(refused []Refusal) (lines []string) {
	for _, r := range slices.Backward(refused) {
		when := r.Time.Local().Format(DayAndTime)
		what := strings.TrimSpace(diag.Problem{Line: r.Line}.Place(r.File) + " " + r.Cause)
		lines = append(lines, fmt.Sprintf("%s  %s %.8s  %s", when, r.Host, r.Conversation, what))
	}
	return lines
}
