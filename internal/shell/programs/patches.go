package programs

import (
	"cmp"
	"strconv"
	"strings"

	"aireadme/internal/hookio"
	"aireadme/internal/hookio/patch"
	"aireadme/internal/shell/core"
)

// applyPatch follows Codex's apply_patch.
func applyPatch(c *call) {
	if len(c.args) > 0 {
		c.in = core.Printed(c.args[0])
	}
	c.recordPatch(patch.Parse(c.patchText(c.in)))
}

// patchFiles follows patch, which may be given the file to change and then the patch.
func patchFiles(c *call) {
	c.within(c.last("-d", "--directory"), func() {
		if file := cmp.Or(c.last("-i", "--input"), at(c.operands, 1)); file != "" {
			c.in = c.files.Content(file)
		}
		strip, err := strconv.Atoi(c.last("-p", "--strip"))
		if err != nil {
			strip = core.MaxPath // only the last name is left
		}
		changes := patch.Unified(c.patchText(c.in), strip)
		if len(c.operands) > 0 {
			target := hookio.Access{Op: hookio.Write, Path: c.operands[0]}
			for _, change := range changes {
				target.Edits = append(target.Edits, change.Edits...)
			}
			changes = []hookio.Access{target}
		}
		if !c.has("-o", "--output") {
			c.recordPatch(changes)
		}
	})
}

func gitApply(c *call) {
	c.files.Record(hookio.Name, c.operands...)
	strip, _ := strconv.Atoi(cmp.Or(c.last("-p"), "1"))
	text, dir := c.patchText(c.input()), ""
	if strings.Contains(text, "diff --git ") {
		dir = c.files.Repository()
	}
	c.within(dir, func() { c.recordPatch(patch.Unified(text, strip)) })
}

// patchText returns the text of a patch. One that is not known in full may change any file.
func (c *call) patchText(in core.Stream) string {
	if in.Incomplete {
		c.line.MarkOpaque()
	}
	return strings.ReplaceAll(in.String(), core.Unknown, "*")
}

// recordPatch records the changes of a patch. A move is a Delete, and then a Write with From.
func (c *call) recordPatch(changes []hookio.Access) {
	if len(changes) == 0 {
		c.line.MarkOpaque() // it is in a format that is not known
	}
	var removed core.Stream
	for _, change := range changes {
		switch {
		case c.has("-R", "--reverse"):
			c.files.Record(hookio.Write, change.Path)
		case change.Op == hookio.Delete:
			removed = c.files.Content(change.Path)
			c.files.Remove(change.Path)
		case change.From != "":
			c.files.Write(change.Path, removed)
			c.files.Edit(change.Path, append(change.Edits, hookio.Edit{Kind: hookio.Append})...) // it may have no edits
		default:
			c.files.Edit(change.Path, change.Edits...)
		}
	}
}
