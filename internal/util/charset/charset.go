// Package charset decodes text files as editors save them, and tells which bytes make words.
package charset

import (
	"bytes"
	"errors"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// ErrBinary is the error for data that is not text in any supported encoding.
var ErrBinary = errors.New("it holds NUL bytes, so it is not text in UTF-8, UTF-16 or Latin-1")

// Decode returns data as UTF-8 without a byte order mark, and keeps its line breaks unless they are all a lone CR.
// Bytes that are not UTF-8 are taken for Latin-1. The result may share memory with data.
func Decode(data []byte) ([]byte, error) {
	if order, ok := utf16Order(data); ok {
		var err error
		if data, err = unicode.UTF16(order, unicode.UseBOM).NewDecoder().Bytes(data); err != nil {
			return nil, err
		}
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if bytes.IndexByte(data, 0) >= 0 && !mostlyText(data) {
		return nil, ErrBinary
	}
	if bytes.IndexByte(data, '\n') < 0 {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	if utf8.Valid(data) {
		return data, nil
	}
	text := make([]byte, 0, len(data)+len(data)/8)
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size == 1 {
			r = rune(data[0])
		}
		text, data = utf8.AppendRune(text, r), data[size:]
	}
	return text, nil
}

// utf16Order knows UTF-16 by its byte order mark or, without one, by two leading ASCII characters.
func utf16Order(data []byte) (unicode.Endianness, bool) {
	ascii := func(low, high int) bool { return data[high] == 0 && data[low] != 0 && data[low] < utf8.RuneSelf }
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), len(data) >= 4 && ascii(0, 1) && ascii(2, 3):
		return unicode.LittleEndian, true
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), len(data) >= 4 && ascii(1, 0) && ascii(3, 2):
		return unicode.BigEndian, true
	}
	return unicode.LittleEndian, false
}

// mostlyText allows for the stray NUL that real programs hold as a separator in a string literal.
func mostlyText(data []byte) bool {
	return utf8.Valid(data) && bytes.Count(data, []byte{0})*50 < len(data)
}
