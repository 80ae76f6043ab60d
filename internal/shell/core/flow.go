package core

import "maps"

// A Flow holds the variables of one language, whose values are of type V, and
// follows its branches, loops and calls. Every branch counts as run, and what it
// sets is unknown afterwards. That goes for the working directory too.
type Flow[V any] struct {
	line    *Line
	budget  *Budget
	vars    map[string]*V // each assignment makes a new pointer, by which it is noticed
	unknown *V
	running map[any]bool // the functions that are being followed
}

// NewFlow returns a flow with no variables. unknown is the value of which nothing is known.
func NewFlow[V any](line *Line, budget *Budget, unknown V) *Flow[V] {
	return &Flow[V]{line: line, budget: budget, vars: map[string]*V{}, unknown: &unknown, running: map[any]bool{}}
}

// Get returns the value of a variable. It is unknown if the code has not set it.
func (f *Flow[V]) Get(name string) (value V, isSet bool) {
	if v := f.vars[name]; v != nil {
		return *v, true
	}
	return *f.unknown, false
}

// Set gives a variable a value.
func (f *Flow[V]) Set(name string, value V) { f.vars[name] = &value }

// Forget makes a variable unknown.
func (f *Flow[V]) Forget(name string) { f.vars[name] = f.unknown }

// Shadow follows body, and then gives these variables their old values back.
func (f *Flow[V]) Shadow(names []string, body func()) {
	for _, name := range names {
		defer func(old *V) { f.vars[name] = old }(f.vars[name])
	}
	body()
}

func (f *Flow[V]) copyVars() map[string]*V {
	f.budget.Spend(16 * len(f.vars))
	return maps.Clone(f.vars)
}

// forgetChanges makes unknown what was set since before. It reports whether any of that had a known value.
func (f *Flow[V]) forgetChanges(before map[string]*V) (lost bool) {
	f.budget.Spend(4 * len(f.vars))
	for name, value := range f.vars {
		if old := before[name]; value != old {
			lost = lost || old != nil && old != f.unknown
			f.Forget(name)
		}
	}
	return lost
}

// Subshell follows code that runs in a process of its own, and so changes no variable and no directory.
func (f *Flow[V]) Subshell(body func()) {
	vars, place, exited := f.copyVars(), f.line.Files.Place, f.line.exited
	f.line.Proofs.asOne(body)
	f.vars, f.line.Files.Place, f.line.exited = vars, place, exited
}

// MaybeSubshell follows code that some shells run in a process of its own. What it changes is unknown afterwards.
func (f *Flow[V]) MaybeSubshell(body func()) {
	vars, place, exited := f.copyVars(), f.line.Files.Place, f.line.exited
	f.line.Proofs.asOne(body)
	f.line.exited = exited
	f.forgetChanges(vars)
	if f.line.Files.Dir != place.Dir {
		place.Dir = place.Abs(Unknown)
	}
	f.line.Files.Place = place
}

// Call follows the body of a function, which is told from others by a pointer.
// One that calls itself is followed once, and is opaque.
func (f *Flow[V]) Call(function any, body func()) {
	if f.running[function] {
		f.line.MarkOpaque()
		return
	}
	exited := f.line.exited
	f.running[function] = true
	f.line.Proofs.asOne(body)
	f.running[function], f.line.exited = false, exited
}

// Branch follows code that may or may not run. It reports whether the code
// ends in an exit, and whether it has made a known value unknown.
func (f *Flow[V]) Branch(body func()) (exits, lost bool) {
	line, files := f.line, f.line.Files
	vars, place, exited, proven := f.copyVars(), files.Place, line.exited, line.Proofs.here
	line.exited = false
	line.OutOfSight(body)
	exits, line.exited = line.exited, exited
	line.Proofs.resetTo(proven)
	moved := files.Dir != place.Dir && !exits
	files.Place = place
	if moved {
		files.Dir = files.Abs(Unknown)
	}
	return exits, f.forgetChanges(vars) || moved && IsKnown(place.Dir)
}

// And follows the code after &&. It takes for granted that the statement before has succeeded.
func (f *Flow[V]) And(body func()) {
	proven, exited := f.line.Proofs.here, f.line.exited
	f.line.Proofs.here = f.line.Proofs.ifSuccess
	body()
	f.line.Proofs.here, f.line.exited = proven, exited
}

// If follows the code for a success of the last statement, and that for a failure.
// If the failure ends in an exit, as in "cd db || exit 1", the line goes on as after a success.
func (f *Flow[V]) If(success, failure func()) {
	proofs := &f.line.Proofs
	before, afterSuccess := proofs.here, proofs.ifSuccess
	proofs.resetTo(afterSuccess)
	f.Branch(success)
	proofs.resetTo(before)
	if exits, _ := f.Branch(failure); exits {
		proofs.resetTo(afterSuccess)
	}
}

// Loop follows a body for a known number of rounds.
func (f *Flow[V]) Loop(rounds int, body func(round int)) {
	line := f.line
	vars, jumps, exited, proven := f.copyVars(), line.jumps, line.exited, line.Proofs.here
	for round := range rounds {
		body(round)
		line.exited = exited
		line.Proofs.resetTo(proven)
		if line.jumps != jumps { // a part of the round may have been skipped
			f.forgetChanges(vars)
		}
	}
}

// Jump notes a break or a continue.
func (f *Flow[V]) Jump() {
	f.line.exited = true
	f.line.jumps++
}

// Repeat follows a body that runs any number of times. If the first round changes
// what was known, a second stands for all that follow.
func (f *Flow[V]) Repeat(body func()) {
	if _, lost := f.Branch(body); lost {
		f.Branch(body)
	}
}
