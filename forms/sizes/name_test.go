package sizes

import (
	"fmt"
	"strings"
	"testing"
)

func describe(s Size) string {
	words := []string{s.Family, fmt.Sprint(s.VCPUs), s.GPU}
	for _, trait := range []struct {
		word string
		has  bool
	}{{"arm", s.Arm64}, {"confidential", s.Confidential}, {"diskless", !s.LocalDisk}} {
		if trait.has {
			words = append(words, trait.word)
		}
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func TestWhatANameTells(t *testing.T) {
	for name, want := range map[string]string{
		"A0": "A 1", "A2": "A 2", "A4": "A 8", "A5": "A 2", "A2_v2": "A 2", "A8m_v2": "A 8",
		"B1ls": "B 1", "B2s": "B 2", "B2s_v2": "B 2 diskless", "B2ats_v2": "B 2 diskless", "B4pls_v2": "B 4 arm diskless",
		"D3": "D 4", "DS1_v2": "D 1", "DS5_v2": "D 16", "D11_v2_Promo": "D 2", "DS13-2_v2": "D 2", "DS15i_v2": "D 20",
		"D4s_v3": "D 4", "D4s_v4": "D 4 diskless", "D4as_v4": "D 4", "D4as_v5": "D 4 diskless", "d4DS_V5": "D 4",
		"D4ps_v5": "D 4 arm diskless", "D96plds_v6": "D 96 arm", "D2als_v7": "D 2 diskless",
		"DC2s_v2": "DC 2", "DC4s_v3": "DC 4 diskless", "DC4as_v5": "DC 4 confidential diskless", "DC4eds_v6": "DC 4 confidential",
		"DC8ads_cc_v5": "DC 8", "EC96iads_v5": "EC 96 confidential",
		"E8-2ds_v5": "E 2", "E112ibds_v5": "E 112", "E4pds_v6": "E 4 arm",
		"F4s_v2": "F 4", "F4as_v6": "F 4 diskless", "FX4mds": "FX 4", "FX16-4ms_v2": "FX 4 diskless", "GS5-8": "G 8", "G2": "G 4",
		"HB176-24rs_v4": "HB 24", "HC44rs": "HC 44", "L8aos_v4": "L 8", "M208ms_v2": "M 208", "M48s_1_v3": "M 48 diskless", "M896ixds_32_v3": "M 896",
		"NC6": "NC 6 K80", "NC24rs_v3": "NC 24 V100", "NC4as_T4_v3": "NC 4 T4", "NC24ads_A100_v4": "NC 24 A100",
		"NCC40ads_H100_v5": "NCC 40 H100 confidential", "NC128ds_xl_RTXPRO6000BSE_v6": "NC 128 RTXPRO6000BSE",
		"ND96asr_v4": "ND 96 A100", "ND40rs_v2": "ND 40 V100", "ND96isr_H200_v5": "ND 96 H200", "ND96isr_MI300X_v5": "ND 96 MI300X",
		"ND128isr_NDR_GB200_v6": "ND 128 GB200 arm", "NG8ads_V620_v1": "NG 8 V620", "NV4ads_V710_v5": "NV 4 V710", "NV4as_v4": "NV 4 MI25",
		"NC8ds_v9": "NC 8 GPU", "NP10s": "NP 10", "NM16ads_MA35D": "NM 16", "PB6s": "PB 6",
	} {
		if size, ok := parseName(Prefix + name); !ok || describe(size) != want {
			t.Errorf("%s is %q (%v), want %q", name, describe(size), ok, want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for _, name := range []string{"", "D4s_v5", "Standard_", "Standard_D", "Standard_4s", "Standard_D4-s", "Standard_D4s_", "Standard_D4s v5", "Standard_D4sv5", "Standard_D99999"} {
		if size, ok := parseName(name); ok {
			t.Errorf("%q reads as %+v", name, size)
		}
	}
}

func TestRoomForAnEphemeralDisk(t *testing.T) {
	for name, want := range map[string][2]int{
		"D2ds_v5": {75, 75}, "E8-2ds_v5": {300, 300}, "D4ds_v6": {220, 220}, "D4s_v3": {100, 100}, "DS2_v2": {86, 86}, "F8s_v2": {128, 128},
		"D64ds_v5": {2400, 2400}, "D96ds_v5": {0, 128}, "D16plds_v5": {600, 600}, "E4d_v5": {150, 150}, "NC4as_T4_v3": {0, 128}, "D64s_v5": {0, 0}, "B2ms": {0, 0},
	} {
		size, _ := parseName(Prefix + name)
		if got := [2]int{size.LocalGB, size.LeastLocalGB()}; got != want {
			t.Errorf("%s has %v GB, want %v", name, got, want)
		}
	}
}
