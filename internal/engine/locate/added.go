package locate

import (
	"slices"
	"sync"

	"aireadme/internal/platform/files"
	"aireadme/internal/store/ledger"
	"aireadme/internal/walk"
)

// FollowAdded lets the rules of the folders that the user has added to a conversation
// count. The host is asked at most once, and only about a folder that is not known yet.
func FollowAdded(finder *walk.Finder, book *ledger.Ledger, askHost func() []string) {
	if askHost == nil {
		return
	}
	askHost = sync.OnceValue(askHost)
	finder.AskForAdded(func(path string) string {
		holds := func(folder string) bool {
			return mayBeAdded(folder) && files.Within(finder.Resolve(folder), path)
		}
		known := slices.IndexFunc(book.AddedFolders, holds)
		if known >= 0 {
			return book.AddedFolders[known]
		}
		i := slices.IndexFunc(askHost(), holds)
		if i < 0 {
			return ""
		}
		book.AddedFolders.Add(askHost()[i])
		return askHost()[i]
	})
}

// mayBeAdded is false for the folders that users add to give the agent room, such as
// /tmp. What the agent clones there must have no say.
func mayBeAdded(folder string) bool {
	return couldBeProject(folder) && !isSame(folder, temporaryDirOf(folder))
}
