package hook

import (
	"slices"
	"strings"

	"aireadme/internal/hookio"
)

// RecordStartDir keeps the directory in which a call begins, if its commands may
// leave it. With the result, some hosts name the directory where the shell ended.
func RecordStartDir(ctx *Context) {
	call := ctx.Call()
	if call.ID != "" && slices.ContainsFunc(call.Commands, mayChangeDir) {
		ctx.Message().RecordStartDir(call.ID, ctx.Event().Cwd)
	}
}

func mayChangeDir(command hookio.Command) bool {
	text := strings.ToLower(command.Text)
	words := []string{"cd", "chdir", "pushd", "popd", "-location", "sl "}
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// startDir returns the absolute directory in which one of the call's commands begins.
func startDir(ctx *Context, command hookio.Command) string {
	dir := ctx.Message().StartDir(ctx.Call().ID)
	if dir != "" && command.Dir == "" {
		return dir
	}
	return ctx.Abs(command.Dir)
}
