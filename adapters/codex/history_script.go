package codex

import (
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/internal/platform/source"
)

// usesInScript finds the commands and patches that a script in JavaScript spells out
// in strings, and reports whether those are as many as it has calls:
//
//	await tools.exec_command({cmd: "go test", workdir: "api"});
//	const patch = `*** Begin Patch ...`; await tools.apply_patch(patch);
func usesInScript(script string) (uses []toolUse, whole bool) {
	calls, isCommand := 0, false
	var code, previous, dir string // code is what has come since the previous string
	for part := range source.LanguageOf("script.js").Parts(script) {
		script = script[len(part.Open)+len(part.Inside)+len(part.Close):]
		if part.Kind == source.Code {
			code += part.Inside
			calls += strings.Count(part.Inside, "tools.exec_command(")
			calls += strings.Count(part.Inside, "tools.apply_patch(")
		}
		if part.Kind != source.String {
			continue
		}
		head, isRaw := strings.CutSuffix(code, "String.raw")
		text := part.Inside
		if !isRaw {
			text = unescaped(text)
		}
		if strings.ContainsAny(code, "{}") {
			isCommand, dir = false, "" // another object begins
		}
		// A key stands bare in the code, or is the string before.
		before := strings.TrimSpace(head)
		if before == ":" {
			before = previous + ":"
		}
		code, previous = "", text
		switch {
		case isComputed(part, script):
		case strings.HasPrefix(strings.TrimSpace(text), "*** Begin Patch"):
			uses = append(uses, patchUse(text))
		case strings.HasSuffix(before, "cmd:"):
			uses, isCommand = append(uses, shellUse(text, dir)), true
		case strings.HasSuffix(before, "workdir:") && isCommand:
			uses[len(uses)-1].Cwd = text
		case strings.HasSuffix(before, "workdir:"):
			dir = text
		}
	}
	return uses, len(uses) >= calls
}

// isComputed reports whether the value of a string is more than it spells out: the script
// adds to it, or it is cut off. A regular expression has no such value either.
func isComputed(text source.Part, after string) bool {
	after = strings.TrimLeft(after, " \t\r\n")
	if text.Close == "" || text.Close == "/" || strings.HasPrefix(after, "+") || strings.HasPrefix(after, ".") {
		return true
	}
	withoutEscapes := strings.NewReplacer(`\\`, " ", `\$`, " ").Replace(text.Inside)
	return text.Open == "`" && strings.Contains(withoutEscapes, "${")
}

// unescaped returns the value of what stands between a string's quotes. It spells the
// string as JSON, and has that decoded.
func unescaped(inside string) string {
	asJSON := strings.NewReplacer(
		// These escapes are the same in JSON.
		`\\`, `\\`, `\b`, `\b`, `\f`, `\f`, `\n`, `\n`, `\r`, `\r`, `\t`, `\t`, `\u`, `\u`,
		// These are not. Before any other character, a backslash means nothing.
		`\x`, `\u00`, "\\\n", "", `\`, "",
		// JSON does not take these as they are.
		`"`, `\"`, "\n", `\n`, "\r", `\r`, "\t", `\t`,
	)
	return gjson.Parse(`"` + asJSON.Replace(inside) + `"`).Str
}
