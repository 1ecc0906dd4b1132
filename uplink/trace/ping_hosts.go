package trace

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A host is how a line names the far end. Either part may be empty.
type host struct{ name, address string }

func (h host) isZero() bool { return h == host{} }

const addressPattern = `\d{1,3}(?:\.\d{1,3}){3}|(?i:[0-9a-f:]*::(?:[0-9a-f:]*[0-9a-f])?|(?:[0-9a-f]{1,4}:){7}[0-9a-f]{1,4})(?:%\w+)?`

var (
	address        = regexp.MustCompile(addressPattern)
	nameAndAddress = regexp.MustCompile(`([^\s(]+) ?[(\[](` + addressPattern + `)[)\]]`)
	nameAlone      = regexp.MustCompile(`\b(?:from|to) ([\w.-]+)`)
	unixTarget     = regexp.MustCompile(`^(?:PING|---) ([^\s(]+)`)
)

// hostIn finds a host in some text.
func hostIn(text string) host {
	if strings.ContainsAny(text, "([") {
		if m := nameAndAddress.FindStringSubmatch(text); m != nil {
			return host{m[1], m[2]}
		}
	}
	if found := address.FindString(text); found != "" {
		return host{address: found}
	}
	if m := nameAlone.FindStringSubmatch(text); m != nil {
		return host{name: m[1]}
	}
	return host{}
}

// hostIn finds the host in front of the line's fields.
func (l *pingLine) hostIn() host { return hostIn(l.text[:max(0, strings.IndexAny(l.text, "=<"))]) }

// hostNamed reads a name, an address or both, with any port.
func hostNamed(text string) host {
	if h := hostIn(text); h.address != "" {
		return h
	}
	name, _, _ := strings.Cut(text, ":")
	return host{name: name}
}

func headerHost(text string) host {
	if _, target, found := strings.Cut(text, "-->"); found { // after the source
		return hostIn(target)
	}
	h := hostIn(text)
	if m := unixTarget.FindStringSubmatch(text); m != nil {
		h.name = m[1]
	}
	return h
}

// hosts follows which host each line of a log is about.
type hosts struct {
	// known maps each name and address, in lower case, to the first name that its host went by.
	known   map[string]string
	current string
	// adopting means that the current host has a header, and has not answered from
	// its own address. Other addresses then answer for it, as they do a broadcast.
	adopting bool
	// mixed means that hosts have taken turns with no header between them.
	mixed bool
	// probed lists the hosts that have probes, in the order of the file.
	probed   []string
	isProbed map[string]bool
}

func (h *hosts) lookUp(named host) string {
	return cmp.Or(h.known[strings.ToLower(named.address)], h.known[strings.ToLower(named.name)])
}

func (h *hosts) meet(named host) string {
	key := cmp.Or(h.lookUp(named), named.name, named.address)
	for _, alias := range []string{named.name, named.address} {
		if alias != "" {
			h.known[strings.ToLower(alias)] = key
		}
	}
	return key
}

// follow makes the line's host the current one, if the line has a host.
func (h *hosts) follow(line pingLine) {
	switch key := h.lookUp(line.host); {
	case line.role == header:
		h.current, h.adopting = h.meet(line.host), true
	case line.role == aside:
		h.current = cmp.Or(h.lookUp(headerHost(line.text)), h.current) // the heading of a summary
	case line.host.isZero(), key == "" && (line.marked || h.adopting):
	default:
		key = h.meet(line.host)
		h.mixed = h.mixed || line.role == reply && h.isProbed[key] && key != h.current
		h.current, h.adopting = key, false
	}
	if line.role == closing {
		h.adopting = false
	}
	if (line.role == reply || line.role == failure || line.role == closing) && h.current != "" && !h.isProbed[h.current] {
		h.probed, h.isProbed[h.current] = append(h.probed, h.current), true
	}
}

// meets reports whether a host, by any of its names, is the one that the conditions ask for.
func (h *hosts) meets(key string, conditions []condition) bool {
	return !slices.ContainsFunc(conditions, func(c condition) bool {
		return c.value != anyValue && (key == "" || h.known[strings.ToLower(c.value)] != key)
	})
}

// checkHosts refuses a log unless exactly one of its hosts is wanted.
func (log *pingLog) checkHosts() error {
	for _, c := range log.conditions {
		if !strings.EqualFold(c.column, "host") {
			return fmt.Errorf("is a ping log, in which %swhere can choose only a host, and not %s; write host=NAME", log.Prefix, quoted(c.column))
		}
	}
	switch probed := log.hosts.probed; {
	case len(log.conditions) == 0 && len(probed) > 1:
		return log.severalLinksError("host", probed)
	case len(log.conditions) == 0, slices.ContainsFunc(probed, func(key string) bool { return log.hosts.meets(key, log.conditions) }):
		return nil
	case len(probed) == 0:
		return log.refuseUnless("a ping log that names no host")
	default:
		return fmt.Errorf("has no probes of the host that %swhere asks for; it has %s", log.Prefix, quotedList(probed))
	}
}
