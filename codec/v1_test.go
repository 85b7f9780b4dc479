package codec_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/percent/percent/codec"
)

// v1_released_test.go is what commit ba7840e generated, with --runtime, from
// spec/testdata/released-ba7840e.toml. It stands for the files in users' projects, so
// it is never generated again.
func TestReleasedTablesKeepTheirMeaning(t *testing.T) {
	if want := codec.SetOf("!#/:?@[]\x80"); releasedSet != want {
		t.Errorf("the set is %q, want %q", releasedSet, want)
	}
	const high = "\xf0\xf1\xf2\xf3\xf4\xf5\xf6\xf7\xf8\xf9\xfa\xfb\xfc\xfd\xfe\xff"
	rng := rand.New(rand.NewPCG(6, 6))
	for _, s := range []subject{
		{reference{codec.SetOf(alnum + "-._~"), codec.Options{}}, releasedPlain},
		{reference{codec.SetOf(alnum + "*-._" + high), codec.Options{SpaceAsPlus: true, LowerHex: true}}, releasedForm},
		{reference{codec.SetOf(alnum + "!#$&'()*,-./:;=?@[]_~"), codec.Options{
			PlusAsSpace: true, Percent: codec.PercentKeepValid, Lenient: true, Preserve: codec.SetOf("#%/:?@[]"),
		}}, releasedLink},
		{reference{codec.SetOf(alnum + " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"), codec.Options{Percent: codec.PercentKeep}}, releasedKeep},
		{reference{codec.SetOf(alnum + "!$&'()*+,-./:;=@_~"), codec.Options{Reject: codec.SetOf("\x00/"), UTF8: codec.UTF8Reject}}, releasedStrict},
		{reference{codec.SetOf(alnum + "-._~"), codec.Options{SpaceAsPlus: true, Reject: codec.SetOf(" "), UTF8: codec.UTF8Replace}}, releasedReplacing},
	} {
		s.check(t, []byte("a b&admin=1"))
		for n := range 300 {
			s.check(t, randomText(rng, s, n))
		}
		if today, err := codec.New(s.bare, s.Options); err != nil || !reflect.DeepEqual(today, s.enc) {
			t.Errorf("the tables for %v have changed (%v)", s, err)
		}
	}
}
