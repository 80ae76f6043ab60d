package codec

import (
	"reflect"
	"testing"
)

type sample struct {
	Names  map[string]*sample
	Absent *bool
	Unset  *bool
	Counts []int64
}

func newSample() *sample {
	leaf := func(n int64) *sample { return &sample{Names: map[string]*sample{}, Counts: []int64{n}} }
	return &sample{Names: map[string]*sample{"a": leaf(-1), "b\x00": leaf(1 << 62), "": leaf(0)}, Unset: new(false)}
}

func TestMapsAndPointersSurvive(t *testing.T) {
	text := Marshal(newSample())
	if got := Unmarshal[sample](text); !reflect.DeepEqual(got, newSample()) {
		t.Errorf("got %+v", got)
	}
	for range 20 {
		if Marshal(newSample()) != text {
			t.Fatal("equal records have different texts, so they would be written at each event")
		}
	}
}

func FuzzMapsAndPointers(f *testing.F) {
	f.Add(Marshal(newSample()))
	f.Fuzz(func(t *testing.T, text string) {
		first := Marshal(Unmarshal[sample](text))
		if again := Marshal(Unmarshal[sample](first)); again != first {
			t.Errorf("%q becomes %q", first, again)
		}
	})
}
