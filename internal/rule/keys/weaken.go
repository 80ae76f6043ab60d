package keys

import (
	"slices"

	"aireadme/internal/rule/expr"
)

// Lost says what a rule enforced with its earlier values and may not with its later ones.
// It is empty if nothing is lost. It knows the usual ways to tighten a value, and takes
// any other rewording for a loss, since the user is then only asked.
func Lost(was, is Values) string {
	for earlier := range was.Groups {
		key := earlier[0].Key
		name := key.Name + " " + earlier.String()
		if key.Syntax == Commands {
			name = key.Name + " `" + earlier.String() + "`"
		}
		switch later := slices.Concat(is.Of(key), is.Of(key.Stricter)); {
		case key.Excuses != nil:
		case key.IsStep || key.Unmet != nil: // an obligation asks for less when more things meet it
			if !slices.ContainsFunc(slices.Collect(later.Groups), earlier.cover) {
				return name + " is lifted or loosened"
			}
		case !later.cover(earlier):
			return name + " is lifted or narrowed"
		}
	}
	for later := range is.Of(&Unless).Groups {
		if slices.ContainsFunc(was, canBeExcused) && !was.Of(&Unless).cover(later) {
			return Unless.Name + " " + later.String() + " excuses more"
		}
	}
	return ""
}

// HoldWhenever reports whether the conditions certainly hold whenever some others do.
func (values Values) HoldWhenever(others Values) bool {
	for _, key := range Conditions() {
		own, theirs := values.Of(key), others.Of(key)
		isNew := func(other Values) bool { return !own.cover(other) }
		if len(own) > 0 && (theirs == nil || slices.ContainsFunc(slices.Collect(theirs.Groups), isNew)) {
			return false
		}
	}
	return true
}

// cover reports whether the values certainly match all that one of [Values.Groups] does.
func (values Values) cover(group Values) bool {
	switch other := group[0]; other.Key.Syntax {
	case Globs:
		return values.Globs().Covers(group.Globs())
	case Expressions:
		return expr.Covers(values.Texts(), other.Text)
	case Commands:
		return slices.ContainsFunc(values, func(value Value) bool { return value.Pattern.Covers(other.Pattern) })
	default:
		return len(values) > 0
	}
}
