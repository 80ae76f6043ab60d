package enforce

import (
	"cmp"
	"slices"
	"strings"

	"aireadme/internal/enforce/stub"
	"aireadme/internal/platform/diag"
	"aireadme/internal/rule/keys"
)

// maxAdded is how many added findings of one file are listed.
const maxAdded = 10_000

// Find returns the offending lines of a whole file, old and new alike, and the
// comments that could silence one.
func (l Lines) Find(path string, v Version) (found []Finding) {
	l = l.metBy(Judge{Before: l.policy, After: l.policy}, unchanged(path, v))
	l.search(path, v, func(f Finding) { found = append(found, f) })
	return sortedByLine(found)
}

// Marks returns the marks of a file's findings that are not silenced.
func (l Lines) Marks(path string, v Version) (marks []Mark) {
	if v.Summary != nil {
		return v.Summary.Marks
	}
	l.search(path, v, func(f Finding) {
		if !f.Silenced {
			marks = append(marks, f.Mark)
		}
	})
	return marks
}

// Added returns the findings that an earlier version, known by its marks, did not
// have. A line that was moved or reformatted is not added; one more copy of it is.
// Silenced findings are dropped.
func (l Lines) Added(path string, before []Mark, v Version) []Finding {
	compared := newComparison(before)
	l.search(path, v, func(f Finding) {
		if !f.Silenced {
			compared.take(f)
		}
	})
	return sortedByLine(compared.added())
}

func sortedByLine(findings []Finding) []Finding {
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Line, b.Line) })
	return findings
}

// search reports each finding, and keeps neither them nor the file's lines, since
// a file may have millions of both.
func (l Lines) search(path string, v Version, report func(Finding)) {
	if l.Empty() || v.Text == "" || !v.isText() {
		return
	}
	s := search{path: path, text: strings.TrimSuffix(v.Text, "\n"), report: report, line: 1}
	possible := l.possibleIn(v.Text)
	if possible.Forbids() {
		s.forbidden(possible.read(path, v.Text), possible.bans)
	}
	if l.Stubs {
		for _, line := range stub.Find(path, v.Text) {
			s.add(line, Finding{Problem: diag.Problem{
				Code: Stub, Message: "this is a placeholder, not code", Cure: "write the code that it stands for",
			}})
		}
	}
	if strings.Contains(v.Text, marker) {
		s.silences(l)
	}
}

type search struct {
	path, text string
	report     func(Finding)
	// line is the number of the line that was last looked up, and start its offset.
	line, start int
	// worded counts the findings whose marks have their words.
	worded int
}

// forbidden lists the bans that each line breaks. It cites an expression once for
// a line, however many rules have it.
func (s *search) forbidden(file content, bans []demand) {
	worded := make([]Finding, len(bans))
	var cited []string
	for index, line := range file.lines() {
		cited = cited[:0]
		for i, ban := range bans {
			if !ban.forbids(line) || slices.Contains(cited, ban.Text) {
				continue
			}
			if worded[i].Key == nil {
				worded[i] = ban.brokenBy(s.path, false)
			}
			cited = append(cited, ban.Text)
			s.add(index+1, worded[i])
		}
	}
}

// silences lists the silencing comments themselves, since to add one is to enforce less.
func (s *search) silences(l Lines) {
	refuses := slices.ContainsFunc(l.bans, func(ban demand) bool { return !ban.rule.Warns })
	for index, line := range (content{text: s.text}).lines() {
		if (refuses && Silences(line.Text, keys.ForbiddenLine)) || (l.Stubs && Silences(line.Text, Stub)) {
			s.add(index+1, newSilence())
		}
	}
}

// add puts a finding at a line, which is counted from 1.
func (s *search) add(line int, f Finding) {
	withNeighbours := s.around(line)
	lines := strings.Split(withNeighbours, "\n")
	place := min(line, 2) // of the line among those
	f.File = s.path
	f.Line = line
	f.Text = strings.TrimSpace(lines[place-1])
	f.Mark.Check = checkOf(f.Code, f.Detail)
	f.Mark.Setting = hash(f.Code, f.Detail, withNeighbours)
	if f.Code == NewSilence {
		// Only the number of such comments counts, so that a silenced line can be edited.
		f.Mark.Line = hash(f.Code)
	} else {
		f.Mark.Line = hash(f.Code, f.Detail, f.Text)
		f.Silenced = SilencedAt(lines, place, f.Code)
		if s.worded < maxWorded {
			s.worded++
			start := s.start + (place-1)*(len(lines[0])+1) // behind the line above, if there is one
			f.Mark.setWords(s.text, start, start+len(lines[place-1]))
		}
	}
	s.report(f)
}

// around returns a line with the one above and the one below, where they exist.
// It is quick for lines that are asked for in order.
func (s *search) around(line int) string {
	first := max(line-1, 1)
	if first < s.line {
		s.line, s.start = 1, 0
	}
	for ; s.line < first; s.line++ {
		s.start += strings.IndexByte(s.text[s.start:], '\n') + 1
	}
	rest, end := s.text[s.start:], 0
	for range line + 2 - first {
		length := strings.IndexByte(rest[end:], '\n')
		if length < 0 {
			return rest
		}
		end += length + 1
	}
	return rest[:end-1]
}
