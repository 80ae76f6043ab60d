package bash

import (
	"errors"
	"fmt"
	"runtime"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"aireadme/internal/shell/core"
)

// errOnlyZsh comes with all the statements of a line that is valid zsh and not valid bash.
var errOnlyZsh = errors.New("the command is valid only in zsh")

// parse reads src as bash or, failing that, as zsh, which macOS runs. With any error
// but errOnlyZsh it returns the statements before the fault.
func parse(src string) ([]*syntax.Stmt, error) {
	if len(src) > core.MaxCode {
		return nil, core.TooLarge(core.MaxCode, "bytes outside literal here-documents")
	}
	stmts, err := parseAs(syntax.LangBash, src)
	if fault, ok := errors.AsType[syntax.ParseError](err); ok {
		if word, ok := strings.CutPrefix(fault.Text, "unclosed here-document "); ok {
			// Shells take the end of the input for the closing word.
			stmts, err = parseAs(syntax.LangBash, strings.TrimSuffix(src, "\n")+"\n"+strings.Trim(word, "`\"'")+"\n")
		}
	}
	if err == nil || errors.Is(err, core.ErrTooDeep) || errors.Is(err, core.ErrTooLarge) {
		return stmts, err
	}
	if zsh, zshErr := parseAs(syntax.LangZsh, src); zshErr == nil {
		return zsh, errOnlyZsh
	}
	return stmts, fmt.Errorf("%w: %w", core.ErrSyntax, err)
}

func parseAs(lang syntax.LangVariant, src string) (stmts []*syntax.Stmt, err error) {
	for stmt, fault := range syntax.NewParser(syntax.Variant(lang)).StmtsSeq(shallowReader{strings.NewReader(src)}) {
		if fault != nil {
			err = fault
		} else if stmts = append(stmts, stmt); len(stmts) > core.MaxCommands {
			return stmts, core.TooLarge(core.MaxCommands, "commands")
		}
	}
	return stmts, err
}

// maxFrames is more stack than the parser needs for the deepest nesting that is allowed.
const maxFrames = 40 * core.MaxDepth

// A shallowReader fails once its caller has recursed too far. The parser has no
// limit of its own and a stack overflow cannot be recovered from, but it comes
// back for more input every kilobyte.
type shallowReader struct{ src *strings.Reader }

func (r shallowReader) Read(p []byte) (int, error) {
	var pc [1]uintptr
	started := int64(r.src.Len()) < r.src.Size()
	if started && r.src.Len() > 0 && runtime.Callers(maxFrames, pc[:]) > 0 {
		return 0, core.TooDeep()
	}
	return r.src.Read(p)
}

// walk is syntax.Walk, but leaves out what lies deeper than any real command.
func walk(root syntax.Node, visit func(syntax.Node) bool) {
	depth := 0
	syntax.Walk(root, func(n syntax.Node) bool {
		if n == nil {
			depth--
			return true
		}
		if depth > maxFrames || !visit(n) {
			return false
		}
		depth++
		return true
	})
}

// Commands returns where the words of each command start and end in src, but for
// those within quotes and here-documents.
func Commands(src string) (commands [][]core.Span, err error) {
	stmts, err := parse(src)
	if errors.Is(err, errOnlyZsh) {
		err = nil
	}
	walk(&syntax.File{Stmts: stmts}, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.DblQuoted:
			return false
		case *syntax.Redirect:
			return n.Hdoc == nil
		case *syntax.CallExpr:
			var words []core.Span
			for _, w := range n.Args {
				words = append(words, core.Span{Start: int(w.Pos().Offset()), End: int(w.End().Offset())})
			}
			commands = append(commands, words)
		}
		return true
	})
	return commands, err
}
