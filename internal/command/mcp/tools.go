package mcp

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"aireadme/internal/command/check"
	"aireadme/internal/command/check/report"
	"aireadme/internal/command/learn"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/term"
	"aireadme/internal/walk"
)

// maxPaths is how many paths one call may name.
const maxPaths = 200

type tool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	InputSchema object `json:"inputSchema"`
	Annotations object `json:"annotations"`

	run func(project, input) (string, error)
}

// input has the arguments of every tool. Paths are absolute once a tool gets them.
type input struct {
	Paths               []string
	Path, Since, Lesson string
}

// Some hosts never show the server's instructions, so the descriptions say the same.
func tools() []tool {
	text := func(description string) object { return object{"type": "string", "description": description} }
	paths := object{
		"type": "array", "items": object{"type": "string"},
		"description": "Files or directories, absolute or from the project's root. They need not exist yet.",
	}
	schema := func(properties object, required ...any) object {
		required = append([]any{}, required...) // JSON's null is no list
		return object{"type": "object", "properties": properties, "required": required, "additionalProperties": false}
	}
	hints := func(onlyReads bool) object {
		return object{
			"readOnlyHint": onlyReads, "destructiveHint": false, "idempotentHint": true, "openWorldHint": false,
		}
	}
	return []tool{{
		Name: "rules",
		Description: "Get the project's rules for some paths. Call this before you create, change or delete a file " +
			"in a directory whose rules you have not read, and follow what it returns.",
		InputSchema: schema(object{"paths": paths}, "paths"),
		Annotations: hints(true),
		run:         runRules,
	}, {
		Name: "check",
		Description: "Find what breaks the project's enforced rules, in the uncommitted changes unless you say " +
			"otherwise. Call this before you commit or finish, and put right what your own changes caused.",
		InputSchema: schema(object{
			"paths": paths,
			"since": text("Judge the changes since this branch or commit, such as main. The default is HEAD."),
		}),
		Annotations: hints(true),
		run:         runCheck,
	}, {
		Name: "learn",
		Description: "Record a lasting lesson about this project, which its code and rules do not say, " +
			"in the rule file of a directory.",
		InputSchema: schema(object{
			"path":   text("The file concerned, or the nearest directory."),
			"lesson": text("One sentence that says what to do, and why."),
		}, "path", "lesson"),
		Annotations: hints(false),
		run:         runLearn,
	}}
}

// A project is the one that the server is for, as it is on the disk just now.
type project struct {
	*walk.Project
	finder *walk.Finder
	server *Server
}

func (s *Server) call(t tool, arguments json.RawMessage) (string, error) {
	finder := walk.New(s.Dir)
	p := project{Project: finder.Project(s.Dir), finder: finder, server: s}
	// Some clients start a server in the home directory, or at the top of the disk.
	home, _ := os.UserHomeDir()
	if p.Project == nil || filepath.Dir(p.Root) == p.Root || (p.Repository == "" && p.Root == finder.Resolve(home)) {
		return "", diag.WithHint(fmt.Errorf("aireadme was started in %s, which is no project", s.Dir),
			`tell the user to add "--project" and the project's directory to the server's arguments`)
	}
	in, err := t.decode(arguments)
	if err != nil {
		return "", diag.WithHint(fmt.Errorf("the arguments are wrong: %w", err), "follow the tool's input schema")
	}
	if in.Paths, err = p.resolve(in.Paths); err != nil {
		return "", err
	}
	return t.run(p, in)
}

// decode reads a tool's arguments, and takes none that its schema lacks. A single path is added to Paths.
func (t tool) decode(arguments json.RawMessage) (in input, err error) {
	var given object
	err = cmp.Or(json.Unmarshal(arguments, &given), json.Unmarshal(arguments, &in))
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok { // its own words speak of Go's types
		name := cmp.Or(strings.ToLower(mismatch.Field), "the tool")
		return in, fmt.Errorf("%s cannot take this %s", name, mismatch.Value)
	}
	for name := range given {
		if t.InputSchema["properties"].(object)[name] == nil {
			return in, fmt.Errorf("unknown field %q", name)
		}
	}
	if in.Path != "" {
		in.Paths = []string{in.Path}
	}
	if len(in.Paths) == 0 && t.Name != "check" {
		return in, errors.New("no path was given")
	}
	return in, nil
}

// resolve returns the absolute paths for those that the model gave. No path, and
// no link, may lead out of the project.
func (p project) resolve(given []string) (paths []string, err error) {
	if len(given) > maxPaths {
		return nil, diag.WithHint(fmt.Errorf("that is over %d paths", maxPaths), "name their directories instead")
	}
	for _, name := range given {
		// Taken for the name of a new file, any of these would seem to have no rules.
		if strings.HasPrefix(name, "~/") || strings.Contains(name, "://") || strings.Contains(name, "*") {
			return nil, diag.WithHint(fmt.Errorf("%q is not a plain path", name),
				"name a file or directory in "+p.Root+", without a URI, ~ or *")
		}
		path := p.absolute(files.Clean(name))
		if !files.Within(p.Root, p.finder.Resolve(path)) {
			return nil, diag.WithHint(fmt.Errorf("%q is outside the project", name), "name a path in "+p.Root)
		}
		paths = append(paths, path)
	}
	return paths, nil
}

// absolute starts a relative path at the root. But a model writes paths as its host's own
// tools take them: from the open folder, or in Zed with that folder's name in front.
// So if the root has nothing of the path's first name, those are tried.
func (p project) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	first, _, _ := strings.Cut(path, string(filepath.Separator))
	switch {
	case files.Exists(filepath.Join(p.Root, first)):
	case files.Exists(filepath.Join(p.server.Dir, first)):
		return filepath.Join(p.server.Dir, path)
	case first == filepath.Base(p.server.Dir):
		return filepath.Join(filepath.Dir(p.server.Dir), path)
	}
	return filepath.Join(p.Root, path)
}

func runCheck(p project, in input) (string, error) {
	options := check.Options{Paths: in.Paths, Since: in.Since, Hosts: p.server.Hosts}
	if options.Since == "" && p.Repository != "" {
		options.Since = "HEAD"
	}
	found, err := check.Run(p.finder, p.Project, options)
	if err != nil {
		return "", err
	}
	const maxFindings = 100
	shown := found
	shown.Findings = found.Findings[:min(len(found.Findings), maxFindings)]
	var text strings.Builder
	report.Findings(term.New(&text), shown, p.Root)
	more := len(found.Findings) - len(shown.Findings)
	if more > 0 {
		fmt.Fprintf(&text, "%d more are not shown. Name some paths to see theirs.\n", more)
	}
	return text.String() + report.Summary(found), nil
}

func runLearn(p project, in input) (string, error) {
	learned, err := learn.Add(p.Root, in.Paths[0], in.Lesson)
	return strings.Join(learned.Sentences(in.Path), " "), err
}
