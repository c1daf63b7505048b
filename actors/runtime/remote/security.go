package remote

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"
)

// CertificateName is the DNS name that every machine's certificate must have. It
// is the authority's signature that admits a machine, whatever its address.
const CertificateName = "acdream"

// LoadTLS reads a machine's certificate and key, and the authority that must
// have signed the other end's, all as PEM. The result serves both directions.
func LoadTLS(certFile, keyFile, authorityFile string) (*tls.Config, error) {
	own, err := tls.LoadX509KeyPair(certFile, keyFile)
	if err != nil {
		return nil, fmt.Errorf("reading %s and %s: %w", certFile, keyFile, err)
	}
	if err := own.Leaf.VerifyHostname(CertificateName); err != nil {
		return nil, fmt.Errorf("%s needs the subjectAltName DNS:%s: %w", certFile, CertificateName, err)
	}
	pem, err := os.ReadFile(authorityFile)
	if err != nil {
		return nil, fmt.Errorf("reading the authority: %w", err)
	}
	authority := x509.NewCertPool()
	if !authority.AppendCertsFromPEM(pem) {
		return nil, fmt.Errorf("%s holds no PEM certificate", authorityFile)
	}
	return &tls.Config{
		MinVersion: tls.VersionTLS13, Certificates: []tls.Certificate{own}, ServerName: CertificateName,
		RootCAs: authority, ClientCAs: authority, ClientAuth: tls.RequireAndVerifyClientCert,
	}, nil
}

// ErrNeedsTLS refuses an address beyond loopback.
var ErrNeedsTLS = errors.New("it needs mutual TLS")

// Address is a TCP address that may be used with the security at hand.
type Address struct {
	host string
	port uint16
}

func (a Address) String() string { return net.JoinHostPort(a.host, strconv.Itoa(int(a.port))) }

// ParseAddress reads HOST:PORT. Unless secure, it refuses all but loopback, and
// so takes no name but localhost: what a name stands for can change.
func ParseAddress(text string, secure bool) (Address, error) {
	host, digits, err := net.SplitHostPort(strings.TrimSpace(text))
	port, portErr := strconv.ParseUint(digits, 10, 16)
	if err != nil || portErr != nil {
		return Address{}, fmt.Errorf("%.80q is no address: write HOST:PORT, such as 127.0.0.1:9200", text)
	}
	if host == "" || strings.EqualFold(host, "localhost") {
		host = "127.0.0.1"
	}
	if ip, _ := netip.ParseAddr(host); !secure && !ip.IsLoopback() {
		return Address{}, fmt.Errorf("%.80q is not on loopback, so %w", text, ErrNeedsTLS)
	}
	return Address{host, uint16(port)}, nil
}
