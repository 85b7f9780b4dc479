package text

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
)

// randomText joins up to most pieces, of which about one in rarity is an odd one.
func randomText(rng *rand.Rand, most, rarity int, usual, odd []string) string {
	var b strings.Builder
	for range rng.IntN(most) {
		from := usual
		if rng.IntN(rarity) == 0 {
			from = odd
		}
		b.WriteString(from[rng.IntN(len(from))])
	}
	return b.String()
}

var (
	usualPieces = strings.Fields("a / %20 %41 é %C3%A9 %e4%b8%ad %F0%9F%98%80")
	oddPieces   = strings.Fields("% %4 %zz %C3 %A9 \xc3 \xa9 %ED%A0%80 %E2%80%AE %43: %43| : @ , %25 \x7f")
)

func TestDisplayInBulkIsDisplayByTheLoop(t *testing.T) {
	d, err := NewDisplayer(byteset.Alphanumeric.Union(codec.SetOf("-._~")))
	if err != nil {
		t.Fatal(err)
	}
	starts := []string{"", "/", "https://", "https://a/", "file:///", "urn:", "data:", "//a:", "blob:"}
	rng := rand.New(rand.NewPCG(45, 1))
	for range 30000 {
		s, at := starts[rng.IntN(len(starts))]+randomText(rng, 12, 6, usualPieces, oddPieces), URLState{More: rng.IntN(4) == 0}
		if got, want := d.Display(s, at), d.display(s, at, false); got != want {
			t.Fatalf("%q: got %q, want %q", s, got, want)
		}
	}
}

func TestDecodeFindsTheErrorThatTheLoopFinds(t *testing.T) {
	enc, err := codec.New(byteset.Alphanumeric, codec.Options{Preserve: codec.SetOf("A")})
	if err != nil {
		t.Fatal(err)
	}
	rng := rand.New(rand.NewPCG(45, 2))
	for range 5000 {
		s := randomText(rng, 500, 200, usualPieces, oddPieces)
		if _, got := Decode(enc, s); fmt.Sprint(got) != fmt.Sprint(firstFault(s, 0)) {
			t.Fatalf("%q: got %v, want %v", s, got, firstFault(s, 0))
		}
	}
}
