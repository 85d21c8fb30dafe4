package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gridstamp/gridstamp/cmd/internal/render"
	"github.com/gridstamp/gridstamp/internal/atomicfile"
	"github.com/gridstamp/gridstamp/internal/suggest"
)

// An output is where --out and --format send a file.
type output struct {
	path    string // empty without --out
	format  string // after check, one of formats
	formats []string
	// written is set by the job itself for a streamed board.
	written bool
}

// addOutFlags adds --out and --format. The usage names `FILE`, and formats are extensions without their dot.
func addOutFlags(cmd *cobra.Command, usage string, formats ...string) *output {
	out := &output{formats: formats}
	cmd.Flags().StringVarP(&out.path, "out", "o", "", usage)
	addFormatFlag(cmd, &out.format, formats)
	return out
}

func addFormatFlag(cmd *cobra.Command, format *string, formats []string) {
	usage := "the format of --out, by `NAME` instead of by extension: " + strings.Join(formats, ", ")
	cmd.Flags().StringVar(format, "format", "", usage)
	_ = cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
}

// formatName turns an extension, or the value of --format, into the name of a format.
func formatName(text string) string {
	name := strings.ToLower(strings.TrimPrefix(text, "."))
	if name == "tiff" {
		return "tif"
	}
	return name
}

// check chooses the format, and refuses before any work is done what could not be written after it.
func (o *output) check() error {
	choices := strings.Join(o.formats, ", ")
	if o.path == "" {
		if o.format != "" {
			return errors.New("--format needs --out FILE, or --out - for standard output")
		}
		return nil
	}
	o.format = formatName(cmp.Or(o.format, filepath.Ext(o.path)))
	switch {
	case o.format == "":
		return fmt.Errorf("--out %s has no extension to tell its format; add --format with one of %s", o.path, choices)
	case !slices.Contains(o.formats, o.format):
		suggestion := suggest.Name(o.format, o.formats)
		return fmt.Errorf("--out can't write the format %.20q%s; it writes %s", o.format, suggestion, choices)
	case o.replacesResult() && isTerminal(os.Stdout) && slices.Contains([]string{"pbm", "png", "tif"}, o.format):
		return fmt.Errorf("%s is a binary format and would garble the terminal; name a file or redirect the output",
			o.format)
	}
	if _, err := os.Stat(filepath.Dir(o.path)); err != nil {
		return &fs.PathError{Op: "write", Path: o.path, Err: errors.Unwrap(err)}
	}
	return nil
}

// replacesResult reports whether the file goes to standard output, which then carries nothing else.
func (o *output) replacesResult() bool { return o.path == "-" || o.path == "/dev/stdout" }

// An outputList is the value of a repeatable --out, and of --format.
type outputList struct {
	paths   []string
	format  string
	formats []string
}

// addRepeatableOutFlags is addOutFlags for a command that writes several files from one run.
func addRepeatableOutFlags(cmd *cobra.Command, usage string, formats ...string) *outputList {
	list := &outputList{formats: formats}
	cmd.Flags().StringArrayVarP(&list.paths, "out", "o", nil, usage)
	addFormatFlag(cmd, &list.format, formats)
	return list
}

// check returns the outputs, each checked. Among several, --format is for those whose extension names none.
func (l *outputList) check() (outs []*output, err error) {
	if len(l.paths) == 0 {
		return nil, (&output{format: l.format}).check()
	}
	formatUsed := l.format == ""
	for _, path := range l.paths {
		out := &output{path: path, formats: l.formats}
		if len(l.paths) == 1 || !slices.Contains(l.formats, formatName(filepath.Ext(path))) {
			out.format, formatUsed = l.format, true
		}
		if err := out.check(); err != nil {
			return nil, err
		}
		if slices.ContainsFunc(outs, out.sameAs) {
			return nil, fmt.Errorf("--out %s is given twice; name another file", path)
		}
		outs = append(outs, out)
	}
	if !formatUsed {
		return nil, errors.New("every --out names its format by its extension; leave out --format")
	}
	return outs, nil
}

// sameAs reports whether two outputs name one file.
func (o *output) sameAs(other *output) bool {
	this, err := filepath.Abs(o.path)
	that, otherErr := filepath.Abs(other.path)
	return o.replacesResult() && other.replacesResult() || err == nil && otherErr == nil && this == that
}

// writeOut calls fill to write the file of --out, which replaces an older one only if fill succeeds.
// For a named file the writer is an *os.File, without a buffer.
func (a *app) writeOut(o *output, fill func(io.Writer) error) (err error) {
	if o.replacesResult() {
		a.printsFile = true
		err = fill(a.stdout)
	} else {
		err = atomicfile.Write(o.path, func(file *os.File) error { return fill(file) })
	}
	o.written = err == nil
	return err
}

// printWritten ends the output for people with the name of the file, if one was written.
func (a *app) printWritten(o *output) {
	if o.written {
		a.printf("Wrote %s.\n", render.Printable(o.path))
	}
}
