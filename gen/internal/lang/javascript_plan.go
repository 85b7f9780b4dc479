package lang

import (
	"fmt"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/spec"
)

// A scriptPlan says how far a file can use JavaScript's native functions, which are faster than a loop.
type scriptPlan struct {
	// OnlyNative says that the file encodes by correcting encodeURIComponent's result, and has no loop for that.
	OnlyNative bool
	// These say that at least one encoding has the pattern of that name.
	HasUnlikeNative, HasBeyondNative bool
	// HasControls says that a pattern matches a control character, which eslint must be told to allow.
	HasControls bool

	patterns map[*spec.Entry]scriptPatterns
}

// scriptPatterns are an encoding's regular expressions. Each is empty if the encoding does not use it.
type scriptPatterns struct{ unlikeNative, beyondNative string }

// A pattern that fills a line would also be slow, so such an encoding uses the loop.
const longestPattern = 72

func planScript(f File) (*scriptPlan, error) {
	native, err := spec.StandardEntry("URIComponent")
	if err != nil {
		return nil, err
	}
	plan := &scriptPlan{OnlyNative: true, patterns: map[*spec.Entry]scriptPatterns{}}
	escapedHasControls := false
	for _, source := range f.Entries {
		e := newEntry(source, &frame{File: f}, commenter{})
		p := plan.add(e, native.Members)
		if e.Encode {
			needsLoop := e.Bytes || p.unlikeNative == "" || e.has(keepsEscapes) || e.has(repairsUTF8)
			plan.OnlyNative = plan.OnlyNative && !needsLoop && len(escapedPattern(e)) <= longestPattern
			escapedHasControls = escapedHasControls || hasControls(e.Members)
		}
	}
	plan.HasControls = plan.HasControls || plan.OnlyNative && escapedHasControls
	return plan, nil
}

// add works out the patterns of an entry.
func (plan *scriptPlan) add(e entry, native codec.Set) (p scriptPatterns) {
	if e.Encode && e.Text && encodesNative(e) {
		if pattern := unlikeNative(e, native); len(pattern) <= longestPattern {
			p.unlikeNative, plan.HasUnlikeNative = pattern, true
		}
	}
	if pattern := beyondNative(e); e.Decode && e.Text && pattern != "" {
		p.beyondNative, plan.HasBeyondNative = "^", true // which matches any input
		if len(pattern) <= longestPattern {
			p.beyondNative = pattern
			plan.HasControls = plan.HasControls || hasControls(rejectedLiterals(e.source))
		}
	}
	plan.patterns[e.source] = p
	return p
}

func hasControls(s codec.Set) bool { return byteset.Overlap(s, byteset.Between(0, ' '-1)) }

func escapedPattern(e entry) string { return "[^" + byteset.ClassInside(e.Members) + "]" }

// Properties returns the properties of the object that an encoding's functions share.
func (plan *scriptPlan) Properties(e entry) (properties []string) {
	switch {
	case e.Encode && plan.OnlyNative:
		properties = append(properties, "escaped: /"+escapedPattern(e)+"/,")
	case e.Encode:
		properties = append(properties, "isBare: /* @__PURE__ */ unroll("+e.Camel()+"Bitmap),")
	}
	for _, m := range e.ModesOn() {
		if !m.IsBytes {
			properties = append(properties, m.String()+": true,")
			continue
		}
		rows := byteRows(m.Bytes)
		if byteset.IsASCII(m.Bytes) {
			rows = rows[:len(rows)/2]
		}
		properties = append(properties, m.String()+": [\n"+indent(strings.Join(rows, "\n"))+"\n],")
	}
	p := plan.patterns[e.source]
	if p.unlikeNative != "" {
		properties = append(properties, "unlikeNative: /"+p.unlikeNative+"/g,")
	}
	if p.beyondNative != "" {
		properties = append(properties, "beyondNative: /"+p.beyondNative+"/i,")
	}
	return properties
}

// encodesNative reports whether encodeURIComponent's result can be corrected into e's. It cannot if e
// escapes a hex digit, because the correction would also match the digits of escapes.
func encodesNative(e entry) bool {
	return e.IsASCII() && !e.has(lowerHex) && e.Members.ContainsAll("0123456789ABCDEF")
}

// unlikeNative returns a pattern for the parts of encodeURIComponent's result that differ from e's.
// native is what that function leaves bare.
func unlikeNative(e entry, native codec.Set) string {
	patterns := alternatives(native.Minus(e.Members), e.Members.Minus(native))
	if e.has(keepsEscapes) {
		patterns = append(patterns, "%25(?=[0-9A-Fa-f]{2})")
	}
	if patterns == nil {
		return "^(?!)" // which never matches
	}
	return strings.Join(patterns, "|")
}

// beyondNative returns a pattern that matches at least the input which decodeURIComponent accepts and e
// refuses or decodes differently. It returns "" if there is no such input.
func beyondNative(e entry) string {
	o, literals := e.source.Options, rejectedLiterals(e.source)
	patterns := alternatives(literals.Intersect(byteset.ASCII), o.Preserve.Union(o.Reject))
	if !byteset.IsASCII(literals) {
		patterns = append(patterns, `[\u0080-\uffff]`)
	}
	return strings.Join(patterns, "|")
}

// alternatives returns patterns for the literal bytes, and for the escapes of the escaped bytes.
func alternatives(literal, escaped codec.Set) (patterns []string) {
	if literal.Len() > 0 {
		patterns = append(patterns, "["+byteset.ClassInside(literal)+"]")
	}
	var lows [16]string
	for b := range escaped.All() {
		lows[b>>4] += fmt.Sprintf("%X", b&15)
	}
	for high, low := range lows {
		switch {
		case len(low) == 1:
			patterns = append(patterns, fmt.Sprintf("%%%X%s", high, low))
		case len(low) == len(lows):
			patterns = append(patterns, fmt.Sprintf("%%%X[0-9A-F]", high))
		case low != "":
			patterns = append(patterns, fmt.Sprintf("%%%X[%s]", high, low))
		}
	}
	return patterns
}
