package web

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// The heat map arrives as a data: URL. Nothing else may come from anywhere but the server.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard keeps other sites that are open in the user's browser away from the server.
func guard(name string, next http.Handler) http.Handler {
	origins := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("Cache-Control", "no-cache")
		switch {
		case !isOwnHost(r, name):
			refuse(w, refusef(http.StatusForbidden, "this server doesn't answer to the name %.80q; "+
				"use the address that it printed, or give that name in --addr", r.Host))
		case origins.Check(r) != nil:
			refuse(w, refusef(http.StatusForbidden, "a page from another origin may not send jobs to this server"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// isOwnHost refuses any name that a stranger could have pointed at this machine.
// It leaves the port alone, which a tunnel may change.
func isOwnHost(r *http.Request, name string) bool {
	host := (&url.URL{Host: r.Host}).Hostname()
	address, err := netip.ParseAddr(host)
	if err != nil {
		return host != "" && (strings.EqualFold(host, "localhost") || strings.EqualFold(host, name))
	}
	reached, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return address.IsLoopback() || reached != nil && reached.IP.Equal(address.AsSlice())
}

// only refuses every other method. GET allows HEAD too.
func only(method string, next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method == method || r.Method == http.MethodHead && method == http.MethodGet {
			next(w, r)
			return
		}
		w.Header().Set("Allow", method)
		refuse(w, refusef(http.StatusMethodNotAllowed, "%.80s takes %s, not %.20s", r.URL.Path, method, r.Method))
	}
}
