// The hook ends after milliseconds, so the runtime need neither watch the CPU limit nor name its memory.
//go:debug updatemaxprocs=0
//go:debug decoratemappings=0

// Command aireadme hands a coding agent the rules kept beside the code that it
// touches, before the write lands and again when they have faded.
package main

import (
	"errors"
	"fmt"
	"os"

	"aireadme/internal/platform/diag"
)

func main() {
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	if isHookCall(args) {
		runHook(args[1])
		return 0
	}
	root := rootCommand()
	root.SetArgs(args)
	err := root.Execute()
	if err == nil {
		return 0
	}
	code, ok := errors.AsType[exitCode](err)
	if ok {
		return int(code)
	}
	fmt.Fprintln(os.Stderr, "aireadme:", diag.Explain(err))
	return exitCouldNotRun
}

const exitCouldNotRun = 2

// exitCode ends a command that has already said what it found.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }
