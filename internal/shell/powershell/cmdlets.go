package powershell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"aireadme/internal/hookio"
	"aireadme/internal/shell/core"
	"aireadme/internal/shell/programs"
)

// A cmdlet is one row of the table of PowerShell's own commands. Its parameters are in lower case.
type cmdlet struct {
	positional []string // the parameters that need no name, in their order
	valued     []string // the others that take a value, beyond those that most cmdlets have
	run        func(*call)
}

// list returns the words of a text, as a table spells out its names.
func list(words string) []string { return strings.Fields(words) }

// cmdletName returns the cmdlet that an alias stands for on Windows, or else the name itself.
func cmdletName(name string) string {
	for _, row := range [...]string{
		"get-content gc cat type", "set-content sc", "add-content ac", "clear-content clc", "tee-object tee",
		"new-item ni", "mkdir md", "remove-item rm ri del erase rd rmdir", "copy-item cp cpi copy",
		"move-item mv mi move", "rename-item ren rni", "get-item gi", "get-childitem gci ls dir",
		"select-string sls", "set-location cd sl chdir", "push-location pushd", "pop-location popd",
		"get-location gl pwd", "resolve-path rvpa", "write-output echo write",
		"where-object ? where", "select-object select", "sort-object sort", "measure-object measure",
		"format-table ft", "format-list fl", "get-command gcm", "invoke-expression iex", "invoke-webrequest iwr",
		"invoke-restmethod irm", "export-csv epcsv", "import-csv ipcsv", "start-sleep sleep",
		"start-process start saps",
	} {
		if strings.Contains(row, name) && slices.Contains(list(row), name) {
			return list(row)[0]
		}
	}
	return name
}

// lookup is the table of cmdlets. For any other name, run is nil.
func lookup(name string) cmdlet {
	switch name {
	case "get-content", "import-csv", "format-hex":
		return cmdlet{list("path"), list("totalcount head first tail last readcount delimiter"), getContent}
	case "select-string":
		return cmdlet{list("pattern path"), list("context"), selectString}
	case "get-childitem":
		return cmdlet{list("path filter"), list("depth attributes"), func(c *call) { c.out = c.listing() }}
	case "get-item", "resolve-path", "convert-path", "test-path", "get-filehash":
		return cmdlet{list("path"), list("pathtype algorithm"), getItem}
	case "set-content", "add-content", "clear-content", "out-file", "tee-object", "export-csv", "export-clixml":
		return cmdlet{list("path value"), list("width variable delimiter depth"), setContent}
	case "new-item", "mkdir":
		return cmdlet{list("path"), list("name itemtype type value target"), newItem}
	case "remove-item":
		return cmdlet{list("path"), nil, removeItem}
	case "copy-item", "move-item", "rename-item":
		return cmdlet{list("path destination"), list("newname"), transferItem}
	case "set-location", "push-location", "pop-location":
		return cmdlet{list("path"), list("stackname"), setLocation}
	case "get-location":
		return cmdlet{run: func(c *call) { c.out = c.shell.variable("pwd") }}
	case "join-path":
		return cmdlet{list("path childpath additionalchildpath"), nil, joinPath}
	case "write-output":
		return cmdlet{list("inputobject more"), nil, writeOutput}
	case "invoke-webrequest", "invoke-restmethod":
		return cmdlet{list("uri"), list("outfile method headers body contenttype"), func(c *call) {
			c.shell.files.Write(c.shell.path(c.text("outfile")), core.UnknownStream())
		}}
	case "invoke-expression":
		return cmdlet{list("command"), nil, invokeExpression}
	case "start-process":
		return cmdlet{list("path argumentlist"), list("args workingdirectory verb windowstyle"), startProcess}
	case "out-null", "out-host", "write-host", "start-sleep":
		return cmdlet{run: func(c *call) { c.out = value{} }}
	case "where-object", "select-object", "sort-object", "group-object", "measure-object", "compare-object",
		"format-table", "format-list", "out-string", "convertto-json", "convertfrom-json", "convertto-csv",
		"convertfrom-csv", "split-path", "write-error", "write-warning", "get-command", "get-date", "get-process",
		"get-member", "get-help", "get-unique", "get-nettcpconnection", "stop-process":
		return cmdlet{run: inspect}
	}
	return cmdlet{}
}

// like records what a program would do to some paths. command has its name and options.
func (c *call) like(command string, paths ...string) {
	programs.Like(c.shell.line, slices.Concat(list(command), []string{"--"}, paths)...)
}

// paths returns those that a cmdlet's parameters name.
func (c *call) paths() value { return c.parameters["path"].then(c.parameters["literalpath"]) }

// files returns what a cmdlet works on. It comes from the pipeline if no parameter names it.
func (c *call) files() value {
	switch {
	case c.has("recurse") && (c.has("filter") || c.has("include") || c.has("exclude")):
		return c.listing()
	case len(c.paths().items) == 0 && c.in != nil:
		return *c.in
	}
	return c.paths()
}

// eachPath hands use each path that a cmdlet works on, with wildcards expanded.
func (c *call) eachPath(use func(file string)) {
	for _, item := range c.files().items {
		files := []string{c.shell.path(item)}
		if !c.has("literalpath") && strings.ContainsAny(item, "*?") && core.IsKnown(item) {
			files = c.shell.files.Glob(files[0], files[0], true)
		}
		for _, file := range slices.DeleteFunc(files, c.leavesOut) {
			use(file)
		}
	}
}

// leavesOut reports whether -Filter, -Include or -Exclude leaves a file out.
func (c *call) leavesOut(file string) bool {
	matches := func(pattern string) bool {
		return core.Match(strings.ToLower(pattern), strings.ToLower(path.Base(file)))
	}
	wanted := slices.Concat(c.parameters["filter"].items, c.parameters["include"].items)
	isWanted := len(wanted) == 0 || slices.ContainsFunc(wanted, matches)
	return core.IsKnown(file) && (!isWanted || slices.ContainsFunc(c.parameters["exclude"].items, matches))
}

func getContent(c *call) {
	c.eachPath(func(file string) { c.like("cat", file) })
	if files := c.files(); files.search != nil && !core.IsKnown(files.String()) {
		programs.Like(c.shell.line, append([]string{"rg", "-uu", "-e", "."}, files.search...)...) // it shows every line
	}
}

func getItem(c *call) {
	var files []string
	c.eachPath(func(file string) {
		c.shell.files.Record(hookio.List, file)
		files = append(files, c.shell.files.Abs(file))
	})
	if c.name != "test-path" && c.name != "get-filehash" {
		c.out = value{items: files, search: files}
	}
}

// selectString searches files as rg does, or else only the text that is piped in.
func selectString(c *call) {
	rg := []string{"rg", "-uu"}
	if !c.has("casesensitive") {
		rg = append(rg, "-i")
	}
	for name, option := range map[string]string{"quiet": "-q", "simplematch": "-F", "notmatch": "-v"} {
		if c.has(name) {
			rg = append(rg, option)
		}
	}
	for _, pattern := range c.parameters["pattern"].items {
		rg = append(rg, "-e", pattern)
	}
	if search := c.files().search; search != nil {
		programs.Like(c.shell.line, append(rg, search...)...)
	} else if len(c.paths().items) > 0 {
		c.eachPath(func(file string) { programs.Like(c.shell.line, append(rg, "--", file)...) })
	}
}

// listing returns the files that Get-ChildItem would give. They are not known one by one, but can be searched.
func (c *call) listing() value {
	root := c.shell.path(cmp.Or(c.paths().String(), "."))
	wanted := slices.Concat(c.parameters["filter"].items, c.parameters["include"].items)
	if dir, name := path.Split(root); strings.ContainsAny(name, "*?") {
		root = cmp.Or(dir, ".")
		if name != "*" {
			wanted = append(wanted, name)
		}
	}
	if root == "" || len(c.paths().items) > 1 || c.in != nil ||
		c.has("name") || c.has("depth") || c.has("attributes") || c.has("directory") {
		return unknown()
	}
	c.shell.files.Record(hookio.List, root)
	search := []string{c.shell.files.Abs(root)}
	if !c.has("recurse") {
		search = append(search, "-g", "!*/*")
	}
	for _, pattern := range c.parameters["exclude"].items {
		search = append(search, "-g", "!"+pattern)
	}
	for _, pattern := range wanted {
		search = append(search, "-g", pattern)
	}
	return value{items: unknown().items, search: search}
}

// setContent follows the cmdlets that write a value, or what is piped in, to a file.
func setContent(c *call) {
	v := c.parameters["value"].then(c.parameters["inputobject"])
	if len(v.items) == 0 && c.in != nil && c.name != "clear-content" {
		v, c.in = *c.in, nil
	}
	content := v.stream("\n")
	if c.has("nonewline") {
		content = v.stream("")
	} else if strings.HasPrefix(c.name, "export-") {
		content = core.UnknownStream()
	}
	c.eachPath(func(file string) {
		if c.name == "add-content" || c.has("append") {
			c.shell.files.Append(file, content)
		} else if !c.has("noclobber") || !c.shell.files.Exists(file) {
			c.shell.files.Write(file, content)
		}
	})
	c.out = value{}
	if c.name == "tee-object" {
		c.out = v
	}
}

func newItem(c *call) {
	kind, files := strings.ToLower(c.text("itemtype")+c.text("type")), c.shell.files
	content := cmp.Or(c.in, new(c.parameters["value"])).stream("")
	if !c.has("path") {
		c.parameters["path"] = text(".")
	}
	for _, dir := range c.parameters["path"].items {
		switch file := c.shell.path(strings.TrimSuffix(dir+"/"+c.text("name"), "/")); {
		case c.name == "mkdir" || strings.HasPrefix(kind, "d"):
			files.MakeDir(file)
		case files.Exists(file) && !c.has("force"):
			files.Record(hookio.Name, file) // it will refuse
		case kind == "" || kind[0] == 'f':
			files.Write(file, content)
		default:
			files.Write(file, core.UnknownStream()) // a link
		}
	}
}

func removeItem(c *call) {
	rm := "rm -d"
	if c.has("recurse") || c.has("rf") {
		rm = "rm -r"
	}
	c.eachPath(func(file string) { c.like(rm, file) })
}

func transferItem(c *call) {
	to := c.shell.path(cmp.Or(c.text("destination"), c.text("newname"), "."))
	c.eachPath(func(from string) {
		switch files := c.shell.files; {
		case c.name == "rename-item":
			files.Move(from, path.Dir(from)+"/"+path.Base(to))
		case c.name == "move-item":
			files.Move(from, files.Into(from, to))
		case files.IsDir(from) && !c.has("recurse"):
			files.Record(hookio.Name, from, to) // it makes only an empty directory
		default:
			files.Copy(from, files.Into(from, to))
		}
	})
}

func setLocation(c *call) {
	switch dir := c.text("path") + c.text("literalpath"); c.name {
	case "pop-location":
		c.like("popd")
	case "push-location":
		c.like("pushd", cmp.Or(c.shell.path(cmp.Or(dir, ".")), core.Unknown))
	default:
		c.like("cd", cmp.Or(c.shell.path(cmp.Or(dir, "~")), core.Unknown))
	}
}

func joinPath(c *call) {
	parts := c.parameters["path"].then(c.parameters["childpath"]).then(c.parameters["additionalchildpath"])
	if len(c.parameters["path"].items) == 1 {
		c.out = text(strings.Join(parts.items, "/"))
	}
}

func writeOutput(c *call) {
	c.out = *cmp.Or(c.in, new(c.parameters["inputobject"].then(c.parameters["more"])))
}

// inspect follows a cmdlet that changes no file. What it makes of a program's output is still that program's work.
func inspect(c *call) {
	if c.in != nil && c.in.output != nil {
		c.out = printed(core.UnknownStream())
	}
}

func invokeExpression(c *call) {
	_ = c.shell.follow(strings.Join(cmp.Or(c.in, new(c.parameters["command"])).items, "\n")) // an error makes it opaque
	c.shell.line.Proofs.DropStatus()
}

// startProcess finds the program for patterns, and not what it does to files.
func startProcess(c *call) {
	c.shell.line.MarkOpaque()
	arguments := list(c.text("argumentlist") + " " + c.text("args"))
	c.shell.line.Start(append([]string{c.text("path")}, arguments...), core.Stream{})
}
