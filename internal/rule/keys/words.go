package keys

import (
	"cmp"
	"slices"
	"strings"
)

// A Breach holds the facts that the words for a broken key are made of.
type Breach struct {
	// File is the offending file as the reader knows it. For a line, it includes
	// the line's number and perhaps its text.
	File string
	// Gone says that the file was moved or deleted.
	Gone bool
	// Value is the expression, or the list of globs.
	Value string
	// RuleFile is the rule's path, and Rule the same with the value's line.
	RuleFile, Rule string
	// Message is the comment after the value, and Summary the rule in one line.
	// Either may be empty.
	Message, Summary string
}

// Words are the ways in which one breach is told. Those for the model never
// mention that a finding can be silenced.
type Words struct {
	// Refusal is for the model, about a call that was stopped.
	Refusal string
	// Fact says what a change that has landed breaks, and gives no order. Mend is
	// the order, for a model that is certain to have made that change.
	Fact, Mend string
	// Message and Cure are for people, who see them after the file's name.
	Message, Cure string
}

// Tell returns the key's words for a breach, followed by the rule's own: the
// value's message, or else the rule's summary.
func (key *Key) Tell(b Breach) Words {
	words := key.Words(b)
	own := cmp.Or(b.Message, b.Summary)
	if own != "" {
		words.Refusal += " The rule says: " + own
		words.Fact += " The rule says: " + own
		words.Cure += "; the rule says: " + own
	}
	return words
}

// Statements returns what the model is told that the values enforce.
func (values Values) Statements() []string {
	var statements []string
	for group := range values.groups {
		statements = append(statements, group[0].Key.Statement(group.String())+group.comment())
	}
	return statements
}

// Descriptions returns the lines that show and tree print for the values.
func (values Values) Descriptions() []string {
	var lines []string
	for group := range values.groups {
		lines = append(lines, group[0].Key.Label+" "+group.String()+group.comment())
	}
	return lines
}

// groups splits the values into those that are told together: all the globs of
// a key, and every other value by itself.
func (values Values) groups(yield func(Values) bool) {
	if len(values) == 0 {
		return
	}
	for _, key := range All() {
		own, size := values.Of(key), 1
		if key.Syntax == Globs {
			size = max(1, len(own))
		}
		for group := range slices.Chunk(own, size) {
			if !yield(group) {
				return
			}
		}
	}
}

// comment returns the messages of a group, to follow it on its line. Where they
// differ, each is named by its value.
func (values Values) comment() string {
	shared := values[0].Message
	if slices.ContainsFunc(values, func(v Value) bool { return v.Message != shared }) {
		var messages []string
		for _, value := range values {
			if value.Message != "" {
				messages = append(messages, value.Text+": "+value.Message)
			}
		}
		shared = strings.Join(messages, "; ")
	}
	if shared == "" {
		return ""
	}
	return "  # " + shared
}
