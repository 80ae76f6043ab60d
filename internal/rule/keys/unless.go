package keys

import (
	"path"
	"slices"
	"strings"
)

// Unless excuses a line that its rule forbids, if that line or the one above
// matches an expression. It excuses a command if all its operands do.
var Unless = Key{
	Name:   "unless",
	Syntax: Expressions,
	Statement: "a line is excused if it or the line above it, and a command if each of its operands, " +
		"matches the regular expression %s",
	Label: "unless",
	Excuses: func(v Value, line Line) bool {
		return v.Expression.Matches(line.Text) || v.Expression.Matches(line.Above)
	},
	Idle: func(v Value, all Values) (why, cure string) {
		if !slices.ContainsFunc(all, canBeExcused) {
			return "this rule forbids no line and no command", "put it beside the value that it is an exception to"
		}
		return idleOnLines(v, all)
	},
}

func canBeExcused(v Value) bool { return v.Key.BrokenByLine != nil || v.Key.StopsCommand }

// ExcuseCommand reports whether a rule's values allow a command that one of its patterns matches.
// If dir is set, a relative operand is also tried as a path from there, and dir stands in for missing ones.
func (values Values) ExcuseCommand(matched Value, command []string, dir string) bool {
	matches := func(text string) bool {
		return slices.ContainsFunc(values.Of(&Unless), func(v Value) bool { return v.Expression.Matches(text) })
	}
	operands := matched.Pattern.Operands(command)
	if operands == nil && dir != "" {
		operands = []string{dir + "/"}
	}
	for _, operand := range operands {
		if strings.Contains(operand, "/..") {
			operand = path.Clean(operand)
		}
		if !matches(operand) && (dir == "" || path.IsAbs(operand) || !matches(path.Join(dir, operand))) {
			return false
		}
	}
	return matched.Key.StopsCommand && len(operands) > 0
}
