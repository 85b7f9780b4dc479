package gen

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/spec"
)

// standalone writes values of package portable's types, and then a copy of as
// much of that package as they need.
type standalone struct {
	*kernels
	// prefix keeps the copy unexported, and apart from that of any file with
	// other entries.
	prefix string
	used   map[string]bool // the types and fields that the values name
}

func newStandalone(firstEntry string) (*standalone, error) {
	k, err := parseKernels()
	return &standalone{k, "_" + firstEntry + "_", map[string]bool{}}, err
}

// takes reports whether a stand-alone file may need name for itself.
func (s *standalone) takes(name string) bool {
	helper, prefixed := strings.CutPrefix(name, s.prefix)
	return s.imports[name] != "" || prefixed && s.topLevel[helper]
}

// use returns the copy's name for a type or a field, which it must now keep.
func (s *standalone) use(name string) string {
	s.used[name] = true
	return s.rename(name)
}

func (s *standalone) rename(name string) string {
	switch {
	case s.topLevel[name]:
		return s.prefix + name
	case s.fields[name] != nil:
		return strings.ToLower(name[:1]) + name[1:]
	}
	return name
}

func (s *standalone) set(members codec.Set) jen.Code {
	return jen.Id(s.use("Set")).Add(words(members))
}

func (s *standalone) encoding(e *spec.Entry, t codec.TablesV1) jen.Code {
	return jen.Op("&").Id(s.use("Encoding")).Add(unrolled(e, t.Unrolled, s.use))
}

func (s *standalone) support() jen.Code { return s.copy(s.used, s.rename) }
