package e2e

// The ways in which only Cursor falls short.
var (
	severalHolds      = degraded("several holds", "The limit of a refusal is not known, so the rules come in parts.")
	lateWithoutAnswer = degraded("first result, no answer", "It comes with the first result, without the answer.")
	undocumented      = impossible("unknown", "It depends on what only the real host could show.")
)

// cursorLevels has the scenarios in which Cursor falls short, going by its documentation.
var cursorLevels = map[string]*level{
	"patch":             noPatches,
	"large-chain":       severalHolds,
	"start":             firstTool,
	"short-form":        alternates,
	"mention":           onTouch,
	"native-file":       undocumented,
	"shared-file":       undocumented,
	"long-conversation": claudeOnly,
	"ask":               inWords,
	"rewrite":           advice,
	"checkpoint":        lateWithoutAnswer,
	"permission-prompt": undocumented,
	"deny-rule":         undocumented,
	"subdirectory":      undocumented,
}
