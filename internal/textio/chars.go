package textio

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math/bits"
	"unicode/utf8"
)

const notText = "this is not text in UTF-8, or in UTF-16 with a byte order mark; save the file as UTF-8"

// IsSpace reports whether a byte is ASCII white space.
func IsSpace(c byte) bool { return c == ' ' || c-'\t' <= '\r'-'\t' }

// IsText reports whether a piece of input is UTF-8 without a zero byte.
func IsText(piece []byte) bool { return utf8.Valid(piece) && bytes.IndexByte(piece, 0) < 0 }

// Complaint says what is wrong with a piece of input: the piece, quoted and cut
// to a safe length, and then the cause. For bytes that are no text it says that.
func Complaint(piece []byte, cause string) string {
	if !IsText(piece) {
		return notText
	}
	return Quote(piece) + " " + cause
}

// Quote makes a piece of input fit to show: short, and without control characters.
func Quote(piece []byte) string {
	const most = 40
	if utf8.RuneCount(piece[:min(len(piece), 4*most+1)]) > most {
		return fmt.Sprintf("%.*q...", most, piece)
	}
	return fmt.Sprintf("%q", piece)
}

// countCharacters counts the bytes that don't continue a character, eight at a time.
func countCharacters(text []byte) int {
	count := len(text)
	for ; len(text) >= 8; text = text[8:] {
		word := binary.LittleEndian.Uint64(text)
		if word&0x8080808080808080 != 0 {
			count -= bits.OnesCount64(word &^ (word << 1) & 0x8080808080808080)
		}
	}
	for _, c := range text {
		if !utf8.RuneStart(c) {
			count--
		}
	}
	return count
}

// LastLine returns what follows the last line end. It steps back in blocks
// because bytes.LastIndexByte, unlike IndexByte, takes one byte at a time.
func LastLine(text []byte) []byte {
	const block = 256
	end := len(text)
	for end > block && bytes.IndexByte(text[end-block:end], '\n') < 0 {
		end -= block
	}
	return text[bytes.LastIndexByte(text[:end], '\n')+1:]
}
