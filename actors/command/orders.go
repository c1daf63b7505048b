package command

import "acdream/net/message"

// The topics of an Order.
const (
	Friends       Topic = "friends"
	Squelch       Topic = "squelch"
	Unsquelch     Topic = "unsquelch"
	Filter        Topic = "filter"
	Unfilter      Topic = "unfilter"
	Away          Topic = "afk"
	Fellowship    Topic = "fellows"
	Allegiance    Topic = "allegiance"
	Barter        Topic = "barter"
	House         Topic = "house"
	Title         Topic = "title"
	Contracts     Topic = "contracts"
	Permit        Topic = "permit"
	Consent       Topic = "consent"
	Chess         Topic = "chess"
	Mana          Topic = "mana"
	Age           Topic = "age"
	Ping          Topic = "ping"
	Birth         Topic = "birth"
	PKLite        Topic = "pklite"
	Arena         Topic = "pkarena"
	LiteArena     Topic = "pklarena"
	Hometown      Topic = "hometown"
	HouseRecall   Topic = "house_recall"
	MansionRecall Topic = "mansion_recall"
)

var orderRows = []Row{
	ordering(Friends, "add Mara", "list, add or remove friends", "friend"),
	ordering(Squelch, "Mara", "hear no more from someone; or list them"),
	ordering(Unsquelch, "Mara", "hear them again"),
	ordering(Filter, "combat", "have the server keep a kind of line from you"),
	ordering(Unfilter, "combat", "let it through again"),
	ordering(Away, "on", "be away, or back, or set what tells are answered with", "away"),
	ordering(Fellowship, "start Rat Catchers", "start, lead or leave a fellowship"),
	ordering(Allegiance, "swear Mara", "swear, break, or run an allegiance", "all"),
	ordering(Barter, "with Mara", "trade with another player: with, offer, accept, decline, clear, close"),
	ordering(House, "recall", "buy, keep or go to a house", "hou"),
	ordering(Title, "Rat Catcher", "show a title that you have earned; or list them", "titles"),
	ordering(Contracts, "", "list your tasks, or abandon one"),
	ordering(Permit, "add Mara", "let someone loot your next corpse"),
	ordering(Consent, "who", "list or drop the corpses that you may loot"),
	ordering(Chess, "move e2 e4", "play at the selected board"),
	ordering(Mana, "Crystal Staff", "ask how much mana an item has left"),
	ordering(Age, "", "ask how long you have played"),
	ordering(Ping, "", "time an answer of the server's"),
	ordering(Birth, "", "ask when your character was made"),
	ordering(PKLite, "", "become a player killer who loses nothing", "pkl"),
	ordering(Arena, "", "recall to the player killers' arena", "pka"),
	ordering(LiteArena, "", "recall to the arena without losses", "pla"),
	ordering(Hometown, "", "recall to your allegiance's town", "ah"),
	ordering(HouseRecall, "", "recall to your house", "hr", "hor"),
	ordering(MansionRecall, "", "recall to your monarch's house", "hom", "hoa"),
}

var forms = map[Topic][]Form{
	Friends: {
		{Phrase: ""},
		passes("add", AName, func(s string) message.Message { return &message.AddFriend{Words: words(s)} }),
		{Phrase: "remove", Takes: AName},
		sends("clear", &message.RemoveFriends{}),
	},
	Squelch: {
		{Phrase: "list"},
		passes("", AName, func(s string) message.Message { return &message.Squelch{Switch: on, Name: s, Type: message.AllChat} }),
		passes("account", AName, func(s string) message.Message { return &message.SquelchAccount{Switch: on, Words: words(s)} }),
	},
	Unsquelch: {
		passes("", AName, func(s string) message.Message { return &message.Squelch{Name: s, Type: message.AllChat} }),
		passes("account", AName, func(s string) message.Message { return &message.SquelchAccount{Words: words(s)} }),
	},
	Filter: {
		sends("speech", &message.SquelchType{Switch: on, Type: message.ChatSpeech}),
		sends("tells", &message.SquelchType{Switch: on, Type: message.ChatTell}),
		sends("emotes", &message.SquelchType{Switch: on, Type: message.ChatEmote}),
		sends("combat", &message.SquelchType{Switch: on, Type: message.ChatCombat}),
		sends("magic", &message.SquelchType{Switch: on, Type: message.ChatMagic}),
	},
	Unfilter: {
		sends("speech", &message.SquelchType{Type: message.ChatSpeech}),
		sends("tells", &message.SquelchType{Type: message.ChatTell}),
		sends("emotes", &message.SquelchType{Type: message.ChatEmote}),
		sends("combat", &message.SquelchType{Type: message.ChatCombat}),
		sends("magic", &message.SquelchType{Type: message.ChatMagic}),
	},
	Away: {
		sends("", &message.SetAway{Switch: on}),
		sends("on", &message.SetAway{Switch: on}),
		sends("off", &message.SetAway{}),
		passes("msg", Words, func(s string) message.Message { return &message.SetAwayWords{Words: words(s)} }),
	},
	Fellowship: {
		{Phrase: ""},
		passes("start", Words, func(s string) message.Message { return &message.StartFellowship{WordsSwitch: switched(s, true)} }),
		{Phrase: "recruit", Takes: AnObject},
		{Phrase: "dismiss", Takes: AnObject},
		{Phrase: "leader", Takes: AnObject},
		sends("open", &message.OpenFellowship{Switch: on}),
		sends("close", &message.OpenFellowship{}),
		sends("leave", &message.LeaveFellowship{}),
		sends("disband", &message.LeaveFellowship{Switch: on}),
	},
	Allegiance: {
		sends("", &message.AskAllegiance{Switch: on}),
		{Phrase: "swear", Takes: AnObject},
		{Phrase: "break", Takes: AnObject},
		passes("info", AName, func(s string) message.Message { return &message.AskAllegianceOf{Words: words(s)} }),
		recalls("hometown", &message.RecallToHometown{}),
		sends("name", &message.AskBanner{}),
		passes("name set", Words, func(s string) message.Message { return &message.SetBanner{Words: words(s)} }),
		sends("name clear", &message.ClearBanner{}),
		sends("motd", &message.AskMotto{}),
		passes("motd set", Words, func(s string) message.Message { return &message.SetMotto{Words: words(s)} }),
		sends("motd clear", &message.ClearMotto{}),
		passes("boot", AName, func(s string) message.Message { return &message.Expel{WordsSwitch: switched(s, false)} }),
		passes("boot account", AName, func(s string) message.Message { return &message.Expel{WordsSwitch: switched(s, true)} }),
		passes("ban add", AName, func(s string) message.Message { return &message.Ban{Words: words(s)} }),
		passes("ban remove", AName, func(s string) message.Message { return &message.Unban{Words: words(s)} }),
		sends("ban list", &message.ListBans{}),
		passes("chat kick", AName, func(s string) message.Message { return &message.KickFromChat{Name: s} }),
		passes("chat gag", AName, func(s string) message.Message { return &message.Gag{WordsSwitch: switched(s, true)} }),
		passes("chat ungag", AName, func(s string) message.Message { return &message.Gag{WordsSwitch: switched(s, false)} }),
		passes("officer set 1", AName, func(s string) message.Message { return &message.SetOfficer{Words: words(s), Number: number(1)} }),
		passes("officer set 2", AName, func(s string) message.Message { return &message.SetOfficer{Words: words(s), Number: number(2)} }),
		passes("officer set 3", AName, func(s string) message.Message { return &message.SetOfficer{Words: words(s), Number: number(3)} }),
		passes("officer remove", AName, func(s string) message.Message { return &message.RemoveOfficer{Words: words(s)} }),
		sends("officer list", &message.ListOfficers{}),
		sends("officer clear", &message.ClearOfficers{}),
		passes("title set 1", Words, func(s string) message.Message { return &message.SetOfficerTitle{Words: words(s), Number: number(1)} }),
		passes("title set 2", Words, func(s string) message.Message { return &message.SetOfficerTitle{Words: words(s), Number: number(2)} }),
		passes("title set 3", Words, func(s string) message.Message { return &message.SetOfficerTitle{Words: words(s), Number: number(3)} }),
		sends("title list", &message.ListOfficerTitles{}),
		sends("title clear", &message.ClearOfficerTitles{}),
		sends("lock off", &message.LockAllegiance{Number: number(1)}),
		sends("lock on", &message.LockAllegiance{Number: number(2)}),
		sends("lock toggle", &message.LockAllegiance{Number: number(3)}),
		sends("lock check", &message.LockAllegiance{Number: number(4)}),
		sends("lock bypass", &message.LockAllegiance{Number: number(5)}),
		sends("lock bypass clear", &message.LockAllegiance{Number: number(6)}),
		passes("lock bypass add", AName, func(s string) message.Message { return &message.ApproveVassal{Words: words(s)} }),
		sends("house", &message.ShareMansion{Number: number(1)}),
		sends("house guest open", &message.ShareMansion{Number: number(2)}),
		sends("house guest close", &message.ShareMansion{Number: number(3)}),
		sends("house storage open", &message.ShareMansion{Number: number(4)}),
		sends("house storage close", &message.ShareMansion{Number: number(5)}),
	},
	Barter: {
		{Phrase: "with", Takes: AnObject},
		{Phrase: "offer", Takes: AnObject},
		{Phrase: "accept"},
		sends("decline", &message.DeclineTrade{}),
		sends("clear", &message.ResetTrade{}),
		sends("close", &message.CloseTrade{}),
	},
	House: {
		sends("", &message.AskHouse{}),
		{Phrase: "buy"},
		{Phrase: "rent"},
		sends("abandon", &message.AbandonHouse{}),
		recalls("recall", &message.RecallToHouse{}),
		recalls("mansion", &message.RecallToMansion{}),
		sends("open", &message.OpenHouse{Switch: on}),
		sends("close", &message.OpenHouse{}),
		passes("guest add", AName, func(s string) message.Message { return &message.AddGuest{Words: words(s)} }),
		passes("guest remove", AName, func(s string) message.Message { return &message.RemoveGuest{Words: words(s)} }),
		sends("guest clear", &message.RemoveGuests{}),
		sends("guest list", &message.AskGuests{}),
		sends("guest allegiance on", &message.HostAllegiance{Switch: on}),
		sends("guest allegiance off", &message.HostAllegiance{}),
		passes("storage add", AName, func(s string) message.Message { return &message.ShareStorage{WordsSwitch: switched(s, true)} }),
		passes("storage remove", AName, func(s string) message.Message { return &message.ShareStorage{WordsSwitch: switched(s, false)} }),
		sends("storage all", &message.ShareStorageWithAll{}),
		sends("storage clear", &message.ShareStorageWithNone{}),
		sends("storage allegiance on", &message.StoreForAllegiance{Switch: on}),
		sends("storage allegiance off", &message.StoreForAllegiance{}),
		passes("boot", AName, func(s string) message.Message { return &message.BootVisitor{Words: words(s)} }),
		sends("boot all", &message.BootVisitors{}),
		sends("hooks on", &message.ShowHooks{Switch: on}),
		sends("hooks off", &message.ShowHooks{}),
		sends("available cottage", &message.AskVacancies{Number: number(uint32(message.Cottage))}),
		sends("available villa", &message.AskVacancies{Number: number(uint32(message.Villa))}),
		sends("available mansion", &message.AskVacancies{Number: number(uint32(message.Mansion))}),
		sends("available apartment", &message.AskVacancies{Number: number(uint32(message.Apartment))}),
	},
	Title: {
		{Phrase: "list"},
		{Phrase: "", Takes: AChoice},
	},
	Contracts: {
		{Phrase: ""},
		{Phrase: "abandon", Takes: AChoice},
	},
	Permit: {
		passes("add", AName, func(s string) message.Message { return &message.Permit{Words: words(s)} }),
		passes("remove", AName, func(s string) message.Message { return &message.Unpermit{Words: words(s)} }),
	},
	Consent: {
		sends("who", &message.ListConsents{}),
		passes("remove", AName, func(s string) message.Message { return &message.DropConsent{Words: words(s)} }),
		sends("clear", &message.DropConsents{}),
	},
	Chess: {
		{Phrase: "join", Takes: AnObject},
		{Phrase: "move", Takes: AChoice},
		sends("pass", &message.PassMove{}),
		sends("draw", &message.OfferDraw{Switch: on}),
		sends("draw off", &message.OfferDraw{}),
		sends("resign", &message.ResignGame{}),
	},
	Mana:          {{Phrase: "", Takes: AnObject}},
	Age:           {sends("", &message.AskAge{})},
	Ping:          {sends("", &message.Ping{})},
	Birth:         {sends("", &message.AskBirth{})},
	PKLite:        {sends("", &message.EnterPKLite{})},
	Arena:         {recalls("", &message.RecallToArena{})},
	LiteArena:     {recalls("", &message.RecallToLiteArena{})},
	Hometown:      {recalls("", &message.RecallToHometown{})},
	HouseRecall:   {recalls("", &message.RecallToHouse{})},
	MansionRecall: {recalls("", &message.RecallToMansion{})},
}

var on = message.Switch{On: true}

func words(s string) message.Words   { return message.Words{Text: s} }
func number(n uint32) message.Number { return message.Number{N: n} }

func switched(s string, on bool) message.WordsSwitch {
	return message.WordsSwitch{Words: words(s), Switch: message.Switch{On: on}}
}

func passes(phrase Phrase, takes Takes, action func(string) message.Message) Form {
	return Form{Phrase: phrase, Takes: takes, Action: action}
}

func sends(phrase Phrase, m message.Message) Form {
	return passes(phrase, Nothing, func(string) message.Message { return m })
}

func recalls(phrase Phrase, m message.Message) Form {
	form := sends(phrase, m)
	form.Recalls = true
	return form
}
