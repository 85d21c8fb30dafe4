package toggle_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/toggle"
)

func ExampleSolveBits() {
	// A file would do as well. This image is a lit plus on a 3x3 board.
	board, err := gridio.OpenPBM(strings.NewReader("P4 3 3\n\x40\xe0\x40"))
	if err != nil {
		log.Fatal(err)
	}
	defer board.Close()

	var presses bytes.Buffer
	result, err := toggle.SolveBits(context.Background(), toggle.Rules{}, board, &presses, toggle.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: %08b\n", result.Status, presses.Bytes())
	// Output: optimal: [00000000 01000000 00000000]
}

func ExampleAnalyzeSize() {
	facts, err := toggle.AnalyzeSize(context.Background(), toggle.Rules{}, 4096, 4096)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(facts.Nullity)
	// Output: 2072
}
