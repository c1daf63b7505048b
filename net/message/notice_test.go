package message

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Every code that ACE has for a WeenieError, and for one with text, in hexadecimal.
const (
	plainCodes = `0-10 12-1D 1F-2A 2C-4D 3E9-3EE 3F0-412 414-415 417-446 44C-463 465-46B 474 47E-482 48A 48D-4BA 4BD-4BE 4C1-4C5 4C7-4C8
		4CC-4CD 4D0 4DB-4DD 4E0-4E7 4EB-4F3 4FC-4FE 500-508 50F 511-513 516 519-51A 51D 520 523-524 526-52B 532 535 540 545-546
		548 54A 54C 54E-550 552-559 55D 55F-561 563-569 56B-56C 56F-573 579 57C-57E 581 584-589 58B-594`
	textCodes = `1E 2B 4E-54 3EF 413 416 46A 488-489 48B-48C 4BF-4C0 4C6 4C9-4CB 4CE-4CF 4D1-4DA 4DE-4DF 4E8-4EA 4F4-4FB 4FF 509-50E 510
		514-515 517-518 51B-51C 51E-51F 521-522 525 528 52C-531 533-534 536-53B 53E-53F 541-544 547 549 54B 54D 551 55A-55C 55E
		562 56A 56D-56E 574-578 57A-57B 57F-580 582-583 58A`
)

func codes(t *testing.T, list string) (all []Notice) {
	for _, span := range strings.Fields(list) {
		ends := strings.Split(span, "-")
		first, firstErr := strconv.ParseUint(ends[0], 16, 32)
		last, lastErr := strconv.ParseUint(ends[len(ends)-1], 16, 32)
		if firstErr != nil || lastErr != nil {
			t.Fatalf("%q is no range", span)
		}
		for n := first; n <= last; n++ {
			all = append(all, Notice(n))
		}
	}
	return all
}

func TestEveryNoticeOfACEsHasASentence(t *testing.T) {
	plain, withText := codes(t, plainCodes), codes(t, textCodes)
	if len(plain) != 369 || len(withText) != 113 {
		t.Fatalf("the lists have %d and %d codes", len(plain), len(withText))
	}
	silent := []Notice{0, 0x36, 0x3B, 0x3C, 0x436, 0x511, 0x51D}
	for _, n := range slices.Concat(plain, withText) {
		line := (&WeenieError{n}).Line()
		if (line == "") != slices.Contains(silent, n) || strings.Contains(line, "0x") || strings.ContainsAny(line, "{}_") || line != (&UseDone{n}).Line() {
			t.Errorf("%#x reads %q", uint32(n), line)
		}
	}
	for _, n := range withText {
		if line := (&WeenieErrorWithText{n, "{Zoë}"}).Line(); strings.Count(line, "{Zoë}") != 1 || strings.Count(line, "{") != 1 {
			t.Errorf("%#x with text reads %q", uint32(n), line)
		}
	}
}
