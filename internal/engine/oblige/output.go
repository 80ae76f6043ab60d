package oblige

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"aireadme/internal/hookio"
	"aireadme/internal/shell"
	"aireadme/internal/store/ledger"
)

// This file decides whether a run has passed: by the exit status where that is the
// step's, and else by the output, with one rule for all tools.

// A verdict is what is known of a run.
type verdict int

const (
	unproven verdict = iota
	passed
	failed
)

// verdictOn judges a run by how its line ended, and by what that printed.
func verdictOn(view ledger.View, outcome hookio.Outcome, output hookio.Text) verdict {
	switch {
	case outcome == hookio.Failed:
		return failed
	case outcome == hookio.Passed && view.HasStatus:
		return passed
	}
	text := output.String()
	shown := readOutput(text)
	lines := strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
	isCut := output.IsCut || (view.HeadLines > 0 && lines >= view.HeadLines)
	switch {
	case view.PrintsStatus && marks().statusZero.MatchString(text) && !marks().status.MatchString(text):
		return passed
	case shown == failed:
		return failed
	case view.IsHidden || (isCut && shown != passed):
		return unproven
	}
	return passed
}

// readOutput looks for marks in the end of an output. A mark of failure decides. A
// complaint does so unless a mark of success follows, since tests that pass log errors too.
func readOutput(text string) (shown verdict) {
	const mostBytes = 16 << 10
	m := marks()
	for line := range strings.Lines(m.colour.ReplaceAllString(text[max(0, len(text)-mostBytes):], "")) {
		switch line = strings.TrimSpace(line); {
		case m.passedTest.MatchString(line):
		case m.failure.MatchString(line) || m.status.MatchString(line):
			return failed
		case m.success.MatchString(line):
			shown = passed
		case m.complaint.MatchString(line) && !strings.Contains(strings.ToLower(line), "warning"):
			shown = failed
		}
	}
	return shown
}

// outputMarks has the expressions that are tried on each line. The name of a test that
// has passed may hold any words, so its line is no mark.
type outputMarks struct{ colour, passedTest, failure, success, complaint, status, statusZero *regexp.Regexp }

var marks = sync.OnceValue(func() outputMarks {
	anyOf := func(expressions ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(expressions, "|")) }
	const echoedStatus = `(?im)\b(exit|exit[ _]?(code|status)|status|rc)(=|:? )`
	return outputMarks{
		colour:     anyOf(`\x1b\[[0-9;]*[A-Za-z]`),
		passedTest: anyOf(`^(✓|✔|√|\(pass\)|ok \d|=== RUN|--- PASS)`, ` (PASSED|\.\.\. ok)\b`),
		failure: anyOf(
			`\b(FAIL|FAILED|FAILURES?|ELIFECYCLE)\b`, `^(not ok|panic:|npm (ERR!|error))`, `: \*\*\* `,
			`(?i:(^|[\s(])[1-9]\d* (\w+ )?(fail|failed|failing|failures?|errors?|issues?|offenses?|violations?)`+
				`([,.:;)]|$| in | found| detected| \|))`,
			`(?i:\b(fail|failed|failures|errors)[:=]? ?[1-9]\d*([,;)]|$))`,
			`(?i:\b(exited|failed) with (exit )?(code|status) [1-9]|\b(task|build|command|checks?) failed|not found$)`,
		),
		success: anyOf(
			`(?i:\b0 (fail|failed|failures|errors|issues|problems)\b|\bfail(ed|ures)?:? 0\b)`,
			`(?i:\b[1-9]\d* (pass|passed|passing)\b)`,
			`(?i:\bno (\w+ )?(issues|errors|problems|offenses)\b|\ball (\w+ )?passed|\bsuccess(ful)?\b)`,
			`^(ok|OK|PASS)\b`,
		),
		complaint: anyOf(
			`(^|\s)\S+\.\w+(:\d+:|:\d+:\d+|\(\d+,\d+\))`, `(?i:\b(\w*error|fatal)(\[\w+\])?(:|\]|  ))`,
			`\bERROR\b`, `[✖✗✘×❌]`,
			`^(Traceback|@@ |Exception)`, `(?i:\bwould (be )?reformat|\bissues found|no such file|permission denied)`,
		),
		status:     anyOf(echoedStatus + `[1-9]\d?\d?\W*$`),
		statusZero: anyOf(echoedStatus + `0[\s=-]*$`),
	}
})

// viewOf works out what the result of a line can show of the command with an index.
func viewOf(commands []shell.Command, index int, line string) ledger.View {
	output := commands[index].Output
	view := ledger.View{HasStatus: commands[index].Proven, IsHidden: output.MayBeMissing}
	asksStatus := output.Filters == nil && strings.Contains(line, "$?")
	view.PrintsStatus = !output.MayBeMissing && (asksStatus || strings.Contains(strings.ToUpper(line), "PIPESTATUS"))
	if output.File != "" {
		// A later command may show the file, as in "make test >log; tail log".
		namesFile := func(word string) bool { return filepath.Base(word) == filepath.Base(output.File) }
		later := commands[index+1:]
		reader := slices.IndexFunc(later, func(c shell.Command) bool {
			return slices.ContainsFunc(c.Words[1:], namesFile)
		})
		if reader < 0 {
			view.IsHidden = true
			return view
		}
		output.Filters = append([][]string{later[reader].Words}, later[reader].Output.Filters...)
	}
	for _, filter := range output.Filters {
		switch strings.ToLower(filepath.Base(filter[0])) {
		case "cat", "tail", "tee", "out-string", "tee-object":
		case "head":
			view.HeadLines = headLines(filter)
		case "select", "select-object":
			if !strings.Contains(strings.ToLower(strings.Join(filter, " ")), " -last ") {
				view.HeadLines = headLines(filter)
			}
		default:
			view.IsHidden = true
		}
	}
	return view
}

// headLines returns how many lines head lets through. A count of bytes may cut the first.
func headLines(words []string) int {
	for _, word := range words[1:] {
		if strings.HasPrefix(word, "-c") {
			return 1
		}
		if n, err := strconv.Atoi(strings.TrimLeft(word, "-lines=")); err == nil {
			return max(n, 1)
		}
	}
	const byDefault = 10
	return byDefault
}
