--!strict
-- All that this peer knows of each character that Teeter has dealings with, in one record each.

local Character = require("../Model/Character/Character")
local Clearance = require("../Rig/Clearance")
local Core = require("../Poise/Core")
local Facts = require("../Model/Rules/Facts")
local Grip = require("../Rig/Grip")
local HeldAnimation = require("../Rig/HeldAnimation")
local ImpactDetector = require("../Rig/ImpactDetector")
local Impacts = require("../Model/Rules/Impacts")
local Joints = require("../Rig/Joints")
local LatePhysics = require("../Rig/LatePhysics")
local Modes = require("../Model/Character/Modes")
local Ownership = require("../Rig/Ownership")
local Playback = require("../Model/Character/Playback")
local Poise = require("../Poise")
local Pose = require("../Model/Skeleton/Pose")
local PoseWriter = require("../Rig/PoseWriter")
local Probes = require("../Rig/Probes")
local Records = require("../Model/Motion/Records")
local Rig = require("../Rig")
local RigSetup = require("../Rig/RigSetup")
local RootControl = require("../Rig/RootControl")
local Rulebook = require("../Tuning/Rulebook")
local Sensor = require("../Rig/Sensor")
local SocketSlack = require("../Rig/SocketSlack")
local UndoLog = require("../Rig/UndoLog")

--- What this peer has on a rig while something plays on it.
export type Playing = {
	Rig: Rig.Rig,
	Body: Records.Body,
	Shown: Playback.Shown,
	Writer: PoseWriter.PoseWriter,
	Sensor: Sensor.Sensor,
	Control: RootControl.RootControl,
	Loose: Modes.Loose, -- client: the joints that it has loosened itself
	Tracks: UndoLog.UndoLog, -- those that it has stopped
	Animation: HeldAnimation.HeldAnimation?, -- in a hit-stop, and just after
	Lying: Pose.Pose?, -- on the server, as physics left it, until the next mode is shown
	Walls: { Clearance.Wall }?, -- around a get-up
	Gripped: Grip.Gripped?, -- from a grip until it is no longer limp
	-- While it drives a limp body.
	Impacts: ImpactDetector.ImpactDetector?,
	Weights: UndoLog.UndoLog,
	Mass: number?, -- that the weights were made for
	SocketSlack: SocketSlack.SocketSlack?,
	SaidLimp: boolean?,
	IsFallPredicted: boolean?, -- it is limp here, while the server's mode is Stumbling
	-- While it looks on.
	Fall: LatePhysics.Fall?,
	Rise: LatePhysics.Rise?,
	Placed: { Late: CFrame, Drawn: CFrame }?, -- a root that it has put on a move's course
}

export type Hold = { Grip: Grip.Grip?, CrawlSpeed: number?, Fetched: number? }

export type Record = {
	Model: Model,
	Character: Character.Character, -- the server's own, or a client's copy of it
	Facts: Facts.Facts,
	FactsTick: number, -- the last for which a frame read them
	Driver: Player?, -- whose client simulates the body; nil is the server
	Pinned: boolean, -- anchored, or welded to something else
	Simulates: boolean?, -- this peer did at the last hit-stop; one who is idle has no driver
	Grip: Grip.Grip?, -- the newest, if the character has any
	Announced: Modes.State, -- the state that listeners were last told of
	Pool: Poise.Pool?, -- what games hold
	Core: Core.Core?, -- what lies behind that, which is also the character's pool

	Rig: Rig.Rig?,
	RigChanged: boolean,
	RigWatch: UndoLog.UndoLog,
	Playing: Playing?,
	Body: Records.Body?, -- kept between reactions for its pain and injuries
	BodyTick: number, -- the last that it ran
	MustWake: boolean, -- server: its Humanoid has yet to be restored. Client: it was asked to do so
	Spoke: number, -- driver: the tick at which it last told the server anything
	Struck: number?, -- driver: the tick of the last impact that it told itself of

	-- The server's alone.
	Holds: { Hold }?, -- oldest first, if the character has any
	Lease: Ownership.Lease?,
	BorrowerId: number?, -- the UserId to which it was still lent when its last lease ended
	FallTick: number, -- when it last went off its feet
	AppliedMode: Modes.Mode, -- the last that its rig was set up for
	Player: Player?, -- whose character it was when this record was made
	IsCopy: boolean?, -- LeaveCorpse made it
	IsCorpse: boolean?, -- it became one, and has not been revived
	IsCulled: boolean?, -- it is about to be destroyed, and no longer counts as a corpse
	IsSaved: boolean?, -- its state has moved into its model, which has left the game
	CloneMark: number?, -- the attribute that Clones has given it
	Setup: RigSetup.RigSetup?,
	KeptWhole: UndoLog.UndoLog,
	LastImpact: Impacts.LastImpact?,
	Sighted: { [string]: Instance? }?, -- the latest obstacle of each kind that a stumble has seen
	DeathWatch: { Humanoid: Humanoid, Log: UndoLog.UndoLog }?,

	Serial: number, -- so that records are always gone through in one order
	Awake: boolean, -- it needs work each frame; idle characters and frozen corpses do not
	AwakeUntilTick: number, -- even if it is a frozen corpse
	Backlog: { () -> () }?, -- during a turn: the changes that wait for it
	Kept: boolean, -- it holds something worth remembering while idle
	Ties: UndoLog.UndoLog, -- undone when it is forgotten
}

--- Where a character that has left Workspace now is.
export type Destination = "Storage" | "Detached" | "Destroyed"

-- A character outside the game may be about to arrive, or may have been destroyed already.
local ARRIVAL_SECONDS = 30

local byModel: { [Model]: Record? } = {}
local awake: { Record } = {} -- the loop drops those that are no longer
local made = 0

local Characters = { byModel = byModel, awake = awake, ARRIVAL_SECONDS = ARRIVAL_SECONDS }

--- Starts to know a character. `onLeave` is called whenever it leaves Workspace.
function Characters.add(
	model: Model,
	onLeave: (record: Record, destination: Destination) -> ()
): Record
	made += 1
	local record: Record = {
		Model = model,
		Character = Character.newCharacter(Rulebook.current),
		Facts = Facts.newFacts(),
		FactsTick = 0,
		Pinned = false,
		Announced = Modes.State.Idle,
		RigChanged = false,
		RigWatch = UndoLog.new(),
		BodyTick = 0,
		MustWake = false,
		Spoke = 0,
		FallTick = 0,
		AppliedMode = Modes.Mode.Idle,
		KeptWhole = UndoLog.new(),
		Serial = made,
		Awake = false,
		AwakeUntilTick = 0,
		Kept = false,
		Ties = UndoLog.new(),
	}
	byModel[model] = record

	local function moved()
		if not model:IsDescendantOf(workspace) then
			-- With deferred signals, this runs before the handler of Destroying.
			local isDestroyed = model.Parent == nil and #model:GetChildren() == 0
			onLeave(
				record,
				if model:IsDescendantOf(game)
					then "Storage"
					elseif isDestroyed then "Destroyed"
					else "Detached"
			)
		end
	end
	local function destroyed()
		onLeave(record, "Destroyed")
	end
	UndoLog.listen(record.Ties, model.AncestryChanged:Connect(moved))
	UndoLog.listen(record.Ties, model.Destroying:Connect(destroyed))
	if not model:IsDescendantOf(game) then
		local timer = task.delay(ARRIVAL_SECONDS, function()
			task.defer(moved) -- not in this thread, which that may cancel
		end)
		UndoLog.finally(record.Ties, function()
			task.cancel(timer)
		end)
	end
	return record
end

--- Oldest first.
function Characters.all(): { Record }
	local records = {}
	for _, record in byModel do
		table.insert(records, record :: Record)
	end
	table.sort(records, function(one: Record, other: Record)
		return one.Serial < other.Serial
	end)
	return records
end

--- Has the loop visit it, until a frame finds nothing left to do.
function Characters.rouse(record: Record)
	if not record.Awake then
		record.Awake = true
		table.insert(awake, record)
	end
end

local function dropRig(record: Record)
	local rig = record.Rig
	record.Rig, record.RigChanged = nil, false
	UndoLog.undo(record.RigWatch)
	if rig then
		Joints.arrange(rig, Modes.Loose.None)
	end
end

--- The character's rig as it is now, if it is in Workspace and can react.
function Characters.rigOf(record: Record): Rig.Rig?
	if record.Rig and not record.RigChanged then
		return record.Rig
	end
	dropRig(record)
	local rig = if record.Model:IsDescendantOf(workspace) then Rig.find(record.Model) else nil
	if rig then
		Rig.watch(rig, record.RigWatch, function()
			record.RigChanged = true
			Characters.rouse(record)
		end)
	end
	record.Rig = rig
	return rig
end

--- Reads the facts of its body and its floor afresh.
function Characters.readFacts(record: Record, keepsFloor: boolean?): Facts.Facts
	Probes.readBody(record.Facts, record.Model, Characters.rigOf(record), keepsFloor)
	return record.Facts
end

function Characters.isIdle(record: Record): boolean
	return record.Character.Mode == Modes.Mode.Idle
end

function Characters.stateOf(model: Model): Modes.State
	local record = byModel[model]
	return if record then Character.stateOf(record.Character) else Modes.State.Idle
end

--- After a turn: forgets a character that has nothing to play and nothing worth remembering.
function Characters.tidy(record: Record)
	if record.Playing or record.MustWake or record.Lease or not Characters.isIdle(record) then
		return
	end
	dropRig(record)
	if not record.Kept and byModel[record.Model] == record then
		byModel[record.Model] = nil
		UndoLog.undo(record.Ties)
	end
end

return table.freeze(Characters)
