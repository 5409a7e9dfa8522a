package naming

import "testing"

func TestNames(t *testing.T) {
	for _, c := range [][2]string{
		{File("CRC32Table"), "crc32_table_gen.go"},
		{File("HTTPStatus"), "http_status_gen.go"},
		{File("isLetter"), "is_letter_gen.go"},
		{File("Reverse8"), "reverse8_gen.go"},
		{File("my_Table"), "my_table_gen.go"},
		{File("GrößeÄ"), "größe_ä_gen.go"},
		{Min("Game", "n"), "GameMinN"},
		{Max("game", "rowCount"), "gameMaxRowCount"},
		{Err("Game"), "ErrGameRange"},
		{Err("game"), "errGameRange"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
