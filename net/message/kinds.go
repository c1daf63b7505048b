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
}

var kindByTag, kindByType = func() (map[tag]kind, map[reflect.Type]kind) {
	byTag, byType := map[tag]kind{}, map[reflect.Type]kind{}
	for _, k := range kinds {
		byTag[k.tag], byType[reflect.TypeOf(k.create())] = k, k
	}
	return byTag, byType
}()
