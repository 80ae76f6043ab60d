package keys

import (
	"fmt"
	"slices"
	"strings"
)

// This file holds what the keys that take command patterns have in common. Only
// the hook sees commands, so the engine gives the verdicts for those keys.

// HasSteps reports whether any of the values is a command that a change calls for.
func (values Values) HasSteps() bool {
	return slices.ContainsFunc(values, func(value Value) bool { return value.Key.IsStep })
}

// idlePattern is Idle for a pattern that was meant as a list, matches anything, or misses its program's other name.
func idlePattern(v Value, all Values) (why, cure string) {
	isQuoted := strings.ContainsAny(v.Text, `"'`)
	switch {
	case strings.Contains(v.Text, ", ") && !isQuoted:
		return "a pattern is not split on commas", "give each command its own entry in a list"
	case strings.Trim(v.Text, "*") == "":
		return "it matches every command", "name a program"
	}
	// A rule that speaks of pip3 may well mean pip alone, as in "use pip3".
	program, _, _ := strings.Cut(v.Text, " ")
	for _, name := range []string{"pip", "python"} {
		speaksOfIt := func(other Value) bool { return strings.Contains(other.Text+other.Message, name+"3") }
		isProgram := slices.Contains(strings.Split(program, "|"), name)
		if isProgram && !v.Key.IsStep && !slices.ContainsFunc(all, speaksOfIt) {
			return "it does not match " + name + "3",
				fmt.Sprintf("write %s|%[1]s3*, or name %[1]s3 in its comment", name)
		}
	}
	return "", ""
}

// idleIfForbidden is Idle for a pattern whose commands must be able to run.
func idleIfForbidden(v Value, all Values) (why, cure string) {
	for _, value := range all {
		if value.Key.Name == forbidCommandsName && value.Pattern.Covers(v.Pattern) && all.Of(&Unless) == nil {
			return "this rule also forbids that command", "remove one of the two, or narrow forbid_commands"
		}
	}
	return idlePattern(v, all)
}
