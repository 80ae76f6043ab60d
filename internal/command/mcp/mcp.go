// Package mcp serves a project's rules over the Model Context Protocol, for hosts
// that have no hooks. MCP cannot see or hold a write. It can only offer tools, and
// ask the model to call them.
//
// The protocol is written out here and does not use the official Go SDK. That
// would bring net/http and crypto/tls into the binary, and their initialisers
// would add 2 ms to every event of the hook.
package mcp

import (
	"encoding/json"
	"fmt"
	"slices"

	"aireadme/internal/command/explain"
	"aireadme/internal/platform/diag"
)

// currentRevision has no handshake: each request says which revision it follows.
const currentRevision = "2026-07-28"

// handshakeRevisions returns those that start with "initialize", the newest first.
func handshakeRevisions() []string {
	return []string{"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"}
}

func allRevisions() []string { return append([]string{currentRevision}, handshakeRevisions()...) }

const instructions = "This project keeps rules beside its code. Before you create, change or delete files, call " +
	"`rules` with their paths and follow what it returns. Call it again for each new directory, and after a long " +
	"stretch of work. Call `check` before you commit or finish."

// A Server answers one client about one project. It reads the project's files
// anew for each call.
type Server struct {
	// Dir is the absolute directory that the project is found from: where the client has started the server.
	Dir string
	// Version is that of aireadme.
	Version string
	// Hosts are as in check.Options.
	Hosts []explain.Host

	initialized bool
}

// params has the parameters of every method.
type params struct {
	Meta struct {
		Revision     string          `json:"io.modelcontextprotocol/protocolVersion"`
		Capabilities json.RawMessage `json:"io.modelcontextprotocol/clientCapabilities"`
	} `json:"_meta"`

	ProtocolVersion string          `json:"protocolVersion"`
	Name            string          `json:"name"`
	Arguments       json.RawMessage `json:"arguments"`
}

// An object is a part of a reply, which is only ever written.
type object = map[string]any

func (s *Server) info() object { return object{"name": "aireadme", "version": s.Version} }

// answer handles one request, under whichever revision it follows.
func (s *Server) answer(method string, raw json.RawMessage) (object, *rpcError) {
	var p params
	if raw != nil && json.Unmarshal(raw, &p) != nil {
		return nil, &rpcError{Code: invalidParams, Message: "the params are not of the form that " + method + " takes"}
	}
	switch {
	case method == "initialize":
		revision := handshakeRevisions()[max(0, slices.Index(handshakeRevisions(), p.ProtocolVersion))]
		s.initialized = true
		return introduction(object{"protocolVersion": revision, "serverInfo": s.info()}), nil
	case p.Meta.Revision != "":
		return s.answerCurrent(method, p)
	case method == "ping":
		return object{}, nil
	case !s.initialized:
		const message = "send initialize first, or name the protocol version in _meta"
		return nil, &rpcError{Code: invalidParams, Message: message}
	}
	return s.answerAboutTools(method, p)
}

// introduction adds to a result what the server offers.
func introduction(result object) object {
	result["capabilities"], result["instructions"] = object{"tools": object{}}, instructions
	return result
}

func (s *Server) answerCurrent(method string, p params) (result object, refusal *rpcError) {
	switch {
	case p.Meta.Revision != currentRevision:
		data := object{"supported": allRevisions(), "requested": p.Meta.Revision}
		return nil, &rpcError{Code: unsupportedVersion, Message: "Unsupported protocol version", Data: data}
	case p.Meta.Capabilities == nil:
		return nil, &rpcError{Code: invalidParams, Message: "_meta lacks the client's capabilities"}
	case method == "server/discover":
		result = introduction(object{"supportedVersions": allRevisions()})
	default:
		result, refusal = s.answerAboutTools(method, p)
	}
	if refusal != nil {
		return nil, refusal
	}
	result["resultType"], result["_meta"] = "complete", object{"io.modelcontextprotocol/serverInfo": s.info()}
	if method != "tools/call" {
		const hour = 3_600_000 // the tools change only with the program
		result["ttlMs"], result["cacheScope"] = hour, "private"
	}
	return result, nil
}

func (s *Server) answerAboutTools(method string, p params) (object, *rpcError) {
	all := tools()
	i := slices.IndexFunc(all, func(t tool) bool { return t.Name == p.Name })
	switch {
	case method == "tools/list":
		return object{"tools": all}, nil
	case method != "tools/call":
		return nil, &rpcError{Code: methodNotFound, Message: fmt.Sprintf("there is no method %q", method)}
	case i < 0:
		return nil, &rpcError{Code: invalidParams, Message: fmt.Sprintf("there is no tool %q", p.Name)}
	}
	text, err := s.call(all[i], p.Arguments)
	if err != nil {
		// A tool's own failure is a result, so that the model reads it and can correct its call.
		return object{"content": []object{{"type": "text", "text": diag.Explain(err)}}, "isError": true}, nil
	}
	return object{"content": []object{{"type": "text", "text": text}}}, nil
}
