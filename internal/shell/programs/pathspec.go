package programs

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"aireadme/internal/shell/core"
)

// revisionsAndPaths splits git's operands at "--". Without it, a path is a word
// that exists, starts with a dot or has a wildcard.
func (c *call) revisionsAndPaths() (revisions, paths []string) {
	if i := slices.Index(c.args, "--"); i >= 0 {
		n := max(0, len(c.operands)-len(c.args[i+1:]))
		return c.operands[:n], c.operands[n:]
	}
	for _, arg := range c.operands {
		isHidden := strings.HasPrefix(arg, ".") && !strings.HasPrefix(arg, "..")
		hasWildcard := strings.Contains(arg, "*") && !strings.Contains(arg, ":")
		if c.files.Exists(arg) || isHidden || hasWildcard || strings.HasPrefix(arg, ":!") {
			paths = append(paths, arg)
		} else {
			revisions = append(revisions, arg)
		}
	}
	return revisions, paths
}

// splitPathspecs turns git's pathspecs into ordinary paths: those that select
// files, and those that leave files out. It knows the "magic" prefixes for the top
// of the working tree and for leaving out. Any other makes the path unknown.
func (c *call) splitPathspecs(args []string) (selected, excluded []string) {
	for _, arg := range args {
		magic := ""
		if long, ok := strings.CutPrefix(arg, ":("); ok {
			magic, arg, _ = strings.Cut(long, ")")
			magic = strings.NewReplacer("top", "/", "exclude", "!", "literal", "", ",", "").Replace(magic)
		} else if short, ok := strings.CutPrefix(arg, ":"); ok {
			arg = strings.TrimLeft(short, "/!^:")
			magic = short[:len(short)-len(arg)]
		}
		if strings.Trim(magic, "/!^:") != "" {
			arg = core.Unknown
		} else if strings.Contains(magic, "/") {
			arg = c.files.Repository() + "/" + arg
		}
		if strings.ContainsAny(magic, "!^") {
			excluded = append(excluded, arg)
		} else {
			selected = append(selected, arg)
		}
	}
	return selected, excluded
}

// isPattern reports whether a pathspec has magic or wildcards, and is no plain path.
func (c *call) isPattern(arg string) bool {
	hasWildcard := strings.ContainsAny(arg, "*?[") && !c.files.Exists(arg)
	return core.IsKnown(arg) && (strings.HasPrefix(arg, ":") || hasWildcard)
}

// A selection is the pathspecs of one command.
type selection struct {
	dir                string // the absolute directory that it runs in
	selected, excluded []string
}

func (c *call) selection(args []string) selection {
	selected, excluded := c.splitPathspecs(args)
	if len(selected) == 0 && len(excluded) > 0 {
		selected = []string{"."}
	}
	return selection{c.files.Dir, selected, excluded}
}

// covers reports whether an absolute path is selected. To git, a * matches slashes too.
func (s selection) covers(file string) bool {
	file = filepath.ToSlash(file)
	matches := func(spec string) bool {
		abs := filepath.ToSlash(core.Place{Dir: s.dir}.Abs(spec))
		pattern := strings.Replace(abs, "[", `\[`, strings.Count(s.dir, "[")) // those of the directory are text
		return abs != "" && strings.HasPrefix(file+"/", strings.TrimSuffix(abs, "/")+"/") || core.Match(pattern, file)
	}
	return slices.ContainsFunc(s.selected, matches) && !slices.ContainsFunc(s.excluded, matches)
}

// selectedFiles returns the files on disk that pathspecs select. It passes over
// the folders that git is unlikely to track.
func (c *call) selectedFiles(args []string) (files []string) {
	s := c.selection(args)
	for _, root := range s.selected {
		if c.isPattern(root) {
			root = path.Dir(root[:strings.IndexAny(root, ":*?[")+1])
		} else if !c.files.IsDir(root) {
			files = append(files, root)
			continue
		}
		root = c.files.Abs(root)
		complete := c.files.Walk(root, func(e core.Entry) bool {
			isOwn := !core.IsBulky(path.Base(e.Below))
			if file := filepath.Join(root, e.Below); isOwn && !e.Mode.IsDir() && s.covers(file) {
				files = append(files, file)
			}
			return isOwn && len(files) <= core.MaxItems
		})
		if !complete || len(files) > core.MaxItems || !core.IsKnown(strings.Join(s.excluded, "")) {
			c.line.MarkOpaque()
		}
	}
	return files
}
