package programs

import (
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

// transfer follows cp, mv, ln and install, whose last operand is where the others go.
func transfer(c *call) {
	switch n := len(c.operands); {
	case n < 2, c.name == "install" && c.has("-d"), c.has("-n") && c.files.IsLink(c.operands[n-1]):
		unknownProgram(c)
	case n == 2:
		c.transferOne(c.operands[0], c.files.Into(c.operands[0], c.operands[1]))
	default:
		for _, from := range c.operands[:n-1] {
			c.transferOne(from, c.operands[n-1]+"/"+filepath.Base(from))
		}
	}
}

func (c *call) transferOne(from, to string) {
	if c.name == "cp" && strings.HasSuffix(from, "/") {
		c.line.MarkOpaque() // GNU's cp copies the directory, and BSD's what is in it
	}
	switch {
	case c.name == "ln" && c.has("-s", "--symbolic") && !c.has("-r", "--relative") && !filepath.IsAbs(from):
		c.files.Copy(filepath.Dir(to)+"/"+from, to) // a link reads as a copy of its target
	case c.name != "ln" && c.has("-n", "-u", "--no-clobber", "--update") && c.files.Exists(to):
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

func mkdir(c *call) {
	for _, arg := range c.operands {
		c.files.MakeDir(arg)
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
