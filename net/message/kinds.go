package message

import (
	"fmt"
	"reflect"

	"acdream/net/packet"
)

const (
	opEvent  = 0xF7B0
	opAction = 0xF7B1
)

// tag is what tells one kind of message from another on the wire.
type tag struct {
	fromClient bool
	opcode     uint32
	sub        uint32 // the type within an envelope
}

func (t tag) enveloped() bool { return t.opcode == opEvent || t.opcode == opAction }

func (t *tag) layout(c *coder, e *Encoder) {
	u32(c, &t.opcode)
	if t.opcode == opEvent {
		u32(c, &e.Player)
	}
	if t.enveloped() {
		u32(c, &e.Sequence)
		u32(c, &t.sub)
	}
}

func (t tag) String() string {
	if t.enveloped() {
		return fmt.Sprintf("0x%04X/0x%04X", t.opcode, t.sub)
	}
	return fmt.Sprintf("0x%04X", t.opcode)
}

type kind struct {
	tag
	queue  packet.Queue
	create func() Message
}

type pointerTo[T any] interface {
	*T
	Message
}

func server[T any, P pointerTo[T]](opcode uint32, queue packet.Queue) kind {
	return kind{tag{opcode: opcode}, queue, func() Message { return P(new(T)) }}
}

func client[T any, P pointerTo[T]](opcode uint32, queue packet.Queue) kind {
	k := server[T, P](opcode, queue)
	k.fromClient = true
	return k
}

func event[T any, P pointerTo[T]](sub uint32) kind {
	k := server[T, P](opEvent, packet.QueueUI)
	k.sub = sub
	return k
}

func action[T any, P pointerTo[T]](sub uint32) kind {
	k := client[T, P](opAction, packet.QueueActions)
	k.sub = sub
	return k
}

var kinds = []kind{
	server[CharacterList](0xF658, packet.QueueUI),
	server[ServerName](0xF7E1, packet.QueueUI),
	server[CharacterError](0xF659, packet.QueueUI),
	server[Booted](0xF7DC, packet.QueueUI),
	server[Banned](0xF7C1, packet.QueueUI),
	server[ServerReady](0xF7DF, packet.QueueUI),
	server[LoggedOff](0xF653, packet.QueueUI),
	server[DatInterrogation](0xF7E5, packet.QueueDats),
	server[DatPatch](0xF7E7, packet.QueueDats),
	server[DatsAccepted](0xF7EA, packet.QueueDats),
	server[DatData](0xF7E2, packet.QueueDats),
	server[DatError](0xF7E4, packet.QueueDats),
	server[DatPending](0xF7EB, packet.QueueDats),
	client[DatRequest](0xF7E3, packet.QueueDats),
	client[DatVersions](0xF7E6, packet.QueueDats),
	client[DatsDone](0xF7EA, packet.QueueDats),
	client[EnterWorldRequest](0xF7C8, packet.QueueLogon),
	client[EnterWorld](0xF657, packet.QueueLogon),
	client[CreateCharacter](0xF656, packet.QueueLogon),
	client[DeleteCharacter](0xF655, packet.QueueLogon),
	client[RestoreCharacter](0xF7D9, packet.QueueLogon),
	server[CharacterMade](0xF643, packet.QueueUI),
	server[CharacterDeleted](0xF655, packet.QueueUI),
	client[LogOff](0xF653, packet.QueueLogon),

	server[CreateObject](0xF745, packet.QueueObjects),
	server[UpdateObject](0xF7DB, packet.QueueObjects),
	server[DeleteObject](0xF747, packet.QueueObjects),
	server[PlayerCreate](0xF746, packet.QueueObjects),
	server[PlayerTeleport](0xF751, packet.QueueObjects),
	server[UpdatePosition](0xF748, packet.QueueObjects),
	server[UpdateMotion](0xF74C, packet.QueueObjects),
	server[UpdatePositionAndMotion](0xF619, packet.QueueObjects),
	server[UpdateVector](0xF74E, packet.QueueObjects),
	server[SetState](0xF74B, packet.QueueObjects),
	server[SetAppearance](0xF625, packet.QueueObjects),
	server[SetParent](0xF749, packet.QueueObjects),
	server[Pickup](0xF74A, packet.QueueObjects),
	server[PlaySound](0xF750, packet.QueueObjects),
	server[PlayScript](0xF754, packet.QueueObjects),
	server[PlayEffect](0xF755, packet.QueueObjects),
	client[AskAppearance](0xF6EA, packet.QueueControl),

	server[Environment](0xEA60, packet.QueueUI),
	server[UpdateObjectInt](0x02CE, packet.QueueUI),
	server[UpdateObjectLong](0x02D0, packet.QueueUI),
	server[UpdateObjectBool](0x02D2, packet.QueueUI),
	server[UpdateObjectFloat](0x02D4, packet.QueueUI),
	server[UpdateObjectText](0x02D6, packet.QueueUI),
	server[UpdateObjectRecord](0x02D8, packet.QueueUI),
	server[UpdateObjectLink](0x02DA, packet.QueueUI),
	event[UpdateGuests](0x0248),

	server[InventoryRemove](0x0024, packet.QueueUI),
	event[InventoryContain](0x0022),
	event[InventoryWield](0x0023),
	event[InventoryDrop](0x019A),
	event[ViewContents](0x0196),
	event[ContainerClosed](0x0052),
	event[ItemRefused](0x00A0),
	server[SetStackSize](0x0197, packet.QueueUI),
	action[PutInContainer](0x0019),
	action[Wield](0x001A),
	action[Drop](0x001B),
	action[Merge](0x0054),
	action[SplitToContainer](0x0055),
	action[SplitToGround](0x0056),
	action[Give](0x00CD),
	action[UseOn](0x0035),
	action[CloseContainer](0x0195),

	action[Appraise](0x00C8),
	event[Appraisal](0x00C9),
	event[OpenShop](0x0062),
	action[Buy](0x005F),
	action[Sell](0x0060),
	event[Question](0x0274),
	event[QuestionWithdrawn](0x0276),
	action[Answer](0x0275),
	event[OpenBook](0x00B4),
	event[PageText](0x00B8),
	event[PageAdded](0x00B6),
	event[PageWritten](0x00B5),
	event[PageTorn](0x00B7),
	action[ReadPage](0x00AE),
	action[AddPage](0x00AC),
	action[WritePage](0x00AB),
	action[TearPage](0x00AD),
	action[Inscribe](0x00BF),
	action[Salvage](0x027D),
	event[Salvaged](0x02B4),

	server[HearSpeech](0x02BB, packet.QueueUI),
	server[HearRangedSpeech](0x02BC, packet.QueueUI),
	server[HearEmote](0x01E0, packet.QueueUI),
	server[HearSoulEmote](0x01E2, packet.QueueUI),
	server[SystemText](0xF7E0, packet.QueueUI),
	server[PlayerKilled](0x019E, packet.QueueUI),
	server[HearRoom](0xF7DE, packet.QueueLogon),
	event[Died](0x01AC),
	event[HearTell](0x02BD),
	event[HearChannel](0x0147),
	event[TransientText](0x02EB),
	event[PopupText](0x0004),
	event[WeenieError](0x028A),
	event[WeenieErrorWithText](0x028B),
	event[UseDone](0x01C7),

	event[PlayerDescription](0x0013),
	server[UpdateInt](0x02CD, packet.QueueUI),
	server[UpdateLong](0x02CF, packet.QueueUI),
	server[UpdateBool](0x02D1, packet.QueueUI),
	server[UpdateFloat](0x02D3, packet.QueueUI),
	server[UpdateText](0x02D5, packet.QueueUI),
	server[UpdateRecord](0x02D7, packet.QueueUI),
	server[UpdateLink](0x02D9, packet.QueueUI),
	server[UpdatePlace](0x02DB, packet.QueueUI),
	server[UpdateSkill](0x02DD, packet.QueueUI),
	server[UpdateAttribute](0x02E3, packet.QueueUI),
	server[UpdateVital](0x02E7, packet.QueueUI),
	server[UpdateVitalLevel](0x02E9, packet.QueueUI),
	event[Enchant](0x02C2),
	event[EnchantMany](0x02C4),
	event[Expire](0x02C3),
	event[ExpireMany](0x02C5),
	event[Dispel](0x02C7),
	event[DispelMany](0x02C8),
	event[Purge](0x02C6),
	event[PurgeHarmful](0x0312),
	event[SpellLearned](0x02C1),
	event[SpellForgotten](0x01A8),
	action[Cast](0x004A),
	action[CastUntargeted](0x0048),
	action[ForgetSpell](0x01A8),
	action[AddToSpellBar](0x01E3),
	action[RemoveFromSpellBar](0x01E4),

	action[SetCombatMode](0x0053),
	action[MeleeAttack](0x0008),
	action[MissileAttack](0x000A),
	action[CancelAttack](0x01B7),
	action[AskHealth](0x01BF),
	event[AttackDone](0x01A7),
	event[AttackRepeats](0x01B8),
	event[TargetHealth](0x01C0),
	event[HitDealt](0x01B1),
	event[HitTaken](0x01B2),
	event[Missed](0x01B3),
	event[Evaded](0x01B4),
	event[Killed](0x01AD),

	action[RaiseVital](0x0044),
	action[RaiseAttribute](0x0045),
	action[RaiseSkill](0x0046),
	action[TrainSkill](0x0047),
	action[SetOption](0x0005),
	action[AddShortcut](0x019C),
	action[RemoveShortcut](0x019D),

	action[LoginComplete](0x00A1),
	action[MoveToState](0xF61C),
	action[AutonomousPosition](0xF753),
	action[Jump](0xF61B),
	action[Talk](0x0015),
	action[Tell](0x005D),
	action[TellObject](0x0032),
	action[Emote](0x01DF),
	action[Use](0x0036),
	action[RecallToLifestone](0x0063),
	action[RecallToMarketplace](0x028D),
	action[Suicide](0x0279),

	action[SetAway](0x000F),
	action[SetAwayWords](0x0010),
	action[RemoveFriend](0x0017),
	action[AddFriend](0x0018),
	action[RemoveFriends](0x0025),
	action[SetTitle](0x002C),
	action[AbandonContract](0x0316),
	action[Squelch](0x0058),
	action[SquelchAccount](0x0059),
	action[SquelchType](0x005B),
	action[SayOnChannel](0x0147),
	action[SoulEmote](0x01E1),
	action[AskAge](0x01C2),
	action[AskBirth](0x01C4),
	action[Ping](0x01E9),
	action[DropConsents](0x0216),
	action[ListConsents](0x0217),
	action[DropConsent](0x0218),
	action[Permit](0x0219),
	action[Unpermit](0x021A),
	action[EnterPKLite](0x028F),
	action[RecallToLiteArena](0x0026),
	action[RecallToArena](0x0027),
	event[Friends](0x0021),
	event[Titles](0x0029),
	event[TitleEarned](0x002B),
	event[ChannelNames](0x0148),
	event[ChannelIndex](0x0149),
	event[Age](0x01C3),
	event[Pong](0x01EA),
	event[Squelches](0x01F4),
	event[Rooms](0x0295),
	event[Contracts](0x0314),
	event[ContractChanged](0x0315),

	action[StartFellowship](0x00A2),
	action[LeaveFellowship](0x00A3),
	action[Dismiss](0x00A4),
	action[Recruit](0x00A5),
	action[WatchFellows](0x00A6),
	action[MakeLeader](0x0290),
	action[OpenFellowship](0x0291),
	event[FellowLeft](0x00A3),
	event[FellowDismissed](0x00A4),
	event[FellowsDescribed](0x01C9),
	event[Fellowship](0x02BE),
	event[FellowshipEnded](0x02BF),
	event[FellowChanged](0x02C0),

	action[Swear](0x001D),
	action[BreakOath](0x001E),
	action[AskAllegiance](0x001F),
	action[AskBanner](0x0030),
	action[ClearBanner](0x0031),
	action[SetBanner](0x0033),
	action[SetOfficer](0x003B),
	action[SetOfficerTitle](0x003C),
	action[ListOfficerTitles](0x003D),
	action[ClearOfficerTitles](0x003E),
	action[LockAllegiance](0x003F),
	action[ApproveVassal](0x0040),
	action[Gag](0x0041),
	action[ShareMansion](0x0042),
	action[SetMotto](0x0254),
	action[AskMotto](0x0255),
	action[ClearMotto](0x0256),
	action[Expel](0x0277),
	action[RecallToMansion](0x0278),
	action[AskAllegianceOf](0x027B),
	action[KickFromChat](0x02A0),
	action[Ban](0x02A1),
	action[Unban](0x02A2),
	action[ListBans](0x02A3),
	action[RemoveOfficer](0x02A5),
	action[ListOfficers](0x02A6),
	action[ClearOfficers](0x02A7),
	action[RecallToHometown](0x02AB),
	event[Allegiance](0x0020),
	event[AllegianceDescribed](0x01C8),
	event[SwornMoved](0x027A),
	event[AllegianceOf](0x027C),

	action[OpenTrade](0x01F6),
	action[CloseTrade](0x01F7),
	action[Offer](0x01F8),
	action[AcceptTrade](0x01FA),
	action[DeclineTrade](0x01FB),
	action[ResetTrade](0x0204),
	event[TradeOpened](0x01FD),
	event[TradeClosed](0x01FF),
	event[Offered](0x0200),
	event[TradeAccepted](0x0202),
	event[TradeDeclined](0x0203),
	event[TradeReset](0x0205),
	event[OfferRefused](0x0207),
	event[TradeVoided](0x0208),

	action[BuyHouse](0x021C),
	action[AskHouse](0x021E),
	action[AbandonHouse](0x021F),
	action[PayRent](0x0221),
	action[AddGuest](0x0245),
	action[RemoveGuest](0x0246),
	action[OpenHouse](0x0247),
	action[ShareStorage](0x0249),
	action[BootVisitor](0x024A),
	action[ShareStorageWithNone](0x024C),
	action[AskGuests](0x024D),
	action[ShareStorageWithAll](0x025C),
	action[RemoveGuests](0x025E),
	action[BootVisitors](0x025F),
	action[RecallToHouse](0x0262),
	action[ShowHooks](0x0266),
	action[HostAllegiance](0x0267),
	action[StoreForAllegiance](0x0268),
	action[AskVacancies](0x0270),
	event[HouseTerms](0x021D),
	event[OwnHouse](0x0225),
	event[NoHouse](0x0226),
	event[RentTime](0x0227),
	event[RentPaid](0x0228),
	event[Guests](0x0257),
	event[HouseTransaction](0x0259),
	event[Vacancies](0x0271),

	action[JoinGame](0x0269),
	action[ResignGame](0x026A),
	action[MovePiece](0x026B),
	action[PassMove](0x026D),
	action[OfferDraw](0x026E),
	action[AskMana](0x0263),
	event[GameJoined](0x0281),
	event[GameStarted](0x0282),
	event[MoveJudged](0x0283),
	event[OpponentMoved](0x0284),
	event[DrawOffered](0x0285),
	event[GameOver](0x028C),
	event[BarberOffered](0x0075),
	event[Inscription](0x00C3),
	event[ItemMana](0x0264),
	event[StormBrews](0x02C9),
	event[StormNears](0x02CA),
	event[StormHits](0x02CB),
	event[StormEnds](0x02CC),
	client[SayInRoom](0xF7DE, packet.QueueLogon),
	server[UpdateObjectPlace](0x02DC, packet.QueueUI),
	server[UpdateObjectVital](0x02E8, packet.QueueUI),
}

var kindByTag, kindByType = func() (map[tag]kind, map[reflect.Type]kind) {
	byTag, byType := map[tag]kind{}, map[reflect.Type]kind{}
	for _, k := range kinds {
		byTag[k.tag], byType[reflect.TypeOf(k.create())] = k, k
	}
	return byTag, byType
}()
