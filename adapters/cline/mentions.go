package cline

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"aireadme/adapters/internal/wire"
	"aireadme/internal/platform/files"
)

// This file finds the files that the user attaches to a prompt with "@". Cline's older
// ("classic") engine reads them after the hook has run, and its newer SDK engine before.

// classicMention is what the classic engine takes for a mention, even in the middle
// of a word: @/src/a.go or @"/src/a b.go", with an optional "workspace:" after the @.
const classicMention = `@([\w-]+:)?("/[^"]*"|/\S*?)[.,;:!?()]*(?:\s|$)`

// classicMentions returns the files that the classic engine will add to a prompt
// for its mentions. One that names no workspace is looked up in all of them.
func (p *payload) classicMentions() (paths []string) {
	if !strings.Contains(p.prompt, "@") {
		return nil
	}
	for _, match := range regexp.MustCompile(classicMention).FindAllStringSubmatch(p.prompt, -1) {
		workspace, path := match[1], match[2]
		isURL := workspace != "" && strings.HasPrefix(path, "//")
		if isURL || workspace+path == "/" { // the engine leaves a bare "@/" as it is
			continue
		}
		if strings.HasPrefix(path, `"`) {
			path = strings.Trim(path, `"`)
		}
		roots := p.roots
		named, _ := p.cutRoot("@" + workspace)
		if named != "" {
			roots = []string{named}
		}
		for _, root := range roots {
			paths = append(paths, filesAt(wire.Abs(root, strings.TrimPrefix(path, "/")))...)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// filesAt returns the file at a path, or the files that lie directly in the folder there.
func filesAt(path string) (paths []string) {
	if files.IsFile(path) {
		return []string{path}
	}
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		if entry.Type().IsRegular() {
			paths = append(paths, filepath.Join(path, entry.Name()))
		}
	}
	return paths
}

// sdkPrompt returns the user's own words in a prompt of the SDK engine, and all
// the files that go to the model with it.
func (p *payload) sdkPrompt() (typed string, paths []string) {
	typed, paths = p.expandedPrompt(p.prompt)
	for _, earlier := range p.session.unansweredPrompts() {
		if earlier != p.prompt {
			_, more := p.expandedPrompt(earlier)
			paths = append(paths, more...)
		}
	}
	return typed, paths
}

// expandedPrompt takes apart a prompt of the SDK engine, which has the content of
// the mentioned files in it already:
//
//	<user_input mode="act">look at 'a.txt' (see below for file content)
//
//	<file_content path="a.txt">
//	...
//	</file_content></user_input>
//
// It returns the user's own words, and the files.
func (p *payload) expandedPrompt(prompt string) (typed string, paths []string) {
	const fileTag = "\n<file_content path=\""
	typed = prompt
	if strings.HasPrefix(typed, "<user_input") {
		_, typed, _ = strings.Cut(typed, ">")
		typed = strings.TrimSuffix(typed, "</user_input>")
	}
	for _, file := range strings.Split(typed, fileTag)[1:] {
		tag, content, _ := strings.Cut(file, ">\n")
		if strings.HasPrefix(content, "Error fetching content") {
			continue
		}
		path, attributes, _ := strings.Cut(tag, `"`)
		_, name, ok := strings.Cut(attributes, ` workspace="`)
		if ok {
			// The event does not list the window's other folders.
			window := payload{roots: append(foldersOpenWith(p.cwd()), p.roots...)}
			path = window.resolve("@" + strings.TrimSuffix(name, `"`) + ":" + path)
		}
		paths = append(paths, wire.Abs(p.cwd(), path))
	}
	typed, _, _ = strings.Cut(typed, fileTag)
	typed, _, _ = strings.Cut(typed, "\n<folder_content path=\"")
	return strings.TrimSpace(typed), paths
}
