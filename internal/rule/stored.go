package rule

import (
	"strconv"
	"strings"

	"aireadme/internal/rule/expr"
	"aireadme/internal/rule/keys"
	"aireadme/internal/rule/pattern"
)

// To parse a hundred blocks takes as long as all else that an event does. So their scopes and
// values are stored with a rule's metadata, as a list of fields that are read back in order.

// endOfField is a control character, which no file that is worth storing has in its blocks.
const endOfField = "\x1f"

// storeBlocks returns the rule's blocks as text, and whether they can be restored from that.
func (r *Rule) storeBlocks() (string, bool) {
	var fields []string
	for _, b := range r.blocks {
		if strings.Contains(b.Comment(), endOfField) {
			return "", false
		}
		fields = append(fields, strconv.Itoa(b.Line), strconv.FormatBool(b.Inherit), strconv.FormatBool(b.Warns),
			strings.Join(b.Paths, "\n"))
		for _, values := range []keys.Values{b.Conditions, b.Enforced} {
			for _, v := range values {
				fields = append(fields, v.Key.Name, strconv.Itoa(v.Line), v.Text, v.Message, v.Expression.Literals())
			}
		}
		fields = append(fields, "")
	}
	return strings.Join(fields, endOfField), true
}

// restoreBlocks gives the rule the blocks of storeBlocks. read parses its file.
func (r *Rule) restoreBlocks(stored string, read func() *Rule) {
	next := func() (field string) {
		field, stored, _ = strings.Cut(stored, endOfField)
		return field
	}
	nextNumber := func() int {
		n, _ := strconv.Atoi(next())
		return n
	}
	for stored != "" {
		b := &Rule{Line: nextNumber(), Inherit: next() == "true", Warns: next() == "true"}
		if paths := next(); paths != "" {
			b.Paths = strings.Split(paths, "\n")
		}
		for key := keys.Named(next()); key != nil; key = keys.Named(next()) {
			v := keys.Value{Key: key, Line: nextNumber(), Text: next(), Message: next()}
			switch literals := next(); key.Syntax {
			case keys.Expressions:
				v.Expression = expr.Restore(v.Text, literals)
			case keys.Commands:
				v.Pattern, _ = pattern.Parse(v.Text) // it was sound when it was stored
			}
			parser{b}.add(v)
		}
		index := len(r.blocks)
		b.content = &content{read: func() *Rule {
			if blocks := read().blocks; index < len(blocks) {
				return blocks[index]
			}
			return Parse("", "") // the file has changed in this very moment
		}}
		r.blocks = append(r.blocks, b)
	}
}
