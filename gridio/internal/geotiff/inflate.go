package geotiff

// This file reads Deflate (RFC 1951) in zlib's wrapping (RFC 1950). Reading a GeoTIFF is mostly this, and the
// libraries for Go are half as fast, since they decode one symbol at a time through an io.ByteReader.

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math/bits"
)

const (
	maxDistance, maxMatch = 32 << 10, 258
	// The buffers have the sizes of powers of two, so that a masked index needs no test. Their slack lets words be
	// read and written past the end.
	inputBytes, outputBytes, slack = 128 << 10, 256 << 10, 3 * maxMatch
	// headerBytes is more than the header of a block takes.
	headerBytes = 1 << 10
)

var (
	errDeflate  = errors.New("its Deflate stream is broken")
	errChecksum = errors.New("its checksum is wrong")
)

// An inflater decodes a block of a TIFF piece by piece, and lends out the result.
type inflater struct {
	block *bufio.Reader
	input [inputBytes + slack]byte
	// bit is the next to read of input, whose bytes end at inputEnd. isLast says that the block has no more.
	bit, inputEnd int
	isLast        bool

	// output holds the last maxDistance bytes that were delivered, and then the new ones.
	output               [outputBytes + slack]byte
	delivered, outputEnd int
	checksum             adler
	err                  error

	// next decodes some more, as the state of the stream requires. isFinal says that its last Deflate block has begun.
	next    func(*inflater) error
	isFinal bool
	stored  int // the bytes that are left of an uncompressed block

	tokens, distances prefixCode
	stepTable
	reaches [1 << reachBits]reach
}

func openDeflate(last io.Reader, block *bufio.Reader) (io.Reader, error) {
	r, reused := last.(*inflater)
	if !reused {
		r = new(inflater)
	}
	r.block, r.bit, r.inputEnd, r.isLast = block, 0, 0, false
	r.delivered, r.outputEnd, r.err = 0, 0, nil
	r.next, r.isFinal = (*inflater).readStreamHeader, false
	r.checksum = adler{sum: 1}
	return r, nil
}

func (r *inflater) Read(dst []byte) (int, error) {
	for r.delivered == r.outputEnd {
		if r.err != nil {
			return 0, r.err
		}
		r.err = r.advance()
	}
	n := copy(dst, r.output[r.delivered:r.outputEnd])
	r.delivered += n
	return n, nil
}

// advance makes room in both buffers, and takes the stream's next step.
func (r *inflater) advance() error {
	if r.outputEnd > outputBytes-maxDistance {
		r.outputEnd = copy(r.output[:], r.output[r.outputEnd-maxDistance:r.outputEnd])
		r.delivered = r.outputEnd
	}
	if !r.isLast && r.inputEnd-r.bit/8 < headerBytes {
		kept := copy(r.input[:], r.input[r.bit/8:r.inputEnd])
		read, err := io.ReadFull(r.block, r.input[kept:inputBytes])
		r.bit, r.inputEnd, r.isLast = r.bit%8, kept+read, err != nil
		if err != nil && err != io.EOF && err != io.ErrUnexpectedEOF {
			return err
		}
	}
	err := r.next(r)
	if r.bit > 8*r.inputEnd { // so the last of what was decoded came from stale bytes
		r.outputEnd = r.delivered
		return io.ErrUnexpectedEOF
	}
	r.checksum.add(r.output[r.delivered:r.outputEnd])
	return err
}

// peek returns the next 57 bits or more.
func (r *inflater) peek() uint64 {
	return binary.LittleEndian.Uint64(r.input[min(r.bit/8, r.inputEnd):]) >> (r.bit % 8)
}

func (r *inflater) take(count uint) int {
	value := int(r.peek() & (1<<count - 1))
	r.bit += int(count)
	return value
}

// takeSymbol returns -1 where no code fits.
func (r *inflater) takeSymbol(code *prefixCode) int {
	symbol, length := code.decode(r.peek())
	r.bit += int(length)
	if length == 0 {
		return -1
	}
	return symbol
}

func (r *inflater) skipToByte() { r.bit = (r.bit + 7) &^ 7 }

func (r *inflater) readStreamHeader() error {
	const deflate, hasDictionary = 8, 1 << 5
	method, flags := r.take(8), r.take(8)
	if method&15 != deflate || (method<<8|flags)%31 != 0 || flags&hasDictionary != 0 {
		return errDeflate
	}
	r.next = (*inflater).readBlockHeader
	return nil
}

func (r *inflater) readBlockHeader() error {
	if r.isFinal {
		r.skipToByte()
		if uint32(r.take(8)<<24|r.take(8)<<16|r.take(8)<<8|r.take(8)) != r.checksum.value() {
			return errChecksum
		}
		return io.EOF
	}
	const uncompressed, fixedCodes, ownCodes = 0, 1, 2
	r.isFinal = r.take(1) == 1
	var lengths [mostSymbols + 32]uint8
	switch r.take(2) {
	case uncompressed:
		r.skipToByte()
		r.stored, r.next = r.take(16), (*inflater).copyStored
		if r.stored^r.take(16) == 0xffff {
			return nil
		}
	case fixedCodes:
		from := 0
		for _, run := range [...]struct{ end, length int }{{144, 8}, {256, 9}, {280, 7}, {288, 8}, {320, 5}} {
			for ; from < run.end; from++ {
				lengths[from] = uint8(run.length)
			}
		}
		return r.useCodes(lengths[:mostSymbols], lengths[mostSymbols:])
	case ownCodes:
		tokens, distances := r.take(5)+endOfBlock+1, r.take(5)+1
		if r.readLengths(lengths[:tokens+distances]) {
			return r.useCodes(lengths[:tokens], lengths[tokens:][:distances])
		}
	}
	return errDeflate
}

// readLengths reads the lengths of a block's codes, which have a code of their own, and reports whether they are sound.
func (r *inflater) readLengths(lengths []uint8) bool {
	order := [...]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}
	var ownLengths [len(order)]uint8
	for _, symbol := range order[:r.take(4)+4] {
		ownLengths[symbol] = uint8(r.take(3))
	}
	var code prefixCode
	if !code.set(ownLengths[:]) {
		return false
	}
	const repeatLast, fewZeros, manyZeros = 16, 17, 18
	for at := 0; at < len(lengths); {
		symbol := r.takeSymbol(&code)
		length, count := uint8(symbol), 1
		switch {
		case symbol < 0 || symbol == repeatLast && at == 0:
			return false
		case symbol == repeatLast:
			length, count = lengths[at-1], 3+r.take(2)
		case symbol == fewZeros:
			length, count = 0, 3+r.take(3)
		case symbol == manyZeros:
			length, count = 0, 11+r.take(7)
		}
		if at+count > len(lengths) {
			return false
		}
		for end := at + count; at < end; at++ {
			lengths[at] = length
		}
	}
	return true
}

func (r *inflater) useCodes(tokens, distances []uint8) error {
	if !r.tokens.set(tokens) || !r.distances.set(distances) {
		return errDeflate
	}
	// A table of more steps than there are bytes left would take longer to fill than it saves.
	r.fill(&r.tokens, min(max(8, bits.Len(uint(max(0, r.inputEnd-r.bit/8)))), stepBits))
	r.distances.fillReaches(&r.reaches)
	r.next = (*inflater).decodeTokens
	return nil
}

func (r *inflater) copyStored() error {
	left := r.input[r.bit/8 : r.inputEnd]
	n := copy(r.output[r.outputEnd:outputBytes], left[:min(r.stored, len(left))])
	r.bit, r.outputEnd, r.stored = r.bit+8*n, r.outputEnd+n, r.stored-n
	if r.stored == 0 {
		r.next = (*inflater).readBlockHeader
	} else if n == 0 {
		return io.ErrUnexpectedEOF
	}
	return nil
}

// decodeTokens goes on to the end of a Deflate block, or of either buffer.
func (r *inflater) decodeTokens() error {
	const tokenBytes = 24 // more than a step and a token together read ahead
	lastByte := r.inputEnd - tokenBytes
	for r.outputEnd < outputBytes && r.bit <= 8*r.inputEnd && (r.isLast || r.bit/8 < lastByte) {
		length := r.takeSteps(lastByte + 8)
		if length == 0 {
			switch symbol := r.takeSymbol(&r.tokens); {
			case symbol < 0 || symbol >= tokenSymbols:
				return errDeflate
			case symbol < endOfBlock:
				r.output[r.outputEnd] = byte(symbol)
				r.outputEnd++
				continue
			case symbol == endOfBlock:
				r.next = (*inflater).readBlockHeader
				return nil
			default:
				least, extraBits := lengthOf(symbol)
				length = least + r.take(extraBits)
			}
		}
		symbol := r.takeSymbol(&r.distances)
		least, extraBits := distanceOf(symbol)
		if symbol < 0 || symbol >= distanceSymbols {
			return errDeflate
		}
		from := r.outputEnd - least - r.take(extraBits)
		if from < 0 {
			return errDeflate
		}
		for end := r.outputEnd + length; r.outputEnd < end; {
			r.outputEnd += copy(r.output[r.outputEnd:end], r.output[from:r.outputEnd])
		}
	}
	return nil
}

// Multiplied by repeats[n], n bytes fill a word. strides[n] is how many of its bytes are whole repeats.
var (
	repeats = [8]uint64{
		1: 0x0101010101010101, 0x0001000100010001, 1 | 1<<24 | 1<<48, 1 | 1<<32, 1 | 1<<40, 1 | 1<<48, 1 | 1<<56,
	}
	strides = [8]uint8{1: 8, 8, 6, 8, 5, 6, 7}
)

// takeSteps is the quick way through common tokens, while the input lasts to a byte. It stops before any other token
// and returns 0, or before a distance that it can't follow and returns the match's length.
func (r *inflater) takeSteps(lastByte int) (length int) {
	// pending holds count bits, which come before the input's byte at. Above them it may hold more of the input.
	at, out, mask := uint(r.bit/8+7), uint(r.outputEnd), r.mask%(1<<stepBits)
	pending, count := r.peek(), uint(56-r.bit%8)
	for int(at) < lastByte && out < outputBytes {
		// A filling loads all 64 bits. Two steps and a distance use 24 and 21 at most, which leaves the next look's 12.
		s := r.steps[pending&mask]
		word := at % inputBytes
		pending |= binary.LittleEndian.Uint64(r.input[word:word+8:word+8]) << (count & 63)
		at, count = at+(63-count)>>3, count|56
		pending, count = pending>>(s&63), count-uint(s&63)
		binary.LittleEndian.PutUint16(r.output[out:out+2:out+2], uint16(s>>8))
		out += uint(s >> 6 & 3)
		if s < stepMatch {
			s = r.steps[pending&mask]
			pending, count = pending>>(s&63), count-uint(s&63)
			binary.LittleEndian.PutUint16(r.output[out:out+2:out+2], uint16(s>>8))
			out += uint(s >> 6 & 3)
			if s < stepMatch {
				continue
			}
		}
		if s >= slowStep {
			break
		}
		far := r.reaches[pending%(1<<reachBits)]
		size, distance := uint(s>>24), uint(far>>16)+uint(pending&(1<<(far&63)-1)>>(far>>8&63))
		if far == 0 || distance > out {
			length = int(size)
			break
		}
		pending, count = pending>>(far&63), count-uint(far&63)
		from := out - distance
		first := binary.LittleEndian.Uint64(r.output[from : from+8])
		if distance < min(size, 8) { // a run of the bytes before it
			first = first & (1<<(8*distance) - 1) * repeats[distance]
			for done, stride := uint(0), uint(strides[distance]); done < size; done += stride {
				binary.LittleEndian.PutUint64(r.output[out+done:], first)
			}
		} else {
			binary.LittleEndian.PutUint64(r.output[out:out+8], first)
			for done := uint(8); done < size; done += 8 {
				*(*[8]byte)(r.output[out+done:]) = [8]byte(r.output[from+done:])
			}
		}
		out += size
	}
	r.bit, r.outputEnd = int(8*at-count), int(out)
	return length
}
