package rules

import (
	"slices"
	"strings"

	"acdream/content/record"
)

// Pose is what a word between stars does in chat.
type Pose struct {
	Command record.Command // zero if the DATs name a motion that is not known here
	// Own follows "You", and Others the player's name.
	Own, Others string
}

// Held reports whether it lasts until the player moves.
func (p Pose) Held() bool { return p.Command&0x40000000 != 0 }

// poseMotions lists the names that the DATs have for motions, in runs of consecutive commands.
var poseMotions = [...]struct {
	first record.Command
	names string
}{
	{0x1300004C, "Cheer"},
	{0x13000079, "ShakeFist Beckon BeSeeingYou BlowKiss BowDeep ClapHands Cry Laugh MimeEat MimeDrink Nod Point ShakeHead Shrug Wave Akimbo HeartyLaugh " +
		"Salute ScratchHead SmackHead TapFoot WaveHigh WaveLow YawnStretch Cringe Kneel Plead Shiver Shoo Slouch Spit Surrender Woah Winded"},
	{0x130000CA, "Pray Mock Teapot"},
	{0x430000EA, "ShakeFistState PrayState BowDeepState ClapHandsState CrossArmsState ShiverState PointState WaveState AkimboState SaluteState " +
		"ScratchHeadState TapFootState LeanState KneelState PleadState"},
	{0x420000F9, "ATOYOT"},
	{0x430000FA, "SlouchState SurrenderState WoahState WindedState"},
	{0x43000118, "SnowAngelState"},
	{0x13000119, "WarmHands"},
	{0x4300011A, "CurtseyState AFKState MeditateState"},
	{0x13000135, "Helper"},
	{0x4300013D, "SitState SitCrossleggedState SitBackState PointLeftState PointRightState TalktotheHandState PointDownState DrudgeDanceState " +
		"PossumState ReadState ThinkerState HaveASeatState AtEaseState"},
	{0x1300014A, "NudgeLeft NudgeRight PointLeft PointRight PointDown Knock ScanHorizon DrudgeDance HaveASeat"},
}

// Pose looks a typed word up, in any letter case.
func (t *Tables) Pose(typed string, female bool) (pose Pose, found bool) {
	i := slices.IndexFunc(t.Poses.Poses, func(p record.ChatPose) bool { return strings.EqualFold(p.Typed, typed) })
	if i < 0 {
		return Pose{}, false
	}
	same := func(name string) bool { return strings.EqualFold(name, t.Poses.Poses[i].Motion) }
	for _, run := range poseMotions {
		if at := slices.IndexFunc(strings.Fields(run.names), same); at >= 0 {
			pose.Command = run.first + record.Command(at)
		}
	}
	for _, e := range t.Poses.Emotes {
		if same(e.Motion) {
			pose.Own, pose.Others = e.Own, strings.ReplaceAll(e.Others, "%p", map[bool]string{false: "his", true: "her"}[female])
		}
	}
	return pose, true
}
