// Package report writes what check found: for people, for programs, as GitHub
// annotations and as SARIF. Whatever a file's name or a message holds, it stays
// text in each of them.
package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/command/check"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/term"
	"aireadme/internal/rule"
	"aireadme/internal/store/checkpoint"
)

// Text prints the findings and a last line that sums them up. Files are named
// from the absolute directory cwd.
func Text(p *term.Printer, r check.Result, cwd string) {
	Findings(p, r, cwd)
	printCounts(p, r)
	style := term.Green
	if r.Fails(true) {
		style = term.Bold
	}
	p.Printf("%s\n", p.Paint(style, Summary(r)))
}

// printCounts says which rules the findings come from, if there are too many to read.
func printCounts(p *term.Printer, r check.Result) {
	const many = 50
	counts, total := map[string]int{}, 0
	for _, f := range r.Findings {
		if f.Rule != "" {
			counts[f.Rule]++
			total++
		}
	}
	if total < many {
		return
	}
	p.Printf("\n%s\n", p.Paint(term.Bold, "Findings by rule"))
	mostFirst := func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }
	for _, place := range slices.SortedFunc(maps.Keys(counts), mostFirst) {
		p.Printf("  %7s  %s\n", term.Number(counts[place]), term.Safe(place))
	}
	if r.Since == "" && !r.Staged {
		p.Wrap("", `The hook judges only what a change adds, and so does "aireadme check --since REF".`)
	}
	p.Wrap("", `"aireadme try" shows how many of the last commits break each rule.`)
}

// Findings is Text without its last lines. A forbidden line is shown in place of the
// expression, and only the first breach of a rule has the rule's words.
func Findings(p *term.Printer, r check.Result, cwd string) {
	const maxQuoted = 100
	hinted := map[string]bool{}
	for _, f := range r.Findings {
		if f.Text != "" {
			f.Message = f.Rule + " forbids `" + term.Clip(checkpoint.Scrub(f.Text), maxQuoted) + "`"
		}
		if hint := f.Rule + f.Cure; hinted[hint] {
			f.Cure = ""
		} else {
			hinted[hint] = f.Rule != ""
		}
		name := f.File
		if rel, err := filepath.Rel(cwd, f.File); err == nil && files.Within(r.Root, f.File) {
			name = filepath.ToSlash(rel)
		}
		if f.Level == check.Note {
			head := p.Paint(term.Bold, f.Place(name)) + ": " + p.Paint(term.Cyan, "note") + ": "
			p.Hang(head, "    ", term.Plain, term.Safe(f.Message)+" ["+f.Code+"]")
			continue
		}
		f.Message, f.Cure = term.Safe(f.Message), term.Safe(f.Cure)
		p.Problem(name, f.Problem)
	}
}

// Summary returns the result in one line.
func Summary(r check.Result) string {
	var counts []string
	for _, level := range []check.Level{check.Error, check.Warning, check.Note} {
		n := r.Count(level)
		if n > 0 {
			counts = append(counts, term.Count(n, string(level)))
		}
	}
	line := cmp.Or(strings.Join(counts, ", "), "No problems") + " in " + rule.Count(r.Rules)
	switch {
	case r.Staged && r.Since != "":
		line += " and the staged changes since " + r.Since
	case r.Staged:
		line += " and the staged changes"
	case r.Since != "":
		line += " and the changes since " + r.Since
	case r.Files > 0:
		line += " and " + term.Count(r.Files, "file")
	}
	if r.Silenced > 0 {
		line += fmt.Sprintf(" (%s silenced)", term.Number(r.Silenced))
	}
	return line + "."
}

// fromRoot names a file for programs. Only the user's own configuration lies
// outside the root, and stays absolute.
func fromRoot(r check.Result, file string) string {
	rel, inside := files.Rel(r.Root, file)
	if inside {
		return rel
	}
	return filepath.ToSlash(file)
}

// lineOf puts a finding about a whole file on its first line.
func lineOf(f check.Finding) int { return max(f.Line, 1) }

// JSON writes one object with the findings and their counts.
func JSON(w io.Writer, r check.Result) error {
	type finding struct {
		Code    string      `json:"code"`
		Level   check.Level `json:"level"`
		File    string      `json:"file"`
		Line    int         `json:"line"`
		Message string      `json:"message"`
		Cure    string      `json:"cure"`
		Rule    string      `json:"rule,omitempty"`
	}
	findings := []finding{}
	for _, f := range r.Findings {
		findings = append(findings, finding{f.Code, f.Level, fromRoot(r, f.File), lineOf(f), f.Message, f.Cure, f.Rule})
	}
	return term.JSON(w, struct {
		Findings []finding `json:"findings"`
		Errors   int       `json:"errors"`
		Warnings int       `json:"warnings"`
		Silenced int       `json:"silenced"`
	}{findings, r.Count(check.Error), r.Count(check.Warning), r.Silenced})
}

// GitHub writes a workflow command for each finding, and the summary. A step
// gets ten annotations of each level at most, and its log shows only the message
// of a command. So each message names its place, too.
func GitHub(w io.Writer, r check.Result) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	var out strings.Builder
	for _, f := range r.Findings {
		command := string(f.Level)
		if f.Level == check.Note {
			command = "notice"
		}
		file, line := fromRoot(r, f.File), lineOf(f)
		message := fmt.Sprintf("%s (%s:%d)\nhint: %s", term.Safe(f.Message), term.Safe(file), line, term.Safe(f.Cure))
		fmt.Fprintln(&out, term.Safe(fmt.Sprintf("::%s file=%s,line=%d,title=aireadme %s::%s",
			command, property.Replace(file), line, f.Code, data.Replace(message))))
	}
	_, err := fmt.Fprintln(w, out.String()+term.Safe(Summary(r)))
	return err
}
