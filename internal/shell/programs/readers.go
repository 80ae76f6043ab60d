package programs

import (
	"slices"
	"strings"

	"aireadme/internal/hookio"
)

// This file has a function for each of several programs that mostly read files. It records
// which files one call reads or writes. MarkOpaque says that the call may change others too.

func cat(c *call) {
	c.files.Record(hookio.Read, c.operands...)
	if len(c.options) == 0 {
		c.out = c.input()
	}
}

// inputThenOutput handles programs such as "uniq INPUT OUTPUT". An operand that is a number
// is taken for the value of an option, not for a file.
func inputThenOutput(c *call) {
	paths := slices.DeleteFunc(c.operands, func(arg string) bool { return strings.Trim(arg, "0123456789") == "" })
	c.files.Record(hookio.Read, paths...)
	if len(paths) > 1 {
		c.line.MarkOpaque()
	}
}

// compress handles gzip and its like, which print a file with -c and otherwise replace it.
func compress(c *call) {
	if c.has("-c", "--stdout") || len(c.operands) == 0 {
		c.files.Record(hookio.Read, c.operands...)
	} else {
		unknownProgram(c)
	}
}

func source(c *call) {
	c.files.Source(at(c.operands, 0))
	c.line.MarkOpaque()
}

// jq has options with two values, which the usual parser does not know.
func jq(c *call) {
	var args []string
	for i := 0; i < len(c.args); i++ {
		switch c.args[i] {
		case "--rawfile", "--slurpfile":
			c.files.Record(hookio.Read, at(c.args, i+2))
			i += 2
		case "--arg", "--argjson":
			i += 2
		default:
			args = append(args, c.args[i])
		}
	}
	if fromFile := list("-f --from-file"); !c.has("--args", "--jsonargs") {
		p := program{op: hookio.Read, skip: 1, valued: list("--indent"), inputs: fromFile, instead: fromFile}
		c.runAs(p, c.name, args)
	}
}

func yq(c *call) {
	files := c.operands
	if isOneOf(at(files, 0), "e", "eval", "ea", "eval-all") {
		files = files[1:]
	}
	if len(files) > 1 || len(files) == 1 && !c.files.Exists(files[0]) {
		files = files[1:] // the expression is optional
	}
	if c.has("-i", "--inplace", "--in-place") {
		c.files.Record(hookio.Write, at(files, 0))
	} else {
		c.files.Record(hookio.Read, files...)
	}
}

func awk(c *call) {
	op := hookio.Read
	if c.last("-i") == "inplace" {
		op = hookio.Write
	}
	c.files.Record(op, slices.DeleteFunc(c.operands, isAssignment)...)
	code := strings.Join(append(c.skipped, c.all("-e")...), "\n")
	c.nameQuotedPaths(code)
	_, printed, _ := strings.Cut(code, "print")
	redirects := strings.Contains(printed, ">") || strings.Contains(strings.ReplaceAll(code, "||", ""), "|")
	if c.has("-f") || redirects || strings.Contains(code, "system") {
		c.line.MarkOpaque()
	}
}
