package trace_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"saucerhunt/uplink/trace"
)

// rows makes a table of rows that spaces separate.
func rows(header, body string) string {
	return header + "\n" + strings.ReplaceAll(body, " ", "\n") + "\n"
}

func judgedSamples() []sample {
	where := func(condition string) trace.Options { return trace.Options{Where: []string{condition}} }
	return []sample{
		{name: "a running count", text: rows("rtt,sent,lost", "30,1,0 ,2,1 20,3,1 25,4,1"), want: "30 x 20 25"},
		{name: "a running count of two", text: rows("rtt,lost", "30,0 ,1 20,1 ,2 25,2"), want: "30 x 20 x 25"},
		{name: "ten of ten", text: rows("rtt,sent,lost", "30,10,0 0,10,10 25,10,0"), want: "30 x 25"},
		{name: "one of one", text: rows("rtt,sent,lost", "30,1,0 300,1,1 25,1,0"), want: "30 x 25"},

		{name: "codes", text: rows("rtt,status", "30,0 1000,11010 20,0 1000,11003"), want: "30 x 20 x"},
		{name: "the code of a reply chosen", text: rows("rtt,status", "30,0 1000,11010 20,0 1000,11010 25,0"), options: where("status=0"), want: "30 x 20 x 25"},
		{name: "zeros on a fast link", text: rows("rtt,ttl", "1,64 0,64 2,64 0,64"), want: "1 0 2 0"},
		{name: "long replies with a status", text: rows("rtt,status", "30,ok 1000,ok 1000,ok"), want: "30 1000 1000"},
		{name: "one spike", text: rows("n,rtt", "1,30 2,1043 3,20"), want: "30 1043 20"},

		{name: "a state chosen", text: rows("rtt,state", "30,lobby ,lobby 25,match"), options: where("state=match"), want: "25"},
		{name: "a probe's result", text: rows("ping,result", "30,pong 45,failed 20,pong"), want: "30 x 20"},

		{name: "the TTL of replies", text: rows("ttl,rtt", "117,30 118,20 117,21 118,29 117,25 118,26"), want: "30 20 21 29 25 26"},

		{name: "valid", text: rows("rtt,valid", "30,1 35,0 25,1"), want: "30 x 25"},
		{name: "an exit code", text: rows("rtt,exit_code", "30,0 2000,1 25,0"), want: "30 x 25"},
		{name: "counts so far", text: rows("rtt,sent,received", "30,1,1 ,2,1 25,3,2"), want: "30 x 25"},
		{name: "a router's error", text: rows("Address,Latency,Status", "192.0.2.1,30,Success 192.0.2.9,0,DestinationHostUnreachable"), want: "30 x"},
		{name: "minutes", text: rows("elapsed_min,rtt", "0,30 5,20 10,25"), want: "30 20 25", step: 5 * time.Minute},
		{name: "the time sent", text: rows("sent_ms,rtt_ms", "0,30 50,20 100,25"), want: "30 20 25", step: 50 * time.Millisecond},
		{name: "a remark", text: rows("rtt,note", "30,microwave 20, 25,door"), want: "30 20 25"},
		{name: "a label of failures", text: rows("rtt,Meldung", "30,gut ,kaputt 25,gut"), want: "30 x 25"},
		{name: "a running share", text: rows("rtt,loss_pct", "30,0 ,50 20,33 25,25"), want: "30 x 20 25"},
		{name: "an outage that the clock shows", text: rows("t,seq,rtt", "1,1,30 2,2,20 3,3,21 204,204,25"), want: "30 20 21 " + strings.Repeat("x ", 200) + "25"},

		{name: "packet_id", text: rows("packet_id,rtt", "1,30 2,20 4,25"), want: "30 20 x 25"},
		{name: "probe, newest first", text: rows("probe,rtt", "4,30 2,20 1,25"), want: "25 20 x 30"},
		{name: "pkt, shared by hosts", text: rows("pkt,host,rtt", "1,a,1 2,a,2 3,b,30 4,a,3 5,a,4"), options: where("host=a"), want: "1 2 3 4"},
		{name: "an id that counts nothing", text: rows("packet_id,rtt", "907,30 12,20 455,25"), want: "30 20 25"},

		{name: "German", text: "Nr;Antwortzeit [ms]\n1;30,5\n2;20,5\n3;25\n", want: "30.5 20.5 25", note: "Antwortzeit"},
		{name: "French, with a clock and jitter", text: rows("temps_s,latence_ms,jitter_ms", "0,30,1 1,20,3 2,25,2"), want: "30 20 25"},
	}
}

func TestColumnsAreJudgedWhole(t *testing.T) { check(t, trace.CSV, judgedSamples()) }

// Each table is refused. Every condition that the refusal offers must then give the reading that it stands for.
func TestAdviceLeadsToTheRightReading(t *testing.T) {
	offered := regexp.MustCompile(`"([^"]+=[^"]*)"`)
	for _, c := range []struct {
		text string
		want map[string]string
	}{
		{rows("rtt,status", "30,200 5,504 20,200"), map[string]string{"status=504:lost": "30 x 20", "status=*": "30 5 20"}},
		{rows("rtt,status", "30,a 210,b 20,a 210,b 25,a"), map[string]string{"status=b:lost": "30 x 20 x 25", "status=*": "30 210 20 210 25"}},
		{rows("rtt,loss", "30,0 20,1 25,0"), map[string]string{"loss=1:lost": "30 x 25", "loss=*": "30 20 25"}},
		{rows("rtt,sent,lost", "30,10,0 20,10,2 25,10,0"), map[string]string{"lost=2:lost": "30 x 25", "lost=*": "30 20 25"}},
		{rows("rtt,Fehler", "30,0 500,7 20,0 500,7 25,0"), map[string]string{"rtt=500:lost": "30 x 20 x 25", "rtt=*": "30 500 20 500 25"}},
		{rows("rtt,Estado", "30,Correcto 90,Agotado 20,Correcto"), map[string]string{"Estado=Agotado": "90", "Estado=Agotado:lost": "30 x 20", "Estado=*": "30 90 20"}},
		{rows("Ort,rtt", "a,30 a,32 b,31 b,30"), map[string]string{"Ort=b": "31 30", "Ort=b:lost": "30 32 x x", "Ort=*": "30 32 31 30"}},
		{rows("Lauf,rtt", "1,30 1,32 2,31 2,30"), map[string]string{"Lauf=2": "31 30", "Lauf=2:lost": "30 32 x x", "Lauf=*": "30 32 31 30"}},
		{rows("rtt,sent,rcvd", "30,3,3 20,3,1"), map[string]string{"rcvd=*": "30 20"}},
		{rows("rtt,loss_rate", "30,0 20,0.5"), map[string]string{"loss_rate=0.5:lost": "30 x", "loss_rate=*": "30 20"}},
		{rows("rtt,gut", "30,1 20,0 25,1 22,1"), map[string]string{"gut=0": "20", "gut=0:lost": "30 x 25 22", "gut=*": "30 20 25 22"}},
		{rows("n,rtt", "1,30 2,9999 3,20"), map[string]string{"rtt=9999:lost": "30 x 20", "rtt=*": "30 9999 20"}},
		{rows("n,rtt", "1,30 2,1800000 3,20"), map[string]string{"rtt=1800000:lost": "30 x 20", "rtt=*": "30 1800000 20"}},
		{rows("n,rtt", "1,30 2,timeout 3,0"), map[string]string{"rtt=0:lost": "30 x x", "rtt=*": "30 x 0"}},
		{rows("seq,rtt", "1,30 2,20 203,25"), map[string]string{"seq=*:lost": "30 20 " + strings.Repeat("x ", 200) + "25", "seq=*": "30 20 25"}},
		{rows("t,seq,rtt", "1,1,30 2,2,20 3,3,21 4,204,25"), map[string]string{"seq=*:lost": "30 20 21 " + strings.Repeat("x ", 200) + "25", "seq=*": "30 20 21 25"}},
		{rows("n,rtt", "1,30 2,0 3,20"), map[string]string{"rtt=0:lost": "30 x 20", "rtt=*": "30 0 20"}},
		{rows("n,rtt", "1,30 2,1002 3,1001 4,20 5,1004"), map[string]string{"rtt=1001:lost": "30 x x 20 x", "rtt=*": "30 1002 1001 20 1004"}},
		{"30\n0\n20\n", map[string]string{"1=0:lost": "30 x 20", "1=*": "30 0 20"}},
		{rows("ttl,rtt", "1,2 1,3 2,9 2,8"), map[string]string{"ttl=2": "9 8", "ttl=*": "2 3 9 8"}},
		{rows("ip,rtt", "192.0.2.1,30 192.0.2.2,20"), map[string]string{"ip=192.0.2.2": "20", "ip=*": "30 20"}},
		{rows("host,target,rtt", "pc,192.0.2.1,30 pc,192.0.2.2,20"), map[string]string{"target=192.0.2.2": "20", "target=*": "30 20"}},
		{rows("Ort,rtt", "a,8 a,9 a,7 b,80 b,85 b,70"), map[string]string{"Ort=b": "80 85 70", "Ort=b:lost": "8 9 7 x x x", "Ort=*": "8 9 7 80 85 70"}},
		{rows("Sprung,rtt", "1,8 2,80 1,9 2,85 1,7 2,70"), map[string]string{"Sprung=2": "80 85 70", "Sprung=2:lost": "8 x 9 x 7 x", "Sprung=*": "8 80 9 85 7 70"}},
		{rows("id,rtt", "1,30 2,20 4,25"), map[string]string{"id=*:lost": "30 20 x 25", "id=*": "30 20 25"}},
	} {
		_, err := trace.Parse(c.text)
		if err == nil {
			t.Errorf("%q is not refused", c.text)
			continue
		}
		advice := offered.FindAllStringSubmatch(err.Error(), -1)
		if len(advice) != len(c.want) {
			t.Errorf("%q: got %v, want %v", c.text, err, c.want)
		}
		for _, match := range advice {
			if got, err := (trace.Options{Where: match[1:]}).Parse(c.text); err != nil {
				t.Errorf("%q with %s: %v", c.text, match[1], err)
			} else if spell(got) != c.want[match[1]] {
				t.Errorf("%q with %s: got %q, want %q", c.text, match[1], spell(got), c.want[match[1]])
			}
		}
	}
}

// Noise, spikes and losses beside harmless columns are neither refused nor taken for fillers.
func TestOrdinaryTablesAreReadAsTheyStand(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		var table strings.Builder
		table.WriteString("n,fps,ttl,bars,lost,rtt_ms\n")
		base, length, lost := 1+random.Float64()*200, 30+random.IntN(200), 0
		for n := range length {
			rtt := fmt.Sprintf("%.1f", base*(1+random.ExpFloat64()/10))
			switch random.IntN(40) {
			case 0:
				rtt, lost = "", lost+1
			case 1:
				rtt = fmt.Sprintf("%.1f", base+random.ExpFloat64()*500)
			}
			fmt.Fprintf(&table, "%d,%d,%d,%d,%d,%s\n", n, 60-2*n/length, 57+n/20%2, random.IntN(5), lost, rtt)
		}
		if got, err := trace.Parse(table.String()); err != nil {
			t.Fatalf("%v:\n%s", err, &table)
		} else if len(got.RTTs) != length || len(got.Replies()) != length-lost {
			t.Fatalf("got %s from:\n%s", spell(got), &table)
		}
	}
}
