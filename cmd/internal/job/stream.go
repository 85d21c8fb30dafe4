package job

// The server and WebAssembly run a job for a reader who takes JSON, and differ only in how they carry it.

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/gridstamp/gridstamp/cmd/internal/intake"
	"github.com/gridstamp/gridstamp/gridio"
	"github.com/gridstamp/gridstamp/internal/option"
)

// A Send takes an event of the HTTP API, whose data goes through MarshalLine. It may be called from any goroutine.
// The data of "start" is a Started, that of "progress", "notice" and "file" has the type of that name,
// and that of "result" is one of the job's results.
type Send func(event string, data any) error

// End sends the last event, which says whether the job failed.
func (send Send) End(err error) {
	if err != nil {
		_ = send("error", RefusalOf(err)) // nobody is left to tell of a failure
	} else {
		_ = send("done", struct{}{})
	}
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

// mentionOf returns the options of an error or a remark.
func mentionOf(message error) Mention {
	mention := Mention{Option: option.Of(message), Wording: option.Parts(message)}
	if fault, ok := errors.AsType[*gridio.SyntaxError](message); ok {
		mention.Line, mention.Column = fault.Line, fault.Column
	}
	return mention
}

// withKeys words an error or a remark for a caller who gives options as keys of JSON.
func withKeys(message error) string { return option.Word(message, option.Setting.String) }

// A Refusal is an error with its status in HTTP. It marshals to the last line of a reply to a job that failed.
type Refusal struct {
	Cause  string `json:"error"`
	Status int    `json:"code"`
	Mention
}

func (r *Refusal) Error() string { return r.Cause }

// RefusalOf blames the request for an error, unless it has a status already: a job touches nothing else.
func RefusalOf(err error) *Refusal {
	const badRequest, unprocessable = 400, 422
	refusal := &Refusal{withKeys(err), badRequest, mentionOf(err)}
	if known, ok := errors.AsType[*Refusal](err); ok {
		refusal.Status = known.Status
	} else if _, ok := errors.AsType[*intake.LimitError](err); ok {
		refusal.Status = unprocessable
	}
	return refusal
}

// Started is the first event of a stream.
type Started struct {
	// ID lets whoever knows it stop the job.
	ID      string `json:"id"`
	Command string `json:"command,omitempty"`
}

// A Notice is a remark for people.
type Notice struct {
	Text string `json:"notice"`
	Mention
}

// NoticeOf words a remark for a caller who speaks JSON.
func NoticeOf(remark error) Notice { return Notice{withKeys(remark), mentionOf(remark)} }

// A File is a result in a format other than JSON.
type File struct {
	Format string `json:"format"`
	Text   string `json:"text"`
}

// ErrStopped is the cause with which a caller ends a job's context, to get what the job has found so far.
var ErrStopped = errors.New("the job was stopped")

// Stream runs a job of this kind, and sends all its events but the last. The sites of a Place follow in the formats
// that are asked for, since a search that was cut short can't be had twice. Where the context ends the job,
// the error is the context's cause.
func (k Kind) Stream(ctx context.Context, env Env, id string, job Job, formats []string, send Send) error {
	started := Started{ID: id}
	if k.IsCommand {
		started.Command = CommandLine(k.Name, job)
	}
	_ = send("start", started) // a reader who has left ends the job through its context
	env.Progress = func(progress Progress) { _ = send("progress", progress) }
	env.Notice = func(remark error) { _ = send("notice", NoticeOf(remark)) }
	var err error
	if placing, isPlace := job.(*Place); isPlace {
		err = placing.export(ctx, env, formats, send)
	} else {
		err = job.run(ctx, env, func(result any) error { return send("result", result) })
	}
	if ctx.Err() != nil && errors.Is(err, ctx.Err()) {
		err = context.Cause(ctx)
	}
	if err == ErrStopped {
		env.Notice(err)
		return nil
	}
	return err
}

// export sends the job's results, and then all its sites in each format.
func (job *Place) export(ctx context.Context, env Env, formats []string, send Send) error {
	for _, format := range formats {
		if format != "csv" && format != "geojson" {
			return option.Format.Errorf("the format is csv or geojson, not %.40q", format)
		}
	}
	job.NeedsMap = slices.Contains(formats, "geojson")
	var placed *Placed // stays nil for a shard
	err := job.run(ctx, env, func(result any) error {
		placed, _ = result.(*Placed)
		return send("result", result)
	})
	if err != nil || placed == nil {
		return err
	}
	for _, format := range formats {
		var text strings.Builder
		if err := placed.Export(&text, format); err != nil {
			return err
		}
		if err := send("file", File{format, text.String()}); err != nil {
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
