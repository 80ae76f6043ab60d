package rule

import (
	"cmp"
	"strings"

	"aireadme/internal/rule/keys"
)

// An Example is a line, a path, a command or a prompt that a rule must, or must not, catch.
// Only check reads examples, so the parser leaves them alone.
type Example struct {
	Value
	MustCatch bool
}

// Examples returns the values of catches and allows. One that is not in quotes keeps
// its comment, which may be what it is about.
func (c *Content) Examples() (examples []Example) {
	for _, f := range c.Fields {
		if !f.isExample() {
			continue
		}
		mustCatch := strings.EqualFold(f.Key, "catches")
		if len(f.Values) == 0 {
			f.Values = []Value{{Line: f.Line}}
		}
		for _, v := range f.Values {
			items := itemsIn(keys.Commands, v.Text)
			if strings.HasSuffix(v.Text, "\n") || len(items) == 0 || items[0] == uncomment(v.Text) {
				items = []string{strings.TrimSuffix(v.Text, "\n")}
			}
			for _, item := range items {
				examples = append(examples, Example{Value{item, v.Line}, mustCatch})
			}
		}
	}
	return examples
}

func (f Field) isExample() bool {
	return strings.EqualFold(f.Key, "catches") || strings.EqualFold(f.Key, "allows")
}

// addLongExample takes the lines that are indented below a "|" as one example, whatever they
// look like, and returns how many they are. lines starts with the line numbered n.
func (f *Field) addLongExample(lines []string, n int) (taken int) {
	if last := f.written[len(f.written)-1]; !f.isExample() || last.Line != n || !strings.HasPrefix(last.Text, "|") {
		return 0
	}
	text, margin := "", ""
	for _, line := range lines[1:] {
		if strings.TrimSpace(line) != "" && indentOf(line) <= indentOf(lines[0]) {
			break
		}
		margin = cmp.Or(margin, line[:indentOf(line)])
		text += strings.TrimPrefix(line, margin) + "\n"
		taken++
	}
	if taken > 0 {
		f.Values = append(f.Values, Value{strings.TrimRight(text, " \t\n") + "\n", n})
	}
	return taken
}
