--!strict
-- The server's changes to a reacting rig, which replicate to everyone.

local Character = require("../Model/Character/Character")
local Joints = require("./Joints")
local Modes = require("../Model/Character/Modes")
local Ownership = require("./Ownership")
local Playback = require("../Model/Character/Playback")
local RagdollMass = require("./RagdollMass")
local Rig = require("../Rig")
local UndoLog = require("./UndoLog")

export type RigSetup = {
	Rig: Rig.Rig,
	Humanoid: UndoLog.UndoLog,
	Mass: UndoLog.UndoLog,
	Waits: boolean, -- for the owner of a limp body to loosen its joints first
	WasLimp: boolean,
}

local RigSetup = {}

function RigSetup.new(rig: Rig.Rig): RigSetup
	local setup = {
		Rig = rig,
		Humanoid = UndoLog.new(),
		Mass = UndoLog.new(),
		Waits = false,
		WasLimp = false,
	}
	UndoLog.setState(setup.Humanoid, rig.Humanoid, Enum.HumanoidStateType.Seated, false)
	return setup
end

--- Sets the rig up for the character's mode.
function RigSetup.arrange(setup: RigSetup, character: Character.Character)
	local rig, loose = setup.Rig, Playback.looseJoints(character, character.Mode)
	local limp, isFrozen = loose == Modes.Loose.All, character.Mode == Modes.Mode.Frozen
	setup.Waits = limp and not isFrozen and (setup.Waits or not setup.WasLimp)
	setup.WasLimp = limp
	Joints.arrange(rig, loose, setup.Waits)
	Joints.equip(rig, character.Preset, limp)
	if isFrozen then
		Joints.relaxMuscles(rig)
	end
	if not (limp and character.Preset.Anatomical) then
		UndoLog.undo(setup.Mass)
	elseif #setup.Mass.Changes == 0 then
		RagdollMass.setDensities(setup.Mass, rig, Rig.anatomyOf(rig))
	end
end

function RigSetup.loosen(setup: RigSetup)
	setup.Waits = false
	Joints.arrange(setup.Rig, Modes.Loose.All)
end

function RigSetup.undo(setup: RigSetup)
	Joints.arrange(setup.Rig, Modes.Loose.None)
	UndoLog.undo(setup.Mass)
	UndoLog.undo(setup.Humanoid)
end

--- Keeps a death from breaking the joints, until `log` is undone.
function RigSetup.keepWhole(log: UndoLog.UndoLog, humanoid: Humanoid)
	UndoLog.set(log, humanoid, "BreakJointsOnDeath", false)
end

--- Parts a character from its seat now, rather than when the Humanoid gets round to it.
function RigSetup.unseat(humanoid: Humanoid)
	local seat = humanoid.SeatPart :: BasePart?
	if not seat then
		return
	end
	-- The two share one network owner until they are parted, and the vehicle must keep it.
	local chosen = Ownership.canChoose(seat) and not seat:GetNetworkOwnershipAuto()
	local owner = if chosen then seat:GetNetworkOwner() else nil
	local weld = seat:FindFirstChild("SeatWeld")
	if weld then
		weld:Destroy()
	end
	humanoid.Sit = false
	if chosen then
		seat:SetNetworkOwner(owner)
	end
end

return table.freeze(RigSetup)
