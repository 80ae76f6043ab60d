// Command demo plays a short conversation on a scratch copy of the shop. The
// agent's calls are scripted; every answer comes from the real hook.
package main

import (
	"flag"
	"fmt"
	"os"

	"aireadme/internal/platform/term"
)

func main() {
	binary := flag.String("binary", "bin/aireadme", "the built `program`")
	shop := flag.String("shop", "examples/shop", "the `directory` to copy")
	svg := flag.String("svg", "", "draw some scenes into this `file` instead")
	flag.Parse()
	if err := run(*binary, *shop, *svg); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(binary, shop, svg string) error {
	if svg != "" {
		picture, err := draw(binary, shop)
		if err != nil {
			return err
		}
		return os.WriteFile(svg, []byte(picture), 0o644)
	}
	out := term.New(os.Stdout)
	if out.Width == 0 || out.Width > columns {
		out.Width = columns
	}
	out.Wrap("", "A scripted agent works on a copy of "+shop+". "+
		"The real hook answers, and what the model is told stands behind the bar.\n")
	return play(out, binary, shop, story(), wholeReply)
}
