package bundle

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os/exec"
	"path/filepath"
	"strings"
)

// hotPackages hold the inner loops, and what those call. The others are compiled without inlining, which makes
// the download smaller.
const hotPackages = `runtime internal/... math math/bits encoding/binary slices cmp sync/... bytes unicode/utf8
	github.com/klauspost/... ./grid ./gridio/internal/geotiff ./place/internal/... ./toggle/internal/...
	./internal/bitrows ./internal/boardpack ./internal/deadline ./internal/intmath ./internal/numbers ./internal/rank
	./internal/textio/...`

const coldWithinHot = "./toggle/internal/isomorph ./toggle/internal/minimum ./place/internal/clash"

// Engine returns the WebAssembly and the scripts that run it, in the folder js.
func Engine() (Files, error) {
	built, err := Go([]string{"GOOS=js", "GOARCH=wasm"}, engineBuild)
	if err != nil {
		return nil, err
	}
	root, err := exec.Command("go", "env", "GOROOT").Output()
	runtime := filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js")
	files := Files{"js/engine.wasm": joinDataSegments(built["engine.wasm"])}
	return files, errors.Join(
		err,
		files.Add("js", "cmd/internal/wasm/js/*.js"),
		files.Add("js", runtime),
		files.Add(".", "LICENSE"),
	)
}

func engineBuild(folder string) []string {
	module := filepath.Join(folder, "engine.wasm")
	words := []string{"build", "-trimpath", "-ldflags", "-s -w", "-o", module, "-gcflags", "all=-l"}
	for name := range strings.FieldsSeq(hotPackages) {
		words = append(words, "-gcflags", name+"=")
	}
	for name := range strings.FieldsSeq(coldWithinHot) {
		words = append(words, "-gcflags", name+"=-l")
	}
	return append(words, "./cmd/internal/wasm")
}

// joinDataSegments rewrites a module from Go's linker with its data in one segment. The linker cuts the data into
// 100,000 to leave out runs of zeros, but the addresses of the segments take more room, gzipped, than the zeros.
func joinDataSegments(module []byte) []byte {
	const headerBytes, dataSection = 8, 11
	joined, in := bytes.Clone(module[:headerBytes]), bytes.NewBuffer(module[headerBytes:])
	for in.Len() > 0 {
		id := in.Next(1)[0]
		section := in.Next(readNumber(in))
		if id == dataSection {
			section = asOneSegment(bytes.NewBuffer(section))
		}
		joined = append(binary.AppendUvarint(append(joined, id), uint64(len(section))), section...)
	}
	return joined
}

// asOneSegment takes a data section whose segments each start as "0, i32.const ADDRESS, end".
func asOneSegment(in *bytes.Buffer) []byte {
	const i32Const, end = 0x41, 0x0b
	var memory []byte
	for range readNumber(in) {
		in.Next(2)
		address := readNumber(in)
		in.Next(1)
		data := in.Next(readNumber(in))
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	return append(binary.AppendUvarint([]byte{1, 0, i32Const, 0, end}, uint64(len(memory))), memory...)
}

// readNumber reads a LEB128 that isn't negative.
func readNumber(in *bytes.Buffer) int {
	number, _ := binary.ReadUvarint(in) // the module comes straight from the linker
	return int(number)
}
