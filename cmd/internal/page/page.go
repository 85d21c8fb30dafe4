// Package page holds the files of the browser page: plain ES modules, with no build step.
package page

import "embed"

// Files are what the server sends, and what the static site starts from.
//
//go:embed *.html *.svg *.js */*
var Files embed.FS
