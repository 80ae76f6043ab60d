package ledger

import "slices"

const maxQuestions = 256

// Consent is the record of what the user is asked in words, on a host that has no
// prompt for it. A question is known by a digest of its file or command.
type Consent struct {
	// HasHeard says that the host has passed on a message of the user.
	HasHeard bool
	// Asked has the questions since the user's last message, and Grants those
	// to which that message said yes.
	Asked  []string
	Grants []string
}

// Consent returns the record of the questions to the user.
func (l *Ledger) Consent() *Consent { return &l.shared.Consent }

// HearsUser reports whether the user's answer can be expected to reach the hook.
func (c *Consent) HearsUser() bool { return c.HasHeard }

// Ask notes a question that the user's next message answers.
func (c *Consent) Ask(question string) { remember(&c.Asked, question, maxQuestions) }

// Answer takes a message of the user. It ends what an earlier one granted.
func (c *Consent) Answer(yes bool) {
	c.HasHeard = true
	c.Grants = nil
	if yes {
		c.Grants = c.Asked
	}
	c.Asked = nil
}

// Granted reports whether the user has said yes to a question.
func (c *Consent) Granted(question string) bool { return slices.Contains(c.Grants, question) }

// GrantedAny reports whether any yes is still unspent.
func (c *Consent) GrantedAny() bool { return len(c.Grants) > 0 }

// Spend uses up the yes to a question.
func (c *Consent) Spend(question string) {
	c.Grants = slices.DeleteFunc(c.Grants, func(granted string) bool { return granted == question })
}
