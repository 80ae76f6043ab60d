package core

// A proof is a list of commands that are known to have succeeded, by their index
// in the line. Lists share their tails and never change. The empty list is nil.
type proof struct {
	command int
	rest    *proof
}

// Proofs tracks which commands must have succeeded for the shell to get to the
// present place in the line. It is the source of [Command.Proven] and [Command.Needs].
type Proofs struct {
	here      *proof // whenever the shell gets here
	ifSuccess *proof // if, besides, the last statement has succeeded. It ends in the list here
	// earlyExits counts the places so far where the shell may leave with success,
	// and so skip what follows.
	earlyExits int
}

func (p *Proofs) resetTo(known *proof) { p.here, p.ifSuccess = known, known }

// DropStatus notes that the exit status no longer says anything about the last statement.
func (p *Proofs) DropStatus() { p.ifSuccess = p.here }

// AddToStatus notes that the success of the present statement implies that of a command.
func (p *Proofs) AddToStatus(command int) { p.ifSuccess = &proof{command, p.ifSuccess} }

// KeepingStatus follows the next command of a pipeline under "set -o pipefail",
// whose success implies that of the commands before it too.
func (p *Proofs) KeepingStatus(body func()) {
	earlier := p.ifSuccess
	body()
	for ; earlier != p.here && earlier != nil; earlier = earlier.rest {
		p.AddToStatus(earlier.command)
	}
}

// asOne follows code that has one exit status, such as a subshell or a function.
// Only its success proves anything to the code around it.
func (p *Proofs) asOne(body func()) {
	start, exits := p.here, p.earlyExits
	body()
	p.here = start
	if p.earlyExits != exits {
		p.DropStatus()
	}
}

// markProven marks the commands whose success follows from that of the whole line.
func (p *Proofs) markProven(commands []Command) {
	for known := p.ifSuccess; known != nil && p.earlyExits == 0; known = known.rest {
		commands[known.command].Proven = true
	}
}

// Needs reports whether the command runs only after the one at this index of its
// list has succeeded, as the commit does in "lint && git commit".
func (c Command) Needs(index int) bool {
	for p := c.needs; p != nil; p = p.rest {
		if c.offset+p.command == index {
			return true
		}
	}
	return false
}

// AppendCommands adds the commands of one more line to a list. The indexes that
// [Command.Needs] takes are then those of that list.
func AppendCommands(list, line []Command) []Command {
	if len(list) == 0 {
		return line
	}
	offset := len(list)
	for _, c := range line {
		c.offset += offset
		list = append(list, c)
	}
	return list
}
