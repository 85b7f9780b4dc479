package spec_test

import (
	"strings"

	"github.com/percent/percent/gen"
	"github.com/percent/percent/spec"
)

func init() {
	spec.OutputChoices = map[string][]string{"lang": strings.Split(gen.Languages(), ", "), "api": spec.Words(spec.APIChoices()), "forms": spec.Words(spec.FormsChoices())}
}
