package rule

import "testing"

func TestEveryChangeOfTwoBitsChangesTheHash(t *testing.T) {
	text := []byte("Keep money in whole cents, always.")
	seen := map[uint64]string{(&Rule{content: &Content{Text: string(text)}}).Hash(): string(text)}
	flip := func(bit int) { text[bit/8] ^= 1 << (bit % 8) }
	for first := range 8 * len(text) {
		for second := range first {
			flip(first)
			flip(second)
			hash := (&Rule{content: &Content{Text: string(text)}}).Hash()
			if other, taken := seen[hash]; taken {
				t.Fatalf("%q and %q have one hash", text, other)
			}
			seen[hash] = string(text)
			flip(first)
			flip(second)
		}
	}
}
