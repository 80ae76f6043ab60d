package programs

import (
	"cmp"
	"path/filepath"
	"strings"

	"aireadme/internal/hookio"
)

// remove follows rm, rmdir and their like.
func remove(c *call) {
	for _, arg := range c.operands {
		switch {
		case !isOneOf(c.name, "rm", "rmdir") || c.has("-r", "-R", "--recursive"):
			c.files.Remove(arg)
		case c.name == "rm" && !c.has("-d", "--dir") && c.files.IsDir(arg) && !c.files.IsLink(arg):
			c.files.Record(hookio.Name, arg) // rm will refuse
		default:
			c.files.RemoveIfEmpty(arg)
		}
	}
}

// transfer follows cp, mv, ln, install and rsync. Without -t, the last operand is where the others go.
func transfer(c *call) {
	sources, to := c.operands, c.last("-t", "--target-directory")
	switch n := len(sources); {
	case c.name == "install" && c.has("-d", "--directory"), to == "" && n < 2 && c.name != "ln":
		unknownProgram(c)
		return
	case to != "" || n < 2:
		to = cmp.Or(to, ".") + "/"
	default:
		sources, to = sources[:n-1], sources[n-1]
	}
	for _, from := range sources {
		switch {
		case c.has("--parents"):
			c.transferOne(from, to+"/"+from)
		case c.has("-T", "--no-target-directory"), c.has("-n", "-h") && c.files.IsLink(to):
			c.transferOne(from, to)
		default:
			c.transferOne(from, c.files.Into(from, to))
		}
	}
}

// transferOne follows one source. Of rsync, only the copy of a file on this machine is certain.
func (c *call) transferOne(from, to string) {
	if c.name == "cp" && strings.HasSuffix(from, "/") {
		c.line.MarkOpaque() // GNU's cp copies the directory, and BSD's what is in it
	}
	switch {
	case c.name == "ln" && c.has("-s", "--symbolic") && !c.has("-r", "--relative") && !filepath.IsAbs(from):
		c.files.Copy(filepath.Dir(to)+"/"+from, to) // a link reads as a copy of its target
	case c.name != "ln" && c.has("-n", "-u", "--no-clobber", "--update") && c.files.Exists(to),
		c.name == "rsync" && (!c.files.Exists(from) || c.files.IsDir(from) || strings.Index(to, ":") > 1):
		c.files.Record(hookio.Name, from, to)
		c.line.MarkOpaque()
	case c.name == "mv":
		c.files.Move(from, to)
	default:
		c.files.Copy(from, to)
	}
}

func tee(c *call) {
	c.out = c.in
	for _, arg := range c.operands {
		if c.has("-a", "--append") {
			c.files.Append(arg, c.in)
		} else {
			c.files.Write(arg, c.in)
		}
	}
}

func touch(c *call) {
	for _, arg := range c.operands {
		if !c.has("-c", "--no-create") || c.files.Exists(arg) {
			c.files.Touch(arg)
		}
	}
}

// chmod follows chmod, chown and chgrp. To the parser of options, the mode -x is an option.
func chmod(c *call) {
	for i, arg := range c.operands {
		if i > 0 || c.has("-r", "-w", "-x", "--reference") {
			c.files.Touch(arg)
		}
	}
}

func dd(c *call) {
	for _, arg := range c.operands {
		switch key, path, _ := strings.Cut(arg, "="); key {
		case "if":
			c.files.Record(hookio.Read, path)
		case "of":
			c.files.Record(hookio.Write, path)
		}
	}
}

// download follows curl and wget, which may take a file's name from the address.
func download(c *call) {
	choosesName := !c.has("-O", "--output-document", "--spider")
	if c.name == "curl" {
		c.files.Record(hookio.Name, c.operands...)
		choosesName = c.has("-O", "-K", "--remote-name", "--remote-name-all", "--output-dir", "--config")
	}
	if choosesName {
		c.line.MarkOpaque()
	}
}
