package store

import (
	"sync"
	"testing"
	"time"
)

// On Windows a reader and a rename get in each other's way.
func TestReadingWhileARecordIsReplaced(t *testing.T) {
	t.Setenv("AIREADME_STATE_DIR", t.TempDir())
	updates, pause := 50, time.Millisecond
	if testing.Short() {
		updates, pause = 30, 10*time.Millisecond
	}
	counts := Records[int]{Folder: "counts", List: "counts"}
	var readers sync.WaitGroup
	stop := make(chan struct{})
	for range 2 {
		readers.Go(func() {
			for seen := 0; ; {
				got, err := counts.Load("project")
				if err != nil || len(got) < seen {
					t.Errorf("read %d after %d: %v", len(got), seen, err)
					return
				}
				seen = len(got)
				select {
				case <-stop:
					return
				case <-time.After(pause):
				}
			}
		})
	}
	for i := range updates {
		if err := counts.Update("project", func(all []int) []int { return append(all, i) }); err != nil {
			t.Error(err)
		}
	}
	close(stop)
	readers.Wait()
	if got, _ := counts.Load("project"); len(got) != updates {
		t.Errorf("the record counts %d updates, want %d", len(got), updates)
	}
}
