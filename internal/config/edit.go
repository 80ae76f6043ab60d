package config

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// AddNames returns the text of a configuration file with names added to one list,
// such as "rules.hard". It only inserts, so comments, layout and line ends stay as they are,
// and it leaves out the names that the list has. The text must be valid TOML.
func AddNames(text, key string, names []string) (string, error) {
	if body, marked := strings.CutPrefix(text, "\ufeff"); marked {
		edited, err := AddNames(body, key, names)
		return "\ufeff" + edited, err
	}
	if strings.Contains(text, "\r") && !strings.Contains(text, "\n") {
		// TOML does not know this line end, but files are read as if they had the usual one.
		edited, err := AddNames(strings.ReplaceAll(text, "\r", "\n"), key, names)
		return strings.ReplaceAll(edited, "\n", "\r"), err
	}
	written, err := listIn(text, key)
	if err != nil {
		return "", err
	}
	missing := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(written, name) })
	if len(missing) == 0 {
		return text, nil
	}
	edited := withNames(text, key, missing)
	now, err := listIn(edited, key)
	if err != nil || !slices.Equal(now, slices.Concat(written, missing)) {
		return "", errors.New(key + " is written in a way that cannot be added to")
	}
	return edited, nil
}

// listIn returns the names in one list, spelled as they are read.
func listIn(text, key string) ([]string, error) {
	f := &file{text: text}
	top := f.decode()
	if len(top.values) == 0 && f.problems != nil {
		return nil, errors.New(f.problems[0].Message)
	}
	table, name, _ := strings.Cut(key, ".")
	return top.below(table).paths(name), nil
}

// ListLine returns the line that sets a key to a list.
func ListLine(key string, names []string) string {
	return key + " = [" + strings.Join(quoted(names), ", ") + "]"
}

// quoted puts each name in double quotes. Go escapes a printable name as TOML does.
func quoted(names []string) (items []string) {
	for _, name := range names {
		items = append(items, strconv.Quote(name))
	}
	return items
}

// withNames adds the names to their list, the list to its table, or that table to the text.
func withNames(text, key string, names []string) string {
	table, name, _ := strings.Cut(key, ".")
	line := ListLine(name, names)
	var last position // the header of the table, or the last key below that header
	for _, p := range positionsIn(text) {
		switch {
		case p.key == key:
			return withItems(text, p, quoted(names))
		case p.key == table:
			last = p
		case strings.HasPrefix(p.key, table+".") && p.header == last.header && last.kind != unstable.InlineTable:
			last = p
		}
	}
	switch {
	case last.kind == unstable.InlineTable:
		return withItems(text, last, []string{line})
	case last.header > 0:
		return withLinesAfter(text, last.end, indentAt(text, last.start)+line)
	case last.key != "":
		return withLinesAfter(text, last.end, indentAt(text, last.start)+table+"."+line)
	}
	newline := newlineOf(text)
	for text != "" && !strings.HasSuffix(text, "\n"+newline) {
		text += newline
	}
	return text + "[" + table + "]" + newline + line + newline
}

// withItems adds items to a value: a list, an inline table, or a string that stands for a list.
func withItems(text string, value position, items []string) string {
	joined, last := strings.Join(items, ", "), value.last
	switch {
	case value.kind == unstable.String:
		return text[:last.start] + "[" + text[last.start:last.end] + ", " + joined + "]" + text[last.end:]
	case last == span{} && strings.HasSuffix(text[:value.end-1], "\n"):
		return withLinesAfter(text, value.start, "  "+joined+",")
	case last == span{}:
		return text[:value.end-1] + joined + text[value.end-1:]
	case !strings.Contains(text[last.end:value.end], "\n"):
		return text[:last.end] + ", " + joined + text[last.end:]
	}
	// The list has a line for each item, and a comment may follow the last.
	indent := indentAt(text, last.start)
	lines := indent + strings.Join(items, ","+newlineOf(text)+indent)
	if strings.HasPrefix(strings.TrimSpace(text[last.end:]), ",") {
		return withLinesAfter(text, last.end, lines+",")
	}
	return withLinesAfter(text[:last.end]+","+text[last.end:], last.end, lines)
}

// withLinesAfter inserts lines below the one that holds an offset.
func withLinesAfter(text string, offset int, lines string) string {
	newline := newlineOf(text)
	length := strings.IndexByte(text[offset:], '\n')
	if length < 0 {
		return text + newline + lines + newline
	}
	next := offset + length + 1
	return text[:next] + lines + newline + text[next:]
}

func newlineOf(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

func indentAt(text string, offset int) string {
	line := text[strings.LastIndexByte(text[:offset], '\n')+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}
