package wire

import (
	"cmp"
	"regexp"
	"runtime"
	"strings"

	"github.com/tidwall/gjson"
	"mvdan.cc/sh/v3/syntax"

	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
)

// Touch returns one access to a path, and none if the path is missing.
func Touch(op hookio.Op, path string, edits ...hookio.Edit) []hookio.Access {
	if path == "" {
		return nil
	}
	return []hookio.Access{{Op: op, Path: path, Edits: edits}}
}

// Search returns a search of the files below path that match glob. The default
// path is the working directory. query is nil if it is not known.
func Search(path, glob string, query *hookio.Query) []hookio.Access {
	return []hookio.Access{{Op: hookio.Search, Path: cmp.Or(path, "."), Glob: glob, Query: query}}
}

// Patterns returns the [hookio.Query.Patterns] of a search for one text or expression.
func Patterns(pattern string, isLiteral, ignoresCase bool) []string {
	if isLiteral {
		pattern = regexp.QuoteMeta(pattern)
	}
	if ignoresCase {
		pattern = "(?i)" + pattern
	}
	return []string{pattern}
}

// GrepQuery returns the query of a tool whose input is named after ripgrep's
// options. Such a tool prints matching lines only if output_mode is "content", so only then is Patterns set.
func GrepQuery(input gjson.Result) *hookio.Query {
	q := &hookio.Query{SkipsIgnored: true, Types: Strings(input.Get("type"))}
	if input.Get("output_mode").Str == "content" {
		q.Patterns = Patterns(input.Get("pattern").Str, false, input.Get("-i").Bool())
	}
	return q
}

// Overwrite returns the edit that makes a field of the input the whole file.
func Overwrite(input gjson.Result, field string) hookio.Edit {
	return hookio.Edit{Kind: hookio.Overwrite, New: Field(input, field)}
}

// Replace returns the edit that replaces the text in the input's oldField with that in newField.
// An empty old text overwrites the file, since that is how hosts create one.
func Replace(input gjson.Result, oldField, newField string, all bool) hookio.Edit {
	edit := hookio.Edit{Kind: hookio.Replace, Old: Field(input, oldField), New: Field(input, newField)}
	switch {
	case edit.Old.String() == "":
		return Overwrite(input, newField)
	case all:
		edit.Kind = hookio.ReplaceAll
	}
	return edit
}

// Shell returns one command, and none if its text is missing.
func Shell(text, dir string, powerShell bool) []hookio.Command {
	if text == "" {
		return nil
	}
	return []hookio.Command{{Text: text, Dir: dir, PowerShell: powerShell}}
}

// ShellLine writes a program and its arguments as a line of bash in which nothing is special.
func ShellLine(args []gjson.Result) string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i], _ = syntax.Quote(arg.Str, syntax.LangBash) // it fails on a zero byte, as the call does
	}
	return strings.Join(words, " ")
}

// Exited returns how a command with this exit code ended, if the code is a number.
func Exited(code gjson.Result) hookio.Outcome {
	switch {
	case code.Type != gjson.Number:
		return hookio.Untold
	case code.Int() == 0:
		return hookio.Passed
	}
	return hookio.Failed
}

// OnWindows says that the hook runs on Windows. A host with one shell tool for
// every system gives its commands to PowerShell there.
const OnWindows = runtime.GOOS == "windows"

// FindsFile reports whether the event's call is about one file that exists, and
// has not failed.
func FindsFile(ev hookio.Event) bool {
	return !ev.Call.Failed && len(ev.Call.Files) == 1 && files.IsFile(Abs(ev.Cwd, ev.Call.Files[0].Path))
}
