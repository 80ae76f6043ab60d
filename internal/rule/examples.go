package rule

import "strings"

// An Example is a line, a path, a command or a prompt that a rule must, or must not, catch.
// Only check reads examples, so the parser leaves them alone.
type Example struct {
	Value
	MustCatch bool
}

// Examples returns the values of catches and allows. One that is not in quotes keeps
// its comment, which may be what it is about. The lines below a "|" are one example.
func (r *Rule) Examples() (examples []Example) {
	for _, f := range r.Fields() {
		mustCatch := strings.EqualFold(f.Key, "catches")
		if !mustCatch && !strings.EqualFold(f.Key, "allows") {
			continue
		}
		var texts []string
		for _, v := range f.Values {
			texts = append(texts, v.Text)
		}
		if len(texts) == 0 || strings.HasPrefix(f.written[0].Text, "|") {
			examples = append(examples, Example{Value{strings.Join(texts, "\n"), f.Line}, mustCatch})
			continue
		}
		for _, v := range f.Values {
			items := splitCommands(v.Text)
			if len(items) == 1 && items[0] == uncomment(v.Text) {
				items[0] = v.Text
			}
			for _, item := range items {
				examples = append(examples, Example{Value{item, v.Line}, mustCatch})
			}
		}
	}
	return examples
}
