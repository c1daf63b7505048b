package serverlist

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"acdream/content/text"
	"acdream/net/udp"
)

const list = `<?xml version="1.0" encoding="utf-8"?>
<ArrayOfServerItem xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
  <ServerItem>
    <id>1</id>
    <name>Café</name>
    <description>Tea &amp; cake</description>
    <emu>ACE</emu>
    <server_host>cafe.example</server_host>
    <server_port>9050</server_port>
    <type>PvE</type>
    <status>Stable</status>
  </ServerItem>
  <ServerItem><server_host>127.0.0.1</server_host><server_port/></ServerItem>
</ArrayOfServerItem>`

var listed = []Server{
	{"Café", "Tea & cake", "ACE", "PvE", udp.Address{Host: "cafe.example", Port: 9050}},
	{Name: "127.0.0.1", Address: udp.Address{Host: "127.0.0.1", Port: 9000}},
}

func TestAListReadsHoweverItWasSaved(t *testing.T) {
	crlf := strings.ReplaceAll(list, "\n", "\r\n\r\n\t")
	notepad, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(crlf, "utf-8", "utf-16", 1))
	if err != nil {
		t.Fatal(err)
	}
	for name, source := range map[string]string{
		"clean": list, "CRLF": crlf, "byte-order mark": "\uFEFF\n" + list, "UTF-16": notepad,
		"Windows-1252": strings.ReplaceAll(list, "é", "\xe9"), "a bare ampersand": strings.ReplaceAll(list, "&amp;", "&"),
		"letter case": strings.NewReplacer("ServerItem", "SERVERITEM", "server_host", "Server_Host").Replace(list),
		"spaces":      strings.NewReplacer("cafe.example", "\n\t cafe.example ", "9050", " 9050\n").Replace(list),
	} {
		if got, err := Read(strings.NewReader(source)); err != nil || !slices.Equal(got, listed) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestAFaultNamesItsLineAndKeepsTheRest(t *testing.T) {
	for _, c := range []struct {
		source, want string
		kept         int
	}{
		{strings.Replace(list, "9050", "many", 1), `line 12: "Café" is left out`, 1},
		{list[:len(list)-40], "line 13", 1},
		{"<html></html>", "not a list of servers", 0},
		{strings.Repeat("<a>", 100_000), "nest more than 16", 0},
		{strings.Repeat("<ServerItem><server_host>a</server_host></ServerItem>", 5000), "more than 4096 servers", 4096},
		{strings.Repeat(" ", maxBytes+1), "over the limit", 0},
	} {
		if got, err := Read(strings.NewReader(c.source)); err == nil || !strings.Contains(err.Error(), c.want) || len(got) != c.kept {
			t.Errorf("got %d servers and %v, want %d and %q", len(got), err, c.kept, c.want)
		}
	}
}

func TestFindTakesAnyLetterCase(t *testing.T) {
	dir := t.TempDir()
	if got, err := Find(dir, ""); got != nil || err != nil {
		t.Errorf("with no list: %v, %v", got, err)
	}
	if err := os.WriteFile(filepath.Join(dir, "SERVERS.XML"), []byte(list), 0o644); err != nil {
		t.Fatal(err)
	}
	if got, err := Find(filepath.Join(dir, "missing"), dir); err != nil || !slices.Equal(got, listed) {
		t.Errorf("got %v, %v", got, err)
	}
}

// launcherList has the fields that ThwargLauncher writes, in its order.
const launcherList = "\uFEFF" + `<?xml version="1.0" encoding="utf-8"?>
<ArrayOfServerItem>
  <ServerItem>
    <id>00000000-0000-0000-0000-000000000001</id><name>Home</name><alias /><description>Mine</description>
    <emu>ACE</emu><connect_string>127.0.0.1:9000</connect_string><discord_url /><status>Undefined</status>
    <enable_login>true</enable_login><emu>ACE</emu><default_rodat>Off</default_rodat><visibility>Visible</visibility>
  </ServerItem>
  <ServerItem><name>Long name</name><alias>Short</alias><connect_string>short.example:9010</connect_string></ServerItem>
</ArrayOfServerItem>`

func TestFindJoinsTheLaunchersListsToTheCommunitys(t *testing.T) {
	home := t.TempDir()
	for _, name := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, home)
	}
	t.Setenv("WINEPREFIX", "")
	const launcher = ".wine/drive_c/users/me/AppData/Roaming/ThwargLauncher/Servers/"
	write := func(name, source string) {
		path := filepath.Join(home, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(source), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	write("Downloads/Servers.xml", list)
	write(launcher+"UserServerList.xml", launcherList)
	write(launcher+"PublishedGDLServerList.xml", "<ArrayOfServerItem />")
	want := []Server{
		{Name: "Home", Description: "Mine", Emulator: "ACE", Address: udp.Address{Host: "127.0.0.1", Port: 9000}},
		{Name: "Short", Address: udp.Address{Host: "short.example", Port: 9010}},
		listed[0],
	}
	if got, err := Find(UsualDirs()...); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
	write("Downloads/UserServerList.xml", "<html/>")
	if got, err := Find(UsualDirs()...); err == nil || !slices.Equal(got, want) {
		t.Errorf("beside a broken list: %+v, %v", got, err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(launcherList)
	f.Add(list)
	f.Add("<serveritem><name>a&#9;b<b></name><server_host>::1</server_host></serveritem></x>")
	f.Fuzz(func(t *testing.T, source string) {
		got, _ := Read(strings.NewReader(source))
		for _, s := range got {
			if s.Address.Host == "" || s.Name != text.Plain(s.Name) {
				t.Errorf("got %+v", s)
			}
		}
	})
}
