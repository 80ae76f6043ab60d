package wire

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/internal/hookio"
	"aireadme/internal/platform/files"
)

const (
	maxPath  = 4096
	maxPaths = 256 // from one input or prompt
	maxDepth = 6   // of the nesting in an input
)

// Named returns the paths in the input of a tool that is not known, such as an
// MCP server's. It goes by the names of the fields.
func Named(input gjson.Result) []hookio.Access {
	var named []hookio.Access
	for _, value := range PathValues(input) {
		path := FromURI(value.Str)
		if !slices.ContainsFunc(named, func(a hookio.Access) bool { return a.Path == path }) {
			named = append(named, Touch(hookio.Name, path)...)
		}
	}
	return named
}

// PathValues returns the strings of an input that [Named] takes for paths.
func PathValues(input gjson.Result) []gjson.Result {
	return appendPaths(nil, "", input, 0)
}

func appendPaths(found []gjson.Result, field string, v gjson.Result, depth int) []gjson.Result {
	if v.Type == gjson.String && isPath(field, v.Str) {
		return append(found, v)
	}
	if v.Type != gjson.JSON || depth == maxDepth {
		return found
	}
	for key, child := range v.All() {
		if len(found) == maxPaths {
			break
		}
		if key.Type == gjson.String {
			field = strings.ToLower(key.Str)
		}
		found = appendPaths(found, field, child, depth+1)
	}
	return found
}

func isPath(field, s string) bool {
	if s == "" || len(s) > maxPath || strings.ContainsAny(s, "\n\x00") {
		return false
	}
	if strings.Contains(s, "://") {
		return strings.HasPrefix(s, "file://")
	}
	field = strings.TrimSuffix(field, "s")
	switch field {
	case "profile", "xpath", "jsonpath", "json_path":
		return false
	case "source", "src", "destination", "dest", "target", "from", "to":
		return strings.ContainsAny(s, `/\.`) && !strings.ContainsAny(s, " @(")
	}
	// "directorie" is what is left of "directories" without its "s".
	suffixes := []string{"path", "file", "filename", "file_name", "dir", "directory", "directorie", "folder"}
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(field, suffix) })
}

// FromURI turns a file URI, or the path of one ("/c:/src"), into a path. Any
// other string stays as it is.
func FromURI(s string) string {
	rest, ok := strings.CutPrefix(s, "file://")
	if ok {
		decoded, _ := url.PathUnescape(rest)
		s = cmp.Or(decoded, rest)
	}
	if len(s) > 3 && s[0] == '/' && s[2] == ':' && s[3] == '/' {
		return s[1:]
	}
	return s
}

// Abs resolves a path as a host does. One that starts with "~/" is in the home
// directory, and any other relative path starts from dir.
func Abs(dir, path string) string {
	rest, ok := strings.CutPrefix(path, "~/")
	if ok {
		home, err := os.UserHomeDir()
		if err == nil {
			return filepath.Join(home, rest)
		}
	}
	path = files.Native(path)
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(dir, path)
}

// AbsIfSet is [Abs] for a path that may be missing, and then stays so.
func AbsIfSet(dir, path string) string {
	if path == "" {
		return ""
	}
	return Abs(dir, path)
}

// InFolder returns the directory that holds folder (such as ".claude/rules"),
// if path lies somewhere below such a folder.
func InFolder(path, folder string) (owner string, ok bool) {
	i := strings.LastIndex(filepath.ToSlash(path), "/"+folder+"/")
	if i < 0 {
		return "", false
	}
	return filepath.Clean(path[:i+1]), true
}

// ProjectDir returns the workspace that the host names in an environment
// variable, or nothing.
func ProjectDir(variable string) []string {
	dir := files.Native(os.Getenv(variable))
	if filepath.IsAbs(dir) {
		return []string{dir}
	}
	return nil
}
