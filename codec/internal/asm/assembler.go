package main

import (
	"encoding/binary"
	"fmt"
	"go/token"
	"go/types"
	"strings"

	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type (
	mem = operand.Mem
	imm = operand.U8
	gp  = reg.GPVirtual
	vec = reg.VecVirtual
)

// An assembler adds constants, labels and the encoding's tables to avo.
type assembler struct {
	*build.Context
	constants map[string]mem
	labels    int
	tables    gp
	postponed []func()
}

// begin starts a kernel that loops, and returns its scratch space. A frame this
// large also gets the stack check that lets the runtime preempt a run of calls.
func (a *assembler) begin(name, signature, doc string) (scratch mem) {
	a.declare(name, signature, doc)
	return a.AllocLocal(2 * encodeReach)
}

// declare starts a function, and loads its parameter t *TablesV1 if it has one.
func (a *assembler) declare(name, signature, doc string) {
	a.end()
	pkg := types.NewPackage("codec", "codec")
	tables := types.NewTypeName(token.NoPos, pkg, "TablesV1", nil)
	types.NewNamed(tables, types.NewStruct(nil, nil), nil)
	pkg.Scope().Insert(tables)
	sig, err := gotypes.ParseSignatureInPackage(pkg, signature)
	if err != nil {
		panic(err)
	}
	a.Function(name)
	a.Signature(sig)
	a.Pragma("noescape")
	a.Doc(strings.Split(name+" "+doc, "\n")...)
	a.labels = 0
	if strings.HasPrefix(signature, "func(t ") {
		a.tables = a.GP64()
		a.Load(a.Param("t"), a.tables)
	}
}

// leave emits a return, with the registers as the kernel's results.
func (a *assembler) leave(results ...gp) {
	for i, r := range results {
		a.Store(r, a.ReturnIndex(i))
	}
	a.VZEROUPPER()
	a.RET()
}

// leaveIfZero emits a return whose result is true if the zero flag is set.
func (a *assembler) leaveIfZero() {
	r := a.GP8()
	a.SETEQ(r)
	a.leave(r)
}

func (a *assembler) minusOne() gp {
	r := a.GP64()
	a.MOVQ(operand.I32(-1), r)
	return r
}

func (a *assembler) copyOf(r gp) gp {
	c := a.GP64()
	a.MOVQ(r, c)
	return c
}

// field returns a field of the kernel's TablesV1, or of the UnrolledV1 within it.
func (a *assembler) field(name string) mem {
	offset := "TablesV1_" + name
	if inner, ok := strings.CutPrefix(name, "Unrolled."); ok {
		offset = "TablesV1_Unrolled+UnrolledV1_" + inner
	}
	return mem{Symbol: operand.Symbol{Name: offset}, Base: a.tables}
}

// rarely emits body to run if jump is taken. The body goes to the end of the
// function, so that the usual path takes no branch.
func (a *assembler) rarely(name string, jump func(operand.Op), body func()) {
	there, back := a.label(name), a.label("back")
	jump(there)
	a.mark(back)
	a.postpone(there, back, body)
}

func (a *assembler) postpone(there, back operand.LabelRef, body func()) {
	a.postponed = append(a.postponed, func() {
		a.mark(there)
		body()
		a.JMP(back)
	})
}

// end finishes a function, if one is open.
func (a *assembler) end() {
	for len(a.postponed) > 0 {
		emit := a.postponed[0]
		a.postponed = a.postponed[1:]
		emit()
	}
}

func (a *assembler) label(name string) operand.LabelRef {
	a.labels++
	return operand.LabelRef(fmt.Sprintf("%s%d", name, a.labels))
}

func (a *assembler) mark(l operand.LabelRef) { a.Label(string(l)) }

func indexed(base, offset gp) mem {
	if offset == nil {
		return mem{Base: base}
	}
	return mem{Base: base, Index: offset, Scale: 1}
}

// constant returns read-only data, which is emitted once however often it is asked for.
func (a *assembler) constant(name string, data []byte) mem {
	m, ok := a.constants[name]
	if !ok {
		m = a.StaticGlobal(name)
		a.DataAttributes(attr.RODATA | attr.NOPTR)
		for i := 0; i < len(data); i += 8 {
			a.AddDatum(i, operand.U64(binary.LittleEndian.Uint64(data[i:])))
		}
		a.constants[name] = m
	}
	return m
}

// passOn jumps to a kernel with the same signature. avo's JMP takes only labels.
func (a *assembler) passOn(kernel string) {
	target := operand.NewDataAddr(operand.Symbol{Name: "·" + kernel}, 0)
	a.Instruction(&ir.Instruction{Opcode: "JMP", Operands: []operand.Op{target}, IsTerminal: true})
}
