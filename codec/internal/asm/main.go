// Command asm writes package codec's AVX2 and AVX-512 kernels, and the tables
// of its NEON ones. It is a module of its own, so that users of the codec do not
// depend on avo.
//
// Every kernel takes its input a vector, or block, at a time. It branches on a
// mode, on a block that needs no work and on an error, never on one byte.
package main

import (
	"flag"
	"log"
	"os"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/pass"
)

func main() {
	args := flag.NewFlagSet("asm", flag.ExitOnError)
	wide := args.Bool("avx512", false, "write the AVX-512 kernels, not the AVX2 ones")
	neon := args.String("neon", "", "write the NEON kernels' tables to this `file`, and nothing else")
	flags := build.NewFlags(args)
	_ = args.Parse(os.Args[1:]) // exits on error
	if *neon != "" {
		if err := os.WriteFile(*neon, neonTables(), 0o666); err != nil {
			log.Fatal(err)
		}
		return
	}
	cfg := flags.Config()

	a := &assembler{Context: build.NewContext(), constants: map[string]mem{}}
	a.ConstraintExpr("!purego")
	if *wide {
		a.avx512()
	} else {
		a.avx2()
	}
	a.end()

	// go_asm.h gives the offsets of TablesV1's fields.
	include := pass.Func(func(f *ir.File) error {
		f.Includes = append(f.Includes, "go_asm.h")
		return nil
	})
	cfg.Passes = append([]pass.Interface{include}, cfg.Passes...)
	os.Exit(build.Main(cfg, a.Context))
}
