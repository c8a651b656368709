--!strict
-- What checks put in the world. All of it goes when the check ends.

local ReplicatedStorage = game:GetService("ReplicatedStorage")
local RunService = game:GetService("RunService")

local Teeter = require(ReplicatedStorage.Packages.Teeter)
local Trial = require("./Trial")

local Internal = ReplicatedStorage.Packages.Teeter._Internal
local JointTable = require(Internal.Model.Skeleton.Joints)
local Joints = require(Internal.Rig.Joints)
local Modes = require(Internal.Model.Character.Modes)
local Rig = require(Internal.Rig)
local RigSetup = require(Internal.Rig.RigSetup)
local RootControl = require(Internal.Rig.RootControl)
local UndoLog = require(Internal.Rig.UndoLog)

type Trial = Trial.Trial
export type Rig = Rig.Rig
export type Limb = Rig.Limb
export type Kind = "Motor6D" | "R6" -- of rig, besides the usual R15 with AnimationConstraints

local SETTLE_SECONDS = 0.5 -- for a new dummy to find its feet, and to reach the clients
local CHARACTER_SECONDS = 10
local UNCAPPED = 1e6
local POOL = Vector3.new(-60, 0, 0) -- from the station

local Props = {}

--- Where this side works: on the floor, clear of the players and within their DriverRange.
Props.STATION = Vector3.new(if RunService:IsServer() then 0 else 60, 0, -40)

Props.SERVER_AUTHORITY = workspace.AuthorityMode == Enum.AuthorityMode.Server

Props.anatomyOf = Rig.anatomyOf

Props.NEEDS_TRACK = "needs the player's character to be playing an animation"

--- A character's rig. One that Teeter cannot use fails the check, with the reason.
function Props.rigOf(character: Model?): Rig
	assert(character, "the character has not reached this client")
	local rig, fault = Rig.find(character)
	return rig or error(fault, 0)
end

--- A player's rig, once there is one.
function Props.avatarOf(trial: Trial, player: Player): Rig
	Trial.waitFor(CHARACTER_SECONDS, function()
		return player.Character ~= nil and Teeter.IsSupported(player.Character)
	end)
	return Props.rigOf(player.Character or trial.skip("the player has no character"))
end

local function stand(rig: Rig, offset: Vector3)
	rig.Model:PivotTo(CFrame.new(Props.STATION + offset + Vector3.yAxis * rig.Skeleton.Height))
end

--- Server: a player's rig, which stands as a dummy would until the check ends.
function Props.borrow(trial: Trial, player: Player, offset: Vector3?): Rig
	local rig = Props.avatarOf(trial, player)
	local pivot = rig.Model:GetPivot()
	UndoLog.finally(trial.Log, function()
		Teeter.Reset(rig.Model)
		rig.Model:PivotTo(pivot)
		task.wait(SETTLE_SECONDS) -- until then, its owner's packets still show it where it was
	end)
	stand(rig, offset or Vector3.zero)
	task.wait(SETTLE_SECONDS)
	return rig
end

function Props.limb(rig: Rig, joint: string): Limb
	for _, limb in rig.Limbs do
		if JointTable.JOINTS[limb.Index + 1].Name == joint then
			return limb
		end
	end
	error(`the rig has no {joint} joint`, 0)
end

--- The joint of a limb that is known to have an AnimationConstraint.
function Props.drive(limb: Limb): AnimationConstraint
	return limb.Muscle or error(`{limb.Part.Name} has no AnimationConstraint`, 0)
end

function Props.animatorOf(rig: Rig): Animator
	return rig.Humanoid:FindFirstChildOfClass("Animator") or error("the rig has no Animator", 0)
end

--- The tracks that are loaded and playing.
function Props.tracksOf(rig: Rig): { AnimationTrack }
	local tracks = {}
	for _, track in Props.animatorOf(rig):GetPlayingAnimationTracks() do
		if track.IsPlaying and track.Length > 0 then
			table.insert(tracks, track)
		end
	end
	return tracks
end

local function place(trial: Trial, offset: Vector3, scale: number?, kind: Kind?): Rig
	local character = ReplicatedStorage:FindFirstChild(`{kind or ""}Dummy`):Clone() :: Model
	if scale then
		character:ScaleTo(scale)
	end
	local rig = Props.rigOf(character)
	stand(rig, offset)
	UndoLog.add(trial.Log, character, workspace)
	return rig
end

--- A block rig that stands at the station, faces -Z and is simulated by this side.
function Props.dummy(trial: Trial, offset: Vector3?, scale: number?, kind: Kind?): Rig
	local rig = place(trial, offset or Vector3.zero, scale, kind)
	if RunService:IsServer() and not Props.SERVER_AUTHORITY then
		rig.Root:SetNetworkOwner(nil)
	end
	task.wait(SETTLE_SECONDS)
	return rig
end

--- Server: a dummy that Teeter will not hand to a client.
function Props.keptDummy(trial: Trial, offset: Vector3?, scale: number?, kind: Kind?): Rig
	local rig = Props.dummy(trial, offset, scale, kind)
	Teeter.KeepOnServer(rig.Model, true)
	return rig
end

--- Server: a dummy whose network ownership is automatic, so that Teeter may lend it to a client.
function Props.createAutomaticDummy(trial: Trial, offset: Vector3?, kind: Kind?): Rig
	local rig = Props.dummy(trial, offset, nil, kind)
	rig.Root:SetNetworkOwnershipAuto()
	return rig
end

--- Server: a dummy that a client simulates.
function Props.lentDummy(trial: Trial, player: Player, kind: Kind?): Rig
	local rig = Props.dummy(trial, nil, nil, kind)
	rig.Root:SetNetworkOwner(player)
	task.wait(SETTLE_SECONDS)
	return rig
end

--- A block rig that hangs in the air by its anchored root. None of its parts collide: a Humanoid
--- that arrives anchored stays in FallingDown, in which friction holds each hand against its thigh.
function Props.hanging(trial: Trial, offset: Vector3?, kind: Kind?): Rig
	local rig = place(trial, Vector3.yAxis * 5 + (offset or Vector3.zero), nil, kind)
	rig.Root.Anchored, rig.Humanoid.EvaluateStateMachine = true, false
	for _, part in Rig.partsOf(rig) do
		part.CanCollide = false
	end
	task.wait(SETTLE_SECONDS)
	return rig
end

--- Anchors a part of any class at a place relative to the station.
function Props.scenery(trial: Trial, part: BasePart, cframe: CFrame, size: Vector3): BasePart
	part.Anchored, part.Size, part.CFrame = true, size, cframe + Props.STATION
	UndoLog.add(trial.Log, part, workspace)
	return part
end

function Props.block(trial: Trial, cframe: CFrame, size: Vector3): BasePart
	return Props.scenery(trial, Instance.new("Part"), cframe, size)
end

--- Stands a body of terrain water on the floor. Returns where, relative to the station.
function Props.flood(trial: Trial): Vector3
	local centre = CFrame.new(Props.STATION + POOL + Vector3.yAxis * 8)
	local size = Vector3.new(48, 16, 48)
	workspace.Terrain:FillBlock(centre, size, Enum.Material.Water)
	UndoLog.finally(trial.Log, function()
		workspace.Terrain:FillBlock(centre, size, Enum.Material.Air)
	end)
	task.wait(0.5)
	return POOL
end

--- Loosens one joint on this side, with nothing but its drive to turn it.
function Props.free(rig: Rig, joint: string, strength: number): Limb
	local limb = Props.limb(rig, joint)
	local drive, socket = Props.drive(limb), limb.Socket :: BallSocketConstraint
	socket.LimitsEnabled, socket.MaxFrictionTorque = false, 0
	drive.AngularStrength, drive.AngularDamping, drive.MaxTorque = strength, 1, UNCAPPED
	drive.IsKinematic = false
	return limb
end

--- As `free`, and on the server keeps the limb's new assembly there. Otherwise it would be owned
--- automatically, and a nearby player's client could take it.
function Props.freeLocally(rig: Rig, joint: string, strength: number): Limb
	local limb = Props.free(rig, joint, strength)
	if RunService:IsServer() and limb.Part:CanSetNetworkOwnership() then
		limb.Part:SetNetworkOwner(nil)
	end
	return limb
end

--- Server: loosens joints as Teeter would, with no reaction behind it.
function Props.loosen(trial: Trial, rig: Rig, loose: Modes.Loose)
	RigSetup.keepWhole(trial.Log, rig.Humanoid)
	Joints.arrange(rig, loose)
	Joints.equip(rig, Teeter.Presets.Default, loose == Modes.Loose.All)
end

--- Server: makes a rig limp as Teeter would, with no reaction behind it.
function Props.collapse(trial: Trial, rig: Rig)
	local control = RootControl.new(rig)
	Props.loosen(trial, rig, Modes.Loose.All)
	RootControl.set(control, Modes.Root.Free, false)
	rig.Root:SetNetworkOwner(nil)
	local holding = RunService.PreSimulation:Connect(function()
		RootControl.keepAsleep(control)
	end)
	UndoLog.listen(trial.Log, holding)
end

--- Gives every limb one velocity.
function Props.throw(rig: Rig, velocity: Vector3)
	for _, limb in rig.Limbs do
		limb.Part.AssemblyLinearVelocity = velocity
	end
end

--- Calls `each` before every physics step for a while, with the seconds simulated so far.
--- Returns the seconds that it came to.
function Props.simulate(seconds: number, each: (elapsed: number) -> ()): number
	local elapsed = 0
	while elapsed < seconds do
		RunService.PreSimulation:Wait()
		each(elapsed)
		elapsed += RunService.PostSimulation:Wait()
	end
	return elapsed
end

--- Walks a rig that this side simulates, until the check ends. A player's controls write earlier in
--- the frame, so this overrules them.
function Props.walk(trial: Trial, rig: Rig, direction: Vector3)
	UndoLog.finally(trial.Log, function()
		rig.Humanoid:Move(Vector3.zero)
	end)
	local pressing = RunService.PreAnimation:Connect(function()
		rig.Humanoid:Move(direction)
	end)
	UndoLog.listen(trial.Log, pressing)
end

--- Writes the Transform of either kind of joint.
function Props.pose(limb: Limb, transform: CFrame)
	(limb.Joint :: any).Transform = transform
end

--- Aims an elbow at a right angle for a second, calling `each` before every physics step.
function Props.flex(elbow: Limb, each: (() -> ())?)
	Props.simulate(1, function()
		Props.pose(elbow, CFrame.Angles(math.pi / 2, 0, 0))
		if each then
			each()
		end
	end)
end

return table.freeze(Props)
