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
	if outcome == hookio.Passed && view.HasStatus {
		return passed
	}
	text := output.String()
	if echoed := readEcho(view.Echo, text); echoed != unproven {
		return echoed
	}
	if outcome == hookio.Failed {
		if !view.LosesStatus {
			return failed
		}
		text = marks().status.ReplaceAllString(text, "") // that is another command's
	}
	shown := readOutput(text)
	lines := strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
	isCut := output.IsCut || (view.HeadLines > 0 && lines >= view.HeadLines)
	switch {
	case shown == failed:
		return failed
	case view.IsHidden || ((isCut || outcome == hookio.Failed) && shown != passed):
		return unproven
	}
	return passed
}

// readEcho looks in an output for the line of [ledger.View.Echo].
func readEcho(echo, text string) verdict {
	count := func(status string) int {
		expression := strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(echo, "")), unknown, status)
		return len(regexp.MustCompile(`(?m)^\s*`+expression+`\s*$`).FindAllString(text, -1))
	}
	if echo == "" {
		return unproven
	}
	switch all := count(`\d+( \d+)*`); all {
	case 0:
		return unproven
	case count(`0( 0)*`):
		return passed
	}
	return failed
}

// unknown stands in a command's words for text that cannot be known, such as that of $?.
const unknown = "\uFFFD"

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
type outputMarks struct{ colour, passedTest, failure, success, complaint, status *regexp.Regexp }

var marks = sync.OnceValue(func() outputMarks {
	anyOf := func(expressions ...string) *regexp.Regexp { return regexp.MustCompile(strings.Join(expressions, "|")) }
	return outputMarks{
		colour:     anyOf(`\x1b\[[0-9;]*[A-Za-z]`),
		passedTest: anyOf(`(^|: +)(✓|✔|√|\(pass\)|ok \d|=== RUN|--- PASS)`, ` (PASSED|\.\.\. ok)\b`),
		failure: anyOf(
			`\b(FAIL|FAILED|FAILURES?|ELIFECYCLE)\b`, `^(not ok|panic:|npm (ERR!|error)|ERR_PNPM_)`, `: \*\*\* `,
			`(?i:(^|[\s(])[1-9]\d* (\w+ )?(fail|failed|failing|failures?|errors?|issues?|offenses?|violations?)`+
				`([,.:;)]|$| in | found| detected| \|))`,
			`(?i:\b(fail|failed|failures|errors)[:=]? ?[1-9]\d*([,;)]|$))`,
			`(?i:\b(exited|failed) with (exit )?(code|status) [1-9]|\b(task|build|command|checks?) failed)`,
			`: (command not found|not found$)`,
		),
		success: anyOf(
			`(?i:\b0 (fail|failed|failures|errors|issues|problems)\b|\bfail(ed|ures)?:? 0\b)`,
			`(?i:\b[1-9]\d* (pass|passed|passing)\b)`,
			`(?i:\bno (\w+ )?(issues|errors|problems|offenses)\b|\ball (\w+ )?passed|\bsuccess(ful)?\b)`,
			`^(ok|OK|PASS)\b`, `^Finished .*target\(s\)`, `^Found \d+ warnings?\.$`,
		),
		complaint: anyOf(
			`(^|\s)\S+\.\w+(:\d+:|:\d+:\d+|\(\d+,\d+\))`, `(?i:\b(\w*error|fatal)(\[\w+\])?(:|\]|  ))`,
			`\bERROR\b`, `[✖✗✘×❌]`,
			`^(Traceback|@@ |Exception)`, `(?i:\bwould (be )?reformat|\bissues found|no such file|permission denied)`,
		),
		status: anyOf(`(?im)\b(exit|exit[ _]?(code|status)|rc)(=|:? )[1-9]\d?\d?\W*$`),
	}
})

// viewOf works out what the result of a line can show of the command with an index.
func viewOf(commands []shell.Command, index int, line string) ledger.View {
	output := commands[index].Output
	view := ledger.View{
		HasStatus: commands[index].Proven, IsHidden: output.MayBeMissing, Echo: echoOf(commands, index, line),
	}
	view.LosesStatus = output.Filters != nil && !view.HasStatus && !usesPipeStatus(line)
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

func usesPipeStatus(line string) bool { return strings.Contains(strings.ToUpper(line), "PIPESTATUS") }

// echoOf returns what a later echo says of the command with an index, as in "lint && echo fine"
// or "lint; echo $?".
func echoOf(commands []shell.Command, index int, line string) string {
	step := commands[index]
	keepsStatus := usesPipeStatus(line) || (step.Output.Filters == nil && strings.Contains(line, "$?"))
	for _, c := range commands[index+1:] {
		isSame := func(other shell.Command) bool { return slices.Equal(other.Words, c.Words) }
		switch text := strings.TrimSpace(strings.Join(c.Words[1:], " ")); {
		case c.Words[0] != "echo" || text == "":
			// Any other program has a status of its own, unless it is the one that the step wraps.
			keepsStatus = keepsStatus && (c.OnlyLooks() || c.Needs(index) || wraps(step, c))
		case strings.Contains(text, unknown):
			if keepsStatus && !step.Output.MayBeMissing {
				return text
			}
		case c.Needs(index) && len(slices.DeleteFunc(slices.Clone(commands), isSame)) == len(commands)-1:
			return text // no other echo says the same
		}
	}
	return ""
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
