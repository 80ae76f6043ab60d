package core

import (
	"cmp"
	"errors"
	"fmt"
)

// The limits of a command line.
const (
	MaxBytes    = 4 << 20 // its size
	MaxCode     = 1 << 20 // its size without the here-documents in which nothing expands
	MaxDepth    = 200     // its nesting
	MaxCommands = 20000   // the commands that it runs, with loops unrolled, and the arguments of one
	MaxItems    = 1000    // the rounds of a loop that are followed one by one
	MaxWords    = 2000    // the words that one word expands to
	MaxPath     = 4096    // the bytes of a path

	maxExpanded = 4 * MaxBytes // the bytes of all its words
)

// The reasons for which a line is not followed to its end.
var (
	ErrTooLarge = errors.New("the command is too large to analyse")
	ErrTooDeep  = errors.New("the command is nested too deeply to analyse")
	ErrSyntax   = errors.New("the command is not valid shell")
)

// TooLarge returns an [ErrTooLarge] that names the limit.
func TooLarge(limit int, unit string) error {
	return fmt.Errorf("%w: it exceeds %d %s", ErrTooLarge, limit, unit)
}

// TooDeep returns an [ErrTooDeep] that names the limit.
func TooDeep() error { return fmt.Errorf("%w: it exceeds %d levels", ErrTooDeep, MaxDepth) }

// A Budget bounds the work that a short line can cause by loops and expansion.
type Budget struct {
	Err error // why the work has stopped

	depth, commands, bytes int
}

// Fail stops the work, unless err is nil. The first reason stays.
func (b *Budget) Fail(err error) { b.Err = cmp.Or(b.Err, err) }

// Enter adds a level of nesting, and reports whether to go on. If so, the caller must call Leave.
func (b *Budget) Enter() bool {
	if b.Err == nil && b.depth > MaxDepth {
		b.Err = TooDeep()
	}
	if b.Err == nil {
		b.depth++
	}
	return b.Err == nil
}

// Leave ends a level of nesting.
func (b *Budget) Leave() { b.depth-- }

// CountCommand counts one more command.
func (b *Budget) CountCommand() {
	b.commands++
	if b.Err == nil && b.commands > MaxCommands {
		b.Err = TooLarge(MaxCommands, "commands")
	}
}

// Spend counts bytes of text, or other work as if it were bytes, and reports whether to go on.
func (b *Budget) Spend(bytes int) bool {
	b.bytes += bytes
	if b.Err == nil && b.bytes > maxExpanded {
		b.Err = TooLarge(maxExpanded, "bytes once expanded")
	}
	return b.Err == nil
}
