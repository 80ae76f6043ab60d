package wire

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"aireadme/internal/hookio"
)

// MCP describes a call of an MCP server's tool, whose name ends as the server spells it.
//
// Servers for files share the names and fields of the protocol's reference server. A
// name is only a hint, so every call that may change a file is also observed.
func MCP(call *hookio.Call, name string, input gjson.Result) {
	call.Files = fileTool(name, input)
	changes := func(a hookio.Access) bool { return a.Op.Changes() }
	call.Opaque = call.Files == nil || slices.ContainsFunc(call.Files, changes)
	if call.Files == nil {
		call.Files = Named(input)
	}
}

// fileTool returns what a known tool does, or nil.
func fileTool(tool string, in gjson.Result) []hookio.Access {
	if isAboutElsewhere(in) {
		return nil
	}
	is := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return endsInName(tool, name) })
	}
	path := serverPath(cmp.Or(in.Get("path").Str, in.Get("file_path").Str, in.Get("relative_path").Str))
	switch {
	case is("read_file", "read_text_file", "read_media_file"):
		return Touch(hookio.Read, path)
	case is("read_multiple_files"):
		var reads []hookio.Access
		for _, each := range Strings(in.Get("paths")) {
			reads = append(reads, Touch(hookio.Read, serverPath(each))...)
		}
		return reads
	case is("list_directory", "list_directory_with_sizes", "directory_tree", "get_file_info"):
		return Touch(hookio.List, path)
	case is("write_file", "create_text_file"):
		return Touch(hookio.Write, path, writtenContent(in)...)
	case is("edit_file") && in.Get("dryRun").Bool():
		return Touch(hookio.Read, path) // the result is a diff, with the lines around it
	case is("edit_file"):
		return Touch(hookio.Write, path, listedEdits(in)...)
	case is("create_directory") && path != "":
		return []hookio.Access{{Op: hookio.Write, Path: path, Dir: true}}
	case is("delete_file"):
		return Touch(hookio.Delete, path)
	case is("move_file", "copy_file"):
		return transfer(serverPath(in.Get("source").Str), serverPath(in.Get("destination").Str), is("move_file"))
	}
	return nil
}

// isAboutElsewhere reports whether an input's paths are those of another machine or store.
func isAboutElsewhere(in gjson.Result) bool {
	for key := range in.All() {
		switch strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(key.Str), "id"), "_") {
		case "owner", "repo", "repository", "branch", "host", "bucket", "container", "sandbox":
			return true
		}
	}
	return false
}

// endsInName reports whether a tool has a name, behind whatever the host puts in front.
func endsInName(tool, name string) bool {
	front, found := strings.CutSuffix(tool, name)
	return found && (front == "" || strings.ContainsAny(front[len(front)-1:], "_-.:/"))
}

func serverPath(path string) string { return AbsIfSet("", FromURI(path)) }

func writtenContent(in gjson.Result) []hookio.Edit {
	if !in.Get("content").Exists() {
		return nil
	}
	edit := Overwrite(in, "content")
	if in.Get("mode").Str == "append" {
		edit.Kind = hookio.Append
	}
	return []hookio.Edit{edit}
}

// listedEdits returns the replacements of edit_file, or nil if they have another shape.
func listedEdits(in gjson.Result) (edits []hookio.Edit) {
	for _, edit := range in.Get("edits").Array() {
		if edit.Get("oldText").Str == "" {
			return nil
		}
		edits = append(edits, Replace(edit, "oldText", "newText", false))
	}
	return edits
}

func transfer(from, to string, moves bool) []hookio.Access {
	if from == "" || to == "" {
		return nil
	}
	accesses := []hookio.Access{{Op: hookio.Write, Path: to, From: from, ByProgram: true}}
	if moves {
		accesses = append(accesses, hookio.Access{Op: hookio.Delete, Path: from, ByProgram: true})
	}
	return accesses
}

// OtherTool describes a call of a tool that the adapter does not know. The host's own
// tools of that kind change no files, and some wait for the user, so they are not observed.
func OtherTool(call *hookio.Call, input gjson.Result, isMCP bool) {
	if isMCP {
		MCP(call, call.Tool, input)
	} else {
		call.Files = Named(input)
	}
}
