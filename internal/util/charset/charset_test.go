package charset

import (
	"errors"
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	separator := strings.Repeat("x", 80) + "'\x00'"
	for data, want := range map[string]string{
		"":                           "",
		"é\r\n":                      "é\r\n",
		"a\rb\r":                     "a\nb\n",
		"'\r'\n":                     "'\r'\n",
		"\ufeffé":                    "é",
		"\xe9 é":                     "é é",
		"\xff\xfe\xe9\x00\n\x00":     "é\n",
		"\xfe\xff\x00\xe9\x00\n":     "é\n",
		"#\x00!\x00\xe9\x00":         "#!é",
		"\x00#\x00!\xd8\x3d\xde\x00": "#!😀",
		separator:                    separator,
	} {
		if got, err := Decode([]byte(data)); err != nil || string(got) != want {
			t.Errorf("Decode(%q) = %q, %v", data, got, err)
		}
	}
	if _, err := Decode([]byte("\x7fELF\x02\x01\x00\x00\x00")); !errors.Is(err, ErrBinary) {
		t.Errorf("a program decodes with %v", err)
	}
}
