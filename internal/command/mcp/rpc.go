package mcp

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"

	"aireadme/internal/platform/files"
)

// This file is JSON-RPC 2.0 over a stream, with one message on each line.

// maxLine is the size of the largest message.
const maxLine = 4 << 20

// The codes of errors. All but the last are those of JSON-RPC.
const (
	parseError         = -32700
	invalidRequest     = -32600
	methodNotFound     = -32601
	invalidParams      = -32602
	internalError      = -32603
	unsupportedVersion = -32022
)

type request struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id"`
	Method  string          `json:"method"`
	Params  json.RawMessage `json:"params"`
	// A message with one of these is an answer, although we ask nothing.
	Result json.RawMessage `json:"result"`
	Error  json.RawMessage `json:"error"`
}

type response struct {
	JSONRPC string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"` // MCP leaves out an unknown one, where JSON-RPC has null
	Result  object          `json:"result,omitzero"`
	Error   *rpcError       `json:"error,omitempty"`
}

type rpcError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
	Data    object `json:"data,omitempty"`
}

func failure(id json.RawMessage, code int, message string) *response {
	return &response{JSONRPC: "2.0", ID: id, Error: &rpcError{Code: code, Message: message}}
}

// Serve answers the messages of a stream until it ends.
func (s *Server) Serve(in io.Reader, out io.Writer) (writeErr error) {
	readErr := files.EachLine(in, maxLine, func(line []byte, tooLong bool) bool {
		reply := s.answerLine(bytes.TrimSpace([]byte(files.Decode(line))))
		if tooLong {
			reply = failure(nil, invalidRequest, fmt.Sprintf("the message is over %d MB", maxLine>>20))
		}
		if reply != nil {
			writeErr = json.NewEncoder(out).Encode(reply)
		}
		return writeErr == nil
	})
	return cmp.Or(writeErr, readErr)
}

// answerLine returns the reply to a message or to a batch of them, or nil if none is due.
func (s *Server) answerLine(line []byte) any {
	if len(line) == 0 {
		return nil
	}
	if !json.Valid(line) {
		return failure(nil, parseError, "the line is not JSON")
	}
	var batch []json.RawMessage
	if json.Unmarshal(line, &batch) != nil || len(batch) == 0 {
		return s.answerMessage(line)
	}
	var replies []any
	for _, message := range batch {
		reply := s.answerMessage(message)
		if reply != nil {
			replies = append(replies, reply)
		}
	}
	if replies == nil {
		return nil
	}
	return replies
}

func (s *Server) answerMessage(message []byte) (reply any) {
	var r request
	err := json.Unmarshal(message, &r)
	hasID := r.ID != nil
	if hasID && !isID(r.ID) {
		return failure(nil, invalidRequest, "the id is neither a string nor a number")
	}
	switch {
	case r.Method == "" && (r.Result != nil || r.Error != nil):
		return nil
	case err != nil || r.JSONRPC != "2.0" || r.Method == "":
		return failure(r.ID, invalidRequest, `a request is an object with "jsonrpc": "2.0" and a method`)
	case !hasID:
		return nil // a notification
	}
	defer func() {
		cause := recover()
		if cause != nil {
			reply = failure(r.ID, internalError, fmt.Sprint("aireadme had an internal error: ", cause))
		}
	}()
	answer, refusal := s.answer(r.Method, r.Params)
	return &response{JSONRPC: "2.0", ID: r.ID, Result: answer, Error: refusal}
}

func isID(raw json.RawMessage) bool { return bytes.ContainsAny(raw[:1], `"-0123456789`) }
