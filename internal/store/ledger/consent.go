package ledger

import (
	"slices"

	"aireadme/internal/store"
)

const maxQuestions = 256

// Consent records the permissions that the user is asked for in the chat, on a host that has no
// permission dialog. A question is stored as a digest of the file or command that it is about.
type Consent struct {
	// HasHeard says that the host has passed on a message of the user.
	HasHeard bool
	// Asked has the requests that were put to the user since their last message.
	// Grants has the questions that their last message approved.
	Asked  []Request
	Grants store.Set
}

// A Request is the questions of one call.
type Request struct {
	Questions []string
	// Names are the words by which the user can tell it from another: its files, and those
	// words of its commands that stand in a rule.
	Names []string
}

// Ask notes a request that the user's next message answers, and reports whether others are open too.
func (c *Consent) Ask(request Request) (othersOpen bool) {
	c.Asked = slices.DeleteFunc(c.Asked, func(r Request) bool { return slices.Equal(r.Questions, request.Questions) })
	c.Asked = appendBounded(c.Asked, request, maxQuestions)
	return len(c.Asked) > 1
}

// Answer records a message of the user, which cancels all earlier grants. A yes approves the
// open request. If several are open, exactly one must have all of the given names.
func (c *Consent) Answer(yes bool, names []string) {
	meant := c.Asked
	if len(meant) > 1 {
		meant = slices.DeleteFunc(meant, func(r Request) bool {
			return slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(r.Names, name) })
		})
	}
	c.HasHeard, c.Asked, c.Grants = true, nil, nil
	if yes && len(meant) == 1 {
		c.Grants = meant[0].Questions
	}
}
