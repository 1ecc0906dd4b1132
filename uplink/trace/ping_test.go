package trace_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"saucerhunt/uplink/trace"
)

const (
	linuxHeader = "PING h (192.0.2.1) 56(84) bytes of data.\n"
	macHeader   = "PING h (192.0.2.1): 56 data bytes\n"

	windowsHeader = "\nPinging h [192.0.2.1] with 32 bytes of data:\n"
	answer        = "Reply from 192.0.2.1: bytes=32 time=7ms TTL=60\n"
	timeout       = "Request timed out.\n"
	unreachable   = "Reply from 192.0.2.254: Destination host unreachable.\n"
)

// unix returns a reply to each probe, which takes 10 ms more than its number's last digit.
func unix(seqs ...int) string {
	var lines strings.Builder
	for _, seq := range seqs {
		fmt.Fprintf(&lines, "64 bytes from 192.0.2.1: icmp_seq=%d ttl=60 time=%d ms\n", seq, 10+seq%10)
	}
	return lines.String()
}

func unixSummary(sent, received int) string {
	return fmt.Sprintf("^C\n--- h ping statistics ---\n%d packets transmitted, %d received, %d%% packet loss, time %dms\n"+
		"rtt min/avg/max/mdev = 1.0/2.0/3.0/0.5 ms\n", sent, received, 100*(sent-received)/sent, 1001*(sent-1))
}

func windowsSummary(sent, received int) string {
	return fmt.Sprintf("\nPing statistics for 192.0.2.1:\n    Packets: Sent = %d, Received = %d, Lost = %d (25%% loss),\n"+
		"Approximate round trip times in milli-seconds:\n    Minimum = 0ms, Maximum = 0ms, Average = 0ms\n", sent, received, sent-received)
}

func unixSamples() []sample {
	return []sample{
		{name: "a gap", text: "me@box:~$ ping h\n" + linuxHeader + unix(1, 4) + unixSummary(4, 2) + "me@box:~$ ", want: "11 x x 14"},
		{name: "first lost from 1", text: linuxHeader + unix(2, 3), want: "x 12 13"},
		{name: "first lost from 0", text: macHeader + unix(1, 2), want: "x 11 12"},
		{name: "last lost", text: linuxHeader + unix(1) + unixSummary(3, 1), want: "11 x x", note: "only in a summary"},
		{name: "all lost in silence", text: linuxHeader + unixSummary(3, 0), want: "x x x"},
		{name: "BusyBox", text: "64 bytes from 192.0.2.1: seq=1 ttl=60 time=0.125 ms\n" + unixSummary(3, 1), want: "x 0.125 x"},
		{name: "IPv6 on macOS", text: "PING6(56=40+8+8 bytes) ::1 --> ::1\n16 bytes from ::1, icmp_seq=1 hlim=64 time=0.1 ms\n", want: "x 0.1"},
		{name: "late", text: macHeader + "Request timeout for icmp_seq 0\nRequest timeout for icmp_seq 1\n" + unix(2, 0), want: "10 x 12"},
		{name: "no answer yet", text: unix(1) + "no answer yet for icmp_seq=2\n" + unix(2) + "no answer yet for icmp_seq=3\n", want: "11 12 x"},
		{name: "errors", text: "From 192.0.2.9 icmp_seq=1 Frag needed and DF set (mtu = 1400)\nping: sendmsg: Network is down\n" + unix(3), want: "x x 13"},
		{name: "wrap", text: unix(65533, 65534, 0, 65535, 2), want: "13 14 15 10 x 12"},
		{name: "macOS does not wrap its timeouts", text: unix(65535) + "Request timeout for icmp_seq 65536\n" + unix(1), want: "15 x 11"},
		{name: "top cut off", text: unix(500, 502), want: "10 x 12", note: "starts at sequence number 500"},
		{name: "middle cut out", text: linuxHeader + unix(1, 3) + "...\n" + unix(90) + unixSummary(90, 89), want: "11 x 13 10", note: "Only the lines"},
		{name: "last line cut", text: unix(1, 2) + "64 bytes from 192.0.2.1: icmp_seq=3 ttl=60 time=1", want: "11 12", note: "cut short"},
		{name: "runs", text: linuxHeader + unix(1) + unixSummary(2, 1) + macHeader + unix(0) + linuxHeader + unix(1), want: "11 x 10 11", note: "3 runs"},
		{name: "runs without headers", text: unix(1, 2, 3, 1, 3), want: "11 12 13 11 x 13", note: "2 runs"},
		{name: "German", text: "64 Bytes von h: icmp_seq=1 ttl=60 Zeit=12,5 ms\n3 Pakete übertragen, 1 empfangen, 66,6667% Paketverlust, Zeit 2003ms\n", want: "12.5 x x"},
		{name: "translated labels", text: "64 bajtů od h: pořadí=1 TTL=60 čas=1,5 ms\n64 bajtů od h: pořadí=3 TTL=60 čas=2 ms\n", want: "1.5 x 2"},
		{name: "-D", text: "[1700000000.011] " + unix(1) + "[1700000000.413] " + unix(3), want: "11 x 13", step: 200 * time.Millisecond},
		{name: "midnight", text: "23:59:59.511 " + unix(1) + "00:00:01.512 " + unix(2), want: "11 12", step: 2 * time.Second},
		{name: "date", text: "Thu Jan  1 10:00:00 UTC 2026: " + unix(1) + "Thu Jan  1 10:00:50 UTC 2026: " + unix(11), want: "11 x x x x x x x x x 11", step: 5 * time.Second},
		{name: "an address is no clock", text: "64 bytes from 2001:db8::10:11:12: icmp_seq=1 ttl=60 time=3 ms\n", want: "3", note: "No timestamps"},
	}
}

func windowsSamples() []sample {
	stamped := "1/2/2026 12:59:58 PM - " + answer + "1/2/2026 1:00:03 PM - " + timeout + "1/2/2026 1:00:04 PM - " + answer + "1/2/2026 1:00:04 PM - \n"
	return []sample{
		{name: "losses in place", text: `C:\>ping h` + "\n" + windowsHeader + timeout + answer + "PING: transmit failed. General failure.\n" + timeout + windowsSummary(4, 1), want: "x 7 x x"},
		{name: "unreachable counts as received", text: windowsHeader + unreachable + answer + windowsSummary(3, 2), want: "x 7 x"},
		{name: "all lost", text: windowsHeader + timeout + unreachable + windowsSummary(2, 1), want: "x x"},
		{name: "all lost with no summary", text: windowsHeader + timeout + timeout, want: "x x"},
		{name: "a prompt below", text: windowsHeader + answer + timeout + "^C\n" + `C:\Users\me>`, want: "7 x"},
		{name: "words around", text: "My log\n" + answer + timeout + answer + "\nIs this bad?\n", want: "7 x 7"},
		{name: "a stray line", text: windowsHeader + answer + timeout + "(moved the router)\n" + timeout + answer + windowsSummary(4, 2), want: "7 x x 7"},
		{name: "top cut off", text: timeout + answer + windowsSummary(100, 90), want: "x 7", note: "Only the lines"},
		{name: "last line cut", text: answer + "Reply from 192.0.", want: "7", note: "cut short"},
		{name: "double spacing", text: strings.ReplaceAll(windowsHeader+answer+timeout+answer+timeout, "\n", "\n\n"), want: "7 x 7 x"},
		{name: "runs", text: windowsHeader + answer + timeout + "\n" + `C:\>ping h` + windowsHeader + timeout + answer, want: "7 x x 7", note: "2 runs"},
		{name: "IPv6", text: "Pinging 2001:db8::1 with 32 bytes of data:\nReply from 2001:db8::1: time<1ms\n" + timeout, want: "0.5 x", note: "half"},
		{name: "letters lost", text: "????? ?? 192.0.2.1: ????? ????=32 ?????=7?? TTL=60\n???????? ????????.\n", want: "7 x"},
		{name: "timestamps", text: stamped, want: "7 x 7", step: 3 * time.Second},
	}
}

func TestUnixPing(t *testing.T)    { check(t, trace.Ping, unixSamples()) }
func TestWindowsPing(t *testing.T) { check(t, trace.Ping, windowsSamples()) }

func TestDuplicatesAreNoReplies(t *testing.T) {
	const again = "64 bytes from 192.0.2.7: icmp_seq=1 ttl=60 time=900 ms (DUP!)\n"
	got := readBytes(t, []byte(linuxHeader+unix(1)+again+unix(2)+again+unix(2)))
	if spell(got) != "11 12" || got.Duplicates != 3 {
		t.Errorf("got %q and %d duplicates", spell(got), got.Duplicates)
	}
}

func TestWindowsInAnyLanguageAndEncoding(t *testing.T) {
	for name, l := range map[string]struct {
		page                                    encoding.Encoding
		header, reply, timeout, heading, counts string
	}{
		"Russian": {charmap.CodePage866, "Обмен пакетами с @ по с 32 байтами данных:", "Ответ от @: число байт=32 время=7мс TTL=60",
			"Превышен интервал ожидания для запроса.", "Статистика Ping для @:", "Пакетов: отправлено = 5, получено = 2, потеряно = 3\n(60% потерь)"},
		"Japanese": {japanese.ShiftJIS, "@ に ping を送信しています 32 バイトのデータ:", "@ からの応答: バイト数 =32 時間 =7ms TTL=60",
			"要求がタイムアウトしました。", "@ の ping 統計:", "パケット数: 送信 = 5、受信 = 2、損失 = 3 (60% の損失)、"},
		"Chinese": {simplifiedchinese.GBK, "正在 Ping @ 具有 32 字节的数据:", "来自 @ 的回复: 字节=32 时间=7ms TTL=60",
			"请求超时。", "@ 的 Ping 统计信息:", "数据包: 已发送 = 5，已接收 = 2，丢失 = 3 (60% 丢失)，"},
		"Korean": {korean.EUCKR, "Ping @ 32바이트 데이터 사용:", "@의 응답: 바이트=32 시간=7ms TTL=60",
			"요청 시간이 만료되었습니다.", "@에 대한 Ping 통계:", "패킷: 보냄 = 5, 받음 = 2, 손실 = 3 (60% 손실),"},
		"French": {charmap.CodePage850, "Envoi d'une requête 'Ping'  @ avec 32 octets de données\u00A0:", "Réponse de @\u00A0: octets=32 temps=7 ms TTL=60",
			"Délai d'attente de la demande dépassé.", "Statistiques Ping pour @:", "Paquets\u00A0: envoyés = 5, reçus = 2, perdus = 3 (perte 60%),"},
		"German": {charmap.CodePage850, "Ping wird ausgeführt für @ mit 32 Bytes Daten:", "Antwort von @: Zeit=7ms",
			"Zeitüberschreitung der Anforderung.", "Ping-Statistik für @:", "Pakete: Gesendet = 5, Empfangen = 2, Verloren = 3\n(60% Verlust),"},
		"Spanish": {charmap.CodePage850, "Haciendo ping a @ con 32 bytes de datos:", "Respuesta desde @: bytes=32 tiempo=7ms TTL=60",
			"Tiempo de espera agotado para esta solicitud.", "Estadísticas de ping para @:", "Paquetes: enviados = 5, recibidos = 2, perdidos = 3\n(60% perdidos),"},
		"Turkish": {charmap.Windows1254, "32 bayt veri ile @ 'ping' ediliyor:", "@ cevabı: bayt=32 süre=7ms TTL=60",
			"İstek zaman aşımına uğradı.", "@ için Ping istatistiği:", "Paket: Giden = 5, Gelen = 2, Kaybolan = 3 (%60 kayıp),"},
	} {
		t.Run(name, func(t *testing.T) {
			probes := strings.Join([]string{"", l.header, l.timeout, l.reply, l.reply, l.timeout, ""}, "\n")
			for text, want := range map[string]string{probes: "x 7 7 x", probes + "\n" + l.heading + "\n" + l.counts + "\n": "x 7 7 x x"} {
				for _, host := range []string{"192.0.2.1", "2001:db8::1"} {
					for _, page := range []encoding.Encoding{l.page, unicode.UTF8, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
						data, err := page.NewEncoder().String(strings.NewReplacer("@", host, "\n", "\r\n").Replace(text))
						if err != nil {
							t.Fatal(err)
						}
						if got := spell(readBytes(t, []byte(data))); got != want {
							t.Errorf("%s in %v: got %q, want %q", host, page, got, want)
						}
					}
				}
			}
		})
	}
}
