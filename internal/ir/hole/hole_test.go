package hole

import (
	"strconv"
	"testing"
	"unicode/utf8"
)

func TestHolesAreSingleCharactersThatKeepTheirNumber(t *testing.T) {
	for want, text := range map[int]string{0: New(0), Max - 1: New(Max - 1), Max: Any, Max + 1: Words} {
		r, size := utf8.DecodeRuneInString(text)
		if got, ok := Number(r); !ok || got != want || size != Size || len(text) != Size || Known(text) {
			t.Errorf("hole %d is %+q, with number %d, %t", want, text, got, ok)
		}
	}
	for _, r := range "aô😀\ue000\U000FFFFF" {
		if _, ok := Number(r); ok || !Known(string(r)) {
			t.Errorf("%+q is taken for a hole", r)
		}
	}
}

func TestKnownParts(t *testing.T) {
	for _, test := range []struct {
		text              string
		index             int
		head, tail, shown string
	}{
		{"", -1, "", "", ""},
		{"naïve", -1, "naïve", "naïve", "naïve"},
		{Any, 0, "", "", "…"},
		{"é=" + Any, 3, "é=", "", "é=…"},
		{"a" + New(1) + "b" + Words + "/c", 1, "a", "/c", "a…b…/c"},
	} {
		index, head, tail, shown := Index(test.text), Head(test.text), Tail(test.text), Show(test.text)
		if index != test.index || head != test.head || tail != test.tail || shown != test.shown {
			t.Errorf("%+q: index %d, head %q, tail %q, shown as %q", test.text, index, head, tail, shown)
		}
	}
}

func TestFillTellsHolesApart(t *testing.T) {
	got := Fill(New(7)+"é"+New(3)+New(7), func(r rune) string {
		number, _ := Number(r)
		return strconv.Itoa(number)
	})
	if want := "7é37"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
