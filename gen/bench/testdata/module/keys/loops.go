package keys

import (
	"go/token"

	"bench/source"
)

// None of these is generic, so each table inlines, and each map gets Go's fast path for its key.

func sumKeywords(queries []string) (sum uint64) {
	for _, query := range queries {
		if answer, ok := keyword(query); ok {
			sum += uint64(answer)
		}
	}
	return sum
}

func sumSwitch(queries []string) (sum uint64) {
	for _, query := range queries {
		if answer, ok := bySwitch(query); ok {
			sum += uint64(answer)
		}
	}
	return sum
}

func sumSparse(queries []uint32) (sum uint64) {
	for _, query := range queries {
		if answer, ok := sparse(query); ok {
			sum += uint64(answer)
		}
	}
	return sum
}

func sumMillion(queries []uint64) (sum uint64) {
	for _, query := range queries {
		if answer, ok := million(query); ok {
			sum += uint64(answer)
		}
	}
	return sum
}

func sumPairs(queries []source.Pair) (sum uint64) {
	for _, query := range queries {
		answer, _ := pair(query.First, query.Second)
		sum += uint64(answer)
	}
	return sum
}

func words32(m map[uint32]uint32) source.Summer[uint32] {
	return func(queries []uint32) (sum uint64) {
		for _, query := range queries {
			if answer, ok := m[query]; ok {
				sum += uint64(answer)
			}
		}
		return sum
	}
}

func words64(m map[uint64]uint32) source.Summer[uint64] {
	return func(queries []uint64) (sum uint64) {
		for _, query := range queries {
			if answer, ok := m[query]; ok {
				sum += uint64(answer)
			}
		}
		return sum
	}
}

func bySwitch(word string) (token.Token, bool) {
	switch word {
	case "break":
		return token.BREAK, true
	case "case":
		return token.CASE, true
	case "chan":
		return token.CHAN, true
	case "const":
		return token.CONST, true
	case "continue":
		return token.CONTINUE, true
	case "default":
		return token.DEFAULT, true
	case "defer":
		return token.DEFER, true
	case "else":
		return token.ELSE, true
	case "fallthrough":
		return token.FALLTHROUGH, true
	case "for":
		return token.FOR, true
	case "func":
		return token.FUNC, true
	case "go":
		return token.GO, true
	case "goto":
		return token.GOTO, true
	case "if":
		return token.IF, true
	case "import":
		return token.IMPORT, true
	case "interface":
		return token.INTERFACE, true
	case "map":
		return token.MAP, true
	case "package":
		return token.PACKAGE, true
	case "range":
		return token.RANGE, true
	case "return":
		return token.RETURN, true
	case "select":
		return token.SELECT, true
	case "struct":
		return token.STRUCT, true
	case "switch":
		return token.SWITCH, true
	case "type":
		return token.TYPE, true
	case "var":
		return token.VAR, true
	}
	return 0, false
}
