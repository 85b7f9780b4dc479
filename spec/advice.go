package spec

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/percent/percent/codec"
	"github.com/percent/percent/internal/byteset"
	"github.com/percent/percent/internal/naming"
	"github.com/percent/percent/spec/abnf"
)

// howToAdd says how to put characters in chars or except. TOML allows a key only once.
func (r *resolver) howToAdd(d *draft, key string, chars codec.Set) string {
	if r.has(d, key) {
		return fmt.Sprintf("add %q to %s", byteset.Listed(chars), key)
	}
	return fmt.Sprintf("write %s = %q", key, byteset.Listed(chars))
}

// howToList says how to put items, which are in quotes, in include or exclude.
func (r *resolver) howToList(d *draft, key, items string) string {
	if r.has(d, key) {
		return fmt.Sprintf("add %s to %s", items, key)
	}
	return fmt.Sprintf("write %s = [%s]", key, items)
}

func (r *resolver) has(d *draft, key string) bool {
	return r.isDefined(string(d.Kind)+"s", d.Name, key)
}

// literalKeys maps a key that takes names to the key that takes characters in its place.
var literalKeys = map[string]string{"include": "chars", "exclude": "except"}

// foreignClasses has what a spec writes for the classes of POSIX and of regular expressions, by folded name.
var foreignClasses = map[string][]string{
	"alnum": {"ALPHA", "DIGIT"}, "alphanum": {"ALPHA", "DIGIT"}, "alphanumeric": {"ALPHA", "DIGIT"},
	"letters": {"ALPHA"}, "upper": {"%x41-5A"}, "lower": {"%x61-7A"}, "xdigit": {"HEXDIG"},
	"space": {"SP"}, "blank": {"WSP"}, "cntrl": {"CTL"}, "graph": {"VCHAR"}, "print": {"VCHAR", "SP"},
	"ascii": {"%x00-7F"}, "nul": {"%x00"}, "punct": Ranges(byteset.Punctuation),
}

var (
	// foreignHex matches a byte or a range in another language's notation, such as 0x80-0xFF or %2F.
	foreignHex = regexp.MustCompile(`(?i)^(?:0x|\\x|%x|%)([0-9A-F]{2})(?:(?:-|\.\.)(?:0x|\\x|%x|%)?([0-9A-F]{2}))?$`)
	// foreignRange matches a range of a regular expression, such as a-z.
	foreignRange = regexp.MustCompile(`^` + RangeLike.String() + `$`)
)

// howToWrite says what to write for an item in the list of a key, if the item is in a notation that a spec
// does not have. Otherwise it returns "".
func (r *resolver) howToWrite(d *draft, key, item string) string {
	if r.byName[item] != nil || r.lookUp(d, item) != nil {
		return "" // an entry may have the name of a foreign class
	}
	var items []string
	_, errRange := abnf.ParseRange(item)
	switch hex := foreignHex.FindStringSubmatch(item); {
	case strings.HasPrefix(strings.ToLower(item), "%x") && !errors.Is(errRange, strconv.ErrSyntax):
		return "" // it is a spec's own notation
	case hex != nil && hex[2] != "":
		items = []string{"%x" + strings.ToUpper(hex[1]+"-"+hex[2])}
	case hex != nil:
		items = []string{"%x" + strings.ToUpper(hex[1])}
	case foreignRange.MatchString(item):
		items = Ranges(byteset.Between(item[0], item[2]))
	case byteset.Punctuation.ContainsAll(item) && item != "" && literalKeys[key] != "":
		return r.howToAdd(d, literalKeys[key], codec.SetOf(item))
	case len(item) == 1 && !byteset.IsLetter(item[0]), byteset.Punctuation.ContainsAll(item):
		items = Ranges(codec.SetOf(item))
	default:
		items = foreignClasses[naming.Fold(strings.Trim(item, "[:]"))]
	}
	if items == nil {
		return ""
	}
	return "write " + strings.Trim(list(items), "[]")
}

// refusePercent explains a bare '%' in an encoding that does not keep it. Escaping it comes first, because
// only then does all data come back.
func (r *resolver) refusePercent(d *draft) {
	fix := r.howToAdd(d, "except", percentSign)
	if d.chars.Contains('%') {
		fix = "take it out of chars"
	}
	const format = `%s: a bare "%%" would be read as an escape: %s; or, for input that is escaped already, ` +
		`write percent = "keep"`
	r.failf(d.Pos, format, d.Name, fix)
}

var percentSign = codec.SetOf("%")

// conflicts returns the ways in which members and modes would lose data.
func conflicts(members codec.Set, o codec.Options) (causes []string) {
	_, err := codec.New(members, o)
	for _, cause := range Flatten(err) {
		causes = append(causes, cause.Error())
	}
	return causes
}

// blameLike returns the end of the message for a conflict, if a mode that d has only from like causes it.
func (d *draft) blameLike(members codec.Set, conflict string) string {
	if d.model == nil {
		return ""
	}
	// A list of bytes loses only those that conflict. Any other mode goes back to its default.
	o := d.Options
	milder := codec.Options{
		Preserve: o.Preserve.Intersect(members.Union(percentSign)).Minus(o.Reject),
		Reject:   o.Reject.Minus(o.Preserve),
	}
	for _, k := range entryKeys {
		if k.inherit == nil || slices.Contains(d.stated, k.Name) {
			continue
		}
		fixed := *d.Entry
		k.inherit(&fixed.Options, &milder)
		if !slices.Contains(conflicts(members, fixed.Options), conflict) {
			mode := k.write(&fixed)
			mode.Key = k.Key
			return fmt.Sprintf("; its %s comes from like = %q: to change that, write %v", k.Name, d.like.Text, mode)
		}
	}
	return ""
}
