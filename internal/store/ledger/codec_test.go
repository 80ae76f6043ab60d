package ledger

import (
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"aireadme/internal/platform/codec"
)

// fill gives every part of a value a random content that is not zero.
func fill(v reflect.Value, random *rand.Rand) {
	if v.Type() == reflect.TypeFor[time.Time]() {
		v.Set(reflect.ValueOf(time.UnixMilli(int64(random.Int32()))))
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), random)
	case reflect.Struct, reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice {
			v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		}
		for i := 0; v.Kind() == reflect.Struct && i < v.NumField(); i++ {
			fill(v.Field(i), random)
		}
		for i := 0; v.Kind() != reflect.Struct && i < v.Len(); i++ {
			fill(v.Index(i), random)
		}
	case reflect.Map:
		item := reflect.New(v.Type().Elem()).Elem()
		fill(item, random)
		v.Set(reflect.MakeMap(v.Type()))
		v.SetMapIndex(reflect.ValueOf("key"), item)
	case reflect.String:
		v.SetString([]string{"a", "a \"b\"\n\x00\xff", " ", "é 1"}[random.IntN(4)])
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Uint64:
		v.SetUint(random.Uint64())
	default:
		v.SetInt(int64(random.Int32()) - 1<<30)
	}
}

// The records are filled to their last field, so one that is unexported, or of a
// kind that the codec lacks, fails here.
func TestRecordsSurvive(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		survives[shared](t, random)
		survives[Agent](t, random)
	}
}

func survives[T any](t *testing.T, random *rand.Rand) {
	record := new(T)
	fill(reflect.ValueOf(record).Elem(), random)
	if got := codec.Unmarshal[T](codec.Marshal(record)); !reflect.DeepEqual(got, record) {
		t.Fatalf("%+v\nbecomes\n%+v", record, got)
	}
}

func TestAnotherShapeStartsAnew(t *testing.T) {
	type older struct{ Count int }
	if got := codec.Unmarshal[MessageCount](codec.Marshal(&older{7})); *got != (MessageCount{}) {
		t.Errorf("got %+v", got)
	}
}

func FuzzUnmarshal(f *testing.F) {
	var seed Agent
	seed.Rules.Track(Identity{Root: "/root", Path: "a", Hash: 1}, 0)
	seed.Message.Claims.Add("b")
	f.Add(codec.Marshal(&seed))
	f.Fuzz(func(t *testing.T, text string) {
		first := codec.Marshal(codec.Unmarshal[Agent](text))
		if again := codec.Marshal(codec.Unmarshal[Agent](first)); again != first {
			t.Errorf("%q becomes %q", first, again)
		}
	})
}
