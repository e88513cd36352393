package devserver

import (
	"net"
	"net/http"
	"net/url"
	"strings"
)

// guard keeps other sites' pages out. A foreign Origin is such a page asking directly; a foreign
// Host is one whose DNS name was pointed at this machine.
type guard struct {
	name   string // the host given in --addr
	public bool   // bound beyond loopback, so the machine's other addresses are ours too
	next   http.Handler
}

func (g guard) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !g.ownHost(r.Host) {
		http.Error(w, "Refused: "+r.Host+" is not this server's address. Use the URL that it printed.", http.StatusForbidden)
		return
	}
	if origin := r.Header.Get("Origin"); origin != "" && !strings.EqualFold(origin, "http://"+r.Host) {
		http.Error(w, "Refused: this server answers only its own pages, not "+origin+".", http.StatusForbidden)
		return
	}
	// Classic script and image tags send no Origin; these stop them.
	w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	g.next.ServeHTTP(w, r)
}

// ownHost ignores the port, so that a forwarded one works.
func (g guard) ownHost(hostPort string) bool {
	host := strings.ToLower((&url.URL{Host: hostPort}).Hostname())
	if ip := net.ParseIP(host); ip != nil {
		return ip.IsLoopback() || g.public
	}
	return host == "localhost" || strings.HasSuffix(host, ".localhost") || host != "" && strings.EqualFold(host, g.name)
}
