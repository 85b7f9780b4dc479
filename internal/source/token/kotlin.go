package token

func kotlin() *Language {
	e := &escapes{letters: "bnrt", itself: `\'"$`, u: exactly(4)}
	embeds := marks{"${", "}"}
	return &Language{
		Names: "Kotlin", Extensions: ".kt .kts",
		lexicon: lexicon{
			lineComments: []string{"//", "#!"}, blockComment: cComment, nestedBlocks: true, operators: "?. ?: ..<",
			ownStarts: `$"`, takeOwn: takeKotlin,
			quotes: []Quote{
				{open: `"`, escapes: e, embeds: embeds, isComputed: startsVariable},
				{open: `'`, escapes: e, Char: &Uint16},
				{open: `"""`, close: `"""`, multiline: true, embeds: embeds, isComputed: startsVariable},
				{open: `$$"`, escapes: e, embeds: marks{"$${", "}"}, isOpaque: true},
				{open: "`", isOpaque: true}, // a name, which may hold a quote
			},
		},
		Expressions: Expressions{
			Binary: []Words{
				"||", "&&", "== != === !==", "< > <= >=", "in is",
				"?:", "and or xor shl shr ushr until to step", ".. ..<", "+ -", "* / %",
			},
			Aliases: Aliases{
				"and": "&", "or": "|", "xor": "^", "shl": "<<", "shr": ">>", "..": "..=", "until": "..", "..<": "..",
			},
			MemberSigns: ". ?. ::", CastWords: "as", Spread: "*", Join: "+", SetOperators: "+ -",
			AddsRanges:       true,
			HasTypeArguments: true,
		},
		Statements: Statements{
			Keywords: "return if else while do when throw", LineEnd: EndsBeforeBracket, SwitchWords: "when",
			ReadingWords: "in", LoopWords: "for",
			RangeLabelWord: "in",
		},
		Bindings: Bindings{
			Binders: "for val var const catch", FunctionWords: "fun", BodySigns: "=", Getter: "get",
			Name: nameBeforeColon, Declares: withWord("val var"), IsConstant: withWord("val"), Binds: isLambdaParameter,
			IsFunctionName: (*File).NamesFunction, // for an extension: fun Char.name
		},
		Scoping: Scoping{
			ClassWords: "class object interface", SelfWords: "this", ArgumentSign: "=",
			Hoists: ConstantsAnywhere, Overloads: true,
		},
		Numbers: Numbers{
			Types: Types{
				"Byte": Int8, "Char": Uint16, "Short": Int16, "Int": Int32,
				"Long": Int64, "Boolean": Bool, "BooleanArray": Bool,
			},
			Modifiers: "const val var public private protected internal Array List",
			IntBits:   32, Variable: Int32, BytesMayBeSigned: true, LiteralTypes: intOrLong,
		},
		Library: Library{
			Functions: under([]string{".", "Character."}, javaTests, Functions{
				".contains": contains, ".indexOf": indexOf, ".code": Code{},
				".toCharArray": writableCollection, ".toSet": frozenCollection,
				"setOf": List{}, "listOf": List{}, "arrayOf": List{}, "charArrayOf": List{}, "hashSetOf": List{},
				"Regex": patternAndFlags, "Pattern.compile": patternAndFlags,
				".toRegex": patternAndFlags, ".toPattern": patternAndFlags,
			}),
			Arrays: Arrays{
				"arrayOf":        {TakesEntries: true, IsWritable: true},
				"booleanArrayOf": {TakesEntries: true, IsWritable: true, Type: Bool},
				"byteArrayOf":    {TakesEntries: true, IsWritable: true, Type: Int8},
				"intArrayOf":     {TakesEntries: true, IsWritable: true, Type: Int32},
				"longArrayOf":    {TakesEntries: true, IsWritable: true, Type: Int64},
			},
			Properties: ".code",
			Readers:    ".length .size .count .contains .indexOf .sorted", Iterators: ".forEach",
			WholeMatchers: "matches matchEntire asMatchPredicate", WholeAnnotations: "Pattern",
			MatchSteps:   "Regex toRegex compile toPattern matcher",
			MatchReaders: "pattern group",
		},
		Regexps: javaRegexps,
	}
}

// takeKotlin reads the raw strings that no quote describes: $$"""…""", in which a single '$' is text, and
// a string whose last character is a quote.
func takeKotlin(l *lexer) bool {
	if l.sees(`$$"""`) {
		l.takeQuoteRun(len("$$"), len(`"""`))
		return true
	}
	if !l.sees(`"""`) || !l.takeQuoted() {
		return false
	}
	for l.sees(`"`) {
		l.at++
		l.tokens[l.last()].end++
	}
	return true
}
