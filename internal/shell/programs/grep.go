package programs

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"aireadme/internal/hookio"
	"aireadme/internal/shell/core"
	"aireadme/internal/shell/sed"
)

// grep records the searches of grep, and of tools like rg, which recurse by default. For a
// directory it works out which lines are shown, since they may be of a secret file.
func grep(c *call) {
	paths, isGrep := c.operands, strings.HasSuffix(c.name, "grep")
	recurses := c.has("-r", "-R", "--recursive", "--dereference-recursive") ||
		c.last("-d", "--directories") == "recurse"
	if len(paths) == 0 && (isGrep && recurses || !isGrep && c.in.Terminal) {
		paths = []string{"."}
	}
	var globs []string
	q := hookio.Query{Skips: c.all("--exclude"), FollowsLinks: c.has("-R", "--dereference-recursive", "-L", "--follow")}
	for _, glob := range c.all("--include", "-g", "--glob", "--iglob") {
		if skipped, ok := strings.CutPrefix(glob, "!"); ok {
			q.Skips = append(q.Skips, skipped, strings.TrimSuffix(skipped, "/")+"/") // as a file, and as a directory
		} else if glob != "" {
			globs = append(globs, glob)
		}
	}
	for _, dir := range c.all("--exclude-dir") {
		q.Skips = append(q.Skips, "**/"+strings.Trim(dir, "/")+"/**/*")
	}
	if unrestricted := len(c.all("-u", "--unrestricted")); !isGrep {
		q.Types = c.all("-t", "--type")
		q.SkipsHidden = unrestricted < 2 && !c.has("-.", "--hidden")
		q.SkipsIgnored = unrestricted < 1 && !c.has("--no-ignore", "--no-ignore-vcs")
	}
	var query *hookio.Query
	if recurses || !isGrep {
		query = c.withPatterns(q)
	}
	for _, path := range paths {
		excludes := func(glob string) bool { return core.Match(glob, filepath.Base(path)) }
		if !slices.ContainsFunc(c.all("--exclude"), excludes) {
			c.files.Search(path, globs, query)
		}
	}
}

func gitGrep(c *call) {
	_, args := c.revisionsAndPaths()
	selected, excluded := c.splitPathspecs(args)
	if len(selected) == 0 {
		selected = []string{"."}
	}
	query := c.withPatterns(hookio.Query{Skips: excluded, SkipsIgnored: !c.has("--no-index", "--no-exclude-standard")})
	for _, path := range selected {
		c.files.Search(path, nil, query)
	}
}

// withPatterns completes a query with what the call looks for, or returns nil if that is not known.
func (c *call) withPatterns(q hookio.Query) *hookio.Query {
	patterns := slices.Concat(c.skipped, c.all("-e", "--regexp"))
	if len(patterns) == 0 || c.has("-f", "--file") || !core.IsKnown(strings.Join(patterns, "")) {
		return nil
	}
	isBasic := isOneOf(c.name, "grep", "zgrep", "ggrep") && !c.has("-E", "-P", "--extended-regexp", "--perl-regexp")
	smartCase := c.name == "ag" || c.has("-S", "--smart-case")
	for pattern := range strings.SplitSeq(strings.Join(patterns, "\n"), "\n") {
		ignoresCase := c.has("-i", "--ignore-case") || smartCase && pattern == strings.ToLower(pattern)
		if c.name == "fgrep" || c.has("-F", "--fixed-strings") {
			pattern = regexp.QuoteMeta(pattern)
		} else {
			pattern, _ = sed.GoSyntax(pattern, !isBasic)
		}
		if c.has("-x", "--line-regexp") {
			pattern = "^(?:" + pattern + ")$"
		} else if c.has("-w", "--word-regexp") {
			pattern = `(?:^|\W)(?:` + pattern + `)(?:\W|$)`
		}
		if ignoresCase {
			pattern = "(?i)" + pattern
		}
		q.Patterns = append(q.Patterns, pattern)
	}
	q.Inverted = c.has("-v", "--invert-match")
	return &q
}
