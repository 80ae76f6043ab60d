package mcp

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"aireadme/internal/command/check"
	"aireadme/internal/command/check/report"
	"aireadme/internal/command/explain"
	"aireadme/internal/command/learn"
	"aireadme/internal/platform/diag"
	"aireadme/internal/platform/files"
	"aireadme/internal/platform/term"
	"aireadme/internal/walk"
)

// maxPaths is how many paths one call may name.
const maxPaths = 200

type tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	InputSchema json.RawMessage `json:"inputSchema"`
	Annotations annotations     `json:"annotations"`

	run func(project, json.RawMessage) (string, error)
}

type annotations struct {
	ReadOnly    bool `json:"readOnlyHint"`
	Destructive bool `json:"destructiveHint"`
	Idempotent  bool `json:"idempotentHint"`
	OpenWorld   bool `json:"openWorldHint"`
}

// Some hosts never show the server's instructions, so the descriptions say the same.
func tools() []tool {
	const paths = `"paths": {"type": "array", "items": {"type": "string"},
		"description": "Files or directories, absolute or from the project's root. They need not exist yet."}`
	schema := func(properties, required string) json.RawMessage {
		return json.RawMessage(`{"type": "object", "properties": {` + properties + `}, "required": [` + required +
			`], "additionalProperties": false}`)
	}
	reads := annotations{ReadOnly: true, Idempotent: true}
	return []tool{{
		Name: "rules",
		Description: "Get the project's rules for some paths. Call this before you create, change or delete a file " +
			"in a directory whose rules you have not read, and follow what it returns.",
		InputSchema: schema(paths, `"paths"`),
		Annotations: reads,
		run:         runRules,
	}, {
		Name: "check",
		Description: "Find what breaks the project's enforced rules, in the uncommitted changes unless you say " +
			"otherwise. Call this before you commit or finish, and put right what your own changes caused.",
		InputSchema: schema(paths+`, "since": {"type": "string",
			"description": "Judge the changes since this branch or commit, such as main. The default is HEAD."}`, ""),
		Annotations: reads,
		run:         runCheck,
	}, {
		Name: "learn",
		Description: "Record a lasting lesson about this project, which its code and rules do not say, " +
			"in the rule file of a directory.",
		InputSchema: schema(`"path": {"type": "string", "description": "The file concerned, or the nearest directory."},
			"lesson": {"type": "string", "description": "One sentence that says what to do, and why."}`,
			`"path", "lesson"`),
		Annotations: annotations{Idempotent: true},
		run:         runLearn,
	}}
}

// A project is the one that the server is for, as it is on the disk just now.
type project struct {
	*walk.Project
	finder *walk.Finder
	hosts  []explain.Host
	// startDir is where the client has started the server.
	startDir string
}

func (s *Server) call(t tool, arguments json.RawMessage) (string, error) {
	finder := walk.New(s.Dir)
	p := project{Project: finder.Project(s.Dir), finder: finder, hosts: s.Hosts, startDir: s.Dir}
	// Some clients start a server in the home directory, or at the top of the disk.
	home, _ := os.UserHomeDir()
	if p.Project == nil || filepath.Dir(p.Root) == p.Root || (p.Repository == "" && p.Root == finder.Resolve(home)) {
		return "", diag.WithHint(fmt.Errorf("aireadme was started in %s, which is no project", s.Dir),
			`tell the user to add "--project" and the project's directory to the server's arguments`)
	}
	return t.run(p, arguments)
}

// decode reads a tool's arguments, and takes no field that it does not know.
func decode(arguments json.RawMessage, into any) error {
	if arguments == nil {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	if isMismatch { // its own words speak of Go's types
		err = fmt.Errorf("%s cannot take this %s", cmp.Or(mismatch.Field, "the tool"), mismatch.Value)
	}
	if err != nil {
		return diag.WithHint(fmt.Errorf("the arguments are wrong: %w", err), "follow the tool's input schema")
	}
	return nil
}

// resolve returns the absolute paths for those that the model gave. No path, and
// no link, may lead out of the project.
func (p project) resolve(given ...string) (paths []string, err error) {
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
	case files.Exists(filepath.Join(p.startDir, first)):
		return filepath.Join(p.startDir, path)
	case first == filepath.Base(p.startDir):
		return filepath.Join(filepath.Dir(p.startDir), path)
	}
	return filepath.Join(p.Root, path)
}

func runCheck(p project, arguments json.RawMessage) (string, error) {
	var input struct {
		Paths []string `json:"paths"`
		Since string   `json:"since"`
	}
	if err := decode(arguments, &input); err != nil {
		return "", err
	}
	paths, err := p.resolve(input.Paths...)
	if err != nil {
		return "", err
	}
	options := check.Options{Paths: paths, Since: input.Since, Hosts: p.hosts}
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

func runLearn(p project, arguments json.RawMessage) (string, error) {
	var input struct {
		Path   string `json:"path"`
		Lesson string `json:"lesson"`
	}
	if err := decode(arguments, &input); err != nil {
		return "", err
	}
	if input.Path == "" {
		return "", diag.WithHint(errors.New("the path is missing"), "name the file concerned, or the nearest directory")
	}
	paths, err := p.resolve(input.Path)
	if err != nil {
		return "", err
	}
	learned, err := learn.Add(p.Root, paths[0], input.Lesson)
	if err != nil {
		return "", err
	}
	return strings.Join(learned.Sentences(input.Path), " "), nil
}
