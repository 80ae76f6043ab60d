package sed

import "strings"

// maxOutput ends a script whose substitutions multiply the text.
const maxOutput = 16 << 20

// Run returns what a simple script prints for this input.
func (s *Script) Run(input string) string {
	var out strings.Builder
	number, left := 0, len(input)
	for line := range strings.Lines(input) {
		number, left = number+1, left-len(line)
		if out.Len() <= maxOutput {
			out.WriteString(s.runOnLine(line, number, left == 0))
		}
	}
	return out.String()
}

// runOnLine returns what is printed for one line, which has its line end unless the input lacks that.
func (s *Script) runOnLine(line string, number int, isLast bool) string {
	text := strings.TrimSuffix(line, "\n")
	var inserted, appended string
	for _, c := range s.commands {
		hasNumber := c.line == 0 || c.line == number || c.line == lastLine && isLast
		if !hasNumber || c.matches != nil && !c.matches.MatchString(text) {
			continue
		}
		switch c.verb {
		case 'i':
			inserted += c.text
		case 'a':
			appended += c.text
		case 's':
			text = c.substitute(text)
		case 'd':
			return inserted + appended
		}
	}
	if appended != "" || strings.HasSuffix(line, "\n") {
		text += "\n"
	}
	return inserted + text + appended
}

func (c command) substitute(line string) string {
	if len(line) > maxOutput/16 {
		return line
	}
	limit := 1
	if c.global {
		limit = -1
	}
	var b strings.Builder
	done := 0
	for _, m := range c.pattern.FindAllStringSubmatchIndex(line, limit) {
		if b.Len() < maxOutput {
			b.WriteString(line[done:m[0]] + expand(c.text, line, m))
			done = m[1]
		}
	}
	return b.String() + line[done:]
}

// expand resolves the escapes of a text. With a match, it
// is a replacement, in which & and \1 to \9 stand for parts of line.
func expand(text, line string, match []int) string {
	var b strings.Builder
	group := func(n int) {
		if 2*n < len(match) && match[2*n] >= 0 && b.Len() < maxOutput {
			b.WriteString(line[match[2*n]:match[2*n+1]])
		}
	}
	for i := 0; i < len(text); i++ {
		escaped := text[i] == '\\' && i+1 < len(text)
		if escaped {
			i++
		}
		switch ch, control := text[i], strings.IndexByte("ntr", text[i]); {
		case match != nil && !escaped && ch == '&':
			group(0)
		case match != nil && escaped && ch >= '0' && ch <= '9':
			group(int(ch - '0'))
		case escaped && control >= 0:
			b.WriteByte("\n\t\r"[control])
		default:
			b.WriteByte(ch)
		}
	}
	return b.String()
}
