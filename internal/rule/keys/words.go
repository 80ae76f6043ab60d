package keys

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A Breach holds the facts that the words for a broken key are made of.
type Breach struct {
	// File is the offending file as the reader knows it, and Line the number of its
	// offending line, if any. Command is set in their place for a command.
	File    string
	Line    int
	Command string
	// Match is the part of the line that the expression matches, if it may be shown.
	Match string
	// Gone says that the file was moved or deleted.
	Gone bool
	// Value is the expression, the pattern or the list of globs.
	Value string
	// RuleFile is the rule's path, and Rule the same with the value's line.
	RuleFile, Rule string
	// Message is the comment after the value, and Description the rule's. Either may be empty.
	Message, Description string
}

// Words are the pieces from which one breach is told. Those for the model never
// mention that a finding can be silenced.
type Words struct {
	// Reason is the rule's own words. Where it has none, the person who watches reads
	// Problem, which holds no expression, glob or key. Place follows either.
	Reason, Problem, Place string
	// Fact completes a sentence that opens with Subject, or with Again where the place has
	// just been named. It gives no order, and is true both before and after a change lands.
	Subject, Again, Fact string
	// Advice says what to do instead. Mend is the order for a change that has landed, and is
	// only for a model that is certain to have made it.
	Advice, Mend string
	// Message and Cure are for the reader of check, who sees them after the file's name.
	Message, Cure string
}

// Tell returns the key's words for a breach, with its place and the rule's own reason.
func (key *Key) Tell(b Breach) Words {
	words := key.Words(b)
	if words.Place == "" {
		words = words.At(b)
	}
	if b.Message != "" {
		words.Advice = "" // the rule's author knows better what to do
	}
	words.Reason = cmp.Or(b.Message, b.Description)
	if words.Reason != "" {
		words.Cure += "; the rule says: " + words.Reason
	}
	return words
}

// At returns the words with the file, the line or the command of a breach as their place.
// A command is never the subject, since that is also logged, and arguments may be secret.
func (w Words) At(b Breach) Words {
	switch {
	case b.Command != "":
		w.Place, w.Subject, w.Again = "`"+b.Command+"`", "The command", "It"
	case b.Line > 0:
		line := strconv.Itoa(b.Line)
		w.Place, w.Subject, w.Again = b.File+":"+line, b.File+":"+line, "Line "+line
	default:
		w.Place, w.Subject, w.Again = b.File, b.File, "" // "that file" might be one that the reason names
	}
	return w
}

// Statements returns what the model is told that the values enforce.
func (values Values) Statements() []string {
	var statements []string
	for group := range values.Groups {
		statement := strings.Replace(group[0].Key.Statement, "%s", group.String(), 1)
		if group[0].Key == &ChangesWith && strings.Contains(group.String(), "%") {
			statement = strings.TrimSuffix(statement, ".") + stemStatement
		}
		statements = append(statements, statement+group.comment("  The rule says: "))
	}
	return statements
}

// Descriptions returns the lines that show and tree print for the values.
// With numbered, each opens with its line in the rule's file.
func (values Values) Descriptions(numbered bool) []string {
	var lines []string
	for group := range values.Groups {
		line := strings.TrimSpace(group[0].Key.Label+" "+group.String()) + group.comment("  # ")
		if numbered {
			line = "line " + strconv.Itoa(group[0].Line) + " " + line
		}
		lines = append(lines, line)
	}
	return lines
}

// Groups splits the values into those that are told together: all the globs of
// a key, and every other value by itself.
func (values Values) Groups(yield func(Values) bool) {
	if len(values) == 0 {
		return
	}
	for _, key := range append(Conditions(), All()...) {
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

// comment returns the messages of a group, to follow it on its line after a lead. Where they
// differ, each is named by its value.
func (values Values) comment(lead string) string {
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
	return lead + shared
}
