package token

// Scoping has the traits that say where a language's names can be seen.
type Scoping struct {
	ClassWords     Words  // start a class, or the like, whose body defines its members
	NamespaceWords Words  // start a body whose names need no qualifier within it
	SelfWords      Words  // qualify a member of the class around them
	ModuleWords    Words  // qualify a name of the file's outermost scope
	OuterWords     Words  // say that the names after them are those of an outer scope
	SharedSigils   string // start the names that outlive the function which binds them
	// VariableSigil starts the name of a variable, and is left out after "->".
	VariableSigil string
	// ArgumentSign stands between an argument's name and its value, in a call.
	ArgumentSign string

	Hoists  Hoisting
	Members MemberAccess

	// AssignsLocally says that to assign to a name in a function makes a variable of that function.
	AssignsLocally bool
	// Overloads says that functions in one scope may have one name.
	Overloads bool
	// LeavesBlock reports whether a definition belongs to the function or the class around
	// it, and not to the block that it stands in. It is nil if none does.
	LeavesBlock func(f *File, head Span) bool
}

// A Hoisting says where a name may be used above its definition.
type Hoisting int

// The kinds of hoisting. A function's own name can be used anywhere.
const (
	InFunctions       Hoisting = iota // a function's body sees all that is defined outside any function
	Nowhere                           // a name must be defined above its use
	OuterConstants                    // as InFunctions, and a constant outside any function is seen from anywhere
	ConstantsAnywhere                 // as InFunctions, and any constant is seen from anywhere in its block
)

// A MemberAccess says where the members of a class need no qualifier.
type MemberAccess int

// The kinds of access.
const (
	BareInMethods   MemberAccess = iota // anywhere within the class
	BareInClassBody                     // within the class, but not in its methods
	NeverBare
)

func always(*File, Span) bool { return true }
