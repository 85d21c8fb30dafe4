package cells

import "bytes"

// Matrix reports whether a whole text is a grid as MATLAB writes it, and returns it without its brackets.
// CutMatrixRow takes the rows off that.
//
// Without brackets it is one line with semicolons between groups of cells, such as "1 1 0;1 0 0", while
// "1;1;0" is one row and no matrix. In brackets, a line end closes a row too, and "[1;1;0]" is a column.
// JSON is never a matrix.
//
// A group has separators in it. Where cells may also stand side by side, as in "110;100",
// isRun says which fields are such runs. It may be nil.
func Matrix(text []byte, isRun func(field []byte) bool) (inside []byte, ok bool) {
	text = Trim(text, IsBlank)
	if len(text) > 0 && text[0] == '[' {
		return bracketed(text)
	}
	text = bytes.TrimRightFunc(text, IsGap)
	if bytes.IndexByte(text, ';') < 0 || bytes.ContainsAny(text, "\n/") {
		return nil, false
	}
	for rest := text; len(rest) > 0; {
		var group []byte
		group, rest = CutMatrixRow(rest)
		group = TrimRow(group)
		if bytes.ContainsFunc(group, IsGap) || isRun != nil && len(group) > 0 && isRun(group) {
			return text, true
		}
	}
	return nil, false
}

func bracketed(text []byte) (inside []byte, ok bool) {
	inside, closed := bytes.CutSuffix(bytes.TrimRightFunc(text[1:], IsGap), []byte("]"))
	if !closed || bytes.ContainsAny(inside, `[]{"`) {
		return nil, false
	}
	// Without a semicolon, commas make it a JSON array, whose shape nobody has stated.
	if bytes.IndexByte(inside, ';') < 0 && bytes.IndexByte(inside, ',') >= 0 {
		return nil, false
	}
	inside = Trim(inside, IsBlank)
	return inside, bytes.ContainsFunc(inside, IsGap)
}

// CutMatrixRow takes the first row off what Matrix returned, with the semicolon or line end after it, or both.
func CutMatrixRow(inside []byte) (row, rest []byte) {
	end := bytes.IndexAny(inside, ";\n")
	if end < 0 {
		return inside, nil
	}
	return inside[:end], bytes.TrimLeftFunc(inside[end+1:], IsBlank)
}
