package web

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"mime"
	"mime/multipart"
	"net/http"

	"github.com/gridstamp/gridstamp/cmd/internal/job"
)

const maxUploads = 64

// uploads are the files that came with a job, by name. They are all that it can open.
type uploads map[string][]byte

func (u uploads) open(name string) (io.ReadCloser, error) {
	content, found := u[name]
	if !found {
		return nil, notUploaded(name)
	}
	return upload{bytes.NewReader(content)}, nil
}

// An upload can seek, as a GeoTIFF must.
type upload struct{ *bytes.Reader }

func (upload) Close() error { return nil }

type notUploaded string

func (name notUploaded) Error() string {
	return fmt.Sprintf("no file named %.60q came with this request, and the server opens none of its own", string(name))
}

func (notUploaded) Unwrap() error { return fs.ErrNotExist }

// readBody decodes a job from a body that is its JSON, or a multipart form of the JSON and some files.
func readBody(contentType string, body io.Reader, limits Limits, spec job.Job) (uploads, error) {
	mediaType, parameters, _ := mime.ParseMediaType(contentType)
	if mediaType != "multipart/form-data" {
		return nil, decodeJob(body, limits.JobBytes, spec)
	}
	body = http.MaxBytesReader(nil, io.NopCloser(body), limits.UploadBytes)
	files, err := readForm(multipart.NewReader(body, parameters["boundary"]), limits.JobBytes, spec)
	if err == nil {
		// Only once the body has ended does net/http watch for a closed connection.
		_, err = io.Copy(io.Discard, body)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		err = refusef(http.StatusRequestEntityTooLarge, "a job and its files may have at most %d bytes here; "+
			"the command takes files of any size", limits.UploadBytes)
	}
	return files, err
}

func readForm(form *multipart.Reader, jobBytes int64, spec job.Job) (uploads, error) {
	files, hasJob := uploads{}, false
	for {
		part, err := form.NextPart()
		switch {
		case err == io.EOF && hasJob:
			return files, nil
		case err == io.EOF:
			return nil, errors.New(`the form has no part named "job"`)
		case err != nil:
			return nil, fmt.Errorf("the form can't be read: %w", err)
		case part.FormName() == "job" && !hasJob:
			hasJob, err = true, decodeJob(part, jobBytes, spec)
		case part.FormName() != "file" || part.FileName() == "":
			err = fmt.Errorf(`a form has one part named "job", and parts named "file" that each have a file name; `+
				`%.40q is neither`, part.FormName())
		case files[part.FileName()] != nil:
			err = fmt.Errorf("two files are named %.60q", part.FileName())
		case len(files) == maxUploads:
			err = refusef(http.StatusRequestEntityTooLarge, "at most %d files may come with a job", maxUploads)
		default:
			files[part.FileName()], err = io.ReadAll(part)
		}
		if err != nil {
			return nil, err
		}
	}
}

func decodeJob(r io.Reader, limit int64, spec job.Job) error {
	text, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return fmt.Errorf("the job can't be read: %w", err)
	}
	if int64(len(text)) > limit {
		return refusef(http.StatusRequestEntityTooLarge, "a job's JSON may have at most %d bytes here; "+
			"send a large grid as a file", limit)
	}
	return job.Decode(text, spec)
}
