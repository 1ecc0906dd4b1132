// Package serving keeps a server within limits: on time, size, connections, and how often each sender may act.
package serving
