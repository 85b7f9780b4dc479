package token

func javascript() *Language {
	e := &escapes{
		letters: "bfnrtv", octal: true, x: exactly(2), u: exactly(4),
		braces: true, joinsLines: true, otherwise: dropsBackslash,
	}
	embeds := marks{"${", "}"}
	arrays := Arrays{"Object.freeze": {}}
	for name, t := range map[string]IntType{
		"Uint8Array": Uint8, "Uint16Array": Uint16, "Uint32Array": Uint32, "BigUint64Array": Uint64,
		"Int8Array": Int8, "Int16Array": Int16, "Int32Array": Int32,
	} {
		arrays[name] = Array{IsWritable: true, Type: t}
		arrays[name+".from"] = arrays[name]
	}
	return &Language{
		Names: "JavaScript TypeScript", Extensions: ".js .mjs .cjs .jsx .ts .mts .cts .tsx",
		lexicon: lexicon{
			lineComments: []string{"//", "#!"}, blockComment: cComment, wordBytes: "$#",
			operators: "?.", ownStarts: "/<", takeOwn: takeJavaScript,
			regexpQuote: Quote{escapes: noEscapes},
			quotes: []Quote{
				{open: `"`, escapes: e}, {open: `'`, escapes: e},
				{open: "`", escapes: e, multiline: true, embeds: embeds},
				{open: "String.raw`", escapes: noEscapes, multiline: true, embeds: embeds},
			},
		},
		Expressions: Expressions{
			Binary:      cOperators("??", "=== !==", "instanceof in"),
			Aliases:     Aliases{"===": "==", "!==": "!=", "in": "is a key of"},
			MemberSigns: ". ?.", CastWords: "as satisfies", Spread: "...", Join: "+",
			HasTernary: true, KeysAreNames: true, CharsAreStrings: true,
			HasTypeArguments: true, KeysMakeMaps: true,
		},
		Statements: Statements{
			Keywords:    "return if else while do switch case default throw yield await typeof of with",
			LineEnd:     EndsIfComplete,
			SwitchWords: "switch", LabelWord: "case", FallsThrough: true,
			ReadingWords: "in of", LoopWords: "for",
		},
		Bindings: Bindings{
			Binders: "for let var const void delete catch import export", FunctionWords: "function", BodySigns: "=>",
			HasArrows: true, HasEnums: true,
			Name: nameBeforeColon, Declares: javascriptDeclares, IsConstant: withWord("const readonly"),
			IsFunctionName: isJavaScriptMethod, Binds: javascriptBinds, IsExport: isJavaScriptExport,
			BindsArguments: func(f *File, open int) bool { return f.Is(f.Skip(open), "{", "=>") },
			ImportSource:   "from",
		},
		Scoping: Scoping{
			ClassWords: "class", NamespaceWords: "namespace enum", SelfWords: "this",
			ModuleWords: "exports globalThis window", Members: NeverBare,
			LeavesBlock: func(f *File, head Span) bool { return f.Has(head, "var", "function") },
		},
		Numbers: Numbers{
			LeadingZero: MayMakeOctal, ZeroIsFalse: true, AreDoubles: true, ExactSuffix: "n", ErasesTypes: true,
		},
		Library: Library{
			Functions: Functions{
				".includes": contains, ".has": contains, ".indexOf": indexOf,
				".charCodeAt": Code{}, ".codePointAt": Code{},
				"Set":        Wrapper{IsCollection: true, IsWritable: true, ResistsFreezing: true},
				"Array.from": writableCollection, "Object.freeze": Wrapper{Freezes: true},
				".split": Wrapper{IsCollection: true, IsWritable: true, Options: `"" ''`, NeedsOption: true},
				"RegExp": patternAndFlags,
			},
			Arrays:    arrays,
			Readers:   "Set .length .size .has .includes .indexOf .join .toSorted",
			Iterators: ".forEach", CharAt: "charAt charCodeAt codePointAt",
		},
		Regexps: Dialect{
			Numbers: `\uHHHH \u{H} \0 \0oo \ooo`, MoreLineEnds: "\r",
			MayBeEmpty: true, LooseHyphens: true, HasCategories: true,
			NeedsBraces: true, NeedsFlagU: true, HasVTab: true, Shorthands: OnlyASCII,
			Spaces: asciiSpaces + "\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff",
			Flags:  Flags{Folds: "i", UnicodeMode: "u", Multiline: "m", Harmless: "d g s y"},
		},
	}
}

// javascriptDeclares also recognises the b of "var a = 1, b = 2".
func javascriptDeclares(f *File, head Span, name int) bool {
	const mostTokens = 512
	if f.Has(Span{head.From, name}, "const", "let", "var", "static", "readonly") {
		return true
	}
	if name != head.From || !f.Is(name-1, ",") {
		return false
	}
	i := name - 1
	for n := 0; n < mostTokens && i > f.Parent(name) && !f.Is(i, ";", "var", "let", "const"); n++ {
		if f.Kind(i) == Closing {
			i = f.Partner(i)
		}
		i--
	}
	return f.Is(i, "var", "let", "const")
}

func isJavaScriptMethod(f *File, name int) bool {
	return f.Is(f.Skip(name+1), "{", ":") && (f.StartsLine(name) || f.Is(name-1, "static", "private", "public"))
}

// javascriptBinds recognises the x of x => … and of for (x of …).
func javascriptBinds(f *File, _ Span, before, after int) bool {
	return f.Is(after, "=>") || f.Is(before-1, "for") && f.Is(after, "of", "in")
}

// isJavaScriptExport recognises each x in "export { x }", "export default x", "exports.x = x",
// "module.exports = x" and "module.exports = { x, y: x }".
func isJavaScriptExport(f *File, name int) bool {
	// isProperty matches the x of "exports.x = …".
	isProperty := func(i int) bool { return f.Follows(i, "exports", ".") && f.Is(i+1, "=") }
	if isProperty(name) {
		return true
	}
	exported := Only(name)
	standsAlone := f.Is(name-1, "{", ",", ":") && f.Is(name+1, "}", ",", "as")
	if open := f.Parent(name); f.Is(open, "{") && standsAlone {
		exported = Span{open, f.Skip(open)}
	}
	before := exported.From - 1
	followsKeyword := f.Is(before, "export") || f.Follows(exported.From, "export", "default")
	isAssigned := f.Is(before, "=") && (f.Is(before-1, "exports") || isProperty(before-1))
	goesOn := f.Is(exported.To, ".", "[", "(")
	return (followsKeyword || isAssigned) && !goesOn
}

// takeJavaScript reads a regular expression or an element of JSX.
func takeJavaScript(l *lexer) bool {
	switch {
	case l.sees("//") || l.sees("/*") || !wantsJavaScriptOperand(l):
		return false
	case l.sees("/"):
		return takeJavaScriptRegexp(l)
	case startsElement(l):
		takeElement(l)
		return true
	}
	return false
}

// wantsJavaScriptOperand tells a regular expression from a division, and an element from a comparison.
func wantsJavaScriptOperand(l *lexer) bool {
	last := l.last()
	switch l.Kind(last) {
	case End, Opening:
		return true
	case Operator:
		isNonNull := l.Is(last, "!") && l.IsGlued(last) && l.EndsOperand(last-1) // TypeScript's x!
		return !l.Is(last, "++", "--") && !isNonNull
	case Word:
		return !l.EndsOperand(last) && !l.Is(last-1, ".", "?.")
	case Closing: // a statement starts after a block, and after the head of one
		return l.Is(last, "}") && l.startsLine || l.Is(last, ")") && l.Is(l.Partner(last)-1, "if", "while", "for")
	}
	return false
}

func takeJavaScriptRegexp(l *lexer) bool {
	if l.at < l.noSlashTo {
		return false
	}
	rest, inClass := l.rest(), false
	n := 1
	for ; n < len(rest) && rest[n] != '\n'; n++ {
		switch c := rest[n]; {
		case c == '\\':
			n++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			l.emit(Regexp, n+1)
			l.takeFlags()
			return true
		}
	}
	l.noSlashTo = l.at + n
	return false
}
