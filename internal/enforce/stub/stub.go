// Package stub finds placeholders left in place of code: "TODO: implement", a
// "not implemented" panic or exception, "... rest of the code".
//
// It prefers a miss to a false alarm. Prose and data files, strings, names
// that merely contain "todo", abstract methods and the rejection of one
// unsupported case are not stubs.
package stub

import (
	"slices"
	"strings"

	"aireadme/internal/platform/source"
)

// maxLines bounds the memory of a search. A longer file is data, or generated.
const maxLines = 100_000

// IsCode reports whether a file of this name is in a language that Find knows.
func IsCode(name string) bool { return source.LanguageOf(name).IsProgram }

// Find returns the numbers, from 1, of the lines that stand in for code in the
// decoded text of the file called name.
func Find(name, text string) (stubs []int) {
	language := source.LanguageOf(name)
	if !language.IsProgram || strings.Count(text, "\n") > maxLines {
		return nil
	}
	lines := split(language, text)
	for i, l := range lines {
		if l.promisesCode() || (l.givesUp() && !deliberate(lines, i)) {
			stubs = append(stubs, i+1)
		}
	}
	return stubs
}

// mentions is a quick test that spares most lines the expressions.
func mentions(lower string, words ...string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(lower, w) })
}

// promisesCode reports whether the line's comment stands in for code.
func (l line) promisesCode() bool {
	comment := strings.ToLower(strings.Trim(l.comment, "/*#!-; \t"))
	bare := strings.TrimSpace(l.bare)
	if strings.HasPrefix(bare, "... ") && comment == "" {
		comment = strings.ToLower(bare) // an elision that is not even a comment
	} else if comment == "todo" && (bare == "pass" || bare == "...") {
		return true
	}
	mayPromise := mentions(comment,
		"todo", "fixme", "xxx", "...", "…", "here", "same", "unchanged", "as before", "brevity", "implement", "would")
	return mayPromise && known().placeholder().MatchString(comment)
}

// givesUp reports whether the line's code fails for want of an implementation.
func (l line) givesUp() bool {
	if !mentions(strings.ToLower(l.code), "implement", "todo", "???", "stub") {
		return false
	}
	code := strings.TrimRight(l.code, " \t")
	at := known().failure().FindStringIndex(code)
	// A match that starts inside a string is blank in the bare form, and does not count.
	return at != nil && code[at[0]:at[0]+2] == l.bare[at[0]:at[0]+2] && !isSentinel(l.bare[:at[0]])
}

// isSentinel recognises "ErrNotImplemented = errors.New(...)" by what precedes the call.
func isSentinel(before string) bool {
	return strings.Contains(before, "=") && mentions(strings.ToLower(before), "err")
}

// deliberate reports whether the failure on line i is meant to stay: it rejects
// one case among others, or is the body of an abstract method.
func deliberate(lines []line, i int) bool {
	own := lines[i]
	if mentions(strings.ToLower(own.code), "todo") {
		return false
	}
	if known().branchOfMany().MatchString(strings.TrimSpace(own.bare)) || known().abstract().MatchString(own.text) {
		return true
	}
	// Python and Ruby write an abstract method as this bare line. In a class that
	// has a parent, the line more often marks a method that is yet to be written.
	isBareRaise := strings.TrimSuffix(strings.TrimSpace(own.bare), "()") == "raise NotImplementedError"

	// Climb through the enclosing blocks, which indentation shows.
	const maxLinesUp = 2000
	indent, depth, inMethod := own.indent(), 0, true
	for j := i - 1; j >= max(i-maxLinesUp, 0); j-- {
		above := lines[j]
		bare := strings.TrimSpace(above.bare)
		inMethod = inMethod && (depth == 0 || above.isAnnotationOrComment())
		if inMethod && above.callsMethodAbstract() {
			return true
		}
		if bare == "" || bare == "{" || bare[0] == ')' || above.indent() >= indent {
			continue
		}
		indent = above.indent()
		depth++
		isOneCase := depth == 1 && known().branchOfMany().MatchString(bare)
		if isOneCase || isBaseClass(lines, j) || (isBareRaise && known().parentless().MatchString(bare)) {
			return true
		}
	}
	return false
}

// isAnnotationOrComment reports whether a line above a method's head belongs to the method.
func (l line) isAnnotationOrComment() bool {
	bare := strings.TrimSpace(l.bare)
	return strings.HasPrefix(bare, "@") || (bare == "" && strings.TrimSpace(l.text) != "")
}

// callsMethodAbstract reports whether a line says that its method is to be
// overridden, and not that the method overrides another.
func (l line) callsMethodAbstract() bool {
	bare := strings.TrimSpace(l.bare)
	overrides := strings.HasPrefix(strings.ToLower(bare), "@overrid") || strings.Contains(bare, "override ")
	return !overrides && known().abstract().MatchString(l.text)
}

// isBaseClass reports whether line i opens a class that is there to be derived
// from: its name or its documentation says so, or the file goes on to do it.
func isBaseClass(lines []line, i int) bool {
	if known().baseClass().MatchString(lines[i].bare) {
		return true
	}
	_, rest, isClass := strings.Cut(" "+lines[i].bare, " class ")
	if !isClass {
		return false
	}
	for j := i + 1; j < len(lines) && strings.Trim(lines[j].bare, " \t\"'") == ""; j++ {
		if mentions(strings.ToLower(lines[j].text), "base class", "abstract", "interface", "subclass") {
			return true
		}
	}
	name := strings.TrimSpace(rest[:strings.IndexAny(rest+" ", " (:<{")])
	asParent := []string{"(" + name + ")", "(" + name + ",", "extends " + name + " ", "< " + name + " "}
	return slices.ContainsFunc(lines[i+1:], func(l line) bool {
		return strings.Contains(l.bare, "class ") && mentions(l.bare+" ", asParent...)
	})
}
