//go:build answertable

package keywords

// Spellings is frozen as keyword.
var Spellings = map[string]Token{
	"select": Select, "from": From, "where": Where, "order": Order, "by": By, "limit": Limit,
}
