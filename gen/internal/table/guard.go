package table

import "go/constant"

// A Guard is a constant that a table's answers depend on, with the value that it had when
// they were computed. The table's file stops compiling once it has another.
type Guard struct {
	Name  Name
	Value constant.Value
}
