package engine

import (
	"slices"
	"time"

	"aireadme/internal/engine/hook"
	"aireadme/internal/engine/locate"
	"aireadme/internal/hookio"
	"aireadme/internal/store"
	"aireadme/internal/store/ledger"
)

// placeEvent returns the event with the folders filled in where the agent really
// works, and their project. If it finds none, it notes that for doctor and returns false.
func placeEvent(ev hookio.Event, book *ledger.Ledger, arrived time.Time) (hookio.Event, hook.Place, bool) {
	if ev.Clues != nil {
		book.Folders = locate.Folders(ev, book.Folders, arrived)
		if !slices.Equal(book.Folders.Paths, ev.Workspaces) {
			ev = ev.Clues.EventIn(book.Folders.Paths)
		}
	}
	place, ok := hook.Locate(ev.Cwd, ev.Workspaces)
	if !ok {
		hook.RecordMiss(ev.Host, ev.Name, "", hook.NoFolderCause)
		return ev, place, false
	}
	place.Finder.UseCache(store.Cache{Folder: "metadata", Lifetime: 30 * 24 * time.Hour})
	locate.FollowAdded(place.Finder, book, ev.AddedFolders)
	return ev, place, true
}
