package hookio

// Registration is what makes a host call the hook: its entries, and the settings that could
// turn them off. The roots are the directories in which the host looks for a project's.
type Registration interface {
	// MayInclude is a quick test by a file's name, which is false of most source files.
	MayInclude(path string) bool
	// Paths returns the files and directories that it consists of. It reads none.
	Paths(roots []string) []string
	// Faults returns what keeps the host from calling the hook, each as a clause. A file
	// for which instead returns true is taken to hold that text. It may be nil.
	Faults(roots []string, instead func(path string) (text string, ok bool)) []string
	// IsCutBy reports whether a command of the host's own turns the hook off.
	IsCutBy(program string, args []string) bool
}
