package job

// The server and WebAssembly run a job for a reader who takes JSON, and differ only in how they carry it.

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
)

// A Sink takes what a job has to say. Its methods may be called from any goroutine.
type Sink interface {
	// Result takes one line of the command's JSON.
	Result(line []byte) error
	// File takes the last result in another format.
	File(File) error
	Notice(Notice)
	Progress(Progress)
}

// A Mention tells a front end which options a message speaks of, so that it can word them itself.
type Mention struct {
	// Option is the key of the option that is at fault, or that would cure the fault.
	Option option.Name `json:"option,omitempty"`
	// Wording is the message again, as option.Parts cuts it.
	Wording []any `json:"wording,omitempty"`
	// Line and Column say where in a text the fault lies, from 1.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
}

// MentionOf returns the options of an error or a remark.
func MentionOf(message error) Mention {
	mention := Mention{Option: option.Of(message), Wording: option.Parts(message)}
	if fault, ok := errors.AsType[*gridio.SyntaxError](message); ok {
		mention.Line, mention.Column = fault.Line, fault.Column
	}
	return mention
}

// withKeys words an error or a remark for a caller who gives options as keys of JSON.
func withKeys(message error) string { return option.Word(message, option.Setting.String) }

// A Refusal marshals to the last line of a reply to a job that failed.
type Refusal struct {
	Cause  string `json:"error"`
	Status int    `json:"code"` // as in HTTP
	Mention
}

// RefusalOf blames the request for an error: a job touches nothing else.
func RefusalOf(err error) Refusal {
	const badRequest, unprocessable = 400, 422
	if _, ok := errors.AsType[*intake.LimitError](err); ok {
		return Refusal{withKeys(err), unprocessable, MentionOf(err)}
	}
	return Refusal{withKeys(err), badRequest, MentionOf(err)}
}

// Started is the first event of a stream.
type Started struct {
	// ID lets whoever knows it stop the job.
	ID      string `json:"id"`
	Command string `json:"command,omitempty"`
}

// Start returns the first event for a job of this kind.
func (k Kind) Start(id string, job Job) Started {
	if !k.IsCommand {
		return Started{ID: id}
	}
	return Started{id, CommandLine(k.Name, job)}
}

// A Notice is a remark for people.
type Notice struct {
	Text string `json:"notice"`
	Mention
}

// A File is a result in a format other than JSON.
type File struct {
	Format string `json:"format"`
	Text   string `json:"text"`
}

// An exportingJob has results that are exporters.
type exportingJob interface {
	textFormats() []string
	// expect lets the job refuse early what it could not export.
	expect(format string)
}

type exporter interface {
	Export(w io.Writer, format string) error
	isLast() bool
}

// Stream runs a job and sends all that it says to a sink. The results follow in the formats that are
// asked for, since a search that was cut short can't be had twice.
func Stream(ctx context.Context, env Env, job Job, formats []string, sink Sink) error {
	formats, err := checkFormats(job, formats)
	if err != nil {
		return err
	}
	env.Progress = sink.Progress
	env.Notice = func(remark error) { sink.Notice(Notice{withKeys(remark), MentionOf(remark)}) }
	return Run(ctx, env, job, func(result any) error {
		line, err := MarshalLine(result)
		if err != nil {
			return err
		}
		if err := sink.Result(line); err != nil {
			return err
		}
		return export(result, formats, sink)
	})
}

// checkFormats returns the formats that apply, which for most jobs are none.
func checkFormats(job Job, formats []string) ([]string, error) {
	exporting, ok := job.(exportingJob)
	if !ok {
		return nil, nil
	}
	known := exporting.textFormats()
	for _, format := range formats {
		if !slices.Contains(known, format) {
			return nil, option.Format.Errorf("the format is %s, not %.40q", strings.Join(known, " or "), format)
		}
		exporting.expect(format)
	}
	return formats, nil
}

func export(result any, formats []string, sink Sink) error {
	last, ok := result.(exporter)
	if !ok || !last.isLast() {
		return nil
	}
	for _, format := range formats {
		var text strings.Builder
		if err := last.Export(&text, format); err != nil {
			return err
		}
		if err := sink.File(File{format, text.String()}); err != nil {
			return err
		}
	}
	return nil
}

// MarshalLine writes a value as the command does.
func MarshalLine(value any) ([]byte, error) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return line.Bytes(), err
}
