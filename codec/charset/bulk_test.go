package charset

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/percent/percent/codec"
)

func TestDecodingInBulkIsDecodingByTheLoop(t *testing.T) {
	odd := strings.Fields("% %4 %zz %FF %80 %81 %8F %8E %00 0 + \\ é %81%30%81%30 %90%30%81%30 %8F%B0%A1 %88b")
	rng := rand.New(rand.NewPCG(45, 3))
	for _, label := range strings.Fields("gbk gb18030 big5 euc-jp shift_jis euc-kr windows-1251 iso-8859-6") {
		for _, opts := range []codec.Options{{}, {Lenient: true, PlusAsSpace: true}} {
			escapes, _ := codec.New(codec.SetOf("a"), opts)
			e, err := New(label, escapes)
			if err != nil {
				t.Fatal(err)
			}
			for i := range 4000 {
				s := ""
				for range rng.IntN(8) {
					s += []string{"a", fmt.Sprintf("%%%X%%%X", 0xb0+rng.IntN(20), 0xa1+rng.IntN(90)), odd[rng.IntN(len(odd))]}[rng.IntN(7)/3]
				}
				e.asBrowser = i%4 == 0
				got, err := e.Decode(s)
				if want, wantErr := e.decodeEach(s); got != want || fmt.Sprint(err) != fmt.Sprint(wantErr) {
					t.Fatalf("%s, %q: got %q, %v; want %q, %v", label, s, got, err, want, wantErr)
				}
			}
		}
	}
}
