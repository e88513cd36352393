package devserver

import (
	"errors"
	"fmt"
	"net"
	"strconv"
	"syscall"
)

const (
	loopback = "127.0.0.1"
	// DefaultPort is the first port tried when no address is given.
	DefaultPort = 8080
	portsToTry  = 50
	// Windows has its own number for EADDRINUSE, which package syscall does not name.
	windowsAddressInUse = syscall.Errno(10048)
)

// listen binds addr, or with none the first free port from firstPort. A missing host means loopback:
// listening on every interface has to be asked for by name.
func listen(addr string, firstPort int) (net.Listener, error) {
	if addr == "" {
		for port := firstPort; port < firstPort+portsToTry; port++ {
			if listener, err := net.Listen("tcp", net.JoinHostPort(loopback, strconv.Itoa(port))); err == nil {
				return listener, nil
			}
		}
		addr = ":0"
	}
	host, port, err := net.SplitHostPort(addr)
	if err != nil {
		return nil, fmt.Errorf("--addr %q is not HOST:PORT, such as %s:%d", addr, loopback, DefaultPort)
	}
	if host == "" {
		host = loopback
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(host, port))
	if errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse) {
		return nil, fmt.Errorf("%s is already in use; choose another port, or port 0 for any free one", addr)
	}
	return listener, err
}

// browserURL is where a browser on this machine finds the listener.
func browserURL(bound *net.TCPAddr) string {
	host := bound.IP.String()
	if bound.IP.IsUnspecified() {
		host = loopback
	}
	return "http://" + net.JoinHostPort(host, strconv.Itoa(bound.Port)) + "/"
}
