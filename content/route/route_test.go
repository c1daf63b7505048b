package route

import (
	"bytes"
	"strings"
	"testing"

	"acdream/content/geom"
	"acdream/content/place"
)

const sample = Header + "\r\n2\r\n4\r\n" + "0\r\n33,6\r\n42.1\r\n0.39\r\n0\r\n" + "3\r\n0\r\n0\r\n0\r\n0\r\n1500\r\n" +
	"6\r\n0\r\n0\r\n0\r\n0\r\nPortal to the Vault\r\n14\r\nTrue\r\n1\r\n2\r\n0\r\n" + "9\r\n33.6\r\n42.1\r\n0\r\n0\r\n90\r\nFalse\r\n500\r\n"

func TestEachKindOfStopIsRead(t *testing.T) {
	r, err := Read(strings.NewReader(sample))
	if err != nil || r.Kind != Linear || len(r.Stops) != 4 {
		t.Fatalf("%+v, %v", r, err)
	}
	// VTank's metres are 240 times a coordinate, from 84 m into landblock 7F7F.
	if s := r.Stops; s[0].Place.Landblock != 0xA9B4 || s[0].Place.Point.Sub(geom.V(84, 12, 93.6)).Len() > 0.01 || s[1].Number != 1500 || s[2].Text != "Portal to the Vault" || s[3].Power != 0.5 {
		t.Errorf("%+v", s)
	}
	if _, err := Read(strings.NewReader(strings.Replace(sample, "1500", "soon", 1))); err == nil || !strings.Contains(err.Error(), "line 14") {
		t.Errorf("%v", err)
	}
}

func TestARecordedRouteComesBack(t *testing.T) {
	at := place.Outdoors(0x7E80, geom.At(geom.V(3, 190, 12)))
	var file bytes.Buffer
	err := Write(&file, []place.Position{at})
	if r, errRead := Read(&file); err != nil || errRead != nil || r.Stops[0].Place.Landblock != 0x7E80 || r.Stops[0].Place.Point.Sub(at.Origin).Len() > 0.01 {
		t.Errorf("%+v, %v, %v", r, err, errRead)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, file string) {
		if r, err := Read(strings.NewReader(file)); err == nil && len(r.Stops) > strings.Count(file, "\n")+strings.Count(file, "\r") {
			t.Errorf("%d stops", len(r.Stops))
		}
	})
}
